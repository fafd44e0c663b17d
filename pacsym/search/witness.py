"""From a numerical point to an exact one that is short to write, and what the kernel says about a claim there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from flint import arb, ctx, fmpq

from pacsym.kernel import rules
from pacsym.kernel.facts import gap, parts
from pacsym.kernel.functions import domain
from pacsym.kernel.interval import NULL, Interval
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import MAX_UNFOLDED, Unsettled
from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.numbers import midpoint, roundings, simplest_between, written
from pacsym.search.points import Points, Row
from pacsym.search.region import Region
from pacsym.terms.substitution import body_at, substitute, unfolded
from pacsym.terms.tree import Formula, Term, apply, negation, term

Point = dict[str, Term]
_SMALL = [fmpq(*value) for value in ((0,), (1,), (2,), (3,), (4,), (5,), (-1,), (1, 2), (-2,), (1, 3), (1, 4), (3, 4))]
_CLOSED_WORK = 40


def exact_point(
    context: Context, region: Region, row: Row, precision: int, good: Callable[[Points], list[int]]
) -> Point | None:
    """Fix the variables one by one, each at the shortest value that keeps the point `good`."""
    point: Point = {}
    for position, axis in enumerate(region.axes):
        x, here = axis.variable, region.place([row], precision)
        held: Row = [here.given[later.variable][0] for later in region.axes[position + 1 :]]
        value = here.given[x][0]
        if not value.is_finite():
            return None
        walls = [wall.at for wall in axis.walls if wall.at.value is None and here.values(wall.at)[0].overlaps(value)]
        for batch in _rationals_near(value, axis.whole, precision):
            batch = [candidate for candidate in batch if _within(candidate, region.ranges[x])]
            if not batch:
                continue
            with ctx.workprec(precision):
                balls = [arb(candidate) for candidate in batch]
            tails = [row[position + 1 :], held] if held else [[]]
            rows = [[*row[:position], ball, *tail] for ball in balls for tail in tails]
            placed = region.place(rows, precision)
            inside = region.inside(placed)
            found = min((inside[k] for k in good(placed.only(inside))), default=None)
            if found is not None:
                row, point[x.name] = rows[found], written(batch[found // len(tails)])
                break
            if walls and batch[-1].height_bits() > 40:
                break
        if x.name not in point:
            if not walls:
                return None
            try:
                exact = Context(context.search, []).form(substitute(walls[0], point))
            except Rejected:
                return None
            point[x.name] = exact.term if exact.value is None else written(exact.value)
            row = [*row[:position], value, *row[position + 1 :]]
    return dict(sorted(point.items()))


def _within(value: fmpq, span: Interval) -> bool:
    point = Interval.point(value)
    return bool((span - point).signs & NULL)


def simplest_point(context: Context) -> Point | None:
    """The simplest number in each variable's range, whatever the other hypotheses say."""
    point = {}
    for x in context.variables:
        span = context.span(x)
        options = [*_SMALL[1:3], _SMALL[7], _SMALL[0], *(end for end in (span.low, span.high) if end is not None)]
        options += [(span.low + span.high) / 2] if span.low is not None and span.high is not None else []
        value = next((v for v in options if _within(v, span) and (v.q == 1 or not context.is_whole(x))), None)
        if value is None:
            return None
        point[x.name] = written(value)
    return point


def _rationals_near(value: arb, whole: bool, precision: int) -> Iterator[list[fmpq]]:
    """Batches of candidates, the shortest first."""
    centre = midpoint(value)
    yield [small for small in _SMALL if small.q == 1 or not whole]
    rounded = list(roundings(centre, int(precision * 0.22)))
    size = int((centre.p.bit_length() - centre.q.bit_length()) * 0.30103)
    powers = [fmpq(10) ** (k if size > 0 else -k) * (1 if centre > 0 else -1) for k in _thinned(abs(size))]
    with ctx.workprec(precision):
        fractions = [simplest_between(value * (1 - arb(4) ** -k), value * (1 + arb(4) ** -k)) for k in range(1, 12)]
    for batch in ([*powers, *fractions, *rounded[:18]], rounded[18:70], rounded[70:]):
        kept = [candidate for candidate in dict.fromkeys(batch) if candidate.q == 1 or not whole]
        if kept:
            yield sorted(kept, key=lambda candidate: len(repr(written(candidate))))


def _thinned(most: int) -> list[int]:
    return [k for k in range(1, most + 2) if k <= 10 or k % (10 if most < 400 else 100) == 0]


def holds_at(context: Context, formula: Formula, point: Point) -> Theorem | None:
    """The kernel's proof of `formula` at the point. `context` has no hypotheses."""
    closed = substitute(formula, point)
    try:
        return rules.algebra(context.facts, closed)
    except Unsettled as unsettled:
        if unsettled.condition is closed and closed.op != "integer" and context.form(gap(closed)).value is not None:
            return None
    except Rejected:
        return None
    return context.task(closed).solve(_CLOSED_WORK)


@dataclass(frozen=True)
class Undefined:
    """`part` has no value at the point: `reasons` are the theorems that say why."""

    part: Term
    reasons: tuple[Theorem, ...]


def undefined_at(context: Context, formula: Formula, point: Point) -> Undefined | None:
    for part in parts(formula):
        for violation in _violations(part):
            reasons = [holds_at(context, relation, point) for relation in violation]
            if None not in reasons:
                return Undefined(part, tuple([reason for reason in reasons if reason is not None]))
        for inner in _terms_within(context, part, point):
            if (found := undefined_at(context, inner, point)) is not None:
                return found
    return None


def _violations(part: Term) -> Iterator[list[Formula]]:
    """The ways in which `part` can be undefined though its operands are defined, each a list of relations."""
    for condition in domain(part):
        yield [_not_whole(condition.args[0]) if condition.op == "integer" else negation(condition)]
    if part.op == "^" and part.args[1].value is None:
        base, exponent = part.args
        yield from ([base < 0, _not_whole(exponent)], [apply("==", base, 0), exponent < 0])


def _not_whole(number: Term) -> Formula:
    return apply("floor", number) < number


def _terms_within(context: Context, part: Term, point: Point) -> Iterator[Term]:
    """The terms of a sum, or the step of a recursion."""
    try:
        if part.op == "sum":
            low, high = (context.form(substitute(limit, point)).value for limit in part.args[1:])
            if low is not None and high is not None and high - low < MAX_UNFOLDED:
                yield from (body_at(part.args[0], term(index)) for index in range(int(low), int(high) + 1))
        elif part.op == "call" and part.args[0].op == "recursion":
            index = context.form(substitute(part.args[1], point)).term
            if (body := unfolded(part.args[0](index, *part.args[2:]))) is not None:
                yield body
    except Rejected:
        return


def domain_relations(formula: Formula) -> Iterator[Formula]:
    """Relations whose failure may leave `formula` undefined."""
    for part in parts(formula):
        for condition in domain(part):
            yield negation(_not_whole(condition.args[0])) if condition.op == "integer" else condition
        if part.op == "^" and part.args[1].value is None:
            base, exponent = part.args
            yield apply("max", base, apply("floor", exponent) - exponent) >= 0
            yield apply("!=", apply("abs", base) + apply("max", 0, apply("floor", exponent) + 1), 0)
        elif part.op == "sum":
            summand, low, high = part.args
            for index in (low, high, low + 1):
                yield from domain_relations(body_at(summand, index))
