"""Interval arithmetic leaves out no value, and keeps track of which ends are attained. A star leaves zero out."""

import operator
from itertools import product

import pytest
from flint import arb, fmpq
from kernel_examples import interval, rational

from pacsym.kernel.interval import ANY_SIGN, RANGES, SIGNS, Interval, mirrored, product_signs
from pacsym.kernel.limits import MAX_BITS

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "max": Interval.maximum,
    "hull": Interval.hull,
    "meet": Interval.within,
}
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq}
RELATIONS["!="] = operator.ne


def contains(whole, number):
    low, low_open, high, high_open, punctured = whole
    above = low is None or low < number or (low == number and not low_open)
    below = high is None or number < high or (high == number and not high_open)
    return above and below and not (punctured and number == 0)


def as_set(whole):
    """The same for two ways of writing one set, such as (0, 1] and (0, 1]*."""
    return (*whole[:4], contains(whole, 0))


def mask(*numbers):
    return sum({1 if number < 0 else 4 if number > 0 else 2 for number in numbers})


@pytest.mark.parametrize(
    ("left", "operation", "right", "result"),
    [
        ("[1, 2]", "+", "[3, 5]", "[4, 7]"),
        ("(1, 2]", "+", "[3, 5)", "(4, 7)"),
        ("[1, 2)", "+", "(3, 5]", "(4, 7)"),
        ("(-inf, 2]", "+", "[3, inf)", "(-inf, inf)"),
        ("[-1, 1]*", "+", "[-1, 1]*", "[-2, 2]"),
        ("[1, 2]", "-", "[3, 5)", "(-4, -1]"),
        ("[2, 3]", "*", "[5, 7]", "[10, 21]"),
        ("(2, 3]", "*", "[5, 7)", "(10, 21)"),
        ("[0, 1]", "*", "(2, inf)", "[0, inf)"),
        ("(2, inf)", "*", "[0, 1]", "[0, inf)"),
        ("(0, 1]", "*", "[2, inf)", "(0, inf)"),
        ("(0, 1]", "*", "[0, 2]", "[0, 2]"),
        ("[0, 0]", "*", "(-inf, inf)", "[0, 0]"),
        ("(-inf, inf)", "*", "[0, 0]", "[0, 0]"),
        ("[-3, -2]", "*", "[5, 7]", "[-21, -10]"),
        ("[-3, 0)", "*", "[-7, 0)", "(0, 21]"),
        ("[-3, 0]", "*", "[-7, 0)", "[0, 21]"),
        ("[-2, 3]", "*", "[-5, 7]", "[-15, 21]"),
        ("(-2, 3)", "*", "[1, 2]", "(-4, 6)"),
        ("[-1/2, 1/2]", "*", "[-1/2, 1/3]", "[-1/4, 1/4]"),
        ("[-2, 3]*", "*", "[-5, 7]*", "[-15, 21]*"),
        ("[-2, 3]*", "*", "[1, 2]", "[-4, 6]*"),
        ("[-2, 3]*", "*", "[0, 2]", "[-4, 6]"),
        ("[-1, 1]*", "*", "[1, 1]", "[-1, 1]*"),
        ("(0, 2]*", "*", "[0, 3]", "[0, 6]"),
        ("[0, 3]", "*", "(0, 2]*", "[0, 6]"),
        ("[0, 3]", "max", "[1, 2]", "[1, 3]"),
        ("(0, 1)", "max", "[0, 1]", "(0, 1]"),
        ("(-inf, 1]", "max", "[0, inf)", "[0, inf)"),
        ("(0, 1)", "hull", "[0, 1]", "[0, 1]"),
        ("[0, 1]", "hull", "(0, 1)", "[0, 1]"),
        ("[-2, -1)", "hull", "(1, inf)", "[-2, inf)"),
        ("[0, 2]", "meet", "(0, 2)", "(0, 2)"),
        ("[0, 1]", "meet", "[1, 2]", "[1, 1]"),
        ("[0, 1]", "meet", "(-inf, inf)*", "(0, 1]"),
        ("(-inf, inf)*", "meet", "[-1, 1]", "[-1, 1]*"),
        # Where nothing is common any answer is right, but no interval may be empty.
        ("[0, 1)", "meet", "[1, 2]", "[0, 1)"),
        ("[0, 1]", "meet", "(1, 2]", "[0, 1]"),
        ("[0, 1]", "meet", "[2, 3]", "[0, 1]"),
    ],
)
def test_two_intervals(left, operation, right, result):
    assert as_set(OPERATIONS[operation](interval(left), interval(right))) == as_set(interval(result))


@pytest.mark.parametrize(
    ("base", "exponent", "result"),
    [
        ("[-2, 3]", "0", "[1, 1]"),
        ("[-2, 3]", "1", "[-2, 3]"),
        ("[-3, 2]", "2", "[0, 9]"),
        ("(-3, 2]*", "2", "(0, 9)"),
        ("[-3, -2)", "2", "(4, 9]"),
        ("[-2, 3)", "3", "[-8, 27)"),
        ("[-1, 1]*", "3", "[-1, 1]*"),
        ("[1/3, inf)", "2", "[1/9, inf)"),
        ("[2, 4]", "-1", "[1/4, 1/2]"),
        ("(2, 4]", "-1", "[1/4, 1/2)"),
        ("[2, inf)", "-1", "(0, 1/2]"),
        ("[0, 1/2)", "-1", "(2, inf)"),
        ("[1/2, 1]", "-1", "[1, 2]"),
        ("[-4, 0]", "-1", "(-inf, -1/4]"),
        ("[-1/2, 1/2]", "-1", "(-inf, inf)*"),
        ("[-2, 1]", "-2", "[1/4, inf)"),
        ("[-9, 4]", "1/2", "[0, 2]"),
        ("(1, 4)", "1/2", "(1, 2)"),
        ("[4, inf)", "-1/2", "(0, 1/2]"),
    ],
)
def test_powers(base, exponent, result):
    assert as_set(interval(base).power(rational(exponent))) == as_set(interval(result))


def test_every_result_of_every_kind_of_interval_is_included():
    numbers = [rational(text) for text in ("-3", "-1", "-1/2", "0", "1/2", "1", "3")]
    texts = """(-inf,inf) (-inf,inf)* (-inf,-1] (-inf,0) [-1,0] [-1,0) [-1,1] (-1,1) [-1,1]*
        [0,0] [0,1] (0,1]* [1,1] (0,inf)"""
    members = {whole: [a for a in numbers if contains(whole, a)] for whole in map(interval, texts.split())}
    for left, right in product(members, repeat=2):
        for name, operation in (("+", operator.add), ("*", operator.mul), ("max", max)):
            result = OPERATIONS[name](left, right)
            assert all(contains(result, operation(a, b)) for a in members[left] for b in members[right]), (left, right)
    for whole, inside in members.items():
        assert whole.signs == mask(*inside), whole
        assert all(contains(abs(whole), abs(a)) and contains(-whole, -a) for a in inside), whole


@pytest.mark.parametrize("relation", RELATIONS)
def test_a_relation_with_zero_has_its_range_and_its_signs(relation):
    numbers = [a for a in (-1, 0, 1) if RELATIONS[relation](a, 0)]
    assert SIGNS[relation] == RANGES[relation].signs == mask(*numbers)


def test_the_rule_of_signs():
    sets = [(-1,), (0,), (1,), (-1, 0), (-1, 1), (0, 1), (-1, 0, 1)]
    assert mask(-1, 0, 1) == ANY_SIGN
    for left, right in product(sets, repeat=2):
        assert product_signs(mask(*left), mask(*right)) == mask(*[a * b for a in left for b in right])
        assert mirrored(mask(*left)) == mask(*[-a for a in left])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("exponent", [0, *(side * (MAX_BITS // 2 + off) for side in (1, -1) for off in range(-2, 4))])
def test_a_number_at_the_limit_of_size_is_enclosed_with_its_sign(sign, exponent):
    for mantissa in (sign, 7 * sign):
        around = Interval.around(mantissa * arb(2) ** exponent)
        assert contains(around, mantissa * fmpq(2) ** exponent) and around.signs == mask(sign)


def test_a_ball_is_rounded_outward():
    assert contains(Interval.around(arb(1) / 3), fmpq(1, 3))
    assert Interval.around(arb.nan()) == interval("(-inf, inf)")


@pytest.mark.parametrize("number", [fmpq(3) ** 30_000, fmpq(3) ** -30_000, 1 + fmpq(3) ** -30_000], ids=range(3))
def test_long_ends_are_rounded_outward(number):
    point, ray = Interval.point(number), Interval(number, False, None, True)
    for square in (point * point, point.power(fmpq(2)), ray * ray, Interval(fmpq(0), False, number, False) * point):
        assert contains(square, number**2)
        assert all(end is None or end.height_bits() <= MAX_BITS for end in (square.low, square.high))


def test_a_power_is_rounded_if_either_end_is_long():
    long = fmpq(3) ** 10_000
    for base in (Interval(1 / long, False, fmpq(1), False), Interval(fmpq(1), False, long, False)):
        power = base.power(fmpq(9))
        assert all(end is None or end.height_bits() <= MAX_BITS for end in (power.low, power.high))


@pytest.mark.parametrize("sign", [1, -1])
def test_an_end_beyond_all_size_is_not_written_out(sign):
    for exponent in (10**15, -(10**15)):
        assert Interval.around(sign * arb(2) ** exponent).signs == mask(sign)
        assert interval("[2, 3]").power(fmpq(sign * exponent)).signs == mask(1)
