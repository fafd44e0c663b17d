"""The hunt for a point at which a relation fails. It suggests points; the kernel confirms them.

Each round looks further: simple values; the edges where a factor, a slope or a maximum switches; wide random points;
and descents from the most promising of them.
"""

from collections.abc import Iterator
from itertools import combinations, islice, product
from math import inf

from flint import arb, ctx, fmpq

from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.search.context import Context
from pacsym.search.descent import Descent
from pacsym.search.forms import factors, form_of, occurrences
from pacsym.search.numbers import simplest_between
from pacsym.search.points import BRIEF_SUM, PRECISION, Points, Row
from pacsym.search.region import Region
from pacsym.search.witness import Point, exact_point, simplest_point
from pacsym.terms.lazy import lazy
from pacsym.terms.tree import FALSE, Formula, Term, apply

_SIMPLE = [fmpq(*value) for value in ((0,), (1,), (2,), (-1,), (1, 2), (3,), (1, 4), (4,), (-2,), (5,), (1, 10), (10,))]
_REACH = (60.0, 400.0, 900.0, 4000.0)  # of the coordinates, in each round
_MAX_CANDIDATES = 4  # offered from one batch of points


class Hunt:
    def __init__(self, context: Context, relation: Formula) -> None:
        self.context, self.relation = context, relation
        self.left, self.right = relation.args if relation.op[0] != "<" else relation.args[::-1]
        self.excess = self.left - self.right
        self.points_tried = 0

    @lazy
    def _cancelled(self) -> Term | None:
        try:
            return Normaliser(self.context.facts).form(self.excess).term
        except Rejected:
            return None

    def round(self, number: int) -> Iterator[Point]:
        region = self.context.region
        if number == 0 and not region.axes:
            yield {}
        elif number == 0:
            yield from self._candidates(region, self.context.points)
            yield from self._candidates(region, region.points(self._simple_rows(region)))
        if number == 0 or not region.axes:
            return
        if number <= 3 and occurrences(self.excess, "sum"):
            yield from self._long_sums(region, 10 ** (number + 2))
        reach = _REACH[min(number, len(_REACH)) - 1]
        regions = [region, *self._edges()] if number <= 3 else [region]
        if number <= 2 and occurrences(self.excess, "sum"):
            regions = [part.summing(BRIEF_SUM * number**2) for part in regions]
        for position, part in enumerate(regions):
            descent = Descent(part, self.left, self.right, reach + number, unsigned=self.relation.op == "!=")
            starts = number + 1 if position == 0 or number == 3 and position <= 6 else 0
            for points in descent.batches((30 if position else 100) * min(number, 3), starts, min(number + 1, 4)):
                yield from self._candidates(part, points)
                yield from self._candidates(part, self._snapped(part, points))

    def _snapped(self, region: Region, points: Points) -> Points:
        """A descent only approaches a tie: move the closest point to the simplest rationals beside it."""
        values = points.values(self.excess) if self.relation.op in ("<", ">", "!=") else []
        close = [k for k, value in enumerate(values) if abs(value) < 1e-6]
        rows: list[Row] = []
        for k in sorted(close, key=lambda k: abs(values[k]).mid())[:1]:
            near = [points.given[axis.variable][k] for axis in region.axes]
            with ctx.workprec(points.precision):
                if all(abs(value) < 1e9 for value in near):
                    rows = [[arb(simplest_between(value - gap, value + gap)) for value in near] for gap in (1e-3, 1e-6)]
        return region.points(rows, points.precision)

    def _long_sums(self, region: Region, longest: int) -> Iterator[Point]:
        """Elsewhere only short sums are added up."""
        for position in (k for k, axis in enumerate(region.axes) if axis.whole):
            for others in (0.0, -inf) if len(region.axes) > 1 else (0.0,):
                row: Row = [others] * len(region.axes)
                values = [longest // 2, longest]
                rows = [[*row[:position], arb(value), *row[position + 1 :]] for value in values]
                patient = region.summing(2 * longest)
                yield from self._candidates(patient, patient.points(rows))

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
        """The positions of the points at which the relation is seen to fail, or may fail by a tie."""
        op, values = self.relation.op, points.values(self.excess)
        if any(value.contains(0) for value in values) and self._cancelled is not None:
            # The normal form may tell what rounding hides in the difference as it is written.
            values = [
                new if old.contains(0) else old for old, new in zip(values, points.values(self._cancelled), strict=True)
            ]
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


def examples(context: Context) -> Iterator[Point]:
    """Exact points that seem to meet the hypotheses."""
    if (point := simplest_point(context)) is not None:
        yield point
    for row in context.points.rows[:_MAX_CANDIDATES]:
        point = exact_point(context, context.region, row, PRECISION, lambda points: list(range(len(points))))
        if point is not None:
            yield point
    hunt = Hunt(context, FALSE)
    for number in (0, 1):
        yield from hunt.round(number)
