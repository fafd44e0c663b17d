"""Numerical descent towards the points at which `left - right` is least, relative to the size of its sides."""

import random
from collections.abc import Iterator
from itertools import islice
from math import inf

from flint import arb

from pacsym.search.coordinates import random_coordinate
from pacsym.search.forms import DISCRETE, occurrences
from pacsym.search.points import PRECISION, Points, Row
from pacsym.search.region import Region
from pacsym.terms.tree import Term, apply


class Descent:
    """Coordinates go as far out as `reach`. With `unsigned`, it is the size of the difference that is made small."""

    def __init__(self, region: Region, left: Term, right: Term, reach: float, unsigned: bool = False) -> None:
        self.region, self.reach, self._random = region, reach, random.Random(int(reach))
        # Arb's gamma function is slow at high precision.
        self.precision = PRECISION + (200 if occurrences(left - right, *DISCRETE) else int(2 * min(reach, 900)))
        size = apply("abs", left) + apply("abs", right) + int(0 in (left.value, right.value))
        self._height = apply("abs", (left - right) / size) if unsigned else (left - right) / size

    def batches(self, count: int, starts: int, sweeps: int) -> Iterator[Points]:
        """`count` random points of the region, and then the points visited on the way down from the best of them."""
        rows: list[Row] = [
            [random_coordinate(self._random, self.reach) for _ in self.region.axes] for _ in range(count)
        ]
        points = self.region.points(rows, self.precision)
        yield points
        alone = len(self.region.axes) == 1
        for row in self._promising(points)[: min(starts, 1) if alone else starts]:
            for _ in range(1 if alone else sweeps):
                for position in self._random.sample(range(len(row)), len(row)):
                    row = list(row)
                    yield from self._along(row, position, *((24, 4) if alone else (7, 2)))

    def _heights(self, points: Points) -> list[arb | None]:
        """None where the height is not known well enough to compare."""
        heights = points.values(self._height)
        return [height.mid() if height.is_finite() and height.rel_accuracy_bits() > 20 else None for height in heights]

    def _promising(self, points: Points) -> list[Row]:
        """The lowest point, and moderate ones, from which a descent does not end at once in a limit."""
        heights = {k: height for k, height in enumerate(self._heights(points)) if height is not None}
        ranked = sorted(heights, key=heights.__getitem__)
        moderate = [k for k in ranked if all(abs(float(s)) < 5 or abs(float(s)) == inf for s in points.rows[k])]
        chosen = [*moderate[:1], *ranked[:1], *self._random.sample(moderate, len(moderate))]
        return [points.rows[k] for k in dict.fromkeys(chosen)]

    def _along(self, row: Row, position: int, zooms: int, width: int) -> Iterator[Points]:
        """Scan one axis, zoom in on its `width` deepest dips, and leave `row` at the lowest point found."""
        far = [*(4 * (self.reach / 4) ** (k / 14) for k in range(1, 15)), 150.0, 400.0, 1000.0, 3000.0]
        near = [0.0, *(sign * s for sign in (-1, 1) for s in (1e-9, 1e-4, 0.01, 0.1, inf, *far))]
        lines = [sorted({*near, *(k / 3 + 0.05 for k in range(-12, 12)), float(row[position])})]
        lowest = None
        for _ in range(zooms):
            rows = [[*row[:position], s, *row[position + 1 :]] for line in lines for s in line]
            placed = self.region.place(rows, self.precision)
            inside = self.region.inside(placed)
            points = placed.only(inside)
            yield points
            known = dict(zip(inside, self._heights(points), strict=True))
            heights = map(known.get, range(len(rows)))
            dips = [dip for line in lines for dip in _dips(line, list(islice(heights, len(line))))]
            dips = sorted(dips, key=lambda dip: dip[0])[:width]
            if dips and (lowest is None or dips[0][0] < lowest):
                lowest, row[position] = dips[0][:2]
            lines = [[a + (b - a) * k / 8 for k in range(9)] for _, _, a, b in dips if 0 < b - a < inf]
            if not lines:
                return


def _dips(line: list[float], heights: list[arb | None]) -> Iterator[tuple[arb, float, float, float]]:
    """Each local minimum: its height, its coordinate and those of its neighbours."""
    for k, height in enumerate(heights):
        before, after = max(0, k - 1), min(len(line) - 1, k + 1)
        left, right = heights[before] if k else None, heights[after]
        if height is not None and (left is None or height < left) and (right is None or not right < height):
            while after + 1 < len(line) and heights[after] == height:
                after += 1
            yield height, line[k], line[before], line[after]
