"""The probability arguments, which the kernel cannot express, against independent exact computations."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import pytest
from flint import arb, ctx, fmpq

from pacsym import bounds
from pacsym.sample_sizes.occupancy import failure_chance


def unseen_counts(n, mass, draws):
    """The law of the number of unseen rare points after 0, 1, ... draws, as a Markov chain."""
    law = [0] * n + [1]
    for _ in range(draws + 1):
        yield law
        law = [law[u] * (1 - u * mass) + (law[u + 1] * (u + 1) * mass if u < n else 0) for u in range(n + 1)]


def chain_failures(n, k, epsilon, draws):
    tails = [type(epsilon)(sum(comb(u, w) for w in range(k, u + 1))) / 2**u for u in range(n + 1)]
    return [sum(map(prod, zip(law, tails, strict=True))) for law in unseen_counts(n, epsilon / k, draws)]


def close(ball, exact):
    with ctx.workprec(500):
        return ball.overlaps(arb(fmpq(exact.numerator, exact.denominator))) and ball.rel_accuracy_bits() > 50


@pytest.mark.parametrize(("n", "k", "m"), [(1, 1, 4), (2, 1, 3), (3, 2, 3), (3, 3, 2), (3, 1, 0)])
def test_every_learner_fails_as_often_as_the_occupancy_sum_says(n, k, m):
    """Over all samples and targets, each possible answer to a labelled sample is wrong on k unseen points as often."""
    masses, total = [Fraction(1, 5 * k)] * n + [1 - Fraction(n, 5 * k)], Fraction(0)
    labellings = list(product((0, 1), repeat=n))
    for sample in product(range(n + 1), repeat=m):
        seen = sorted(set(sample) - {n})
        for labels in product((0, 1), repeat=len(seen)):
            targets = [t for t in labellings if tuple(t[i] for i in seen) == labels]
            fewest = min(sum(sum(map(int.__ne__, t, answer)) >= k for t in targets) for answer in labellings)
            total += prod(masses[i] for i in sample) * Fraction(fewest, 2**n)
    assert close(failure_chance(n, k, fmpq(1, 5), m), total)


@pytest.mark.parametrize("vc", [2, 3, 5, 8, 11])
@pytest.mark.parametrize(("eps", "delta"), [("1/8", "1/100"), ("1/2", "1/8"), ("1/4", "1/10000"), ("1/10", "1/3")])
def test_the_occupancy_bounds_agree_with_an_exact_markov_chain(vc, eps, delta):
    sizes, n, epsilon, risk = bounds(vc, eps, delta), vc - 1, Fraction(eps), Fraction(delta)
    exact, by_variance = sizes["occupancy"], sizes["occupancy.variance"]
    m = exact.m or 0
    chances = {k: chain_failures(n, k, epsilon, m) for k in range(1, n + 1) if n * epsilon < k}
    assert all(chance[m] <= risk for chance in chances.values())  # no k gives more
    for row in (exact, by_variance):
        assert row.m is None or chances[row.at["k"]][row.m - 1] > risk


def test_the_occupancy_bound_at_dimension_100_agrees_with_a_markov_chain():
    row = bounds(100, "0.01", "0.001")["occupancy"]
    *_, before, after = chain_failures(99, row.at["k"], 0.01, row.m)
    assert (row.m, row.at["k"]) == (3320, 23)
    assert after < 0.001 < before == pytest.approx(float(failure_chance(99, 23, fmpq(1, 100), 3319)), rel=1e-9)


def test_the_variance_of_the_mistakes_is_at_most_their_mean():
    for n, mass in product((1, 2, 5), (Fraction(1, 6), Fraction(1, 40))):
        for m, law in enumerate(unseen_counts(n, mass, 12)):
            mean, square = (
                sum(law[u] * Fraction(comb(u, w) * w**power, 2**u) for u in range(n + 1) for w in range(u + 1))
                for power in (1, 2)
            )
            assert square - mean**2 <= mean == n * (1 - mass) ** m / 2


CLASSES = {  # the sets of mistakes, on five points
    "singletons": (1, [{i} for i in range(5)]),
    "thresholds": (1, [set(range(i)) for i in range(6)]),
    "intervals": (2, [set(range(i, j)) for i in range(5) for j in range(i, 6)]),
    "triples": (2, [set(each) for each in combinations(range(5), 3)]),
}
MASSES = [[Fraction(1, 5)] * 5, [Fraction(weight, 20) for weight in (7, 5, 4, 3, 1)]]


def risks(errors, masses, epsilon):
    """After 0, 1, ... draws, the exact chance that some set of mistakes of mass above epsilon has not been hit."""
    heavy, law = [each for each in errors if sum(masses[i] for i in each) > epsilon], {frozenset(): Fraction(1)}
    while True:
        yield sum(chance for seen, chance in law.items() if any(seen.isdisjoint(each) for each in heavy))
        after = Counter()
        for (seen, chance), (point, mass) in product(law.items(), enumerate(masses)):
            after[seen | {point}] += chance * mass
        law = after


@pytest.mark.parametrize("masses", MASSES, ids=["uniform", "skewed"])
@pytest.mark.parametrize("name", CLASSES)
def test_the_ghost_sample_bounds_the_exact_risk(name, masses):
    (vc, errors), informative = CLASSES[name], 0
    for epsilon in (Fraction(19, 100), Fraction(39, 100), Fraction(59, 100)):
        exact = [risk for risk, _ in zip(risks(errors, masses, epsilon), range(80), strict=False)]
        for m, k in product(range(vc, 40), range(30)):
            bound = sum(comb(m + k, i) for i in range(vc + 1)) / (comb(m + k, k) * epsilon**k)
            assert exact[m] <= bound
            informative += 0 < exact[m] <= bound < 1
        assert exact[bounds(vc, epsilon, "1/10")["ghost"].m] <= Fraction(1, 10)
    assert informative > 50


@pytest.mark.parametrize("name", CLASSES)
def test_both_halves_of_the_ghost_argument(name):
    """The chance that some concept is wrong on exactly the last k draws lies between the two sides."""
    (vc, errors), masses, epsilon, m, k = CLASSES[name], MASSES[1], Fraction(1, 3), 3, 2
    split = sum(
        prod(masses[i] for i in draws)
        for draws in product(range(5), repeat=m + k)
        if any(each.isdisjoint(draws[:m]) and each.issuperset(draws[m:]) for each in errors)
    )
    risk = [risk for risk, _ in zip(risks(errors, masses, epsilon), range(m + 1), strict=False)][m]
    assert 0 < risk * epsilon**k <= split <= Fraction(sum(comb(m + k, i) for i in range(vc + 1)), comb(m + k, k))


@pytest.mark.parametrize(("vc", "eps", "delta"), [(1, "1/2", "1/10"), (2, "1/4", "1/100"), (3, "1/3", "1/2")])
def test_no_other_ghost_sample_or_number_of_mistakes_gives_less(vc, eps, delta):
    """The argument also works with r mistakes among k ghosts, and a binomial tail for epsilon^k."""
    m, epsilon = bounds(vc, eps, delta)["ghost"].m - 1, Fraction(eps)
    for k in range(1, 70):
        tail, labellings = 0, sum(comb(m + k, i) for i in range(vc + 1))
        for r in range(k, 0, -1):
            tail += comb(k, r) * epsilon**r * (1 - epsilon) ** (k - r)
            assert Fraction(labellings * comb(k, r), comb(m + k, r)) > Fraction(delta) * tail
