"""Removing a root by squaring both sides.

sqrt(a) + sqrt(b) <= sqrt(2*(a + b))        becomes        (sqrt(a) + sqrt(b))^2 <= 2*(a + b)
"""

from collections.abc import Iterator
from itertools import islice

from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.search.agenda import Move, Telling
from pacsym.search.forms import NOTHING, collect, occurrences, radicals, single, strip
from pacsym.search.goal import Inequality
from pacsym.search.scope import by_cases
from pacsym.search.tactics.logarithms import reflected


def squaring(goal: Inequality) -> Iterator[Move]:
    context, moves = goal.context, []
    if occurrences(goal.term, "sum", "harmonic"):
        return
    for unknown in dict.fromkeys(a for a, n in radicals(goal.form) if n.denominator == 2):
        powers = collect(goal.form, {unknown}.__contains__)
        rooted = sum(
            (rest * single(part) for part, rest in powers.items() if part and part[0][1].denominator == 2), NOTHING
        )
        other = rooted - goal.form
        signs = [context.points.signs(side.term) & NONZERO for side in (rooted, other)]
        if NONZERO in signs:
            move = by_cases(goal, strip(rooted if signs[0] == NONZERO else other).term >= 0)
            move.weight = 2
            moves.append(move)
        elif signs in ([POSITIVE, POSITIVE], [NEGATIVE, NEGATIVE]):
            larger, smaller = (rooted, other) if signs[0] == POSITIVE else (-other, -rooted)
            sign, difference = context.goal(larger), larger.term**2 - smaller.term**2
            subgoal = context.goal(difference, goal.strict)
            conclude = reflected(goal, subgoal, difference, "square_reflects", a=sign.term, b=smaller.term)
            moves.append(Move([subgoal, sign], conclude, ("Since {1}, squaring leaves {0}.", subgoal, sign)))
        elif signs[0] in (NEGATIVE, POSITIVE):
            sides = [context.goal(side, goal.strict and side is rooted) for side in (rooted, -other)]
            story: Telling = ("It is enough that {0} and {1}.", *sides)
            moves.append(Move(sides, goal.by(sides[0].term + sides[1].term), story))
    yield from sorted(moves, key=lambda move: move.weight * move.remaining)


def squaring_products(goal: Inequality) -> Iterator[Move]:
    """One product against another only gets simpler by squaring."""
    roots = list(radicals(goal.form))
    if (
        len(goal.form.monomials) == 2
        and any(a.kind == "base" for a, _ in roots)
        and all(n.denominator == 2 for _, n in roots)
    ):
        for move in islice(squaring(goal), 1):
            move.decisive = move.weight == 1
            yield move
