"""Interval arithmetic on small boxes, and cutting a range so that what is left is fit for it.

    exp(x) < 1 + x/4   for -3.3 < x < 0        is split at -1: subdivision on the left, the slope near the tight end 0

Subdivision needs a margin. Near a point where the two sides meet, or an end at which they are infinite, calculus takes
over; so a range is cut at each such point, and again before the slope first changes sign.
"""

from collections.abc import Iterator
from functools import partial

from flint import arb, fmpq

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.interval import NEGATIVE, NONZERO, NULL
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import tell
from pacsym.search.forms import DISCRETE, factors, occurrences
from pacsym.search.functions import divisors, functions
from pacsym.search.goal import Inequality, Move
from pacsym.search.numbers import simple_between, simplest_between
from pacsym.search.region import GRID, Points, Region
from pacsym.search.scope import by_cases
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Term, term, variable


def subdividing(goal: Inequality, most: int) -> Iterator[Move]:
    context = goal.context
    if (
        not goal.term.free
        or occurrences(goal.term, "sum", "opaque", "call", "binomial")
        or context.points.vanishes(goal.term)
    ):
        return
    dimension = len(goal.term.free)
    bounded = all(None not in context.span(variable(name))[:3:2] for name in goal.term.free)
    if not bounded and (most > 100 or dimension > 2):
        return

    def conclude() -> Theorem:
        limit = most if dimension == 1 else most * 4
        context.search.work += limit * goal.term.size / 1500
        theorem: Theorem = context.apply(rules.subdivision, goal.claim, limit)
        pieces = "subinterval" if dimension == 1 else "box"
        count = theorem.terms[0]
        if count.value == 1:
            return tell(theorem, "This holds by interval arithmetic with Taylor's theorem.")
        return tell(
            theorem, f"This holds by interval arithmetic on {{0}} {pieces}{'s' if dimension == 1 else 'es'}.", count
        )

    yield Move([], conclude)


few_boxes, many_boxes, very_many_boxes = (partial(subdividing, most=most) for most in (24, 400, 8000))


def cutting(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    if len(goal.term.free) != 1 or occurrences(goal.term, *DISCRETE, "floor", "ceil", "max", "min", "abs"):
        return
    [x] = map(variable, goal.term.free)
    span = context.span(x)
    if span.low is not None and span.low == span.high:
        return
    grid = Region({x: span}, [], []).place(GRID, 1200 if span.low is not None and span.low != 0 else 400)
    context.search.work += 3
    places = grid.values(x)
    for point in _tight_points(goal, x, grid):
        yield by_cases(goal, x >= point)
        return
    views = [goal.term, *(f.form.term for f in functions(goal, changing=True)[:1])]
    turns = sorted({k for view in views for k in _sign_changes(grid.values(derivative(view, x.name)))})
    hard = [end is None or not _value_at(goal, x, end) > 0 for end in (span.low, span.high)]
    if not turns and not any(hard):
        return
    middle = len(places) // 2
    if hard[0] and (turns or hard[1]):
        last = min(turns[0], middle + 8) if turns else middle + 4
        yield by_cases(goal, x >= simple_between(places[max(0, last - 9)], places[max(1, last - 2)]))
    elif hard[1] and turns:
        first = max(turns[-1], middle - 8)
        yield by_cases(
            goal, x <= simple_between(places[min(first + 3, len(places) - 2)], places[min(first + 10, len(places) - 1)])
        )
    elif hard[1] or hard[0]:
        move = by_cases(goal, x <= simple_between(places[middle - 3], places[middle + 3]))
        move.weight = 4
        yield move


def _value_at(goal: Inequality, x: Term, at: fmpq) -> arb:
    return Points({}, [[]], 400).values(substitute(goal.term, {x.name: term(at)}))[0]


def _sign_changes(values: list[arb]) -> list[int]:
    signed = [(k, value > 0) for k, value in enumerate(values) if value > 0 or value < 0]
    return [k for (k, before), (_, after) in zip(signed, signed[1:], strict=False) if before != after]


def _tight_points(goal: Inequality, x: Term, grid: Points) -> Iterator[fmpq]:
    """Simple rationals inside the range at which the goal's form seems to be zero."""
    places, values = grid.values(x), grid.values(goal.term)
    for k in range(1, len(places) - 1):
        if values[k] < values[k - 1] and not values[k] > values[k + 1] and places[k - 1] < places[k + 1]:
            point = simplest_between(places[k - 1], places[k + 1])
            value = _value_at(goal, x, point)
            if value.contains(0) and value.rad() < 1e-60 and point.height_bits() < 20:
                yield point


def isolating(goal: Inequality) -> Iterator[Move]:
    """Split where a useful divisor, or a simple factor of a slope, vanishes."""
    context, relations = goal.context, []
    for x in (x for x in context.variables if x.name in goal.term.free):
        pieces = [factor for divisor in divisors(goal.form, x) for factor, _ in factors(context.form(divisor))[1]]
        for piece in pieces:
            seen = context.points.signs(piece.term)
            if context.signs(piece) & NULL and (seen & NONZERO == NONZERO or seen & NULL) and piece.term.size < 12:
                relations.append(piece.term < 0 if seen & NONZERO == NEGATIVE else piece.term > 0)
    for relation in list(dict.fromkeys(relations))[:2]:
        yield by_cases(goal, relation)
