"""Numerical values: a ball contains the true value, or says nothing."""

import pytest
from flint import arb
from kernel_examples import DOUBLING, f, interval, k, ln, n, q, sqrt, x, y
from oracle import inside, value

from pacsym.kernel.ball import Balls, enclose_number
from pacsym.terms.tree import ONE, PI, E, function, recursion, summation, term, variable

p = variable("p")
# 7, 5, and from index 4 on the index plus y times the previous value.
LATE = recursion("b", "k", "p", ["y"], 2, [term(7), y + 2], k + y * p)
BLURRED = term(2) ** 20_000 * PI - term(2) ** 20_000 * PI  # zero, but no precision shows it


@pytest.mark.parametrize(
    "target",
    [
        E - PI,
        function(["x"], x * x)(q("1/3")),
        summation(k, "k", -2, 600),
        summation(k, "k", 3, 3),
        summation(k, "k", 3, 1),
        summation(summation(k * n, "k", 1, n), "n", 1, 4),
        summation(k + summation(k, "k", 1, k), "k", 1, 4),
        DOUBLING(0),
        DOUBLING(10),
        LATE(2, 3),
        LATE(3, 3),
        LATE(6, 3),
    ],
    ids=repr,
)
def test_a_number_is_enclosed_narrowly(target):
    enclosure = enclose_number(target)
    assert inside(value(target, {}), enclosure) and float(enclosure.high - enclosure.low) < 1e-15


def test_the_limits_of_a_sum_need_not_be_exact():
    assert enclose_number(summation(k, "k", ln(8) / ln(2), sqrt(5) ** 2)) == interval("[12, 12]")


def test_precision_rises_to_outlast_a_cancellation():
    assert enclose_number(E ** q("1e-100") - 1).low > 0


@pytest.mark.parametrize(
    "target",
    [
        f(1),
        summation(k, "k", q("1/3"), 2),
        summation(k, "k", 1, q("7/3")),
        summation(k, "k", 1, 2 + BLURRED),
        summation(k, "k", 1, term(2) ** 10**15),
        summation(k, "k", -(term(2) ** 10**15), 1),
        DOUBLING(q("7/3")),
        DOUBLING(10**9),
        DOUBLING(20_000),
        summation(k, "k", -(10**9), 1),
        summation(summation(ONE, "k", 1, 10_000), "n", 1, 100),
    ],
    ids=repr,
)
def test_nothing_is_said_of_a_number_that_is_unknown_or_too_much_work(target):
    assert enclose_number(target) == interval("(-inf, inf)")


def test_a_limit_that_may_be_either_of_two_integers_gives_no_sum():
    [ball] = Balls({n: [arb(2.75, 0.75)]}, 1).of(summation(k, "k", 1, n))
    assert ball.contains(3) and ball.contains(6)


def test_each_point_has_its_own_value():
    balls = Balls({x: [arb(1), arb(2)], n: [arb(3), arb(4)]}, 2)
    assert balls.of(x + (ONE + 1)) == [3, 4]
    assert balls.of(summation(k * x, "k", 1, n)) == [6, 20]
    assert balls.of(LATE(n, x)) == [3, 12]
