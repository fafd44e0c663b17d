"""Sample points that meet the hypotheses.

The variables are placed one after another, each between the walls that the constraints set once the earlier ones are
known. A point is given by one coordinate for each variable, on a logarithmic scale: 0 is the middle, -20 is e^-20 from
the lower wall, and an infinite coordinate is the wall itself. Values are Arb balls, so a sign that is seen is right.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, product
from math import inf
from typing import NamedTuple

from flint import arb, ctx, fmpq

from pacsym.kernel.ball import Balls
from pacsym.kernel.boxes import encloser
from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, NULL, POSITIVE, RANGES, Interval
from pacsym.kernel.limits import Rejected, check_time
from pacsym.search.forms import linear_in
from pacsym.search.solve import roots
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Term, term

Condition = tuple[Form, str]  # the form is >, >=, == or != zero
Coordinate = float | arb  # a ball is the variable's value itself
Row = list[Coordinate]
PRECISION = 192
_MAX_SUMMANDS = 300
_SAMPLES = 16
_FAR = [6 * 1.25**k for k in range(22)]
GRID: list[Row] = [[s] for s in sorted([*(-s for s in _FAR), *(k / 8 + 0.01 for k in range(-47, 48)), *_FAR])]


class Wall(NamedTuple):
    """A value of the variable at which a condition starts to fail: below it if `slope` is positive, else above."""

    at: Term
    slope: Term
    op: str


@dataclass(frozen=True)
class Axis:
    variable: Term
    walls: list[Wall]
    whole: bool


class Points:
    def __init__(
        self, given: dict[Term, list[arb]], rows: list[Row], precision: int, max_summands: int = _MAX_SUMMANDS
    ) -> None:
        self.given, self.rows, self.precision = given, rows, precision
        self._max_summands, self._balls = max_summands, Balls(given, len(rows), max_summands)

    def __len__(self) -> int:
        return len(self.rows)

    def values(self, target: Term) -> list[arb]:
        with ctx.workprec(self.precision):
            return self._balls.of(target) if self.rows else []

    def signs(self, target: Term) -> int:
        """The signs that are seen. NULL stands for any value too close to zero to tell."""
        seen = 0
        for value in self.values(target):
            seen |= POSITIVE if value > 0 else NEGATIVE if value < 0 else NULL if value.is_finite() else 0
        return seen

    def contradict(self, target: Term, strict: bool) -> bool:
        """Whether `target >= 0`, or `> 0`, is seen to fail."""
        return any(value < 0 for value in self.values(target)) or strict and self.vanishes(target)

    def vanishes(self, target: Term) -> bool:
        """Whether `target` seems to be exactly zero somewhere. Far out, a value is too often merely small."""
        near = (k for k, value in enumerate(self.values(target)) if not value > 0 and not value < 0)
        return any(self.values(target)[k].rad() < 1e-45 and self._is_moderate(k) for k in near)

    def _is_moderate(self, k: int) -> bool:
        sizes = [abs(values[k]) for values in self.given.values()]
        plain = all(size.is_zero() or size > 1e-3 and size < 100 for size in sizes)
        return plain and all(
            not isinstance(s, float) or s == 0 or 0.1 < abs(s) < 3.5 or abs(s) == inf for s in self.rows[k]
        )

    def defines(self, target: Term) -> bool:
        """Whether `target` seems to be defined. A few failures are put down to rounding."""
        return sum(not value.is_finite() for value in self.values(target)) <= len(self) // 3

    def joined(self, other: Points) -> Points:
        given = {x: [*values, *other.given[x]] for x, values in self.given.items()}
        return Points(given, [*self.rows, *other.rows], self.precision)

    def only(self, kept: Sequence[int]) -> Points:
        if len(kept) == len(self):
            return self
        given = {x: [values[k] for k in kept] for x, values in self.given.items()}
        return Points(given, [self.rows[k] for k in kept], self.precision, self._max_summands)


class Region:
    def __init__(
        self,
        ranges: dict[Term, Interval],
        conditions: list[Condition],
        integers: Iterable[Term],
        max_summands: int = _MAX_SUMMANDS,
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

    def _awkwardness(self, x: Term, conditions: list[Condition]) -> float:
        """How badly `x` would serve as the last variable to be placed."""
        own = [(form, op) for form, op in conditions if x.name in form.term.free]
        lows, highs = self._sides(own, x)
        # Between two walls that depend on earlier variables there may be no room.
        score = 0.5 * (x in self.integers) + 2.5 * len(lows) * len(highs)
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
        standard = rows is _standard_rows(self._whole, 1) and precision == PRECISION
        for position, axis in enumerate(self.axes):
            if standard and all(wall.at.value is not None is not wall.slope.value for wall in axis.walls):
                given[axis.variable] = _standard_column(self._whole, position, tuple(axis.walls))
            else:
                given[axis.variable] = _column(rows, position, axis.walls, axis.whole, given, precision)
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
        rows = _standard_rows(whole, 1)
        points = self.points(rows)
        if 3 * len(points) < len(rows) and whole:
            points = self.points(_standard_rows(whole, 8))
        return points.only(range(min(len(points), len(rows) + 10)))


_MEETS = {
    ">": lambda value: value > 0,
    ">=": lambda value: not value < 0 and value.is_finite(),
    "==": lambda value: value.contains(0) and value.is_finite(),
    "!=": lambda value: value > 0 or value < 0,
}


def random_coordinate(rng: random.Random, reach: float) -> float:
    """Mostly moderate; sometimes a wall, or as far out as `reach`."""
    kind, sign = rng.random(), rng.choice((-1, 1))
    if kind < 0.48:
        return rng.gauss(0, 1.5)
    if kind < 0.68:
        return sign * inf
    return sign * (reach ** rng.random() if kind < 0.95 else 10 ** -rng.uniform(1, 4))


@cache
def _standard_rows(whole: tuple[bool, ...], repeats: int) -> list[Row]:
    """The middle, the corners and the values 0, 1 and 1/2, where ties tend to be; then a spread of other points."""
    dimension, rng = len(whole), random.Random(len(whole))
    if not dimension:
        return [[]]
    rows: list[Row] = [[0.0] * dimension, *map(list, islice(product((-inf, inf), repeat=dimension), 16))]
    rows += [[arb(value if value % 1 == 0 or not is_whole else 1) for is_whole in whole] for value in (0, 1, 0.5)]
    rows += [[s] * dimension for s in (-3.0, 3.0, -9.0, 9.0, -25.0, 25.0, -70.0, 70.0, -300.0, 300.0)]
    if dimension == 1:
        rows += [[s] for s in (-1e-3, 1e-3, 0.3, -0.3, 0.7, -0.7, 1.2, -1.2, 2.0, -2.0, 4.5, -4.5, 6.0, -6.0)]
    for number in range((_SAMPLES * min(dimension - 1, 2) + 1) * repeats):
        rows.append([random_coordinate(rng, 300 if number % 5 == 4 else 25) for _ in whole])
    rows += [[rng.choice((-1, 1)) * rng.uniform(0.1, 2) for _ in whole] for _ in range(4 * (dimension > 1))]
    return rows


def _column(
    rows: list[Row], position: int, walls: Sequence[Wall], whole: bool, earlier: dict[Term, list[arb]], precision: int
) -> list[arb]:
    with ctx.workprec(precision):
        balls = Balls(earlier, len(rows), _MAX_SUMMANDS)
        placed = [(balls.of(wall.at), balls.of(wall.slope), wall.op) for wall in walls]
        return [_value(row[position], placed, k, whole) for k, row in enumerate(rows)]


@lru_cache(maxsize=512)
def _standard_column(whole: tuple[bool, ...], position: int, walls: tuple[Wall, ...]) -> list[arb]:
    """Most variables range between the same few numbers."""
    return _column(_standard_rows(whole, 1), position, walls, whole[position], {}, PRECISION)


@lru_cache(maxsize=4096)
def _distance(coordinate: float) -> arb:
    with ctx.workprec(64):
        return arb(coordinate).exp().mid()


def _value(coordinate: Coordinate, walls: list[tuple[list[arb], list[arb], str]], k: int, whole: bool) -> arb:
    if isinstance(coordinate, arb):
        return coordinate
    low = high = None
    low_open = high_open = True
    for places, slopes, op in walls:
        at = places[k]
        if not at.is_finite():
            continue
        if op == "==":
            low = high = at
            low_open = high_open = False
            if coordinate <= 0:
                break
        elif slopes[k] > 0:
            if low is None or not at < low:
                low, low_open = at, op == ">"
        elif high is None or not at > high:
            high, high_open = at, op == ">"
    if low is not None and high is not None and low > high:
        # Two walls that face away from each other, as for x^2 >= 1: take one side.
        low, high = (low, None) if hash(coordinate) % 3 else (None, high)
    if whole:
        low = None if low is None else _whole_above(low, low_open)
        high = None if high is None else -_whole_above(-high, high_open)
        low_open = high_open = False
    if coordinate == -inf and low is not None and not low_open:
        return low
    if coordinate == inf and high is not None and not high_open:
        return high
    if abs(coordinate) == inf:
        # An end that is not attained is only approached, and not so closely that a limit could pass for a tie.
        coordinate = 7.0 if coordinate > 0 else -7.0
    if low is None:
        value = arb(coordinate).sinh().mid() if high is None else high - _distance(-coordinate) * _scale(high)
    elif high is None:
        value = low + _distance(coordinate) * _scale(low)
    else:
        distance = _distance(coordinate)
        value = low + (high - low) * distance / (1 + distance)
    return (value + 0.5).mid().floor() if whole and value.rad() < 0.01 else value


def _whole_above(wall: arb, strictly: bool) -> arb:
    """The least whole number above a wall, if the wall is known well enough to tell."""
    if not wall.rad() < 1e-9:
        return wall + arb(1, 1)
    return wall.upper().floor() + 1 if strictly else (wall.lower() if wall.rad() < 1e-40 else wall.upper()).ceil()


def _scale(wall: arb) -> arb | int:
    return 1 if wall.contains(0) else abs(wall.mid())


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
