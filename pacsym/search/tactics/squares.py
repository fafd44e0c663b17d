"""A quadratic in one unknown, by its discriminant.

a^2/(2*c) - a*b + c*b^2/2 >= 0        because, as a quadratic in a,   4*(1/(2*c))*(c*b^2/2) - b^2 = 0
"""

from collections.abc import Iterator

from flint import fmpq

from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import POSITIVE
from pacsym.kernel.theorem import Theorem
from pacsym.search.forms import NOTHING, by_power, single
from pacsym.search.goal import Inequality, Move
from pacsym.search.lemmas import lemma


def squares(goal: Inequality) -> Iterator[Move]:
    context, moves = goal.context, []
    for unknown in goal.form.atoms:
        powers = by_power(goal.form, unknown)
        step = min((n for n in powers if n > 0), default=0)
        if not unknown.term.free or not step or 2 * step not in powers or not set(powers) <= {0, step, 2 * step}:
            continue
        x, a, b, c = single(((unknown, step),)), powers[2 * step], powers[step], powers.get(0, NOTHING)
        discriminant = (a * c).scaled(fmpq(4)) - b * b
        if context.points.contradict(a.term, False) or context.points.contradict(discriminant.term, False):
            continue
        rest = context.goal(discriminant, goal.strict)
        if context.signs(a) == POSITIVE:
            square = ((a * x).scaled(fmpq(2)) + b).term ** 2
            witness = (square + rest.term) / (4 * context.positive(a))
            story = ("Completing the square in {1}, it is enough that {0}.", rest, x.term)
            moves.append(Move([rest], goal.by(witness), story))
        elif not goal.strict:
            ends = [context.goal(a), context.goal(c)]

            def conclude(*theorems: Theorem, values: tuple[Form, ...] = (a, b, c, x)) -> Theorem:
                named = {name: value.term for name, value in zip("abcx", values, strict=True)}
                special = context.use(lemma(context.search, "discriminant"), *theorems, **named)
                return context.algebra(goal.claim, gap(special.claim), special)

            story = (
                "This is a quadratic in {1} with {2} and {3}, and minus its discriminant is {0}.",
                rest,
                x.term,
                *ends,
            )
            moves.append(Move([rest, *ends], conclude, story))
    yield from sorted(moves, key=lambda move: move.remaining)[:2]
