"""The numbers, their theorems and the searches."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil, e, floor, log, log2

import pytest
from flint import arb, ctx

from pacsym import bounds
from pacsym.kernel.theorem import Theorem
from pacsym.sample_sizes import crossovers
from pacsym.sample_sizes.bound import evaluate
from pacsym.sample_sizes.certifying import certified, relations
from pacsym.sample_sizes.occupancy import failure_chance
from pacsym.sample_sizes.searching import turning_point

REFERENCE = {
    "ehkv": (6, 310),
    "ehkv.improved": (34, 1822),
    "occupancy": (132, 3320),
    "blumer": (12836, 827544),
    "blumer.solved": (4852, 280080),
    "simon": (104715, 5395554),
    "hanneke": (629839, 19763662),
    "ghost": (1254, 76958),
}


def test_reference_values():
    columns = bounds(10, "0.05", "0.01"), bounds(100, "0.01", "0.001")
    assert {name: tuple(sizes[name].m for sizes in columns) for name in REFERENCE} == REFERENCE


def test_each_number_has_a_closed_theorem_and_its_neighbour_has_none():
    sizes = bounds(40, "1/30", "1/200")
    for row in sizes:
        assert row.theorems
        assert all(type(each) is Theorem and not each.hypotheses and not each.claim.free for each in row.theorems)
        bolder = row.at | {"m": row.at["m"] + (1 if row.side == "lower" else -row.rule.parts)}
        assert certified(relations(row.rule.inequality)[0], sizes.setting.values(**bolder)) is None


def test_a_wrong_search_gives_no_number():
    sizes = bounds(10, "0.05", "0.01")
    for found in ({"m": 132, "k": 2}, {"m": 5, "k": 10}):
        row = evaluate(replace(sizes["occupancy"].rule, search=lambda _, found=found: found), sizes.setting, 10)
        assert (row.status, row.m) == ("unknown", None)


def test_no_lower_bound_exceeds_an_upper_one():
    for vc, eps, delta in product((2, 7, 30, 10**4), ("0.9", "0.4", "1/8", "1e-9"), ("0.6", "0.01", "1e-30")):
        sizes = bounds(vc, eps, delta)
        assert sizes.ok and (sizes.lower or 0) <= sizes.upper == sizes["ghost"].m
        assert (sizes["occupancy"].m or sizes.lower or 0) >= (sizes.lower or 0)


def test_closed_forms_against_floats():
    chance = random.Random(5)
    for _ in range(10):
        d, eps, delta = chance.randint(2, 30), chance.randint(1, 124) / 1001, chance.randint(1, 99) / 10007
        sizes = bounds(d, eps, delta)
        assert sizes["ehkv"].m == ceil((d - 1) / (32 * eps))
        assert sizes["ehkv.improved"].m == ceil((d - 1) / (2 * e * eps))
        assert sizes["blumer"].m == ceil(max(8 * d / eps * log2(13 / eps), 4 / eps * log2(2 / delta)))
        assert sizes["hanneke"].m == floor(1800 * (d + log(18 / delta)) / eps)


def test_ties_are_settled_exactly():
    assert bounds(21, "1/8", "1/100")["ehkv"].m == 20 * 8 // 32
    assert bounds(1, "1/10", "2^-100")["blumer"].m == 4 * 10 * 101
    assert bounds(2, "1/2", "1/8")["occupancy"].m == 2  # two examples fail with probability exactly 1/8


@pytest.mark.parametrize(
    ("setting", "absent"),
    [
        ((10, "0.125000000001", "0.01"), {"ehkv", "ehkv.improved"}),
        ((10, "0.125", "0.010000000001"), {"ehkv", "ehkv.improved"}),
        ((10, "0.125", "0.01"), set()),
        ((1, "0.1", "0.01"), {"ehkv", "ehkv.improved", "occupancy", "occupancy.variance"}),
        ((2, "0.1", "0.5"), {"ehkv", "ehkv.improved", "occupancy", "occupancy.variance"}),
    ],
)
def test_nothing_is_extrapolated(setting, absent):
    assert {row.name: row.status for row in bounds(*setting) if row.m is None} == dict.fromkeys(
        absent, "not applicable"
    )


@pytest.mark.parametrize("eps", ["0.3", "1e-3", "1e-40"])
def test_the_searches_with_a_cheap_start_find_the_best_numbers(eps):
    sizes = bounds(60, eps, "1e-6")
    epsilon, delta, at = sizes.setting.accuracy, sizes.setting.risk, sizes["occupancy"].at
    with ctx.workprec(400):
        assert failure_chance(59, at["k"], epsilon, at["m"]) > delta
        assert all(failure_chance(59, k, epsilon, at["m"] + 1) < delta for k in range(int(59 * epsilon) + 1, 60))
    ghost = sizes["ghost"]
    assert evaluate(replace(ghost.rule, estimate=None), sizes.setting, 10).at == ghost.at


def test_the_largest_inputs():
    sizes = bounds("1e15", "1e-100", "1e-100")
    assert [row.name for row in sizes if row.m is None] == ["occupancy"]
    assert sizes["occupancy"].status == "not computed"


def test_spellings_agree():
    found = [[row.m for row in bounds(5, eps, 1e-3)] for eps in ("1/8", "0.125", " 125e-3", 0.125, Fraction(1, 8))]
    assert found == [[row.m for row in bounds("5.0", "2^-3", "1/1000")]] * 5


def test_crossovers():
    rows = list(crossovers(10, "0.01"))
    assert [round(row.exponent, 2) for row in rows] == [86.69, 426.77, 465.29, 1919.79, 4.36, 30.09, 39.79, 168.77]
    assert all([each.claim.op for each in row.theorems] == ["<=", ">"] for row in rows)


def test_the_whole_numbers_change_order_at_the_crossovers():
    names = {"printed": "simon", "improved": "simon.improved"}
    for row in crossovers(3, "0.05"):
        if row.K == 2 and row.exponent < 300:
            for shift, simon_wins in ((-1, False), (1, True)):
                sizes = bounds(3, Fraction(1, 2 ** (round(row.exponent) + shift)), "0.05")
                assert (sizes[names[row.version]].m < sizes[row.against].m) == simon_wins


def test_turning_point_against_a_scan():
    chance = random.Random(1)
    for _ in range(300):
        low, turn, guess, power = (chance.randint(0, top) for top in (50, 400, 900, 4))
        high = chance.choice([None, low + chance.randint(0, 300)])
        found = turning_point(
            lambda n, t=turn, p=power: arb(t - n) * (n + 1) ** p, low, guess, high, chance.choice([None, 1])
        )
        assert found == min(max(low, turn), 10**9 if high is None else high)
