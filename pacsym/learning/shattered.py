"""Shattered sets with their witnesses. They need no listing of the class, so they reach larger n."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb

from pacsym.learning.arguments import whole
from pacsym.learning.boolean import DNF, Bits, Monomial, Symmetric
from pacsym.learning.concepts import MOST_CONCEPTS
from pacsym.learning.samples import Hypothesis

MOST_VARIABLES, MOST_POINTS = 1000, 10_000


@dataclass(frozen=True)
class ShatteredSet:
    """`formula_for(subset)` should be true on that subset of `points`, and false on the others.

    >>> found = shattered_by_monomials(3)
    >>> found.points, found.formula_for([(1, 0, 1)]), found.check()
    (((0, 1, 1), (1, 0, 1), (1, 1, 0)), Monomial(literals=(1, 3)), True)
    """

    points: tuple[Bits, ...]
    formula_for: Callable[[Collection[Bits]], Hypothesis[Bits]]

    def witnesses(self) -> Iterator[tuple[tuple[Bits, ...], Hypothesis[Bits]]]:
        """Every subset, with its formula."""
        count = whole("the size of a set whose subsets are listed", len(self.points), 0, MOST_CONCEPTS.bit_length() - 1)
        subsets = (subset for size in range(count + 1) for subset in combinations(self.points, size))
        return ((subset, self.formula_for(subset)) for subset in subsets)

    def check(self) -> bool:
        """Whether each formula picks out its subset. That it belongs to the class is left to the caller."""
        return all(tuple(filter(formula, self.points)) == subset for subset, formula in self.witnesses())


def shattered_by_monomials(n: int) -> ShatteredSet:
    """The n points with a single 0. The literal x_i rejects the i-th and no other. They serve for k-term DNF too."""
    n = _variables(n)
    points = tuple(_point(n, set(range(n)) - {i}) for i in range(n))
    return ShatteredSet(points, lambda subset: Monomial(tuple(i + 1 for i in range(n) if points[i] not in subset)))


def shattered_by_k_dnf(n: int, k: int) -> ShatteredSet:
    """The binomial(n, k) points with k ones. The conjunction of a point's ones accepts it and no other."""
    n = _variables(n)
    k = whole("k", k, 1, n)
    whole("the number of points, binomial(n, k),", comb(n, k), 1, MOST_POINTS)
    points = tuple(_point(n, ones) for ones in combinations(range(n), k))
    return ShatteredSet(points, lambda subset: DNF(tuple(map(_conjunction_of_ones, subset))))


def shattered_by_symmetric(n: int) -> ShatteredSet:
    """The n + 1 points whose ones come first."""
    n = _variables(n)
    points = tuple(_point(n, range(ones)) for ones in range(n + 1))
    return ShatteredSet(points, lambda subset: Symmetric(frozenset(map(sum, subset))))


def shattered_by_selectors(n: int, terms: int) -> ShatteredSet:
    """l*floor(log2(n - l)) points that l-term 2DNF shatters, with l = `terms`. This set is not in the paper.

    The first l variables select a group of points. On each group, the others run through every pattern of labels.
    A term pairs a selector with the variable that has the wanted pattern.
    """
    n = whole("the number of variables", n, 2, MOST_VARIABLES)
    terms = whole("the number of terms", terms, 1, n - 1)
    size = (n - terms).bit_length() - 1
    groups = [
        [_point(n, [group, *(terms + j for j in range(2**size) if j >> place & 1)]) for place in range(size)]
        for group in range(terms)
    ]

    def formula_for(subset: Collection[Bits]) -> DNF:
        patterns = [sum(1 << place for place, point in enumerate(group) if point in subset) for group in groups]
        return DNF(tuple(Monomial((group + 1, terms + j + 1)) for group, j in enumerate(patterns)))

    return ShatteredSet(tuple(point for group in groups for point in group), formula_for)


def _variables(n: int) -> int:
    return whole("the number of variables", n, 1, MOST_VARIABLES)


def _point(n: int, ones: Iterable[int]) -> Bits:
    places = set(ones)
    return tuple(int(i in places) for i in range(n))


def _conjunction_of_ones(point: Bits) -> Monomial:
    return Monomial(tuple(i for i, bit in enumerate(point, 1) if bit))
