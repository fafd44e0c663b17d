"""What proved relations say about the range of a term, and about what is defined."""

# ruff: noqa: SIM300  (a fact bounds a term as it is written)

import pytest
from kernel_examples import DOUBLING, defined, equal, f, given, interval, k, ln, n, q, sqrt, t, unequal, whole, x, y

from pacsym.kernel.facts import loses_domain, parts
from pacsym.kernel.rules import assume
from pacsym.terms.tree import FALSE, ONE, PI, ZERO, apply, forall, function, summation, term


@pytest.mark.parametrize(
    ("facts", "target", "result"),
    [
        ([x > 0], x, "(0, inf)"),
        ([x >= 1], x, "[1, inf)"),
        ([x >= -1], x, "[-1, inf)"),
        ([ZERO < x], x, "(0, inf)"),
        ([ONE <= x], x, "[1, inf)"),
        ([term(-1) >= x], x, "(-inf, -1]"),
        ([equal(x, 2)], x, "[2, 2]"),
        ([unequal(x, 0)], x, "(-inf, inf)*"),
        ([unequal(0, x)], x, "(-inf, inf)*"),
        ([unequal(x, 1)], x, "(-inf, inf)"),
        ([unequal(1, x)], x, "(-inf, inf)"),
        ([x < y], x - y, "(-inf, 0)"),
        ([x > 1], x - 1, "(0, inf)"),
        ([x > 1, x <= 2, y >= 3], y / x - x, "[-1/2, inf)"),
        ([x >= 2, x <= 3, equal(y, 2)], x**y, "[4, 9]"),
        ([x >= 2, x <= 3, y >= 0], x**y, "[1, inf)"),
        ([x >= 0], x**y, "[0, inf)"),
        ([x >= 0, y >= 1, y <= 2], x**y, "[0, inf)"),
        ([x <= 0], x**y, "(-inf, inf)"),
        ([x >= 4], sqrt(x), "[2, inf)"),
        ([x >= 2], function(["t"], t + 1)(x), "[3, inf)"),
        ([whole(n), n > 0], DOUBLING(n), "(-inf, inf)"),
        ([x > 0], f(x), "(-inf, inf)"),
        ([], apply("binomial", n, k), "[0, inf)"),
    ],
    ids=repr,
)
def test_range_and_the_facts_that_give_it(facts, target, result):
    known = given(t > 5, *facts)
    found, used = known.enclose(target)
    assert found == interval(result)
    assert given(*[theorem.claim for theorem in known.chosen(used)]).enclose(target)[0] == found


def test_more_facts_leave_the_earlier_set_as_it_was():
    few = given(x > 0, whole(k))
    more = few.plus(assume(x < 1), assume(whole(n)))
    assert more.enclose(x) == (interval("(0, 1)"), 0b101) and more.answer(("integer", n)) == (1, 0b1000)
    assert few.enclose(x) == (interval("(0, inf)"), 0b1) and few.answer(("integer", n)) == (0, 0)


@pytest.mark.parametrize(
    ("fact", "part", "known"),
    [
        (x**y > 0, x**y, True),
        (defined(ln(x**y)), x**y, True),
        (sqrt(x) >= 0, x ** q("1/2"), True),
        (function(["t"], t**y)(x) > 0, x**y, True),
        (function(["t"], x**y)(1) > 0, x**y, True),
        (x**y > 0, y**x, False),
        (summation(x**y, "k", 1, n) > 0, x**y, False),
        (forall(["k"], [FALSE], x**y > 0), x**y, False),
        (DOUBLING(n) > 0, DOUBLING, False),
        (x > 0, x > 0, False),
    ],
    ids=repr,
)
def test_what_a_true_relation_shows_to_be_defined(fact, part, known):
    assert (part in set(parts(fact))) == known
    assert given(t > 5, fact).answer(("defined", part)) == ((1, 0b10) if known else (0, 0))
    assert given(fact).answer(("integer", part)) == (0, 0)


@pytest.mark.parametrize(
    ("body", "args", "lost"),
    [
        (ONE, [-x * PI + f(x) - q("1/2"), y], False),
        (k + t, [1 / x, ln(x)], False),
        (k, [1 / x, y], False),
        (k, [1 / x, ln(x)], True),
        (ONE, [x**y, y], True),
        (ONE, [x + f(ln(x)), y], True),
        (summation(k, "n", 1, 0), [1 / x, y], True),
    ],
    ids=repr,
)
def test_a_function_that_ignores_an_argument_forgets_its_domain(body, args, lost):
    assert loses_domain(function(["k", "t"], body), args) == lost
