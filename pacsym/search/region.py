"""The points that meet some conditions.

The variables are placed one after another, each between the walls that the conditions set once the earlier ones are
known. So a row of coordinates, one for each variable, nearly always gives a point of the region.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from flint import arb, fmpq

from pacsym.kernel.boxes import encloser
from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, POSITIVE, RANGES, Interval
from pacsym.kernel.limits import Rejected, check_time
from pacsym.search.coordinates import Wall, column, standard_column, standard_rows
from pacsym.search.forms import linear_in
from pacsym.search.points import PRECISION, SHORT_SUM, Points, Row
from pacsym.search.solve import roots
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Term, term

Condition = tuple[Form, str]  # the form is >, >=, == or != zero


@dataclass(frozen=True)
class Axis:
    variable: Term
    walls: list[Wall]
    whole: bool


class Region:
    def __init__(
        self,
        ranges: dict[Term, Interval],
        conditions: list[Condition],
        integers: Iterable[Term],
        max_summands: int = SHORT_SUM,
    ) -> None:
        self._max_summands = max_summands
        self.ranges, self.conditions, self.integers = ranges, conditions, list(integers)
        self.axes: list[Axis] = []
        unplaced, left = list(ranges), [condition for condition in conditions if condition[1] != "!="]
        left = [(form, op) for form, op in left if not is_range(form, op)]
        while unplaced:
            x = min(reversed(unplaced), key=lambda x: self._awkwardness(x, left)) if left else unplaced[-1]
            unplaced.remove(x)
            own = [(form, op) for form, op in left if x.name in form.term.free]
            walls = [wall for form, op in own for wall in _walls(form, op, x)]
            self.axes.insert(0, Axis(x, [*_range_walls(ranges[x]), *walls], x in self.integers))
            left = [condition for condition in left if condition not in own] + self._shadow(own, x)
        self._whole = tuple([axis.whole for axis in self.axes])

    def narrowed(self, *conditions: Condition) -> Region:
        ranges = dict(self.ranges)
        for form, op in conditions:
            if is_range(form, op) and op != "!=":
                [x], constant = [unknown.term for unknown in form.atoms], form.monomials.get((), fmpq(0))
                slope = Interval.point(1 / form.ordered[0][1])
                ranges[x] = ((RANGES[op] - Interval.point(constant)) * slope).within(ranges[x])
        return Region(ranges, [*self.conditions, *conditions], self.integers)

    def summing(self, most: int) -> Region:
        """The same region, at whose points sums of up to `most` terms are added up."""
        return Region(self.ranges, self.conditions, self.integers, most)

    def _awkwardness(self, x: Term, conditions: list[Condition]) -> float:
        """How badly `x` would serve as the last variable to be placed."""
        own = [(form, op) for form, op in conditions if x.name in form.term.free]
        lows, highs = self._sides(own, x)
        # Between two walls that depend on earlier variables there may be no room.
        score = 0.5 * (x in self.integers) + 2.5 * len(lows) * len(highs)
        if equations := sum(op == "==" for _, op in own):
            # A variable can solve only one equation, and then has no freedom left to stay within a range.
            score += 20 * (equations - 1) + (None not in self.ranges[x][:3:2])
        for form, op in own:
            solved = 1 if linear_in(form, x) else 0.6 if roots(form, x) else -6
            score -= solved * (4 if op == "==" and x not in self.integers else 1)
        return score

    def _sides(self, conditions: list[Condition], x: Term) -> tuple[list[tuple[Form, Form]], list[tuple[Form, Form]]]:
        """The conditions a x + b >= 0 in which a is known to be positive, and those in which it is negative."""
        enclose = encloser(self.ranges)
        lines = [line for form, op in conditions if op != "==" and (line := linear_in(form, x)) is not None]
        lows, highs = ([line for line in lines if enclose(line[0].term).signs == sign] for sign in (POSITIVE, NEGATIVE))
        return lows, highs

    def _shadow(self, conditions: list[Condition], x: Term) -> list[Condition]:
        """What the earlier variables must meet for `x` to have room."""
        lows, highs = self._sides(conditions, x) if len(conditions) > 1 else ([], [])
        rooms = [low[0] * high[1] - high[0] * low[1] for low in lows for high in highs]
        return [(room, ">=") for room in rooms[:6] if room.term.free and not is_range(room, ">=")]

    def place(self, rows: list[Row], precision: int = PRECISION) -> Points:
        """The points with these coordinates, in or out of the region."""
        check_time()
        given: dict[Term, list[arb]] = {}
        standard = rows is standard_rows(self._whole, 1) and precision == PRECISION
        for position, axis in enumerate(self.axes):
            if standard and all(wall.at.value is not None is not wall.slope.value for wall in axis.walls):
                given[axis.variable] = standard_column(self._whole, position, tuple(axis.walls))
            else:
                given[axis.variable] = column(rows, position, axis.walls, axis.whole, given, precision)
        return Points(given, rows, precision, self._max_summands)

    def inside(self, points: Points) -> list[int]:
        """The positions of the points that are not seen to be outside."""
        kept: Sequence[int] = range(len(points))
        for form, op in self.conditions:
            values, meets = points.values(form.term), _MEETS[op]
            kept = [k for k in kept if meets(values[k])]
        return list(kept)

    def points(self, rows: list[Row], precision: int = PRECISION) -> Points:
        placed = self.place(rows, precision)
        return placed.only(self.inside(placed))

    def sample(self) -> Points:
        whole = self._whole
        rows = standard_rows(whole, 1)
        points = self.points(rows)
        if 3 * len(points) < len(rows) and whole:
            points = self.points(standard_rows(whole, 8))
        return points.only(range(min(len(points), len(rows) + 10)))


_MEETS: dict[str, Callable[[arb], bool]] = {
    ">": lambda value: value > 0,
    ">=": lambda value: value >= 0 or not value < 0 and value.rad() < 1e-10,
    "==": lambda value: value.contains(0) and value.rad() < 1e-10,
    "!=": lambda value: value > 0 or value < 0,
}


def is_range(form: Form, op: str) -> bool:
    """Whether the condition compares one variable with a rational, which the variable's range already says."""
    monomials = [monomial for monomial in form.monomials if monomial]
    if op == "==" or len(monomials) != 1 or len(monomials[0]) != 1:
        return False
    [(unknown, exponent)] = monomials[0]
    return exponent == 1 and unknown.kind == "plain" and unknown.term.op == "variable"


def _range_walls(span: Interval) -> list[Wall]:
    ends = ((span.low, ONE, span.low_open), (span.high, -ONE, span.high_open))
    return [Wall(term(end), slope, ">" if strict else ">=") for end, slope, strict in ends if end is not None]


def _walls(form: Form, op: str, x: Term) -> list[Wall]:
    if (line := linear_in(form, x)) is not None:
        return [Wall(root, line[0].term, op) for root in roots(form, x)]
    try:
        slope = derivative(form.term, x.name)
    except Rejected:
        return []
    return [Wall(root, substitute(slope, {x.name: root}), op) for root in roots(form, x)]
