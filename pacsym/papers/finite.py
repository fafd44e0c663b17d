"""Exact values of EHKV's quantities on small cases. They give the counterexamples, and test the assumed facts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product

from sympy import Rational, prod

from pacsym.terms.sympy_bridge import Expression

Labels = tuple[int, ...]
Learner = Callable[[Mapping[int, int], int], int]  # from the labels seen, and a rare point, to a guess at its label


@dataclass(frozen=True)
class Law:
    """The probability of each value of a random variable."""

    chances: Mapping[Expression, Expression]

    @staticmethod
    def of(outcomes: Iterable[tuple[Expression, Expression]]) -> Law:
        """From values with weights, which need not add up to 1."""
        weights: dict[Expression, Expression] = defaultdict(int)
        for value, weight in outcomes:
            weights[value] += weight
        total = sum(weights.values())
        return Law({value: Rational(weight) / total for value, weight in weights.items() if weight})

    @property
    def mean(self) -> Expression:
        return sum(value * chance for value, chance in self.chances.items())

    @property
    def largest(self) -> Expression:
        return max(self.chances)

    def exceeds(self, threshold: Expression) -> Expression:
        return sum(chance for value, chance in self.chances.items() if value > threshold)


def remembering(seen: Mapping[int, int], point: int) -> int:
    return seen.get(point, 0)


@dataclass(frozen=True)
class HardInstance:
    """Rare points 0, 1, ... share `mass`, and a heavy point has the rest. In S, at most `few` of them are seen."""

    rare_points: int
    mass: Expression
    examples: int
    few: Expression
    learner: Learner = remembering

    @property
    def targets(self) -> list[Labels]:
        return list(product((0, 1), repeat=self.rare_points))

    def samples(self, given_few: bool = False) -> list[tuple[set[int], Expression]]:
        """The rare points that each sample shows, and its probability."""
        masses = [*[Rational(self.mass) / self.rare_points] * self.rare_points, 1 - self.mass]
        draws = product(range(len(masses)), repeat=self.examples)
        found = [(set(draw) - {self.rare_points}, prod(masses[point] for point in draw)) for draw in draws]
        return [(seen, chance) for seen, chance in found if not given_few or len(seen) <= self.few]

    @property
    def chance_of_few(self) -> Expression:
        return sum(chance for _, chance in self.samples(given_few=True))

    def mistakes(self, target: Labels, given_few: bool = False) -> Law:
        def count(seen: set[int]) -> int:
            labels = {point: target[point] for point in seen}
            return sum(self.learner(labels, point) != label for point, label in enumerate(target))

        return Law.of((count(seen), chance) for seen, chance in self.samples(given_few))

    def errors(self, target: Labels, given_few: bool = False) -> Law:
        each = Rational(self.mass) / self.rare_points
        return Law({count * each: chance for count, chance in self.mistakes(target, given_few).chances.items()})
