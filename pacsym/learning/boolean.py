"""Boolean formulas, as hypotheses on tuples of bits. The literal i stands for x_i, and -i for its negation; i >= 1."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from pacsym.errors import InputError
from pacsym.learning.arguments import whole
from pacsym.learning.samples import Learner, Sample, is_consistent

Bits = tuple[int, ...]
LARGEST_CUBE = 16


def cube(n: int) -> tuple[Bits, ...]:
    """All assignments to n variables, in lexicographic order."""
    return tuple(product((0, 1), repeat=whole("the number of variables", n, 0, LARGEST_CUBE)))


@dataclass(frozen=True)
class Monomial:
    """A conjunction. With no literals it is true everywhere.

    >>> Monomial((1, -3))((1, 1, 0))
    True
    """

    literals: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if 0 in self.literals:
            raise InputError("variables are numbered from 1, so 0 is not a literal")

    def __call__(self, point: Bits) -> bool:
        return all(point[abs(literal) - 1] == (literal > 0) for literal in self.literals)


@dataclass(frozen=True)
class DNF:
    """A disjunction. With no terms it is false everywhere."""

    terms: tuple[Monomial, ...] = ()

    def __call__(self, point: Bits) -> bool:
        return any(term(point) for term in self.terms)


@dataclass(frozen=True)
class Symmetric:
    """True where the number of ones is among `counts`."""

    counts: frozenset[int]

    def __call__(self, point: Bits) -> bool:
        return sum(point) in self.counts


@dataclass(frozen=True)
class DecisionList:
    """The first item whose monomial is true gives the label. If none is, the label is 0."""

    items: tuple[tuple[Monomial, bool], ...] = ()

    def __call__(self, point: Bits) -> bool:
        return next((bool(label) for test, label in self.items if test(point)), False)


def all_monomials(n: int, k: int) -> Iterator[Monomial]:
    """Those of at most k literals on distinct variables, shortest first. The empty one is among them."""
    for length in range(min(n, k) + 1):
        for variables in combinations(range(1, n + 1), length):
            yield from map(Monomial, product(*((i, -i) for i in variables)))


def eliminate(n: int) -> Learner[Bits]:
    """The usual learner of monomials: it keeps each literal that no positive example contradicts.

    Until it has seen a positive example, its hypothesis is false everywhere.
    """
    literals = [sign * i for i in range(1, whole("the number of variables", n, 1, 10**6) + 1) for sign in (1, -1)]

    def learn(sample: Sample[Bits]) -> Monomial:
        true = {point for point, label in sample if label}
        kept = Monomial(tuple(literal for literal in literals if all(map(Monomial((literal,)), true))))
        if not is_consistent(kept, sample):
            raise InputError("no monomial is consistent with the sample")
        return kept

    return learn
