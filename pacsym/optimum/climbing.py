"""The highest point of a function of several coordinates. No derivative is used: there may be kinks and cliffs."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, product
from math import inf

from flint import arb

from pacsym.search.coordinates import random_coordinate
from pacsym.search.points import Row
from pacsym.search.region import Axis

Heights = Callable[[Sequence[Row]], list[arb]]
Peak = tuple[arb, Row]
_FAR = (5.0, 6.5, 8.0, 10.0, 13.0, 18.0, 26.0, 40.0, 60.0)
_ROUNDS = 5
_ZOOM_POINTS = 6
_SIMPLEX_STEPS = 130  # for each coordinate


class Climber:
    """Heights that differ by less than `tolerance` count as equal. Coordinates stay within `reach`."""

    def __init__(self, heights: Heights, axes: Sequence[Axis], tolerance: arb, reach: float) -> None:
        self.heights, self.axes, self.tolerance, self.reach = heights, axes, tolerance, reach

    def climb(self, peak: Peak) -> Peak:
        """Scans find walls and limits, and the simplex follows ridges that no axis runs along."""
        for _ in range(_ROUNDS):
            before = peak
            for position in range(len(self.axes)):
                peak = self._scan(peak, position)
            if len(self.axes) > 1:
                peak = self._next_whole(self._glide(peak))
            if len(self.axes) == 1 or not self._gains(peak, before):
                break
        return peak

    def polish(self, peak: Peak, values: Row, scale: float) -> Peak:
        """Move the variables' `values` themselves, by about `scale` of their size: coordinates have only 53 bits."""
        row = peak[1]
        free = [k for k, s in enumerate(row) if not self.axes[k].whole and (isinstance(s, arb) or abs(s) < _FAR[4])]
        free = [k for k in free if all(wall.op != "==" for wall in self.axes[k].walls)]
        return self._simplex(peak, free, lambda k, t: (arb(values[k]) * (1 + arb(t) * scale)).mid())

    def _gains(self, new: Peak, old: Peak) -> bool:
        return new[0] > old[0] and not new[0] - old[0] < self.tolerance

    def _scan(self, peak: Peak, position: int) -> Peak:
        row, alone = peak[1], len(self.axes) == 1

        def heights(line: Sequence[float]) -> list[arb]:
            return self.heights([_with(row, position, s) for s in line])

        here = row[position]
        line = sorted({*coordinates(self.reach, 8 if alone else 2), *([] if isinstance(here, arb) else [here])})
        found = heights(line)
        # The simplex finishes the job for a real variable that has company.
        zooms = 34 if alone or self.axes[position].whole else 2
        for k in summits(found)[: 3 if alone else 2]:
            height, s = zoom(heights, line, found, k, zooms, self.tolerance)
            if height > peak[0]:
                peak = height, _with(row, position, s)
        return peak

    def _glide(self, peak: Peak, held: int | None = None) -> Peak:
        row = peak[1]
        free = [k for k, s in enumerate(row) if k != held and not isinstance(s, arb) and abs(s) < inf]
        return self._simplex(peak, free, lambda k, t: max(-self.reach, min(self.reach, float(row[k]) + t / 3)))

    def _next_whole(self, peak: Peak) -> Peak:
        """A step in a whole variable may pay only once the others have adjusted to it."""
        for position in (k for k, axis in enumerate(self.axes) if axis.whole):
            here = peak[1][position]
            if isinstance(here, arb) or _FAR[1] < abs(here) < inf:
                continue
            for s in (-0.5, 0.5) if abs(here) == inf else (here + step for step in (-0.4, 0.4, -0.1, 0.1)):
                row = _with(peak[1], position, s)
                if self._gains(moved := self._glide((self.heights([row])[0], row), held=position), peak):
                    peak = moved
        return peak

    def _simplex(self, peak: Peak, free: list[int], moved: Callable[[int, float], float | arb]) -> Peak:
        """Nelder and Mead's method on the `free` positions. `moved` gives a coordinate for an offset."""

        def vertex(offsets: list[float]) -> tuple[arb, Row, list[float]]:
            row = list(peak[1])
            for k, offset in zip(free, offsets, strict=True):
                row[k] = moved(k, offset)
            return self.heights([row])[0], row, offsets

        def between(start: list[float], end: list[float], t: float) -> tuple[arb, Row, list[float]]:
            return vertex([a + t * (b - a) for a, b in zip(start, end, strict=True)])

        if not free or not peak[0].is_finite():
            return peak
        size = len(free)
        simplex = [vertex([float(i == j) for i in range(size)]) for j in range(-1, size)]
        for _ in range(_SIMPLEX_STEPS * size):
            simplex.sort(key=lambda each: each[0], reverse=True)
            best, worst = simplex[0], simplex[-1]
            if best[0] - worst[0] < self.tolerance or not best[0].is_finite():
                break
            centre = [sum(each[2][i] for each in simplex[:-1]) / size for i in range(size)]
            mirrored = between(centre, worst[2], -1)
            if mirrored[0] > best[0]:
                simplex[-1] = max(mirrored, between(centre, worst[2], -2), key=lambda each: each[0])
            elif mirrored[0] > simplex[-2][0]:
                simplex[-1] = mirrored
            elif (inner := between(centre, worst[2], -0.5 if mirrored[0] > worst[0] else 0.5))[0] > worst[0]:
                simplex[-1] = inner
            elif max(abs(a - b) for a, b in zip(best[2], worst[2], strict=True)) < 1e-14:
                break
            else:
                simplex[1:] = [between(best[2], each[2], 0.5) for each in simplex[1:]]
        return max(peak, *(each[:2] for each in simplex), key=lambda each: each[0])


def summits(heights: Sequence[arb]) -> list[int]:
    """The positions of the local maxima, the highest first. A plateau counts once."""
    last = len(heights) - 1
    found = [k for k, h in enumerate(heights) if (k == 0 or h > heights[k - 1]) and (k == last or h >= heights[k + 1])]
    return sorted((k for k in found if heights[k] > -inf), key=heights.__getitem__, reverse=True)


def zoom(
    heights: Callable[[Sequence[float]], list[arb]], line: list[float], found: list[arb], k: int, times: int, flat: arb
) -> tuple[arb, float]:
    """Close in on the summit at `line[k]`, until its neighbours are within `flat` of it."""
    for _ in range(times):
        before, after = max(k - 1, 0), k
        while after + 1 < len(line) and found[after] == found[k]:
            after += 1
        low, high = line[before], line[after]
        if not 0 < high - low < inf or found[k] - min(found[before], found[after]) < flat:
            break
        known = {line[j]: found[j] for j in (before, k, after)}
        fresh = [low + (high - low) * j / (_ZOOM_POINTS + 1) for j in range(1, _ZOOM_POINTS + 1)]
        known.update(zip(fresh, heights(fresh), strict=True))
        previous, line = line, sorted(known)
        found = [known[s] for s in line]
        k = max(range(len(line)), key=found.__getitem__)
        if line == previous:
            break
    return found[k], line[k]


@cache
def coordinates(reach: float, density: int) -> list[float]:
    """Along one axis: `density` to a unit near the middle, then sparsely out to the walls."""
    middle = [k / density + 0.013 for k in range(-4 * density, 4 * density + 1)]
    return sorted([0.0, *middle, *(sign * s for sign in (-1, 1) for s in (*_FAR, reach / 2, reach, inf))])


@cache
def spread(dimension: int, reach: float) -> list[Row]:
    """The rows from which the search starts."""
    if dimension <= 1:
        return [[s] for s in coordinates(reach, 4)] if dimension else [[]]
    rng = random.Random(dimension)
    few = (-inf, -9.0, -2.1, -0.6, 0.0, 0.75, 2.3, 9.5, inf) if dimension == 2 else (-inf, 0.0, inf)
    rows: list[Row] = [list(row) for row in islice(product(few, repeat=dimension), 250)]
    return rows + [[random_coordinate(rng, 40) for _ in range(dimension)] for _ in range(25 * dimension)]


def _with(row: Row, position: int, coordinate: float | arb) -> Row:
    return [*row[:position], coordinate, *row[position + 1 :]]
