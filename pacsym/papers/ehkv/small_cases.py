"""The paper's statements on small cases, by exhaustion over the objects of `pacsym.learning`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb, lcm

from pacsym import learning
from pacsym.learning import DecisionList, Monomial

Labels = tuple[int, ...]  # of the heavy point 0, always 1, and of the rare points 1, ..., d
Sample = tuple[tuple[int, int], ...]
Sizes = tuple[int, int]


@dataclass(frozen=True)
class Trial:
    """A deterministic learner on the hard distribution. `draws` has, for each target, each sample with a whole weight
    in proportion to its probability, and whether it is in S."""

    d: int
    draws: Mapping[Labels, list[tuple[Sample, int, bool]]]
    learner: Mapping[Sample, Labels]

    def outcomes(self, target: Labels) -> list[tuple[int, int, bool]]:
        """As `draws`, with the number of mistakes in place of the sample."""
        guessed = ((self.learner[sample], weight, in_s) for sample, weight, in_s in self.draws[target])
        return [(sum(map(int.__ne__, guess, target)), weight, in_s) for guess, weight, in_s in guessed]


def trials(d: int, m: int, epsilon: Fraction) -> Iterator[Trial]:
    """Every learner that is right on the heavy point."""
    targets = [(1, *rare) for rare in learning.cube(d)]
    chances = dict(learning.hard_distribution(d, epsilon).samples(m))
    scale = lcm(*(chance.denominator for chance in chances.values()))
    draws = {
        target: [
            (tuple((x, target[x]) for x in draw), int(chance * scale), 2 * len(set(draw) - {0}) <= d)
            for draw, chance in chances.items()
        ]
        for target in targets
    }
    samples = sorted({sample for each in draws.values() for sample, _, _ in each})
    for answers in product(targets, repeat=len(samples)):
        yield Trial(d, draws, dict(zip(samples, answers, strict=True)))


def learners() -> Iterator[Trial]:
    return (trial for d, m in ((1, 1), (1, 2), (2, 1)) for trial in trials(d, m, Fraction(1, 16)))


def fails_often(trial: Trial, chance: Fraction = Fraction(1, 7)) -> bool:
    """Lemma 2 with its (2). A mistake costs 8 epsilon/d."""

    def is_hard(outcomes: list[tuple[int, int, bool]]) -> bool:
        few = sum(weight for _, weight, in_s in outcomes if in_s)
        mistakes = sum(count * weight for count, weight, in_s in outcomes if in_s)
        failing = sum(weight for count, weight, _ in outcomes if 8 * count > trial.d)
        return 4 * mistakes >= trial.d * few and failing * chance.denominator >= chance.numerator * few

    return any(is_hard(trial.outcomes(target)) for target in trial.draws)


def widths(most: int) -> list[Sizes]:
    return [(n, k) for n in range(1, most + 1) for k in range(1, n + 1)]


def monomials(n: int) -> bool:
    concepts = learning.monomials(n, contradiction=True)
    return len(concepts) == 3**n + 1 and concepts.shatters(learning.shattered_by_monomials(n).points)


def has_empty_monomial() -> bool:
    return Monomial((1, -1)) not in learning.monomials(1) and len(learning.monomials(1)) == 3


def kdnf(sizes: Sizes) -> bool:
    n, k = sizes
    concepts, points = learning.k_dnf(n, k), learning.shattered_by_k_dnf(n, k).points
    shattered = len(points) == comb(n, k) and concepts.shatters(points) and learning.k_cnf(n, k).shatters(points)
    return shattered and (len(concepts) - 1).bit_length() <= (2 * n + 1) ** k


def symmetric(n: int) -> bool:
    concepts = learning.symmetric(n)
    return (len(concepts), concepts.vc_dimension) == (2 << n, n + 1)


def kterm(sizes: Sizes) -> bool:
    n, k = sizes
    concepts = learning.k_term_dnf(n, k)
    return len(concepts) <= pow(3**n + 1, k) and n <= concepts.vc_dimension <= 3 * k * n


def many_terms_shatter() -> bool:
    """At l = n, where l ln(n/l) is zero, and at l = n/2."""
    at_n = all(learning.l_term_k_dnf(n, n, 1).vc_dimension >= n for n in (1, 2, 3))
    sets = {terms: learning.shattered_by_selectors(2 * terms, terms) for terms in (2, 4)}
    return at_n and all(each.check() and len(each.points) == n * (n.bit_length() - 1) for n, each in sets.items())


def decision_lists(sizes: Sizes) -> bool:
    n, k = sizes
    lists, formulas = learning.decision_lists(n, k), [learning.k_dnf(n, k), learning.k_cnf(n, k)]
    contains = all(each.tables < lists.tables if k < n else each.tables == lists.tables for each in formulas)
    return contains and comb(n, k) <= lists.vc_dimension <= pow(2 * n + 1, k) + 1


def short_lists() -> Iterator[DecisionList]:
    return learning.all_lists(2, longest=3)


def is_threshold(decisions: DecisionList) -> bool:
    threshold = learning.threshold_of(decisions)
    return all(threshold(point) == decisions(point) for point in learning.cube(2))


def zero_list_is_left_out() -> bool:
    return not learning.threshold_of(DecisionList(((Monomial((1,)), False),))).items
