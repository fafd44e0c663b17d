"""The hunt for a point at which a relation fails. It suggests points; the kernel confirms them.

Each round looks further: simple values; the edges where a factor, a slope or a maximum switches; wide random points;
and descents from the most promising of them.
"""

import random
from collections.abc import Iterator
from itertools import combinations, islice, product
from math import inf

from flint import arb, fmpq

from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, factors, form_of, occurrences
from pacsym.search.region import PRECISION, Points, Region, Row, random_coordinate
from pacsym.search.witness import Point, exact_point
from pacsym.terms.tree import FALSE, Formula, Term, apply

_SIMPLE = [fmpq(*value) for value in ((0,), (1,), (2,), (-1,), (1, 2), (3,), (1, 4), (4,), (-2,), (5,), (1, 10), (10,))]
_REACH = (400.0, 900.0, 60.0, 4000.0)  # of the coordinates, in each round
_MAX_CANDIDATES = 4  # offered from one batch of points


class Hunt:
    def __init__(self, context: Context, relation: Formula) -> None:
        self.context, self.relation = context, relation
        self.left, self.right = relation.args if relation.op[0] != "<" else relation.args[::-1]
        self.excess = self.left - self.right
        self.points_tried = 0
        self._random = random.Random(0)

    def round(self, number: int) -> Iterator[Point]:
        region = self.context.region
        if number == 0:
            yield from self._candidates(region, self.context.points)
            yield from self._candidates(region, region.points(self._simple_rows(region)))
            return
        if not region.axes:
            return
        if number <= 3 and occurrences(self.excess, "sum"):
            yield from self._long_sums(region, 10 ** (number + 2))
        reach = _REACH[min(number, len(_REACH)) - 1]
        # Arb's gamma function is slow at high precision.
        precision = PRECISION + (200 if occurrences(self.excess, *DISCRETE) else int(2 * min(reach, 900)))
        regions = [region, *self._edges()] if number <= 3 else [region]
        for position, part in enumerate(regions):
            count = (30 if position else 100) * min(number, 3)
            points = part.points([self._random_row(part, reach) for _ in range(count)], precision)
            yield from self._candidates(part, points)
            if position == 0 or number == 3 and position <= 6:
                starts = 1 if len(part.axes) == 1 else number + 1
                for start in self._promising(points, starts):
                    yield from self._descend(part, start, reach, precision, sweeps=min(number + 1, 4))

    def _long_sums(self, region: Region, longest: int) -> Iterator[Point]:
        """Elsewhere only short sums are added up."""
        for position in (k for k, axis in enumerate(region.axes) if axis.whole):
            for others in (0.0, -inf) if len(region.axes) > 1 else (0.0,):
                row: Row = [others] * len(region.axes)
                values = [longest // 2, longest]
                rows = [[*row[:position], arb(value), *row[position + 1 :]] for value in values]
                patient = Region(region.ranges, region.conditions, region.integers, max_summands=2 * longest)
                yield from self._candidates(patient, patient.points(rows))

    def _random_row(self, region: Region, reach: float) -> Row:
        return [random_coordinate(self._random, reach) for _ in region.axes]

    def _simple_rows(self, region: Region) -> list[Row]:
        """Small rationals in each variable's range, and its ends."""
        choices: list[Row] = []
        for axis in region.axes:
            low, _, high, _, _ = region.ranges[axis.variable]
            values = _SIMPLE + [fmpq(k) + (low or 0) for k in range(40 if axis.whole else 0)]
            inside = [v for v in values if (low is None or low <= v) and (high is None or v <= high)]
            inside = [value for value in dict.fromkeys(inside) if value.q == 1 or not axis.whole]
            each = max(1, int(300 ** (1 / len(region.axes))) - 2)
            choices.append([*map(arb, inside[:each]), -inf, inf])
        return [list(row) for row in islice(product(*choices), 400)]

    def _edges(self) -> Iterator[Region]:
        """The region, narrowed to one side of a place where something switches, or to the place itself."""
        context, region = self.context, self.context.region
        edges: dict[Term, Form] = {}
        for form in self._switching_forms():
            if form.term.free and form.term.size < 200 and (-form).term not in edges:
                edges[form.term] = form
        for form in islice(edges.values(), 14):
            for condition in ((form, "=="), (form, ">"), (-form, ">")):
                if context.signs(condition[0]) not in (NEGATIVE, POSITIVE):
                    yield region.narrowed(condition)

    def _switching_forms(self) -> Iterator[Form]:
        context = self.context
        present = [x for x in context.variables if x.name in self.excess.free]
        written = [self.excess]
        for part in occurrences(self.excess, "max", "min", "abs", "floor", "ceil", "ln", "exp"):
            written.append(part.args[0] - (part.args[1] if len(part.args) > 1 else 1 if part.op == "ln" else 0))
        for position, target in enumerate(written):
            try:
                form = context.form(target)
                yield from (factor for factor, _ in factors(form)[1])
                for x in present if position == 0 else ():
                    yield from (factor for factor, _ in factors(context.form(derivative(form.term, x.name)))[1])
            except Rejected:
                continue
        yield from (form_of(x) - form_of(y) for x, y in combinations(present, 2))
        yield from (form_of(x) - Form.number(1) for x in present)

    def failing(self, points: Points) -> list[int]:
        """The positions of the points at which the relation is seen to fail, and then of those where it may, by a tie."""
        op, values = self.relation.op, points.values(self.excess)
        certain = [k for k, value in enumerate(values) if op != "!=" and (value < 0 or op == "==" and value > 0)]
        if op in ("<", ">", "!="):
            sizes = points.values(apply("abs", self.left))
            close = [k for k, value in enumerate(values) if value.contains(0)]
            certain += [k for k in close if values[k].rad() <= (sizes[k] + 1) * arb(2) ** (40 - points.precision)]
        return certain

    def _candidates(self, region: Region, points: Points) -> Iterator[Point]:
        self.points_tried += len(points)
        values = points.values(self.excess)

        def extremeness(k: int) -> tuple[bool, float]:
            far = sum(abs(s) for s in points.rows[k] if isinstance(s, float) and abs(s) != inf)
            return values[k].contains(0) and not values[k].is_zero(), far

        for k in sorted(self.failing(points), key=extremeness)[:_MAX_CANDIDATES]:
            point = exact_point(self.context, region, points.rows[k], points.precision, self.failing)
            if point is not None:
                yield point

    def _heights(self, points: Points) -> list[arb | None]:
        """The excess relative to the size of the sides, where it is known well enough to compare."""
        scaled = self.excess / (
            apply("abs", self.left) + apply("abs", self.right) + int(0 in (self.left.value, self.right.value))
        )
        heights = points.values(apply("abs", scaled) if self.relation.op == "!=" else scaled)
        return [height.mid() if height.is_finite() and height.rel_accuracy_bits() > 20 else None for height in heights]

    def _promising(self, points: Points, count: int) -> list[Row]:
        """The lowest point, and some moderate ones, from which a descent does not end at once in a limit."""
        heights = self._heights(points)
        ranked = sorted((k for k, height in enumerate(heights) if height is not None), key=lambda k: heights[k] or 0)
        moderate = [
            k for k in ranked if all(isinstance(s, float) and (abs(s) < 5 or abs(s) == inf) for s in points.rows[k])
        ]
        chosen = [*moderate[:1], *ranked[:1], *self._random.sample(moderate, len(moderate))]
        return [points.rows[k] for k in list(dict.fromkeys(chosen))[:count]]

    def _descend(self, region: Region, row: Row, reach: float, precision: int, sweeps: int) -> Iterator[Point]:
        """Minimise along one axis after another: scan it, then zoom in on each dip."""
        far = [*(4 * (reach / 4) ** (k / 14) for k in range(1, 15)), 1000.0, 3000.0]
        near = [0.0, *(sign * s for sign in (-1, 1) for s in (1e-9, 1e-4, 0.01, 0.1, inf, *far))]
        scan = sorted({*near, *(k / 3 + 0.05 for k in range(-12, 12))})
        alone = len(region.axes) == 1
        for _ in range(1 if alone else sweeps):
            for position in self._random.sample(range(len(row)), len(row)):
                lines, best = [sorted({*scan, float(row[position])})], None
                for zoom in range(24 if alone else 7):
                    rows = [[*row[:position], s, *row[position + 1 :]] for line in lines for s in line]
                    points = region.place(rows, precision)
                    inside = region.inside(points)
                    yield from self._candidates(region, points.only(inside))
                    known = self._heights(points)
                    heights = iter([known[k] if k in inside else None for k in range(len(rows))])
                    dips = [dip for line in lines for dip in _dips(line, list(islice(heights, len(line))))]
                    dips = sorted(dips, key=lambda dip: dip[0])[: 4 if alone else 2]
                    if dips and (best is None or dips[0][0] < best[0] or zoom == 0):
                        best = dips[0]
                    lines = [[a + (b - a) * k / 8 for k in range(9)] for _, _, a, b in dips if 0 < b - a < inf]
                    if not lines:
                        break
                if best is not None:
                    row = [*row[:position], best[1], *row[position + 1 :]]


def examples(context: Context) -> Iterator[Point]:
    """Exact points that seem to meet the hypotheses."""
    for row in context.points.rows[:_MAX_CANDIDATES]:
        point = exact_point(context, context.region, row, PRECISION, lambda points: list(range(len(points))))
        if point is not None:
            yield point
    hunt = Hunt(context, FALSE)
    for number in (0, 1):
        yield from hunt.round(number)


def _dips(line: list[float], heights: list[arb | None]) -> Iterator[tuple[arb, float, float, float]]:
    """Each local minimum: its height, its coordinate and those of its neighbours."""
    for k, height in enumerate(heights):
        before, after = max(0, k - 1), min(len(line) - 1, k + 1)
        left, right = heights[before] if k else None, heights[after]
        if height is not None and (left is None or height < left) and (right is None or not right < height):
            while after + 1 < len(line) and heights[after] == height:
                after += 1
            yield height, line[k], line[before], line[after]
