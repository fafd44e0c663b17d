"""Finite distributions and tails, in exact fractions. A number may be given as 0.05, "1/20" or a Fraction."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import ceil, prod
from typing import Generic

from pacsym.errors import InputError
from pacsym.learning.arguments import Number, chance, exact, whole
from pacsym.learning.samples import Hypothesis, Learner, Point, labelled

MOST_POINTS, MOST_SAMPLES, MOST_DRAWS = 100_000, 1_000_000, 10_000
MOST_BITS = 200_000  # of the denominator of a tail


@dataclass(frozen=True)
class Distribution(Generic[Point]):
    """The probability of each point."""

    masses: Mapping[Point, Fraction]

    def __post_init__(self) -> None:
        masses = {point: chance("a probability", mass) for point, mass in self.masses.items()}
        if sum(masses.values()) != 1:
            raise InputError(f"the probabilities must add up to 1, not {sum(masses.values())}")
        object.__setattr__(self, "masses", masses)

    def probability(self, event: Hypothesis[Point]) -> Fraction:
        return sum((mass for point, mass in self.masses.items() if event(point)), Fraction(0))

    def error(self, hypothesis: Hypothesis[Point], target: Hypothesis[Point]) -> Fraction:
        return self.probability(lambda point: hypothesis(point) != target(point))

    def samples(self, m: int) -> Iterator[tuple[tuple[Point, ...], Fraction]]:
        """Every sequence of m independent draws that can occur, with its probability."""
        support = [point for point, mass in self.masses.items() if mass]
        m = whole("the number of draws", m, 0, MOST_DRAWS)
        if len(support) ** m > MOST_SAMPLES:
            raise InputError(f"too many to enumerate: {len(support)}^{m} samples; the limit is {MOST_SAMPLES:,}")
        draws = product(support, repeat=m)
        return ((draw, prod(map(self.masses.__getitem__, draw), start=Fraction(1))) for draw in draws)

    def error_law(self, learner: Learner[Point], target: Hypothesis[Point], m: int) -> dict[Fraction, Fraction]:
        """The probability of each error that the learner can have after m examples."""
        law: dict[Fraction, Fraction] = {}
        for draw, weight in self.samples(m):
            error = self.error(learner(labelled(draw, target)), target)
            law[error] = law.get(error, 0) + weight
        return dict(sorted(law.items()))


def uniform(points: Iterable[Point]) -> Distribution[Point]:
    distinct = dict.fromkeys(points)
    return Distribution(
        dict.fromkeys(distinct, Fraction(1, whole("the number of points", len(distinct), 1, MOST_POINTS)))
    )


def hard_distribution(d: int, epsilon: Number) -> Distribution[int]:
    """EHKV's: the rare points 1, ..., d share 8*epsilon, and the point 0 has the rest. The VC dimension is d + 1.

    >>> hard_distribution(2, "1/32").masses
    {0: Fraction(3, 4), 1: Fraction(1, 8), 2: Fraction(1, 8)}
    """
    d, rare = whole("d", d, 1, MOST_POINTS), 8 * chance("epsilon", epsilon, Fraction(1, 8))
    return Distribution({0: 1 - rare, **dict.fromkeys(range(1, d + 1), rare / d)})


def binomial_below(p: Number, m: int, r: Number) -> Fraction:
    """The probability of fewer than r successes in m trials, each with probability p. r need not be whole."""
    success, m = chance("p", p), whole("the number of trials", m, 0, MOST_DRAWS)
    if m * success.denominator.bit_length() > MOST_BITS:
        raise InputError(f"p is too long for {m:,} trials: the limit is a tail of {MOST_BITS:,} bits")
    hit, miss, counts = success.numerator, success.denominator - success.numerator, ceil(exact("r", r))
    if not miss:
        return Fraction(m < counts)
    total, term = 0, miss**m
    for j in range(min(counts, m + 1)):
        total, term = total + term, term * (hit * (m - j)) // (miss * (j + 1))
    return Fraction(total, success.denominator**m)


def binomial_at_least(p: Number, m: int, r: Number) -> Fraction:
    """EHKV's GE(p, m, r): the probability of r or more successes.

    >>> binomial_at_least("1/2", 4, 2.5)
    Fraction(5, 16)
    """
    return 1 - binomial_below(p, m, r)


def distinct_points(n: int, m: int, mass: Number = 1) -> list[Fraction]:
    """Entry s is the probability that m draws show exactly s of n equally likely points, which together have `mass`.

    Mass 1 is the coupon collector, and 8*epsilon gives the rare points of the hard distribution.
    """
    n, m = whole("the number of points", n, 1, 200), whole("the number of draws", m, 0, 2000)
    each = chance("the mass", mass) / n
    if n * m * each.denominator.bit_length() > 40 * MOST_BITS:
        raise InputError(f"the mass is too long: points * draws * bits may be at most {40 * MOST_BITS:,}")
    ways, fresh = [1] + [0] * n, [(n - s) * each.numerator for s in range(n + 1)]
    for _ in range(m):
        ways = [ways[s] * (each.denominator - fresh[s]) + (s and ways[s - 1] * fresh[s - 1]) for s in range(n + 1)]
    return [Fraction(count, each.denominator**m) for count in ways]
