"""Auer and Ortner's class C_d, the sets of at most d of the points 0, 1, 2, ..., and three consistent learners for it.

>>> sample = [(0, False), (2, True), (5, False)]
>>> [sorted(make(3)(sample)) for make in (positives_only, pad_lowest, pad_above)]
[[2], [1, 2, 3], [2, 6, 7]]
"""

from collections.abc import Callable
from itertools import combinations, count, islice
from math import comb

from pacsym.errors import InputError
from pacsym.learning.arguments import whole
from pacsym.learning.concepts import ConceptClass, check_size
from pacsym.learning.samples import Sample

MOST_POINTS, LARGEST_D = 1000, 10**6


class PointSet(frozenset[int]):
    """A set that is also a hypothesis. `PointSet()` is the target that is 0 everywhere."""

    def __call__(self, point: int) -> bool:
        return point in self


SetLearner = Callable[[Sample[int]], PointSet]


def at_most_d_points(n: int, d: int) -> ConceptClass[int]:
    """C_d on the points 0, ..., n - 1."""
    n, d = whole("the number of points", n, 1, MOST_POINTS), whole("d", d, 1, LARGEST_D)
    name, sizes = f"sets of at most {d} of {n} points", range(min(n, d) + 1)
    check_size(name, sum(comb(n, size) for size in sizes))
    return ConceptClass.of(range(n), (chosen for size in sizes for chosen in combinations(range(n), size)), name)


def positives_only(d: int) -> SetLearner:
    """The smallest consistent concept."""
    return _padding(d, None)


def pad_lowest(d: int) -> SetLearner:
    """The bad learner: a largest consistent concept, filled up with the lowest points that it has not seen.

    With the target 0 and n equally likely points, s of them seen, its error is min(d, n - s)/n.
    """
    return _padding(d, lambda seen: 0)


def pad_above(d: int) -> SetLearner:
    """Also a largest consistent concept, but filled up with the points just above all that it has seen."""
    return _padding(d, lambda seen: max(seen, default=-1) + 1)


def _padding(d: int, start: Callable[[set[int]], int] | None) -> SetLearner:
    d = whole("d", d, 1, LARGEST_D)

    def learn(sample: Sample[int]) -> PointSet:
        seen, positive = {point for point, _ in sample}, {point for point, label in sample if label}
        if len(positive) > d or any(point in positive for point, label in sample if not label):
            raise InputError(f"no set of at most {d} points is consistent with the sample")
        unseen = () if start is None else (point for point in count(start(seen)) if point not in seen)
        return PointSet([*positive, *islice(unseen, d - len(positive))])

    return learn
