"""The identities that the normal form knows, each under just the conditions that it needs, and near misses."""

from fractions import Fraction
from itertools import product

import pytest
from kernel_examples import (
    DOUBLING,
    absolute,
    atan,
    binomial,
    ceil,
    cos,
    defined,
    equal,
    exp,
    f,
    factorial,
    floor,
    given,
    harmonic,
    k,
    larger,
    ln,
    n,
    q,
    sin,
    smaller,
    sqrt,
    t,
    unequal,
    whole,
    x,
    y,
)
from oracle import close, value

from pacsym.kernel import rules
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.terms.tree import ONE, PI, ZERO, E, apply, function, opaque, recursion, summation, term, variable

HALF = q("1/2")
LATE = recursion("b", "k", "p", ["y"], 2, [term(7), y + 2], k + y * variable("p"))
PRIME = 2**89 - 1
LONG_SUM = summation(1 / k, "k", 1, 10**9)

# Each row: a claim, and its conditions. Without any one of them the claim is false or undefined somewhere.
TRUE = [
    # Fields
    (equal((x + y) ** 3, x**3 + 3 * x**2 * y + 3 * x * y**2 + y**3), []),
    (equal((x - 1) ** 4 * (x + 1) ** 4, (x**2 - 1) ** 4), []),
    (equal((x - x) ** 0 + (x - x) ** 2, 1), []),
    (equal((-2 * x) ** 3, -8 * x**3), []),
    (equal((-x) ** 101 + (-x) ** 100, x**100 - x**101), []),
    (equal((x + 1) ** 100 * (x + 1) ** 50, (x + 1) ** 150), []),
    (equal(x / x, 1), [unequal(x, 0)]),
    (equal(x**-2 * x**3, x), [unequal(x, 0)]),
    (equal(1 / (x**3 * y) * x * y, 1 / x**2), [unequal(x, 0), unequal(y, 0)]),
    (equal(1 / x**-1, x), [unequal(x, 0)]),
    (equal(1 / x**0, 1), []),
    (equal(x ** (y - y - 1) * x, 1), [unequal(x, 0)]),
    (equal(1 / (2 - 2 * x) ** 2 * (x - 1) ** 2, q("1/4")), [x > 1]),
    (equal((x - 1) / (1 - x), -1), [x > 1]),
    (equal((x - 1) ** 2 / (x**2 - 2 * x + 1), 1), [x < 1]),
    (equal(1 / (2 * x + 1) * (4 * x**2 - 1), 2 * x - 1), [x > 0]),
    # Roots and powers
    (equal(sqrt(x) ** 2, x), [x >= 0]),
    (equal(sqrt(x**2), x), [x >= 0]),
    (equal(sqrt(x**2), -x), [x <= 0]),
    (equal(sqrt(x**2), absolute(x)), []),
    (equal(sqrt(x**2 * y**4), absolute(x) * y**2), []),
    (equal(sqrt(4 * x**2 + 4 * x + 1), absolute(2 * x + 1)), []),
    (equal(sqrt(x * y), sqrt(x) * sqrt(y)), [x >= 0, y >= 0]),
    (equal(sqrt(x * y), sqrt(-x) * sqrt(-y)), [x <= 0, y <= 0]),
    (equal(1 / x**HALF * x, sqrt(x)), [x > 0]),
    (equal(x ** (y - y + HALF) * sqrt(x), x), [x >= 0]),
    (equal(sqrt(x - x), 0), []),
    (equal(sqrt(q("8/9")), 2 * sqrt(2) / 3), []),
    (equal(term(8) ** q("-2/3"), q("1/4")), []),
    (equal(sqrt(PRIME**2), PRIME), []),
    (equal(sqrt(12 * PRIME**2), 2 * sqrt(3) * PRIME), []),
    (equal((x - 1) / (sqrt(x) + 1), sqrt(x) - 1), [x >= 0]),
    (equal(x**y * x**t, x ** (y + t)), [x > 0]),
    (equal(0**x, 0), [x > 0]),
    (equal(y**x, 1), [equal(x, 0)]),
    (equal(0**x, 1), [equal(x, 0)]),
    (defined(x**y), [x >= 0, y >= 0]),
    (defined(x**n), [whole(n), n >= 0]),
    (defined(x**n), [whole(n), unequal(x, 0)]),
    (defined(term(-2) ** n), [whole(n)]),
    (defined((x + x) ** y), [(x + x) ** y > 0]),
    # Logarithms
    (equal(exp(x + 2 * y), E**x * exp(y) ** 2), []),
    (equal(ln(E), 1), []),
    (equal(ln(2 * exp(x)), x + ln(2)), []),
    (equal(exp(ln(x) / 2), sqrt(x)), [x > 0]),
    (equal(0 * ln(x), 0), [x > 0]),
    (equal(ln(x * y), ln(x) + ln(y)), [x > 0, y > 0]),
    (equal(ln(x / y), ln(-x) - ln(-y)), [x < 0, y < 0]),
    (equal(ln(x**2), 2 * ln(absolute(x))), [unequal(x, 0)]),
    (equal(ln(sqrt(x)), ln(x) / 2), [x > 0]),
    (equal(ln(3 * x * y), ln(3) + ln(x * y)), [x * y > 0]),
    (equal(ln(q("12/5")), 2 * ln(2) + ln(3) - ln(5)), []),
    (equal(ln(ONE / (8 * PRIME)), -3 * ln(2) - ln(PRIME)), []),
    (equal(apply("log2", 8) + apply("log", 9, 3), 5), []),
    (equal(apply("xlnx", x), x * ln(x)), [x > 0]),
    (equal(apply("xlnx", x), 0), [equal(x, 0)]),
    (equal(apply("cosh", x) ** 2 - apply("sinh", x) ** 2, 1), []),
    # Absolute values, extrema and rounding
    (equal(absolute(x), x), [x >= 0]),
    (equal(absolute(x), -x), [x <= 0]),
    (equal(absolute(2 * y - 2 * x), 2 * absolute(x - y)), []),
    (equal(absolute(x) ** 3, x**2 * absolute(x)), []),
    (equal(larger(x, y), x), [x >= y]),
    (equal(larger(x, y), y), [x <= y]),
    (equal(smaller(x, y), y), [x >= y]),
    (equal(smaller(x, y), x), [x <= y]),
    (equal(larger(x, y), larger(y, x)), []),
    (equal(floor(q("-5/2")) * ceil(q("-5/2")), 6), []),
    (equal(floor(x), x), [whole(x)]),
    (equal(floor(x + q("7/2")), floor(x + HALF) + 3), []),
    (equal(ceil(x - 2), ceil(x) - 2), []),
    (equal(floor(PI + 1) * ceil(E), 12), []),
    # Angles
    (equal(sin(x) ** 2 + cos(x) ** 2, 1), []),
    (equal(sin(-x), -sin(x)), []),
    (equal(cos(PI - x), -cos(x)), []),
    (equal(sin(PI / 6) + cos(PI / 4) * sin(PI / 3), HALF + sqrt(6) / 4), []),
    (equal(atan(-x), -atan(x)), []),
    (equal(atan(1) - atan(-1) + atan(0), PI / 2), []),
    # Counting
    (equal(factorial(0) + factorial(5), 121), []),
    (equal(harmonic(0) + harmonic(3), q("11/6")), []),
    (factorial(n) >= 1, [whole(n), n >= 0]),
    (equal(binomial(10, 3) + binomial(20, 19), 140), []),
    (equal(binomial(n, 0), 1), [whole(n), n >= 0]),
    (equal(binomial(n, 2), n * (n - 1) / 2), [whole(n), n >= 0]),
    (equal(binomial(n, n - 1), n), [whole(n), n >= 0]),
    (equal(binomial(3, k), 0), [whole(k), k < 0]),
    (equal(binomial(3, k), 0), [whole(k), k > 3]),
    (whole(n**2 - 3 * n * k), [whole(n), whole(k)]),
    (whole(absolute(n) + larger(n, k) + smaller(n, 1)), [whole(n), whole(k)]),
    (whole(floor(x) + ceil(x) + factorial(n) + binomial(n, k)), [whole(n), n >= 0, whole(k)]),
    (whole((n + 1) ** 100), [whole(n)]),
    (whole(n / 2), [whole(n / 2)]),
    # Sums and definitions
    (equal(summation(k * x, "k", 2, 4), 9 * x), []),
    (equal(summation(f(k), "k", n, n + 1), f(n) + f(n + 1)), [whole(n)]),
    (equal(summation(f(k), "k", n, n), f(n)), [whole(n)]),
    (equal(summation(ln(x), "k", 1, n), 0), [whole(n), n < 1]),
    (equal(function(["t"], ONE)(1 / x), 1), [x > 0]),
    (equal(function(["x", "y"], x - y)(y, x), y - x), []),
    (equal(f(x + x), f(2 * x)), []),
    (equal(DOUBLING(0) + DOUBLING(2 + ONE), 9), []),
    (equal(LATE(2, x) + LATE(3, x), x + 9), []),
    (equal(LATE(4, x), x**2 + 2 * x + 4), []),
    (defined(DOUBLING(n)), [DOUBLING(n) > 0]),
    # Signs
    (x * y - x > 0, [x > 0, y > 1]),
    (x - x * y < 0, [x > 0, y > 1]),
    (x**2 - 2 * x * y + y**2 >= 0, []),
    (x**2 - 2 * x * y + y**2 > 0, [unequal(x, y)]),
    (1 / x - 1 / x**2 > 0, [x > 1]),
    (y - x < 0, [x > y]),
    (sqrt(x) * y - sqrt(x) >= 0, [x >= 0, y > 1]),
]

# Each row is false or undefined at some point that meets its facts.
FALSE = [
    (defined(1 / (x - x)), []),
    (defined(ln(x - x)), []),
    (defined(sqrt(-1)), []),
    (defined(term(-8) ** q("1/3")), []),
    (defined(0**x), [x <= 0]),
    (defined(x**y), [x > -1, y > 0]),
    (defined(x**n), [whole(n), x >= 0]),
    (defined(apply("tan", PI / 2)), []),
    (defined(apply("log", 2, 1)), []),
    (defined(factorial(-1)), []),
    (defined(factorial(HALF)), []),
    (defined(summation(1 / k, "k", -1, 1)), []),
    (defined(summation(1 / k, "k", 0, n)), [whole(n), n >= 0]),
    (defined(summation(1 / k, "k", 0, 1000)), []),
    (defined(DOUBLING(-1)), []),
    (defined(DOUBLING(HALF)), []),
    (defined(LATE(1, x)), []),
    (defined(recursion("c", "k", "p", [], 0, [ONE], k)(HALF)), []),
    (equal(0**x, 0), [x >= 0]),
    (equal(0**x, 1), [x >= 0]),
    (equal(x**y, 0), [x >= 0, y > 0]),
    (equal(x**y * x**-y, 1), [x >= 0, y >= 0]),
    (equal(apply("xlnx", x), 0), [x >= 0]),
    (equal(ln(x**2), 2 * ln(x)), [unequal(x, 0)]),
    (equal(ln(exp(x) + 1), x), []),
    (equal(ln(ln(x)), x), [x > 1]),
    (equal(ln(exp(x) * exp(y)), x), []),
    (equal(exp(ln(x) ** 2), x), [x > 0]),
    (equal(exp(ln(x) * y), x), [x > 0]),
    (equal(sqrt((x + 1) ** 102), (x + 1) ** 51), []),
    (equal(absolute(x), x), [unequal(x, 0)]),
    (equal(absolute(x), -x), [unequal(x, 0)]),
    (equal(larger(x, y), x), [unequal(x, y)]),
    (equal(larger(x, y), smaller(x, y)), []),
    (equal(floor(x + HALF), floor(x) + HALF), []),
    (equal(floor(n / 2), n / 2), [whole(n)]),
    (floor(atan(2) + atan(HALF) - PI / 2) < 0, []),
    (equal(floor(LONG_SUM), 0), [defined(LONG_SUM)]),
    (equal(sin(x + PI / 6), HALF), []),
    (equal(atan(2), PI / 2), []),
    (equal(atan(-2), -PI / 2), []),
    (equal(binomial(3, k), 0), [whole(k), k <= 0]),
    (equal(binomial(3, k), 0), [whole(k), k >= 3]),
    (equal(summation(ONE, "k", 1, n), 0), [whole(n), n <= 1]),
    (equal(f(x), opaque("g", x)), []),
    (whole(n / 2), [whole(n)]),
    (whole(1 / n), [whole(n), n > 0]),
    (whole(sqrt(n)), [whole(n), n > 0]),
    (whole(n ** q("3/2")), [whole(n), n > 0]),
    (whole(exp(n)), [whole(n)]),
    (whole(ln(n)), [whole(n), n > 0]),
    (whole(sin(n)), [whole(n)]),
    (whole(harmonic(n)), [whole(n), n > 0]),
    (whole(larger(n, x)), [whole(n)]),
    (whole(n * x), [whole(n)]),
    (whole(n + x), [whole(n)]),
    (whole((x + 1) ** 100), []),
    (whole(x), [defined(x)]),
    (x**2 > 0, []),
    (x**3 >= 0, []),
    (1 / x > 0, [unequal(x, 0)]),
    (1 / x**3 > 0, [unequal(x, 0)]),
    (sqrt(x) > 0, [x >= 0]),
    (x * y - x > 0, [x >= 0, y > 1]),
    (HALF < 0, []),
    (-HALF >= 0, []),
    (equal(HALF, 0), []),
    (unequal(ZERO, 0), []),
]


@pytest.mark.parametrize(("claim", "needs"), TRUE, ids=repr)
def test_true_claim_needs_each_of_its_conditions(claim, needs):
    assert rules.algebra(given(variable("z") > 5, *needs), claim).hypotheses == set(needs)
    assert claim.op != "==" or Normaliser(given(*needs)).is_zero(claim.args[0] - claim.args[1])
    for missing in needs:
        with pytest.raises(Rejected):
            rules.algebra(given(*[need for need in needs if need is not missing]), claim)


@pytest.mark.parametrize(("claim", "facts"), FALSE, ids=repr)
def test_false_claim_is_rejected(claim, facts):
    with pytest.raises(Rejected):
        rules.algebra(given(*facts), claim)


def assert_keeps_its_value(target, facts=(), **point):
    point = {name: Fraction(number) for name, number in point.items()}
    assert close(value(Normaliser(given(*facts)).form(target).term, point), value(target, point)), target


@pytest.mark.parametrize(("radicand", "at"), [(1 - x + y - y, "2/7"), (x - 1 + y - y, "7/2")], ids=repr)
def test_a_radicand_keeps_its_sign_though_only_its_written_form_has_one(radicand, at):
    assert_keeps_its_value(1 / (sqrt(radicand) + 0), [radicand > 0, sqrt(radicand) + 0 > 0], x=at, y="0")


@pytest.mark.parametrize("target", [x > 0, function(["x"], x), 1 / (x - x), ln(x - x - 1)], ids=repr)
def test_what_has_no_value_has_no_form_even_under_false_facts(target):
    with pytest.raises(Rejected):
        Normaliser(given(x - x > 0, x - x - 1 > 0)).form(target)


@pytest.mark.parametrize(("target", "count"), [((x + 1) * (x - 1), 2), (atan(0), 0)], ids=repr)
def test_no_coefficient_is_zero(target, count):
    assert len(Normaliser(given()).form(target).monomials) == count


def test_an_absolute_value_does_not_carry_over_what_other_facts_gave():
    positive = Normaliser(given(x > 0)).form(absolute(x**y - 1))
    square = Normaliser(given(defined(x**y))).form(absolute(x**y - 1) ** 2)
    assert positive.atoms and all(unknown.kind == "plain" for unknown in square.atoms)


@pytest.mark.parametrize("wave", [sin, cos], ids=["sin", "cos"])
def test_angles_keep_their_value_all_round_the_circle(wave):
    for twelfths, rest in product(range(-13, 26), (0, x, -x)):
        assert_keeps_its_value(wave(twelfths * PI / 12 + rest), x="2/7")


@pytest.mark.parametrize(
    "target",
    [
        -x - 2 * y / 3,
        -x / y**2,
        2**x * 3**y * 2**y,
        exp(x * ln(2) ** 2),
        exp(ln(2) * ln(3)),
        exp(x / ln(2)),
        exp(-x) * x ** q("2/3"),
        x ** q("3/2") / sqrt(y),
        (x - y + 1) ** 14,
        (x + y + 1) ** 14,
        -((x + y + 1) ** 14),
        (x - y) ** 45 / (x + y) ** 44,
        sqrt((x - y) ** 42),
        1 / (x - y) ** 3,
        1 / ((x - y) ** 3 + 0),
        1 / ((y - x) ** 3 + 0),
        1 / (x / (x - y) + 0),
        1 / (9 * y**2 - 4 * x**2),
        1 / (x**2 / 4 + x + 1),
        1 / (x - 4 * y + sqrt(x) - 2 * sqrt(y)),
        1 / (x + x**2 / y),
        1 / absolute(x - y) ** 3,
        (x + y) ** q("5/2") / (x + y) ** q("7/2"),
        cos(x) ** 5 / cos(x) ** 2,
        ln(12 * PRIME),
        ln(ONE / (4 * (2**45 - 55) ** 2)),
        binomial(floor(y), 9),
        binomial(90, 45),
    ],
    ids=lambda target: repr(target)[:40],
)
def test_the_normal_form_keeps_the_value(target):
    assert_keeps_its_value(target, [x > 0, x < 1, y > 2], x="2/7", y="7/3")
