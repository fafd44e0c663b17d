"""A variable's value from its coordinate, on a logarithmic scale between the walls that confine it.

0 is the middle, -20 is about e^-20 from the lower wall, and an infinite coordinate is the wall itself.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, product
from math import inf
from typing import NamedTuple

from flint import arb, ctx

from pacsym.kernel.ball import Balls
from pacsym.search.points import PRECISION, SHORT_SUM, Coordinate, Row
from pacsym.terms.tree import Term

_SAMPLES = 16
_FAR = [6 * 1.25**k for k in range(22)]
GRID: list[Row] = [[s] for s in sorted([*(-s for s in _FAR), *(k / 8 + 0.01 for k in range(-47, 48)), *_FAR])]


class Wall(NamedTuple):
    """A value of the variable at which a condition starts to fail: below it if `slope` is positive, else above."""

    at: Term
    slope: Term
    op: str


def random_coordinate(rng: random.Random, reach: float) -> float:
    """Mostly moderate; sometimes a wall, or as far out as `reach`."""
    kind, sign = rng.random(), rng.choice((-1, 1))
    if kind < 0.48:
        return rng.gauss(0, 1.5)
    if kind < 0.68:
        return sign * inf
    return sign * (reach ** rng.random() if kind < 0.95 else 10 ** -rng.uniform(1, 4))


@cache
def standard_rows(whole: tuple[bool, ...], repeats: int) -> list[Row]:
    """The middle, the corners and the values 0, 1 and 1/2, where ties tend to be; then a spread of other points."""
    dimension, rng = len(whole), random.Random(len(whole))
    if not dimension:
        return [[]]
    rows: list[Row] = [[0.0] * dimension]
    rows += [list(corner) for corner in islice(product((-inf, inf), repeat=dimension), 16)]
    ties = (0, 1, 0.5, 0.25)[: 3 + (dimension == 2)]
    rows += [[arb(value if value % 1 == 0 or not is_whole else 1) for is_whole in whole] for value in ties]
    rows += [[s] * dimension for s in (-3.0, 3.0, -9.0, 9.0, -25.0, 25.0, -70.0, 70.0, -300.0, 300.0)]
    if dimension == 1:
        rows += [[s] for s in (-1e-3, 1e-3, 0.3, -0.3, 0.7, -0.7, 1.2, -1.2, 2.0, -2.0, 4.5, -4.5, 6.0, -6.0)]
    for number in range((_SAMPLES * min(dimension - 1, 2) + 1) * repeats):
        rows.append([random_coordinate(rng, 300 if number % 5 == 4 else 25) for _ in whole])
    rows += [[rng.choice((-1, 1)) * rng.uniform(0.1, 2) for _ in whole] for _ in range(4 * (dimension > 1))]
    return rows


def column(
    rows: list[Row], position: int, walls: Sequence[Wall], whole: bool, earlier: dict[Term, list[arb]], precision: int
) -> list[arb]:
    with ctx.workprec(precision):
        balls = Balls(earlier, len(rows), SHORT_SUM)
        placed = [(balls.of(wall.at), balls.of(wall.slope), wall.op) for wall in walls]
        return [_value(row[position], placed, k, whole) for k, row in enumerate(rows)]


@lru_cache(maxsize=512)
def standard_column(whole: tuple[bool, ...], position: int, walls: tuple[Wall, ...]) -> list[arb]:
    """Most variables range between the same few numbers."""
    return column(standard_rows(whole, 1), position, walls, whole[position], {}, PRECISION)


@lru_cache(maxsize=4096)
def _distance(coordinate: float) -> arb:
    with ctx.workprec(64):
        return arb(coordinate).exp().mid()


def _value(coordinate: Coordinate, walls: list[tuple[list[arb], list[arb], str]], k: int, whole: bool) -> arb:
    if isinstance(coordinate, arb):
        return coordinate
    low = high = None
    low_open = high_open = True
    if solutions := [places[k] for places, _, op in walls if op == "==" and places[k].is_finite()]:
        at = solutions[hash(coordinate) % 1009 % len(solutions)]
        return (at + 0.5).mid().floor() if whole and at.rad() < 0.01 else at
    for places, slopes, op in walls:
        at = places[k]
        if not at.is_finite():
            continue
        if slopes[k] > 0:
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
