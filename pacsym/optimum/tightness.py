"""Where the claim is tight with its best constant. This is read off the numerical search, and is not proved."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from flint import arb, ctx

from pacsym.optimum.estimate import FAR, Obstacle
from pacsym.optimum.landscape import BOTTOM, SMALLEST
from pacsym.search.numbers import midpoint, roundings, simplest_between, written
from pacsym.search.region import Row
from pacsym.terms.tree import Term, term

Kind = Literal["interior", "boundary", "limit"]
_SHORT_BITS = 12
_SHOWN_DIGITS = 6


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

    @property
    def point(self) -> dict[str, Term] | None:
        """The point, if it is attained and seems to be known exactly."""
        known = {p.variable.name: p.value for p in self.positions if p.value is not None and not p.rounded}
        return known if self.kind != "limit" and len(known) == len(self.positions) else None


def tightness(obstacle: Obstacle, level: arb) -> Tightness:
    landscape = obstacle.landscape
    with ctx.workprec(landscape.precision([level], [obstacle.row])):
        row = _plainest(obstacle, level)
        far = [isinstance(s, float) and FAR < abs(s) < inf for s in row]
        values = landscape.values(level, row)
        ends = landscape.values(level, [s * 8 if is_far else s for s, is_far in zip(row, far, strict=True)])
        positions = [
            _position(axis.variable, arb(end), is_far, axis.whole)
            for axis, end, is_far in zip(landscape.axes, ends, far, strict=True)
        ]
        if any(far):
            return Tightness("limit", positions)
        snapped: Row = [
            value if p.rounded or p.value is None or p.value.value is None else arb(p.value.value)
            for p, value in zip(positions, values, strict=True)
        ]
        if _is_mute(obstacle, level, snapped) or _is_mute(obstacle, level, _merged(values)):
            return Tightness("limit", [Position(p.variable, p.value, p.rounded, True) for p in positions])
    on_wall = any(isinstance(s, float) and abs(s) == inf for s in row) or bool(landscape.exits)
    return Tightness("boundary" if on_wall else "interior", positions)


def _is_mute(obstacle: Obstacle, level: arb, row: Row) -> bool:
    """Whether the constant has no say at the point, as in `c*x^2` at 0: then it is decided on the way there."""
    problem = obstacle.landscape.problem
    return not problem.coupled and not problem.whole and obstacle.landscape.heights(level, [row])[0] == BOTTOM


def _merged(values: Row) -> Row:
    """With values that nearly agree made equal."""
    return [next(other for other in values if abs(other - value) <= abs(value) * 1e-5) for value in values]


def _plainest(obstacle: Obstacle, level: arb) -> Row:
    """The row, with each coordinate at a wall or in the middle if the claim is as tight there."""
    landscape, row = obstacle.landscape, list(obstacle.row)
    if landscape.problem.whole:
        level = level - 1
    enough = landscape.heights(level, [row])[0] - (abs(level) + SMALLEST) * landscape.problem.tolerance * 1000
    for position, axis in enumerate(landscape.axes):
        here = row[position]
        walls = [] if any(wall.op == "==" for wall in axis.walls) else [-inf, inf]
        tried = [[*row[:position], s, *row[position + 1 :]] for s in (0.0, *walls, -7.0, 7.0)]
        heights = landscape.heights(level, tried)
        open_ends = [arb(landscape.values(level, each)[position]) for each in tried[1:]]
        for k, (other, height) in enumerate(zip(tried[:-2], heights, strict=False)):
            attained = (
                k == 0 or not open_ends[k - 1].overlaps(open_ends[k + 1]) or axis.whole and open_ends[k - 1] < 1e3
            )
            if height >= enough and attained:
                row = other
                break
        else:
            if isinstance(here, float) and abs(here) == inf:  # an end that is not attained stands for 7
                row[position] = 7.0 if here > 0 else -7.0
    return row


def _position(variable: Term, value: arb, approached: bool, whole: bool) -> Position:
    if not abs(value) < 1e40:
        return Position(variable, None, approached=True, side=-1 if value < 0 else 1)
    if whole:
        return Position(variable, term(int(midpoint(value).round())), approached=approached)
    error = abs(value) * 1e-8 + (1e-40 if approached else 1e-8 if abs(value) < 1e-8 else 0)
    if (short := simplest_between(value - error, value + error)).height_bits() <= _SHORT_BITS:
        return Position(variable, written(short), approached=approached)
    centre = midpoint(value)
    close = (each for each in roundings(centre) if abs(each - centre) * 10**_SHOWN_DIGITS <= abs(centre))
    return Position(variable, written(next(close)), True, approached)
