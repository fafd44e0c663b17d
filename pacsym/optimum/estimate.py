"""The least level at which no point is seen to fail.

The level starts far below. The point that asks most raises it to where that point is satisfied, and so on. Every level
that is passed fails at a known point, so the claim need not be monotone in the constant.
"""

from dataclasses import dataclass, replace
from functools import partial

from flint import arb, ctx, fmpq

from pacsym.kernel.ball import Balls
from pacsym.optimum.climbing import Climber, Peak, spread
from pacsym.optimum.landscape import SMALLEST, TOP, Landscape, further, is_far, landscapes
from pacsym.optimum.problem import Problem, inequalities
from pacsym.optimum.release import LARGEST_EXPONENT, release
from pacsym.search.points import Row
from pacsym.search.witness import Point
from pacsym.terms.tree import Formula

_MAX_RAISES = 60
_MAX_CLIMBS = 8
_FIRST_EXPONENT = 60  # a start further out needs more precision, and few problems need it


@dataclass(frozen=True)
class Obstacle:
    """`demand` fails at the point just below the level."""

    landscape: Landscape
    row: Row
    demand: Formula


class Estimate:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.landscapes = problem, landscapes(problem)
        self.level = arb(-(10**_FIRST_EXPONENT))
        self.obstacle: Obstacle | None = None  # none if the claim seems to hold from the start, or at `edge`
        self.edge: Formula | None = None  # the hypothesis on the constant that set the level
        self.endless = False  # no level seems to satisfy the obstacle
        self.reach = 10.0 * (problem.digits + 8)
        alone = problem.about_constant(problem.allowed)
        self._allowed = Landscape(replace(problem, claim=alone)) if alone.links else None

    def settle(self, witness: Point | None = None) -> None:
        """Raise the level until it rests. A `witness` is a counterexample that the samples missed."""
        with ctx.workprec(2 * self.problem.precision + 4 * LARGEST_EXPONENT):
            if witness is not None:
                self._start_from(witness)
            self._rise()
            if self.obstacle is None and self.edge is None:
                self.level = arb(-(10**LARGEST_EXPONENT))
                self._rise()
            if self.obstacle is not None and not self.endless and not self.problem.whole:
                self._polish(self.obstacle)
            if self.obstacle is not None and not self.endless:
                self._follow_limit(self.obstacle)

    def skip_to(self, level: fmpq) -> None:
        """This level is refuted, so there is no need to look below it."""
        with ctx.workprec(2 * self.problem.precision + 4 * LARGEST_EXPONENT):
            self.level = max(self.level, arb(level).mid())

    @property
    def has_points(self) -> bool:
        context = self.landscapes[-1].context
        return context.contradiction is None and bool(context.points)

    @property
    def _slack(self) -> arb:
        """A height that is too small to act on."""
        return arb(0) if self.problem.whole else (abs(self.level) + SMALLEST) * self.problem.tolerance * 2

    def _climber(self, landscape: Landscape) -> Climber:
        flat = (abs(self.level) + SMALLEST) * self.problem.tolerance
        return Climber(partial(landscape.heights, self.level), landscape.axes, flat, self.reach)

    def _samples(self, landscape: Landscape) -> list[Peak]:
        rows = spread(len(landscape.axes), self.reach)
        return sorted(zip(landscape.heights(self.level, rows), rows, strict=True), key=lambda p: p[0], reverse=True)

    def _rise(self) -> None:
        for number in range(_MAX_CLIMBS):
            self._satisfy_samples()
            rose = [self._climb(each, widely=number == 0) for each in self.landscapes]
            if not any(rose):
                return

    def _satisfy_samples(self) -> None:
        for _ in range(_MAX_RAISES):
            if self.endless:
                return
            if self._allowed is not None and self._raise(self._allowed, []):
                continue
            if not any(self._raise(each, self._samples(each)[0][1]) for each in self.landscapes):
                return

    def _climb(self, landscape: Landscape, widely: bool) -> bool:
        """Whether the level rose by enough to look again."""
        if not landscape.axes or self.endless:
            return False
        climber, samples = self._climber(landscape), self._samples(landscape)
        starts = samples[:1]
        if self.obstacle is not None and self.obstacle.landscape is landscape:
            starts = [max(*starts, (climber.heights([self.obstacle.row])[0], self.obstacle.row), key=lambda p: p[0])]
        if widely and len(landscape.axes) > 1:  # the best sample is often in a limit, from which no slope leads back
            moderate = [p for p in samples if p[1] is not starts[0][1] and all(abs(float(s)) < 3 for s in p[1])]
            starts += moderate[:1]
        before, top = self.level, max(map(climber.climb, starts), key=lambda peak: peak[0])
        if not self._raise(landscape, top[1]):
            return False
        # If Newton's step was exact, the heights at the new level are the old ones, lowered.
        return not abs(self.level - before - top[0]) < 100 * self._slack or bool(self.problem.coupled)

    def _raise(self, landscape: Landscape, row: Row) -> bool:
        """Go to the first level that satisfies this point. False if it is satisfied already."""
        [(height, demand)] = landscape.heights_and_demands(self.level, [row])
        if demand is None or not height > self._slack:
            return False
        level = release(landscape, row, demand, self.level, height)
        if landscape is self._allowed:
            sources = (given for given in self.problem.allowed if demand in inequalities(given))
            # If no allowed value is left, the point that drove the level past them is still the one to blame.
            self.edge, self.obstacle = next(sources, demand), self.obstacle if level is None else None
        else:
            self.edge, self.obstacle = None, Obstacle(landscape, row, demand)
        self.level, self.endless = self.level if level is None else level, level is None
        return True

    def _start_from(self, witness: Point) -> None:
        landscape = self.landscapes[0]
        with ctx.workprec(8 * self.problem.precision):
            row: Row = [Balls({}, 1).of(witness[axis.variable.name])[0] for axis in landscape.axes]
        self._raise(landscape, row)
        for scale in (1e-2, 1e-6):
            if self.obstacle is not None and not self.endless:
                self._nudge(self.obstacle, scale)

    def _nudge(self, obstacle: Obstacle, scale: float) -> bool:
        landscape, row = obstacle.landscape, obstacle.row
        climber = self._climber(landscape)
        peak = climber.polish((climber.heights([row])[0], row), landscape.values(self.level, row), scale)
        return self._raise(landscape, peak[1])

    def _polish(self, obstacle: Obstacle) -> None:
        before = self.level
        for exponent in range(9, self.problem.digits + 9, 9):
            if not self.endless:
                self._nudge(self.obstacle or obstacle, 10.0**-exponent)
        if abs(self.level) < abs(before) * 1e-3 and abs(before) < 1e-12:  # it shrinks as fast as it is looked at
            self.level = arb(0)

    def _follow_limit(self, obstacle: Obstacle) -> None:
        """A limit as slow as 1/ln(x) shows only at absurd distances, and so does growth as slow as ln(ln(x))."""
        if not any(map(is_far, obstacle.row)):
            return
        landscape = obstacle.landscape

        def height(factor: float) -> arb:
            return landscape.heights(self.level, [further(obstacle.row, factor)])[0]

        twice = height(2)
        if not twice > self._slack:
            return
        remote, remoter = height(1e17), height(1e33)
        if remoter.is_finite() and remote.is_finite():
            self.endless = bool(remoter - remote > (abs(self.level) + abs(remote)) * 1e-6)
            if not self.endless and not self.problem.whole and remoter > 0:
                limit = (self.level + remoter).mid()
                self.level = arb(0) if abs(limit) < abs(self.level) * self.problem.tolerance else limit
        else:
            self.endless = bool(remote == TOP or height(4) > 1.95 * twice and twice > abs(self.level) * 1e-3)
