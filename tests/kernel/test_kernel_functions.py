"""The table of functions: each one's range over an interval, its domain and its definition."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from kernel_examples import interval, n, q, unequal, whole, x, y
from oracle import Undefined, close, inside, literal, value

from pacsym.kernel.ball import enclose_number
from pacsym.kernel.functions import TABLE, domain
from pacsym.kernel.limits import MAX_BITS
from pacsym.terms.tree import FUNCTIONS, E, apply, summation


@pytest.mark.parametrize(
    ("name", "over", "result"),
    [
        ("exp", "(-inf, 0]", "(0, 1]"),
        ("ln", "[0, 1]", "(-inf, 0]"),
        ("ln", "(1, inf)", "(0, inf)"),
        ("sinh", "[0, inf)", "[0, inf)"),
        ("sinh", "(-inf, inf)", "(-inf, inf)"),
        ("tanh", "(-inf, inf)", "(-1, 1)"),
        ("xlnx", "[0, inf)", "(-inf, inf)"),
        ("floor", "[1/2, 3]", "[0, 3]"),
        ("floor", "(1, 3)", "[1, 2]"),
        ("floor", "(-inf, 5/2)", "(-inf, 2]"),
        ("floor", "[-1/2, inf)", "[-1, inf)"),
        ("ceil", "(1, 3)", "[2, 3]"),
        ("sin", "[0, inf)", "[-1, 1]"),
        ("sin", "(-inf, 0]", "[-1, 1]"),
        ("sin", "[1, 5]", "[-1, 1]"),
        ("cos", "[0, 4]", "[-1, 1]"),
        ("factorial", "(-inf, inf)", "[1, inf)"),
        ("factorial", "[0, 1]", "[1, 1]"),
        ("factorial", "(1, 9/2]", "[2, 24]"),
        ("harmonic", "(-inf, inf)", "[0, inf)"),
    ],
)
def test_range(name, over, result):
    assert TABLE[name].enclosure(interval(over)) == interval(result)


@pytest.mark.parametrize("name", ["sin", "cos"])
def test_a_wave_reaches_one_exactly_where_it_has_a_crest(name):
    for start in range(-8, 8):
        reach = TABLE[name].enclosure(interval(f"[{start}, {start + 1}]"))
        values = [value(apply(name, x), {"x": start + Fraction(step, 8)}) for step in range(9)]
        assert all(inside(number, reach) for number in values)
        assert float(reach.high - reach.low) < max(map(float, values)) - min(map(float, values)) + 0.01


def test_the_arctangent_stays_within_a_right_angle():
    reach = TABLE["atan"].enclosure(interval("(-inf, inf)"))
    assert reach.low == -reach.high and 1.570796 < float(reach.high) < 1.570797


@pytest.mark.parametrize(
    ("target", "conditions"),
    [
        (x / y, [unequal(y, 0)]),
        (x**0, []),
        (x**2, []),
        (x**-1, [unequal(x, 0)]),
        (x ** q("1/3"), [x >= 0]),
        (x ** q("-1/3"), [x > 0]),
        (apply("ln", x), [x > 0]),
        (apply("xlnx", x), [x >= 0]),
        (apply("lambert_lower", x), [E * x + 1 >= 0, x < 0]),
        (apply("factorial", n), [whole(n), n >= 0]),
        (apply("harmonic", n), [whole(n), n >= 0]),
        (apply("binomial", n, x), [whole(n), n >= 0, whole(x)]),
        (summation(n, "n", x, y), [whole(x), whole(y)]),
    ],
    ids=repr,
)
def test_domain(target, conditions):
    assert domain(target) == conditions


@pytest.mark.parametrize("name", FUNCTIONS)
def test_value_and_definition_agree_with_the_oracle(name):
    defined_at, definition = 0, TABLE[name].definition
    for point in (["-1/5", "2"], ["0", "3"], ["7/3", "5"], ["5", "2"], ["5", "6"], ["5", "-1"]):
        args = [literal(Fraction(number)) for number in point[: FUNCTIONS[name]]]
        try:
            number = value(apply(name, *args), {})
        except Undefined:
            continue
        enclosure, defined_at = enclose_number(apply(name, *args)), defined_at + 1
        assert inside(number, enclosure) and float(enclosure.high - enclosure.low) < 1e-15
        assert definition is None or close(number, value(definition(*args), {}))
    assert defined_at


@pytest.mark.parametrize("sign", [1, -1])
def test_the_floor_of_a_huge_number_may_be_one_less(sign):
    with ctx.workprec(2 * MAX_BITS):
        huge = sign * arb(2) ** (MAX_BITS + 1)
        assert TABLE["floor"].value(huge + 0.75).contains(huge.union(huge + 0.5))
    assert TABLE["floor"].value(arb(sign) / 2) == min(sign, 0)
