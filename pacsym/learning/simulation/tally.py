"""Statistics of a stream of numbers, with 95% confidence intervals, in memory that does not depend on its length."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor, sqrt

import numpy as np

from pacsym.learning.simulation.problems import Array

_Z = 1.96
_FEWEST_UNUSUAL = 10  # trials off the commonest value; with fewer, the normal approximation means nothing


@dataclass(frozen=True)
class Estimate:
    """An end of the interval is None where the trials do not give one."""

    value: float
    low: float | None
    high: float | None


class Tally:
    def __init__(self) -> None:
        self.count, self._sum, self._squares = 0, 0.0, 0.0
        self._histogram: Counter[float] = Counter()  # to four digits, which bounds its size

    def add(self, values: Array) -> None:
        self.count += len(values)
        self._sum += float(values.sum())
        self._squares += float(np.square(values).sum())
        for value, times in zip(*np.unique(values, return_counts=True), strict=True):
            self._histogram[float(f"{value:.4g}")] += int(times)

    def mean(self) -> Estimate:
        mean = self._sum / self.count
        if self.count - max(self._histogram.values()) < _FEWEST_UNUSUAL:
            return Estimate(mean, None, None)
        margin = _Z * sqrt(max(0, self._squares / self.count - mean**2) / (self.count - 1))
        return Estimate(mean, mean - margin, mean + margin)

    def quantile(self, level: float) -> Estimate:
        """The interval lies between two order statistics, whose ranks come from the normal approximation."""
        values = sorted(self._histogram)
        ranks = list(accumulate(map(self._histogram.__getitem__, values)))
        middle, spread = self.count * level, _Z * sqrt(self.count * level * (1 - level))
        ends = (floor(middle - spread), ceil(middle + spread) + 1)
        low, high = (values[bisect_left(ranks, rank)] if 1 <= rank <= self.count else None for rank in ends)
        return Estimate(values[bisect_left(ranks, ceil(round(middle, 6)))], low, high)
