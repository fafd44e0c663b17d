import sys
from fractions import Fraction

import pytest
import sympy

from pacsym.errors import InputError
from pacsym.terms.formulas import as_relations, as_term, read_claim
from pacsym.terms.latex import latex
from pacsym.terms.reader import read_relations, read_term

x, k, m = sympy.symbols("x k m")


@pytest.mark.parametrize("source", ["-1/2", read_term("-1/2"), Fraction(-1, 2), sympy.Rational(-1, 2)])
def test_every_kind_of_term(source):
    assert as_term(source) is read_term("-1/2")


def test_a_float_is_its_decimal():
    assert as_term(0.1) is read_term("0.1")


@pytest.mark.parametrize("source", [True, None, float("nan"), x > 0, "x > 0", [1]])
def test_what_is_not_a_term(source):
    with pytest.raises(InputError):
        as_term(source)


def test_every_kind_of_relation():
    found = as_relations(["0 < y < 1", (x > 0) & (x < 1), read_term("z") >= 2])
    assert set(found) == set(read_relations("0 < y < 1, x > 0, x < 1, z >= 2"))


@pytest.mark.parametrize("source", [x == 1, sympy.true, x + 1, (x > 0) | (x < -1), 3, b"x > 0", []])
def test_what_is_not_a_claim(source):
    with pytest.raises(InputError):
        read_claim(source)


@pytest.mark.parametrize("integer", ["m,ν", "m nu", "m, ν, m", ["m", "nu"], [m, sympy.Symbol("nu")]])
def test_integer_names(integer):
    assert read_claim("m > nu", integer=integer).integers == ("m", "nu")


@pytest.mark.parametrize("integer", ["e", "ln", "2m", [m + 1], [3]])
def test_bad_integer_names(integer):
    with pytest.raises(InputError):
        read_claim("m > 0", integer=integer)


def test_assumptions_become_hypotheses():
    n = sympy.Symbol("n", integer=True, positive=True)
    claim = read_claim(x / n <= x, given=x > 0)
    assert (claim.given, claim.integers) == (read_relations("x > 0, n > 0"), ("n",))


def test_one_name_is_one_symbol_throughout_a_claim():
    with pytest.raises(InputError, match="two different"):
        read_claim(x > 0, given=sympy.Symbol("x", positive=True) > 1)


def test_a_hypothesis_keeps_a_sum_simple():
    assert read_claim(sympy.Sum(k, (k, 1, m)) >= m, "m >= 1", "m").links == read_relations("sum(k, k, 1, m) >= m")


def test_the_base_of_log_reaches_the_hypotheses():
    assert read_claim("log(x) > 1", "log(x) > 2", log_base=2).given == read_relations("log2(x) > 2")


def test_a_deep_formula_is_read_and_typeset_without_leaving_the_recursion_limit_raised():
    limit = sys.getrecursionlimit()
    claim = read_claim("$" + " + ".join(["x"] * 1500) + " > 0$")
    assert latex(claim.links[0]).count("x") == 1500
    assert sys.getrecursionlimit() == limit < 5000
