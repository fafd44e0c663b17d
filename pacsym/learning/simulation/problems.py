"""What is learnt. Points are numbered, and an array has one row for each trial."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import log
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from pacsym.errors import InputError
from pacsym.learning.arguments import whole
from pacsym.learning.distributions import Distribution
from pacsym.learning.samples import Hypothesis, Learner, Point, labelled

Array = NDArray[Any]
MOST_POINTS, MOST_UNIFORM_VARIABLES = 5_000_000, 16


@dataclass(frozen=True)
class Problem:
    """A learner is given by the `summary` that it keeps of the points drawn, so that nested voters share their work."""

    description: str
    vc: int
    masses: Array
    draw: Callable[[np.random.Generator, tuple[int, int]], Array]
    summary: Callable[[Array], Array]
    mistakes: Callable[[Array], Array]  # from a summary, to where the learner is wrong
    log_concepts: float | None = None  # of a finite class
    small_sets: bool = False  # whether the class is Auer and Ortner's
    joined: Callable[[Array, Array], Array] = np.bitwise_and  # the summary of one sample followed by another


@dataclass(frozen=True)
class Experiment(Generic[Point]):
    """A problem of your own. The bounds take it on trust that the learner is consistent within a class of this `vc`."""

    distribution: Distribution[Point]
    target: Hypothesis[Point]
    learner: Learner[Point]
    vc: int

    def problem(self) -> Problem:
        examples = labelled(self.distribution.masses, self.target)
        masses, vc = np.array(list(self.distribution.masses.values()), float), whole("vc", self.vc, 1, 10**6)

        def mistakes(draws: Array) -> Array:
            hypotheses = (self.learner([examples[i] for i in row]) for row in draws)
            return np.array([[h(point) != label for point, label in examples] for h in hypotheses])

        def draw(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
            return rng.choice(len(masses), shape, p=masses)

        description = f"A given learner on {len(masses):,} points, VC dimension {vc}."
        return Problem(description, vc, masses, draw, np.asarray, mistakes, joined=lambda *both: np.hstack(both))


def named(name: object, d: int, m: int, points: int | None) -> Problem:
    if name == "auer-ortner":
        return _auer_ortner(d, m, points)
    if name == "monomials":
        return _monomials(d, m, points)
    if name != "monomials-uniform":
        raise InputError(f"the problems are auer-ortner, monomials and monomials-uniform, not {str(name)[:40]!r}")
    if points is not None:
        raise InputError("monomials-uniform uses the whole cube, so the number of points cannot be chosen")
    return _monomials_uniform(whole("the VC dimension of monomials-uniform", d, 1, MOST_UNIFORM_VARIABLES))


def _auer_ortner(d: int, m: int, points: int | None) -> Problem:
    n = points or _leaving_unseen(d, m)

    def mistakes(unseen: Array) -> Array:
        return unseen & (unseen.cumsum(axis=1, dtype=np.int32) <= d)

    support = f"{n:,} points" if points else f"so many points that about {d} stay unseen"
    description = f"Auer and Ortner's class, d = {d}, with the bad learner. Uniform on {support}."
    return Problem(description, d, np.full(n, 1 / n), _uniform(n), partial(_unseen, n), mistakes, small_sets=True)


def _monomials(d: int, m: int, points: int | None) -> Problem:
    """Point 0 is all ones, and point i has x_i = 0. The mass 1/(m + 1) makes the learner's mean error largest."""
    n = points or max(m, d) + 1
    if n <= d:
        raise InputError(f"{d} rare points need more than {d} points to draw from, not {n}")

    def draw(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
        return np.maximum(rng.integers(n, size=shape) - (n - d - 1), 0)

    def mistakes(unseen: Array) -> Array:
        wrong = unseen.copy()
        wrong[:, 0] &= wrong.sum(axis=1) == d  # any two points rule out every negated literal
        return wrong

    mass = f"1/{n}" if points else "1/(max(m, d) + 1)"
    description = f"Monomials, d = {d}, by elimination. Target: true. Each point with a single 0 has mass {mass}."
    masses = np.array([n - d] + [1] * d) / n
    return Problem(description, d, masses, draw, partial(_unseen, d + 1), mistakes, log(2) + d * log(3))


def _monomials_uniform(d: int) -> Problem:
    """A point's number is its bits. 3^d monomials and the empty concept are at most 2 * 3^d concepts."""
    cube, target, everything = np.arange(2**d), 2 ** (d // 2) - 1, 2**d - 1
    positive = cube & target == target
    literals = (cube | (everything ^ cube) << d).astype(np.uint32)  # a bit for each literal that a point makes true
    spared = np.where(positive, literals, np.uint32(4**d - 1))

    def summary(draws: Array) -> Array:
        return np.asarray(np.bitwise_and.reduce(spared.take(draws), axis=1, keepdims=True))

    def mistakes(kept: Array) -> Array:
        return np.asarray((literals & kept == kept) != positive)

    description = f"Monomials, d = {d}, by elimination. Target: {d // 2} of the variables. Uniform on the cube."
    return Problem(description, d, np.full(2**d, 0.5**d), _uniform(2**d), summary, mistakes, log(2) + d * log(3))


def _leaving_unseen(d: int, m: int) -> int:
    """The least n for which m draws miss d points on average. About there, the bad learner's error is largest."""
    return bisect_left(range(d + m + 1), float(d), lo=d, key=lambda n: n * (1 - 1 / n) ** m)


def _uniform(points: int) -> Callable[[np.random.Generator, tuple[int, int]], Array]:
    return lambda rng, shape: rng.integers(points, size=shape)


def _unseen(points: int, draws: Array) -> Array:
    unseen = np.ones(len(draws) * points, bool)  # flat, since NumPy is much faster with one index than with two
    unseen[(draws + np.arange(0, unseen.size, points)[:, None]).ravel()] = False
    return unseen.reshape(-1, points)
