"""Subdivision proves what is true with room to spare, and nothing that fails at even one point."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from kernel_examples import absolute, atan, cos, given, interval, larger, ln, q, sin, sqrt, x, y
from oracle import value

from pacsym.kernel import boxes, rules
from pacsym.kernel.boxes import count_boxes
from pacsym.kernel.limits import Rejected
from pacsym.terms.tree import PI, E, apply, function

UNIT, SQUARE = [x >= 0, x <= 1], [x >= 0, x <= 1, y >= 0, y <= 1]
HAIR = q("1e-6")


@pytest.mark.parametrize(
    ("facts", "claim"),
    [
        (UNIT, x * x >= 0),
        ([x > 0, x <= 1], sqrt(x) > 0),
        (UNIT, x * x - x + q("1/4") + HAIR > 0),
        (UNIT, sin(x) ** 2 + cos(x) ** 2 - 1 + HAIR > 0),
        (UNIT, apply("cosh", x) - apply("sinh", x) - E**-x + HAIR > 0),
        ([x >= 1, x <= 2], x**x / E ** (x * ln(x)) - 1 + HAIR > 0),
        ([x >= -2, x <= -1], x**5 - x**2 * x**3 + HAIR > 0),
        (SQUARE, x * x - x * y + y * y - x + q("1/3") + q("1/100") > 0),
        ([*SQUARE, x + 2 * y <= 1], q("11/10") - x - y > 0),
        ([], larger(x, 1) - atan(x) > 0),
        ([x <= 5], E**-x + absolute(x) - q("1/2") > 0),
    ],
    ids=repr,
)
def test_true_claim_is_proved_in_few_boxes(facts, claim):
    assert rules.subdivision(given(*facts), claim, most=150).hypotheses == set(facts)


@pytest.mark.parametrize(
    ("facts", "claim"),
    [
        # False only at one point: an end, a corner, or where a box is halved.
        (UNIT, x > 0),
        (UNIT, 1 - x > 0),
        (UNIT, sqrt(1 - x) > 0),
        (SQUARE, 2 - x - y > 0),
        (UNIT, absolute(2 * x - 1) > 0),
        (UNIT, (2 * x - 1) ** 2 > 0),
        ([], absolute(x) > 0),
        ([x >= 0], absolute(x - 1) > 0),
        ([*UNIT, y >= 0, y <= 0], x * y > 0),
        ([x >= 1, x <= 1], x - 1 > 0),
        # False only far out, or on one side.
        ([x <= 0], x + 1000 > 0),
        ([x <= -5], x + 1000 > 0),
        ([x >= -5], 1000 - x > 0),
        ([], x + 1000 > 0),
        ([], 1000 - x > 0),
        ([x >= -5], absolute(x + 4) > 0),
        ([*UNIT, y >= 0], 1000 - x - y > 0),
        # A condition rules out only the boxes on all of which it fails.
        ([*SQUARE, x + 2 * y <= 1], 1 - x - y > 0),
        ([*SQUARE, x + 2 * y < 1], q("9/10") - x - y > 0),
        # Taylor's theorem needs its remainder, and a smooth function.
        ([x >= -1, x <= 1], q("1/2") - x**8 > 0),
        ([x >= -1, x <= 1], q("1/2") + x**9 > 0),
        ([x >= -1, x <= 1], q("1/2") - sqrt(x * x) > 0),
        ([x >= -1, x <= 1], q("1/2") - absolute(x) > 0),
        ([x >= -3, x <= 3, y >= -3, y <= 3], 8 - x * y > 0),
        ([x >= -50, x <= 50, y >= -50, y <= 50], 1000 - x * y > 0),
        ([x >= -10, x <= 10], x + sin(x) > 0),
        (UNIT, function(["y"], y)(x) > 0),
        (UNIT, q("1/2") - x ** (2**5000) > 0),
    ],
    ids=repr,
)
def test_false_claim_is_rejected(facts, claim):
    with pytest.raises(Rejected):
        rules.subdivision(given(*facts), claim, most=25)


@pytest.mark.parametrize(
    "target",
    [x**2, x**3, x**4, x**5, x**6, x**-2, x ** q("3/2"), 2**x, -1 / x, PI * ln(x), sin(x), apply("tanh", x)],
    ids=repr,
)
def test_a_function_crosses_its_chord(target):
    # It meets the chord at x = 9/8 and 11/8, so its height above the chord has both signs on [1, 3/2].
    start, end = (q(float(value(target, {"x": Fraction(eighths, 8)}))) for eighths in (9, 11))
    height = target - start - (end - start) * (4 * x - q("9/2"))
    for claim in (height >= 0, -height >= 0):
        with pytest.raises(Rejected):
            rules.subdivision(given(x >= 1, x <= q("3/2")), claim, most=12)


def test_a_series_that_flint_cuts_short_is_not_used(monkeypatch):
    monkeypatch.setattr(ctx, "cap", 3)
    with pytest.raises(Rejected):
        rules.subdivision(given(x >= -1, x <= 1), q("1/2") - sin(x) ** 4 > 0, most=25)


@pytest.mark.parametrize("target", [ln(x), sqrt(x), sin(ln(x))], ids=repr)
def test_there_is_no_series_across_a_singularity(target):
    with pytest.raises(boxes._NotAnalytic):
        boxes._coefficients(target, {x: arb(1, 2)}, x, 3)


def test_a_slope_that_may_be_zero_does_not_pick_the_upper_end(monkeypatch):
    # Arb rounds radii up, so a ball that ends exactly at zero has to be put in by hand.
    slope = arb(1, 1).nonnegative_part().union(arb(0)).nonnegative_part()
    assert slope >= 0 and not slope > 0
    monkeypatch.setattr(boxes, "_coefficients", lambda *_: [slope] * 9)
    assert not boxes._taylor(x, {x: interval("[-1, 1]")})[0]


def test_the_number_of_boxes_is_limited():
    for target in (absolute(x) - absolute(x) + q("1/10"), sin(9 * x) - sin(9 * x) + HAIR):
        box = {x: interval("[0, 1]")}
        count = count_boxes(target, True, box, [], 1000)
        assert count > 1 and count_boxes(target, True, box, [], count) == count
        with pytest.raises(Rejected):
            count_boxes(target, True, box, [], count - 1)


@pytest.mark.parametrize("target", [absolute(3 * x - 1), absolute(x) + absolute(x - 1) - 1], ids=repr)
def test_halving_gives_up_long_before_the_limit_on_boxes(target):
    with pytest.raises(Rejected):
        count_boxes(target, True, {x: interval("(0, 1)")}, [], 10**9)
