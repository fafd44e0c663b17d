"""Where the claim is tight with its best constant. This is read off the numerical search, and is not proved."""

from dataclasses import dataclass, replace
from math import copysign, inf
from typing import Literal

from flint import arb, ctx

from pacsym.kernel.interval import NULL, Interval
from pacsym.optimum.estimate import Obstacle
from pacsym.optimum.landscape import SMALLEST, further, is_far
from pacsym.optimum.problem import inequalities
from pacsym.search.forms import occurrences
from pacsym.search.numbers import midpoint, roundings, simplest_between, written
from pacsym.search.points import Row
from pacsym.search.region import Axis
from pacsym.terms.tree import Term, term

Kind = Literal["interior", "boundary", "limit"]
_SHORT_BITS = 12
_SHOWN_DIGITS = 6
_OPEN_END, _FAR_OUT = 7.0, 60.0  # coordinates
_LONG_SUM = 40


@dataclass(frozen=True)
class Position:
    """Of one variable. `value` is None at infinity, on the `side` 1 or -1."""

    variable: Term
    value: Term | None
    rounded: bool = False
    approached: bool = False
    side: int = 1


@dataclass(frozen=True)
class Tightness:
    kind: Kind
    positions: list[Position]
    row: Row  # the plainest coordinates of the place

    @property
    def point(self) -> dict[str, Term] | None:
        """The point, if it is attained and seems to be known exactly."""
        known = {p.variable.name: p.value for p in self.positions if p.value is not None and not p.rounded}
        return known if self.kind != "limit" and len(known) == len(self.positions) else None


def tightness(obstacle: Obstacle, level: arb) -> Tightness | None:
    """None where there is no tight point to speak of: a whole constant leaves slack, and so does a jump."""
    landscape, problem = obstacle.landscape, obstacle.landscape.problem
    links = [each for link in problem.claim.links for each in inequalities(link)]
    jumps = any(problem.name in part.free for part in occurrences(obstacle.demand, "floor", "ceil"))
    if problem.whole or jumps or not obstacle.row or obstacle.demand not in links:
        return None
    with ctx.workprec(landscape.precision([level], [obstacle.row])):
        if not problem.coupled and not landscape.heights(level, [obstacle.row])[0].is_finite():
            return None
        row = _plainest(obstacle, level)
        running = _running(obstacle, level, row)
        values = landscape.values(level, _onward(row, running, 8))
        positions = [
            _position(axis, landscape.region.ranges[axis.variable], arb(value), k in running)
            for k, (axis, value) in enumerate(zip(landscape.axes, values, strict=True))
        ]
        if occurrences(obstacle.demand, "sum") and any(abs(arb(value)) > _LONG_SUM for value in values):
            return None  # longer sums are not added up, so a limit would pass for a point
        if any(position.approached for position in positions):
            return Tightness("limit", positions, row)
        snapped: Row = [
            value if p.rounded or p.value is None or p.value.value is None else arb(p.value.value)
            for p, value in zip(positions, values, strict=True)
        ]
        if _is_mute(obstacle, level, snapped) or _is_mute(obstacle, level, _merged(values)):
            return Tightness("limit", [replace(position, approached=True) for position in positions], row)
    on_wall = any(s in (inf, -inf) for s in row) or bool(landscape.exits)
    return Tightness("boundary" if on_wall else "interior", positions, row)


def _running(obstacle: Obstacle, level: arb, row: Row) -> list[int]:
    """The coordinates that are on their way to a limit. A summit at 10^9 is far out too, but the way on is down."""
    far, enough = [k for k, s in enumerate(row) if is_far(s)], _enough(obstacle, level, row)

    def descends(chosen: list[int]) -> bool:
        [height] = obstacle.landscape.heights(level, [_onward(row, chosen, 1.5)])
        return height.is_finite() and height < enough

    return [k for k in far if not descends([k])] if far and descends(far) else far


def _onward(row: Row, chosen: list[int], factor: float) -> Row:
    return [s if k in chosen else row[k] for k, s in enumerate(further(row, factor))]


def _enough(obstacle: Obstacle, level: arb, row: Row) -> arb:
    """A height that is as good as that of the row."""
    landscape = obstacle.landscape
    return landscape.heights(level, [row])[0] - (abs(level) + SMALLEST) * landscape.problem.tolerance * 1000


def _is_mute(obstacle: Obstacle, level: arb, row: Row) -> bool:
    """Whether the point itself asks little, as with `c*x^2` at 0 or at a jump: then it is only approached."""
    landscape = obstacle.landscape
    if landscape.problem.coupled or not landscape.region.inside(landscape.place([level], [row])):
        return False
    return landscape.heights(level, [row])[0] < -abs(level) * 1e-3 - 1e-6


def _merged(values: Row) -> Row:
    """With values that nearly agree made equal."""
    return [next(other for other in values if abs(arb(other) - value) <= abs(arb(value)) * 1e-5) for value in values]


def _plainest(obstacle: Obstacle, level: arb) -> Row:
    """The row, with each coordinate in the middle, at a wall or far out, if the claim is as tight there."""
    landscape, row = obstacle.landscape, list(obstacle.row)
    enough = _enough(obstacle, level, row)
    if any(map(is_far, row)):  # along a ridge, as in a homogeneous claim, the search may have drifted far out
        drift = min(abs(float(s)) for s in row if is_far(s))
        back: Row = [s - copysign(drift, float(s)) if is_far(s) else s for s in row]
        row = back if landscape.heights(level, [back])[0] >= enough else row
    for position, axis in enumerate(landscape.axes):
        here = row[position]
        tried = [0.0, -1.0, 1.0, -inf, inf, -_OPEN_END, _OPEN_END, -_FAR_OUT, _FAR_OUT]
        rows = [[*row[:position], s, *row[position + 1 :]] for s in tried]
        value = dict(zip(tried, landscape.place([level], rows).given[axis.variable], strict=True))
        # The coordinate of a wall that is not attained stands for an ordinary point.
        walls = [side * inf for side in (-1, 1) if not value[side * inf].overlaps(value[side * _OPEN_END])]
        walls += [side * inf for side in (-1, 1) if axis.whole and value[side * inf].overlaps(value[side * _FAR_OUT])]
        if here in (inf, -inf) and here not in walls:
            row[position] = copysign(_OPEN_END, here)
        height = dict(zip(tried, landscape.heights(level, rows), strict=True))
        plain = (0.0, *walls, 1.0, -1.0, *([] if is_far(here) else [-_FAR_OUT, _FAR_OUT]))
        row[position] = next((s for s in plain if height[s] >= enough), row[position])
    return row


def _position(axis: Axis, span: Interval, value: arb, approached: bool) -> Position:
    variable = axis.variable
    if not value.is_finite() or approached and not abs(value) < 1e40:
        return Position(variable, None, approached=True, side=-1 if value < 0 else 1)
    if axis.whole:
        return Position(variable, term(int(midpoint(value + 0.5).floor())), approached=approached)
    error = abs(value) * 1e-8 + (1e-40 if approached else 1e-8 if abs(value) < 1e-8 else 0)
    short = simplest_between(value - error, value + error)
    possible = approached or value.contains(0) or (span - Interval.point(short)).signs & NULL
    if possible and short.height_bits() <= _SHORT_BITS:
        return Position(variable, written(short), approached=approached)
    centre = midpoint(value)
    close = (each for each in roundings(centre) if abs(each - centre) * 10**_SHOWN_DIGITS <= abs(centre))
    return Position(variable, written(next(close)), True, approached)
