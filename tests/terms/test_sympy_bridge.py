import random

import mpmath
import pytest
import sympy
from random_terms import random_term
from sympy import E, Float, Function, Rational, Sum, Symbol, exp, log, sqrt, symbols
from sympy.codegen.cfunctions import log2

from pacsym.errors import InputError
from pacsym.terms.plain import plain
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.sympy_bridge import assumptions, from_sympy
from pacsym.terms.sympy_export import to_sympy
from pacsym.terms.tree import function, variable

x, y, k, m, d = symbols("x y k m d")
n = Symbol("n", integer=True, positive=True)
WRITTEN = [
    (1 - x, "1 - x"),
    (x**2 - 2 * x + 1, "x^2 - 2*x + 1"),
    (-x * y / 2, "-x*y/2"),
    (2 * E * m / d, "2*e*m/d"),
    (1 / sqrt(x), "1/sqrt(x)"),
    (x ** Rational(-3, 2), "1/x^(3/2)"),
    (2**-x * exp(-d / 12), "2^(-x)*exp(-d/12)"),
    (d * log(x, 2) / m, "d*log2(x)/m"),
    (log(x, 2) ** 2, "log2(x)^2"),
    (1 / log(x, 2), "1/log2(x)"),
    (log(x, 2, evaluate=False), "log2(x)"),
    (log2(x), "log2(x)"),
    (sympy.Max(x, 2), "max(2, x)"),
    (sympy.ceiling(abs(x)), "ceil(abs(x))"),
    (sympy.LambertW(x, -1), "lambert_lower(x)"),
    (0.1 * x, "0.1*x"),
    (Float("-1e-30"), "-1e-30"),
    (Float(100), "100"),
    (2.718281828459045 * x, "2.718281828459045*x"),
    (Float("0.1", 30), "0.1"),
    (Float("1e-400"), "1e-400"),
    (Symbol(r"\varepsilon") * Symbol("c_{1}"), "epsilon*c_1"),
    (Sum(1 / k, (k, 1, n)), "sum(1/k, k, 1, n)"),
    (Sum(k, (k, 1, m)), "sum(k, k, 1, m) - sum(k, k, m + 1, 1 - 1)"),
    (Function("fail")(m, d) > x, "fail(m, d) > x"),
    (sympy.Ne(x, 0), "x != 0"),
]


@pytest.mark.parametrize(("expression", "text"), WRITTEN, ids=[text for _, text in WRITTEN])
def test_the_written_form_is_natural(expression, text):
    assert plain(from_sympy(expression)) == text


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        (n > 0, "collapsed"),
        (x < sympy.oo, "not a real number"),
        (sympy.I * x, "not a real number"),
        (sympy.erf(x), "erf"),
        (sympy.LambertW(x), "LambertW"),
        (sympy.harmonic(x, 2), "higher order"),
        (x + Symbol("x", positive=True), "two different"),
        (Symbol("e") + 1, "constant"),
        (Symbol("a+b") * 2, "not the name"),
    ],
)
def test_refusals(expression, reason):
    with pytest.raises(InputError, match=reason):
        from_sympy(expression)


def test_a_function_may_be_defined():
    square = function(["x"], variable("x") ** 2, "f")
    assert from_sympy(Function("f")(y), {"f": square}) is square(variable("y"))


def test_assumptions_are_hypotheses():
    p, z, j = Symbol("p", nonpositive=True), Symbol("z", nonzero=True), Symbol("j", odd=True)
    hypotheses, integers = assumptions(x + p + z + j + n)
    assert hypotheses == read_relations("j != 0, j == 2*floor(j/2) + 1, n > 0, p <= 0, z != 0")
    assert integers == ("j", "n")
    assert assumptions(Sum(n, (n, 1, 3))) == ((), ())
    with pytest.raises(InputError, match="prime"):
        assumptions(Symbol("q", prime=True))


def test_what_a_symbol_is_not_is_a_hypothesis_too():
    assert assumptions(Symbol("x", negative=False))[0] == read_relations("x >= 0")
    with pytest.raises(InputError, match="complex"):
        assumptions(Symbol("z", complex=True))


def test_limits():
    nested = shared = x
    for _ in range(20_000):
        nested = sympy.Basic.__new__(sympy.sin, nested)
    for _ in range(60):
        shared = sympy.Basic.__new__(sympy.Add, shared, shared)
    for expression in (nested, shared, sympy.Add(*symbols("x:2500"))):
        with pytest.raises(InputError, match="at most"):
            from_sympy(expression)


def test_reversed_sums_keep_their_value():
    assert to_sympy(read_term("sum(1, k, 1, -3)")).doit() == 0
    assert to_sympy(from_sympy(Sum(1, (k, 1, -3)))).doit() == -3
    assert plain(from_sympy(Sum(k, (k, 1, m)), given=read_relations("m >= 0"))) == "sum(k, k, 1, m)"
    assert from_sympy(Sum(k, (k, 5, m)), given=read_relations("m >= 0")).op == "-"


def test_sympy_is_not_asked_to_compare():
    assert isinstance(to_sympy(*read_relations("ln(1 + exp(-50)) <= 0")), sympy.Le)
    assert len(to_sympy(read_term("max(ln(1 + exp(-50)), exp(-50)/2)")).args) == 2
    assert isinstance(to_sympy(read_term("ceil(log2(2^31 + 1))")), sympy.ceiling)
    assert to_sympy(read_term("10^10^10")).is_Pow


def value(term):
    """The value at one point, or ValueError if some subterm is not real or is too large to compare."""
    functions = {**vars(mpmath), "abs": abs, "max": max, "min": min, "log2": lambda u: mpmath.log(u, 2)}
    if not term.args:
        known = {"x": "0.7", "y": "2.3", "e": mpmath.e, "pi": mpmath.pi}
        return mpmath.mpf(known.get(term.name, term.name))
    a, *rest = map(value, term.args)
    b = rest[0] if rest else None
    arithmetic = {"+": lambda: a + b, "-": lambda: a - b, "*": lambda: a * b, "/": lambda: a / b, "^": lambda: a**b}
    result = -a if term.op == "neg" else arithmetic.get(term.op, lambda: functions[term.op](a, *rest))()
    if not isinstance(result, mpmath.mpf) or not abs(result) < 1e6:
        raise ValueError
    return result


def test_values_survive_the_round_trip():
    rng = random.Random(3)
    functions = ("exp", "ln", "log2", "sqrt", "abs", "max", "min", "tanh", "atan")
    with mpmath.workdps(40):
        for _ in range(250):
            original = random_term(rng, 3, functions, ["x", "y"], ["1", "2", "3", "0.25"])
            try:
                expected = value(original)
            except (ValueError, ZeroDivisionError):
                continue
            assert mpmath.almosteq(value(from_sympy(to_sympy(original))), expected, 1e-15), original
