"""Simon's probabilities by exact enumeration, built from their definitions and without the assumed facts.

Suprema are over the domain {0, 1, 2}, and over a family of distributions that is closed under conditioning.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from pacsym.learning.auer_ortner import PointSet, pad_above, pad_lowest
from pacsym.learning.samples import labelled
from pacsym.learning.votes import disjoint_vote

POINTS = range(3)
SUBSETS = [frozenset(each) for size in range(4) for each in combinations(POINTS, size)]
EVERYTHING = SUBSETS[-1]
DISTRIBUTIONS = {
    tuple(Fraction(weights[x] * (x in kept), sum(weights[y] for y in kept)) for x in POINTS)
    for weights in [(1, 1, 1), (1, 2, 3)]
    for kept in SUBSETS[1:]
}


def sparse(d):
    return tuple(each for each in SUBSETS if len(each) <= d)


def vc(concepts):
    return max(len(each) for each in SUBSETS if len({each & c for c in concepts}) == 2 ** len(each))


def mass(law, points):
    return sum(law[x] for x in points)


@cache
def samples(law, m):
    """The chance of each set of points that m draws may show."""
    if m == 0:
        return {frozenset(): Fraction(1)}
    found = Counter()
    for (seen, chance), x in product(samples(law, m - 1).items(), range(len(law))):
        found[seen | {x}] += chance * law[x]
    return +found


def problems(concepts):
    """Each distribution, with the error sets of all concepts for each target."""
    return product(DISTRIBUTIONS, {frozenset(c ^ target for c in concepts) for target in concepts})


def worst_voter(law, errors, m, payoff):
    """The mean payoff, if after each block the worst consistent concept is chosen."""
    return sum(chance * max(payoff(e) for e in errors if not e & seen) for seen, chance in samples(law, m).items())


@cache
def risk(concepts, m, t):
    return max(worst_voter(law, errors, m, lambda e, law=law: mass(law, e) > t) for law, errors in problems(concepts))


@cache
def finite_risk(n, m, t):
    return max(risk((SUBSETS[0], *others), m, t) for others in combinations(SUBSETS[1:], min(int(n), 8) - 1))


@cache
def _common(law, errors, k, m, t, so_far):
    if k == 0:
        return mass(law, so_far) > t
    return worst_voter(law, errors, m, lambda e: _common(law, errors, k - 1, m, t, so_far & e))


@cache
def common(concepts, k, m, t):
    return max(_common(law, errors, k, m, t, EVERYTHING) for law, errors in problems(concepts))


@cache
def stage(concepts, k, m, p, t):
    chances = [0]
    for law, errors in problems(concepts):
        possible = [e for e in errors if mass(law, e) < 1]
        earlier = {EVERYTHING.intersection(*chosen) for chosen in product(possible, repeat=k - 1)}
        chances += [_common(law, errors, 1, m, t, each) for each in earlier if mass(law, each) == p]
    return max(chances)


def blocks(k, size):
    return tuple(len(range(j, size, 2 * k - 1)) for j in range(2 * k - 1))


def vote_errs(law, chosen, t):
    return mass(law, [x for x in POINTS if 2 * sum(x in e for e in chosen) > len(chosen)]) > t


@cache
def fails(concepts, k, size, t):
    def value(law, errors, sizes, chosen):
        if not sizes:
            return vote_errs(law, chosen, t)
        payoff = cache(lambda e: value(law, errors, sizes[1:], (*chosen, e)))
        return worst_voter(law, errors, sizes[0], payoff)

    return max(value(law, errors, blocks(k, size), ()) for law, errors in problems(concepts))


@cache
def algorithm_fails(vote, concepts, k, size, t):
    """For the algorithm itself, over the learner that fills up with the lowest points, on every sample."""
    learn = vote(pad_lowest(vc(concepts)), 2 * k - 1)

    def chance(law, target):
        return sum(prod(law[x] for x in drawn) for drawn, wrong in errors[target] if mass(law, wrong) > t)

    def outcome(target, drawn):
        hypothesis = learn(labelled(drawn, PointSet(target)))
        return drawn, [x for x in POINTS if hypothesis(x) != (x in target)]

    errors = {target: [outcome(target, drawn) for drawn in product(POINTS, repeat=size)] for target in concepts}
    return max(chance(law, target) for law in DISTRIBUTIONS for target in concepts)


def fails_apart(concepts, k, size, t):
    return algorithm_fails(disjoint_vote, concepts, k, size, t)


class Variable(NamedTuple):
    mean: Fraction
    variance: Fraction
    within: object


def finite(outcomes):
    mean = sum(value * chance for value, chance in outcomes)
    variance = sum((value - mean) ** 2 * chance for value, chance in outcomes)
    return Variable(mean, variance, lambda t: sum(chance for value, chance in outcomes if value <= t))


def uniform(n):
    return (Fraction(1, n),) * n


def wait(n, d):
    """The moments come from conditioning on the first draw, for each number of points seen."""
    mean = square = Fraction(0)
    for seen in reversed(range(n - d)):
        stay = Fraction(seen, n)
        earlier = (1 + (1 - stay) * mean) / (1 - stay)
        mean, square = earlier, (1 + 2 * stay * earlier + (1 - stay) * (2 * mean + square)) / (1 - stay)

    def within(t):
        return sum(chance for seen, chance in samples(uniform(n), int(t)).items() if len(seen) >= n - d)

    return Variable(mean, square - mean**2, within)


def low(n, d, m):
    def error(seen):
        chosen = pad_lowest(d)(labelled(seen, PointSet()))
        return Fraction(sum(x < n for x in chosen), n)

    return finite([(error(seen), chance) for seen, chance in samples(uniform(n), m).items()])


@cache
def high(d, m):
    """For the target and the distribution with the largest mean error."""

    def error(law, target, seen):
        chosen = pad_above(d)(labelled(seen, PointSet(target)))
        return mass(law, (chosen ^ target) & EVERYTHING)

    return max(
        (
            finite([(error(law, target, seen), chance) for seen, chance in samples(law, m).items()])
            for law in DISTRIBUTIONS
            for target in sparse(d)
        ),
        key=lambda each: each.mean,
    )


MEANINGS = {
    **{each.__name__: each for each in (sparse, vc, risk, finite_risk, common, stage, fails, fails_apart)},
    **{each.__name__: each for each in (wait, low, high)},
    "expectation": lambda psi: psi.mean,
    "variance": lambda psi: psi.variance,
    "within": lambda psi, t: psi.within(t),
}
