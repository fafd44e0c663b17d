"""EHKV's appendix: a decision list is a linear threshold in the values of its monomials."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from pacsym.errors import InputError
from pacsym.learning.arguments import whole
from pacsym.learning.boolean import LARGEST_CUBE, Bits, DecisionList, Monomial, all_monomials

MOST_LISTS = 1_000_000


@dataclass(frozen=True)
class Threshold:
    """True where a_1 T_1 + ... + a_m T_m >= tau, with the `weights` a_i.

    T_i is the value y of item i's monomial if its label is 1, and 1 - y if it is 0. So for a 1-decision list the sum
    is linear in the variables.
    """

    items: tuple[tuple[Monomial, bool], ...]
    weights: tuple[int, ...]
    tau: int

    def value(self, point: Bits) -> int:
        return sum(a for a, (test, label) in zip(self.weights, self.items, strict=True) if test(point) == label)

    def __call__(self, point: Bits) -> bool:
        return self.value(point) >= self.tau


def threshold_of(decisions: DecisionList) -> Threshold:
    """Rules I to IV. A list whose labels are all 0, which the paper's induction misses, becomes 0 >= 1.

    >>> found = threshold_of(DecisionList(((Monomial((1,)), True), (Monomial((2,)), False), (Monomial((-3,)), True))))
    >>> found.weights, found.tau
    ((3, 2, 1), 3)
    """
    items = list(decisions.items)
    while items and not items[-1][1]:  # these only repeat the default
        items.pop()
    weights: list[int] = []
    total, tau = 0, 1
    # Backwards; tau is that of the list so far: the sum of its weights up to the first label 1.
    for _, label in reversed(items):
        weights.append(tau if label else 1 + total)
        total += weights[-1]
        tau += 0 if label else weights[-1]
    return Threshold(tuple(items), tuple(reversed(weights)), tau)


def all_lists(n: int, longest: int, k: int = 1) -> Iterator[DecisionList]:
    """Every list of 0 to `longest` items whose monomials have 1 to k literals. Monomials may repeat."""
    n = whole("the number of variables", n, 1, LARGEST_CUBE)
    lengths = range(whole("the length of a list", longest, 0, 100) + 1)
    items: list[tuple[Monomial, bool]] = []
    for test in all_monomials(n, whole("k", k, 1, n)):
        items += [(test, False), (test, True)] if test.literals else []
        if len(items) > MOST_LISTS // 10 or sum(len(items) ** length for length in lengths) > MOST_LISTS:
            raise InputError(f"too many to enumerate: the limit is {MOST_LISTS:,} lists of {MOST_LISTS // 10:,} items")
    return (DecisionList(chosen) for length in lengths for chosen in product(items, repeat=length))
