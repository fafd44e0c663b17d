"""How much each point asks of the constant.

The *height* of a point is one step of Newton's method towards the level at which the claim starts to hold there. It is
exact if the constant occurs linearly. Unlike the gap between the sides, it does not vanish where both sides do, so a
constant that is decided in a limit is found like any other.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from math import inf

from flint import arb, ctx

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.limits import Rejected
from pacsym.optimum.problem import Problem, inequalities
from pacsym.search.context import Context
from pacsym.search.coordinates import Wall
from pacsym.search.goal import Search
from pacsym.search.points import Coordinate, Points, Row
from pacsym.search.region import Axis, Region
from pacsym.search.strategy import STRATEGY
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Formula, Term, negation

BOTTOM, TOP = arb(-inf), arb(inf)
SMALLEST = arb(2) ** -1000  # a level nearer to zero counts as zero
_NEAR = 14.0  # a coordinate beyond this is on its way to a limit, and needs extra precision
_BITS_PER_UNIT = 6  # of a coordinate: enough for a cancellation of the fourth order
_MAX_EXTRA_BITS = 4200
_MAX_SUMMANDS, _MAX_SUMMANDS_ALONE = 300, 20_000


class Landscape:
    """Points are placed within all the hypotheses but the `loose` ones, which are tested afterwards."""

    def __init__(self, problem: Problem, loose: Sequence[Formula] = ()) -> None:
        self.problem, claim, c = problem, problem.claim, problem.constant
        kept = [rules.assume(given) for given in claim.hypotheses if given not in loose]
        self.context = Context(Search(STRATEGY), claim.variables, kept)
        joint = self.context.region
        ranges = {x: span for x, span in joint.ranges.items() if x is not c}
        conditions = [(form, op) for form, op in joint.conditions if form.term.free != {c.name}]
        self.region = Region(ranges, conditions, joint.integers, _MAX_SUMMANDS if ranges else _MAX_SUMMANDS_ALONE)
        self.axes = list(self.region.axes)
        self.region.axes.insert(0, Axis(c, [], problem.whole))
        self.exits = [each for given in loose for each in inequalities(negation(given))]
        self.demands = [each for demand in problem.demands for each in inequalities(demand)]
        self._curved = {each for each in (*self.demands, *self.exits) if not self._is_linear(each)}

    def _is_linear(self, relation: Formula) -> bool:
        left, right = relation.args
        with suppress(Rejected):
            return self.problem.name not in self.context.form(derivative(left - right, self.problem.name)).term.free
        return False

    def precision(self, levels: Sequence[arb], rows: Sequence[Row]) -> int:
        extra = _BITS_PER_UNIT * max(map(_remoteness, rows), default=0) + 1.5 * max(map(_log_size, levels))
        return self.problem.precision + int(min(extra, _MAX_EXTRA_BITS))

    def place(self, levels: Sequence[arb], rows: Sequence[Row]) -> Points:
        """Every row at the first level, then every row at the second, and so on."""
        values = [level if self.problem.sign > 0 else level.neg(exact=True) for level in levels]
        return self.region.place([[value, *row] for value in values for row in rows], self.precision(levels, rows))

    def values(self, level: arb, row: Row) -> Row:
        points = self.place([level], [row])
        return [points.given[axis.variable][0] for axis in self.axes]

    def heights(self, level: arb, rows: Sequence[Row]) -> list[arb]:
        """Positive where the claim fails at this level, and BOTTOM where a point says nothing."""
        return [height for height, _ in self.heights_and_demands(level, rows)]

    def heights_and_demands(self, level: arb, rows: Sequence[Row]) -> list[tuple[arb, Formula | None]]:
        found: dict[int, tuple[arb, Formula | None]] = {}
        for remote in (False, True):  # so that a few far points do not slow the rest
            if part := [k for k, row in enumerate(rows) if (_remoteness(row) > _NEAR) == remote]:
                found.update(zip(part, self._measure(level, [rows[k] for k in part]), strict=True))
        return [found[k] for k in range(len(rows))]

    def _measure(self, level: arb, rows: list[Row]) -> Iterator[tuple[arb, Formula | None]]:
        with ctx.workprec(self.precision([level], rows)):
            nudge = (abs(level) + SMALLEST) * self.problem.tolerance
            pair = [level, level + 1] if self.problem.whole else [(level - nudge).mid(), (level + nudge).mid()]
            points, count = self.place(pair, rows), len(rows)
            inside, width = set(self.region.inside(points)), pair[1] - pair[0]
            best: list[tuple[arb, Formula | None]] = [(BOTTOM, None)] * count
            for demand in self.demands:
                for k, height in enumerate(self._steps(points, demand, width)):
                    if height > best[k][0] and k in inside:
                        best[k] = height, demand
            for way_out in self.exits:  # a point also stops asking once it is outside the hypotheses
                for k, height in enumerate(self._steps(points, way_out, width)):
                    if height < best[k][0]:
                        best[k] = height, best[k][1]
        return iter(best)

    def _steps(self, points: Points, relation: Formula, width: arb) -> list[arb]:
        left, right = relation.args
        gaps, count, whole = points.values(left - right), len(points) // 2, self.problem.whole
        # On a logarithmic scale powers and exponentials of the constant are nearly linear.
        ratios = points.values(left / right) if relation in self._curved else None
        steps = []
        for k in range(count):
            before, after = gaps[k], gaps[k + count]
            if whole and before.is_zero() and relation.op == ">":
                steps.append(arb(0.5))
                continue
            # Just above the edge of a domain, only the upper level has a value.
            fails = before < 0 if whole else after < 0 and (before < 0 or not before.is_finite())
            if ratios and ratios[k] > 0 and ratios[k + count] > 0 and (fails or before > 0):
                side = 1 if (ratios[k] > 1) == (before > 0) else -1
                before, after = side * ratios[k].log(), side * ratios[k + count].log()
            rise = after - before
            # A gap that shrinks this fast and still is not closed, as exp(c) at 10^60, says nothing of the distance.
            steep = not whole and fails and before < after * 1e9
            if rise > 0 and rise.rel_accuracy_bits() > 30 and not steep:
                step = -(before if whole else (before + after) / 2) * width / rise
                steps.append(arb(0) if step.contains(0) and step.rad() < width else step.mid() if step != 0 else BOTTOM)
            else:
                steps.append(TOP if fails else BOTTOM)
        return steps

    def region_at(self, value: Term) -> Region:
        """The region of the variables alone, with the same coordinates, once the constant is fixed."""
        fixed, region = {self.problem.name: value}, copy(self.region)
        region.conditions = [(self.context.form(substitute(form.term, fixed)), op) for form, op in region.conditions]
        region.axes = [
            replace(axis, walls=[Wall(substitute(w.at, fixed), substitute(w.slope, fixed), w.op) for w in axis.walls])
            for axis in self.axes
        ]
        return region


def landscapes(problem: Problem) -> list[Landscape]:
    """In a threshold the points can move with the constant or stay put. Each way sees what the other may miss."""
    loose = [given for given in problem.coupled if given.op not in ("==", "!=")]
    return [Landscape(problem, loose), Landscape(problem)] if loose else [Landscape(problem)]


def is_far(coordinate: Coordinate) -> bool:
    return isinstance(coordinate, float) and _NEAR < abs(coordinate) < inf


def further(row: Row, factor: float) -> Row:
    """The row, further on its way to a limit."""
    return [s * factor if is_far(s) else s for s in row]


def _remoteness(row: Row) -> float:
    return max([_log_size(s) + _NEAR if isinstance(s, arb) else abs(s) for s in row if s not in (inf, -inf)], default=0)


def _log_size(value: arb) -> float:
    return abs(float(abs(value.mid()).log())) if value.is_finite() and not value.mid().is_zero() else 0.0
