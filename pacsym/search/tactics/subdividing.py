"""Interval arithmetic on small boxes, and cutting a range so that what is left is fit for it.

    exp(x) < 1 + x/4   for -3.3 < x < 0        is split at -1: subdivision on the left, the slope near the tight end 0

Subdivision needs a margin. Near a point where the two sides meet, or an end at which they are infinite, calculus takes
over; so a range is cut at each such point, and again before the slope first changes sign.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from flint import arb, ctx

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.interval import NEGATIVE, NONZERO, NULL
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import tell
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.coordinates import GRID
from pacsym.search.forms import DISCRETE, factors, linear_in, occurrences, times
from pacsym.search.functions import divisors, functions
from pacsym.search.goal import Goal, Inequality
from pacsym.search.numbers import simple_between, simplest_between
from pacsym.search.points import PRECISION, Points
from pacsym.search.region import Region
from pacsym.search.scope import by_cases
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, PI, Formula, Term, negation, term, variable


def boxes(goal: Inequality) -> Iterator[Move]:
    """With ever more boxes. A short formula waits for an argument that reads better; a long one has none."""
    if _suits(goal.context, goal.term):
        patience = 1 if goal.term.size > 70 and _is_bounded(goal.context, goal.term) else 2.5
        for most, weight in (
            ((30, 1), (400, 0.8), (8000, 0.8)) if _is_bounded(goal.context, goal.term) else ((100, 1.5),)
        ):
            yield Move([], partial(_subdivided, goal.context, goal.claim, most), weight=patience * weight)


def as_written(goal: Goal) -> Iterator[Move]:
    """An approximation's error is enclosed best in the form that its author gave it."""
    context, claim = goal.context, goal.claim
    if claim.op not in ("<", "<=", ">", ">=") or claim.size < 25:
        return
    small, large = claim.args if claim.op[0] == "<" else claim.args[::-1]
    margins = [large - small.args[0], large + small.args[0]] if small.op == "abs" else [large - small]
    sides = [margin > 0 if claim.op in "<>" else margin >= 0 for margin in margins]
    if not all(_suits(context, margin) and _is_bounded(context, margin) for margin in margins):
        return

    def conclude(most: int) -> Theorem:
        proofs = [_subdivided(context, side, most) for side in sides]
        if small.op != "abs":
            return tell(context.algebra(claim, margins[0] if claim.op[0] == ">" else -margins[0], *proofs), "", *proofs)
        relation, halves = small.args[0] >= 0, []
        for case, margin, proof in zip((relation, negation(relation)), margins, proofs, strict=True):
            witness = margin if claim.op[0] == ">" else -margin
            halves.append(context.algebra(claim, witness, proof, context.normalised(rules.assume(case))[1]))
        count = term(sum(int(proof.terms[0].name) for proof in proofs))
        return tell(context.apply(rules.cases, relation, *halves), _SUBDIVIDED, count)

    for most, weight in ((60, 1 if small.op == "abs" else 1.5), (1500, 3)):
        yield Move([], partial(conclude, most), weight=weight)


def _suits(context: Context, target: Term) -> bool:
    if not target.free or occurrences(target, "sum", "opaque", "call", "binomial"):
        return False
    if context.points.contradict(target, True) or len(target.free) > 2 and not _is_bounded(context, target):
        return False
    # There is no margin either if the sides meet at an edge or an end that is left out.
    if (len(target.free) > 1 or _is_bounded(context, target)) and any(v < 1e-40 for v in context.points.values(target)):
        return False
    spans = {x: context.span(x) for x in map(variable, sorted(target.free))}
    corners = list(islice(product(*([end for end in span[:3:2] if end is not None] for span in spans.values())), 16))
    with ctx.workprec(PRECISION):
        given = {x: [arb(corner[k]) for corner in corners] for k, x in enumerate(spans)}
    return not any(abs(value) < 1e-50 for value in Points(given, [[]] * len(corners), PRECISION).values(target))


def _is_bounded(context: Context, target: Term) -> bool:
    spans = [context.span(variable(name)) for name in target.free]
    return all(span.low is not None and span.high is not None for span in spans)


def _subdivided(context: Context, claim: Formula, most: int) -> Theorem:
    most *= 1 if len(claim.free) == 1 else 4
    context.search.work += min(most, 1000) * claim.size / 200
    theorem: Theorem = context.apply(rules.subdivision, claim, most)
    return tell(theorem, _SUBDIVIDED if theorem.terms[0].value != 1 else _ENCLOSED, theorem.terms[0])


_ENCLOSED = "This holds by interval arithmetic with Taylor's theorem."
_SUBDIVIDED = "This holds by interval arithmetic with Taylor's theorem, on {0} pieces of the range."


def cutting(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    if len(goal.term.free) != 1 or occurrences(goal.term, *DISCRETE, "floor", "ceil", "max", "min", "abs"):
        return
    [x] = map(variable, goal.term.free)
    span = context.span(x)
    if span.low == span.high and (span.low is not None or occurrences(goal.term, "sin", "cos")):
        return  # a point, or waves without end
    walls = [
        (each.form, each.op) for each in context.constraints if each.term.free == {x.name} and linear_in(each.form, x)
    ]
    grid = Region({x: span}, walls, []).place(GRID, 1200 if span.low is not None and span.low != 0 else 400)
    context.search.work += 3
    places = grid.values(x)
    for point in _tight_points(goal, x, grid):
        yield by_cases(goal, x >= point)
        return
    ends = [_end(context, x, side) for side in (1, -1)]
    hard = [end is None or not _value_at(goal.term, x, end) > 0 for end in ends]
    views = [goal.term, *(f.form.term for f in functions(goal, changing=True)[:1])]
    slopes = [derivative(view, x.name) for view in views]
    near = ends[0 if hard[0] else 1]
    # Where several derivatives vanish at the end, each must keep its sign up to the cut.
    while near is not None and len(slopes) < 5 and abs(_value_at(slopes[0], x, near)) < 1e-60:
        slopes.insert(0, derivative(slopes[0], x.name))
    turns = sorted({k for slope in slopes for k in _sign_changes(grid.values(slope))})
    middle, last = len(places) // 2, len(places) - 1
    if hard[0] and (turns or hard[1]):
        turn = min(turns[0], middle + 8) if turns else middle + 4
        move = by_cases(goal, x >= simple_between(places[max(0, turn - 9)], places[max(1, turn - 2)]))
    elif hard[1] and turns:
        turn = max(turns[-1], middle - 8)
        move = by_cases(goal, x <= simple_between(places[min(turn + 3, last - 1)], places[min(turn + 10, last)]))
    elif any(hard):
        move = by_cases(goal, x <= simple_between(places[middle - 3], places[middle + 3]))
        move.weight = 3
    else:
        return
    yield move


def _end(context: Context, x: Term, side: int) -> Term | None:
    """The tightest numerical bound on this side."""
    ends = [bound.value.term for bound in context.bounds(x) if bound.side == side and bound.is_number]
    return max(ends, key=lambda end: side * float(_value_at(end, x, end)), default=None)


def _value_at(target: Term, x: Term, at: Term) -> arb:
    return Points({}, [[]], 400).values(substitute(target, {x.name: at}))[0]


def _sign_changes(values: list[arb]) -> list[int]:
    signed = [(k, value > 0) for k, value in enumerate(values) if value > 0 or value < 0]
    return [k for (k, before), (_, after) in zip(signed, signed[1:], strict=False) if before != after]


def _tight_points(goal: Inequality, x: Term, grid: Points) -> Iterator[Term]:
    """Simple rationals inside the range, or such multiples of pi, at which the goal's form seems to be zero."""
    values = grid.values(goal.term)
    for unit in (ONE, PI) if occurrences(goal.term, "sin", "cos") else (ONE,):
        places = grid.values(x / unit)
        for k in range(1, len(places) - 1):
            if values[k] < values[k - 1] and not values[k] > values[k + 1] and places[k - 1] < places[k + 1]:
                multiple = simplest_between(places[k - 1], places[k + 1])
                point = times(term(multiple), unit)
                inside = goal.context.points.signs(x - point) & NONZERO == NONZERO
                if inside and multiple.height_bits() < 20 and abs(_value_at(goal.term, x, point)) < 1e-60:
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
