"""A quadratic in one unknown, by its discriminant.

a^2/(2*c) - a*b + c*b^2/2 >= 0        because, as a quadratic in a,   4*(1/(2*c))*(c*b^2/2) - b^2 = 0
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.interval import POSITIVE
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move, Telling
from pacsym.search.forms import NOTHING, by_power, single
from pacsym.search.goal import Inequality
from pacsym.terms.tree import FALSE, Term, apply, negation, term

_COMPLETED = "Completing the square in {1}, it is enough that {0}."


def squares(goal: Inequality) -> Iterator[Move]:
    context, moves = goal.context, []
    # A quadratic form is settled by completing squares in any order, so the sparsest unknown is enough.
    is_quadratic = all(sum(max(n, -n) for _, n in monomial) <= 2 for monomial in goal.form.monomials)
    uses = Counter(unknown for monomial in goal.form.monomials for unknown, _ in monomial)
    for unknown in sorted(goal.form.atoms, key=uses.__getitem__) if is_quadratic else goal.form.atoms:
        powers = by_power(goal.form, unknown)
        step = min((n for n in powers if n > 0), default=0)
        if not unknown.term.free or not step or 2 * step not in powers or not set(powers) <= {0, step, 2 * step}:
            continue
        x, a, b, c = single(((unknown, step),)), powers[2 * step], powers[step], powers.get(0, NOTHING)
        discriminant = (a * c).scaled(fmpq(4)) - b * b
        if context.points.contradict(a.term, False) or context.points.contradict(discriminant.term, False):
            continue
        if is_quadratic and a.value is not None:
            content, root = (x + b.scaled(1 / (2 * a.value))).primitive
            rest = context.goal(discriminant.scaled(1 / (4 * a.value)), goal.strict)
            witness = term(a.value * content**2) * root.term**2 + rest.term
            yield Move([rest], goal.by(witness), (_COMPLETED, rest, x.term), decisive=not context.constraints)
            return
        rest = context.goal(discriminant, goal.strict)
        if context.signs(a) == POSITIVE:
            square = ((a * x).scaled(fmpq(2)) + b).term ** 2
            witness = (square + rest.term) / (4 * context.positive(a))
            story: Telling = (_COMPLETED, rest, x.term)
            moves.append(Move([rest], goal.by(witness), story))
        elif not goal.strict:
            ends = [context.goal(a), context.goal(c)]

            conclude = partial(_with_weak_leader, goal, a.term, b.term, c.term, x.term)
            story = (
                "This is a quadratic in {1} with {2} and {3}, and minus its discriminant is {0}.",
                rest,
                x.term,
                *ends,
            )
            moves.append(Move([rest, *ends], conclude, story))
    yield from sorted(moves, key=lambda move: move.remaining)[:2]


def _with_weak_leader(goal: Inequality, a: Term, b: Term, c: Term, x: Term, rest: Theorem, *signs: Theorem) -> Theorem:
    """If a > 0, complete the square. If a = 0, the discriminant leaves b = 0, and the goal is c."""
    context, discriminant, flat = goal.context, rest.claim.args[0], rules.assume(a <= 0)
    square = context.algebra(goal.claim, ((2 * a * x + b) ** 2 + discriminant) / (4 * a), rest, rules.assume(a > 0))
    level = apply("==", b, 0)
    constant = context.algebra(goal.claim, a * x**2 + b * x + c, *signs, flat, rules.assume(level))
    false = context.algebra(FALSE, 4 * a * c - b**2 - discriminant, rest, *signs, flat, rules.assume(negation(level)))
    degenerate = context.apply(rules.cases, level, constant, rules.absurd(false, goal.claim))
    return context.apply(rules.cases, a > 0, square, degenerate)
