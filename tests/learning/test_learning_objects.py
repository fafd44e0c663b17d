"""The finite objects against their definitions."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from pacsym import InputError
from pacsym import learning as pac


def test_vc_dimension_agrees_with_trying_every_subset():
    rng = random.Random(0)
    for _ in range(150):
        sets = [{x for x in range(6) if rng.random() < 0.5} for _ in range(rng.randint(1, 50))]
        subsets = (set(each) for size in range(7) for each in combinations(range(6), size))
        largest = max(len(s) for s in subsets if len({frozenset(s & c) for c in sets}) == 2 ** len(s))
        assert pac.ConceptClass.of(range(6), sets).vc_dimension == largest


@pytest.mark.parametrize(
    ("found", "concepts"),
    [
        (pac.shattered_by_monomials(4), pac.monomials(4)),
        (pac.shattered_by_k_dnf(4, 2), pac.k_dnf(4, 2)),
        (pac.shattered_by_symmetric(4), pac.symmetric(4)),
        (pac.shattered_by_selectors(6, 2), pac.l_term_k_dnf(6, 2, 2)),
    ],
)
def test_shattered_sets(found, concepts):
    assert found.check() and concepts.shatters(found.points)
    assert all(formula in concepts for _, formula in found.witnesses())


def test_every_short_list_is_its_threshold():
    lists, cube = list(pac.all_lists(3, 3)), pac.cube(3)
    assert all(list(map(each, cube)) == list(map(pac.threshold_of(each), cube)) for each in lists)
    assert len(lists) == 1885 and all(each in pac.decision_lists(2, 1) for each in pac.all_lists(2, 2))
    assert pac.k_dnf(3, 2).tables | pac.k_cnf(3, 2).tables < pac.decision_lists(3, 2).tables


def test_tails_agree_with_enumeration():
    samples = list(pac.hard_distribution(3, "1/20").samples(4))
    for r in range(6):
        assert pac.binomial_at_least("2/5", 4, r) == sum(p for draw, p in samples if sum(map(bool, draw)) >= r)
    assert pac.distinct_points(3, 4, "2/5") == [sum(p for x, p in samples if len({*x} - {0}) == s) for s in range(4)]
    law = pac.uniform(range(3)).error_law(pac.pad_lowest(1), pac.PointSet(), 3)
    assert law == {0: Fraction(2, 9), Fraction(1, 3): Fraction(7, 9)}


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda: pac.monomials(40), "1 to 10"),
        (lambda: pac.k_dnf(10, 3), "131,072"),
        (lambda: pac.k_term_dnf(8, 3), "20,000,000"),
        (lambda: pac.at_most_d_points(1000, 5), "131,072"),
        (lambda: pac.all_lists(5, 9), "1,000,000"),
        (lambda: pac.nested_vote(pac.pad_lowest(1), 4), "odd"),
        (lambda: pac.disjoint_vote(pac.pad_lowest(1))([(0, False)]), "at least 3"),
        (lambda: pac.hard_distribution(3, 0.2), "1/8"),
    ],
)
def test_limits_are_named(call, limit):
    with pytest.raises(InputError, match=limit):
        call()


def test_the_vc_dimension_is_that_found_by_trying_every_set():
    rng = random.Random(0)
    for _ in range(60):
        points, bias = range(rng.randint(1, 8)), rng.random()
        concepts = [[x for x in points if rng.random() < bias] for _ in range(rng.randint(1, 150))]
        found = pac.ConceptClass.of(points, concepts)
        sizes = [k for k in range(len(points) + 1) if any(map(found.shatters, combinations(points, k)))]
        assert found.vc_dimension == max(sizes) and found.shatters(found.largest_shattered_set)
    assert pac.monomials(7).vc_dimension == 7 and pac.ConceptClass.of([], [[]]).vc_dimension == 0
