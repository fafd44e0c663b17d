"""Removing a root, by squaring both sides or by naming it.

sqrt(a) + sqrt(b) <= sqrt(2*(a + b))        becomes        (sqrt(a) + sqrt(b))^2 <= 2*(a + b)
sqrt(1 + x) <= 1 + x/2        becomes        u <= 1 + (u^2 - 1)/2   for u >= 0
"""

from collections.abc import Iterator
from itertools import islice
from math import lcm

from flint import fmpq

from pacsym.kernel.form import Form, as_exponent
from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.search.agenda import Move, Telling
from pacsym.search.forms import NOTHING, collect, form_of, linear_in, occurrences, radicals, single, strip
from pacsym.search.goal import Inequality
from pacsym.search.scope import by_cases, new_variable
from pacsym.search.tactics.logarithms import reflected
from pacsym.search.tactics.substitution import substituted
from pacsym.terms.tree import variable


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


def naming_roots(goal: Inequality) -> Iterator[Move]:
    found = list(radicals(goal.form))
    for unknown in sorted(dict.fromkeys(a for a, _ in found), key=lambda a: -a.term.size):
        degree = lcm(*(n.denominator for a, n in found if a is unknown))
        radicand: Form = unknown.inner if unknown.kind == "base" and unknown.inner is not None else Form.of(unknown)
        for x in map(variable, sorted(unknown.term.free)):
            line = linear_in(radicand, x)
            if degree <= 12 and line is not None and goal.context.sign_of(line[0]):
                u = new_variable(goal.context, "u", "v", "w")
                old = (form_of(u).raised(degree) - line[1]).term / line[0].term
                sign = u > 0 if goal.context.signs(radicand) == POSITIVE else u >= 0
                yield substituted(goal, {x: old}, {u: single(((unknown, as_exponent(fmpq(1, degree))),)).term}, [sign])
                break
