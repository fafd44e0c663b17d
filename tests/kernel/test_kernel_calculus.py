"""Derivatives, and the functions that are not known to be continuous."""

import pytest
from kernel_examples import (
    DOUBLING,
    absolute,
    atan,
    ceil,
    cos,
    equal,
    f,
    factorial,
    floor,
    given,
    ln,
    q,
    sin,
    sqrt,
    x,
    y,
)

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.limits import Rejected
from pacsym.terms.tree import ONE, E, apply, function, summation


@pytest.mark.parametrize(
    ("target", "slope"),
    [
        (y, 0),
        (x + y, 1),
        (y + x, 1),
        (x - y, 1),
        (y - x, -1),
        (-(x**3), -3 * x**2),
        (x * y, y),
        (y * x, y),
        (x**2 * ln(x), 2 * x * ln(x) + x),
        (x / y, 1 / y),
        (y / x**2, -2 * y / x**3),
        (sin(x) / x, cos(x) / x - sin(x) / x**2),
        (x**y, y * x ** (y - 1)),
        (y**x, ln(y) * y**x),
        (sqrt(x), 1 / (2 * sqrt(x))),
        (E ** (x * y), y * E ** (x * y)),
        (cos(2 * x), -2 * sin(2 * x)),
        (atan(x), 1 / (1 + x**2)),
        (absolute(-x), 1),
        (apply("xlnx", x), ln(x) + 1),
        (apply("cosh", x), apply("sinh", x)),
        (function(["y"], y * y)(3 * x), 18 * x),
        (floor(y) * x, floor(y)),
    ],
    ids=repr,
)
def test_derivative(target, slope):
    assert rules.algebra(given(x > 0, y > 0), equal(derivative(target, "x"), slope))


def test_a_power_of_a_negative_number_has_a_derivative():
    assert rules.algebra(given(x < 0), equal(derivative(x**3 + x**-1, "x"), 3 * x**2 - 1 / x**2))


@pytest.mark.parametrize(
    "target",
    [
        floor(x),
        1 + ceil(x),
        factorial(x),
        f(x),
        DOUBLING(x),
        summation(ONE, "k", 1, x),
        function(["y"], ONE)(1 / x),
        function(["y"], floor(y))(x),
        apply("lambert_lower", x),
    ],
    ids=repr,
)
def test_no_derivative_without_continuity(target):
    with pytest.raises(Rejected):
        derivative(target, "x")


@pytest.mark.parametrize("target", [absolute(x), sqrt(x), sqrt(x**2), x ** q("2/3"), apply("xlnx", x)], ids=repr)
def test_the_derivative_is_undefined_at_a_corner(target):
    with pytest.raises(Rejected):
        rules.algebra(given(x >= 0), apply("defined", derivative(target, "x")))
