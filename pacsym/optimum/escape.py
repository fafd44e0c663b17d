"""Points that move with the constant. If no value works, often each value has a counterexample of its own."""

from collections.abc import Iterator

from pacsym.optimum.landscape import Landscape
from pacsym.search.numbers import written
from pacsym.search.witness import Point
from pacsym.terms.tree import Term, apply


def escapes(landscape: Landscape) -> Iterator[Point]:
    """Values that send one variable to an end of its range as the level grows: first slowly, then faster."""
    problem = landscape.problem
    size = 2 + problem.constant if problem.sign > 0 else 2 - problem.constant
    for far in (size, size**4, apply("exp", size**2), apply("exp", apply("exp", size**2))):
        for axis in landscape.axes:
            span = landscape.region.ranges[axis.variable]
            outward = apply("ceil", far) if axis.whole else far
            values = [outward] * (span.high is None) + [-outward] * (span.low is None)
            if not axis.whole:
                values += [] if span.low is None else [_beside(written(span.low), 1 / far)]
                values += [] if span.high is None else [written(span.high) - 1 / far]
            yield from ({axis.variable.name: value} for value in values)


def _beside(end: Term, distance: Term) -> Term:
    return distance if end.value == 0 else end + distance
