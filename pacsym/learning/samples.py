"""A hypothesis is a function from points to labels. A learner is a function from samples to hypotheses."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Point = TypeVar("Point")
Hypothesis = Callable[[Point], bool]
Sample = Sequence[tuple[Point, bool]]
Learner = Callable[[Sample[Point]], Hypothesis[Point]]


def labelled(points: Iterable[Point], target: Hypothesis[Point]) -> list[tuple[Point, bool]]:
    return [(point, target(point)) for point in points]


def is_consistent(hypothesis: Hypothesis[Point], sample: Sample[Point]) -> bool:
    return all(hypothesis(point) == label for point, label in sample)
