import random
import subprocess
import sys

import pytest

from pacsym.errors import InputError
from pacsym.terms.plain import plain
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.tree import function, opaque, variable

SPELLINGS = {
    "2**x": "2^x",
    "a × b · c − d": "a*b*c - d",
    "2εm + π": "2*epsilon*m + pi",
    "2x/3": "2*x/3",
    "(1/2)x": "1/2*x",
    ".5 + 1E-3 + 2. + 1.50": "0.5 + 1e-3 + 2 + 1.50",
    "2e - 3x": "2*e - 3*x",
    "2e^-x": "2*exp(-x)",
    "2^-x*y": "2^(-x)*y",
    "2n!/k!": "2*factorial(n)/factorial(k)",
    "p(1-p)": "p*(1 - p)",
    "gamma(1-gamma)": "gamma*(1 - gamma)",
    "(a+b)(a-b)": "(a + b)*(a - b)",
    "x ln(x)^2": "x*ln(x)^2",
    "x^2 y": "x^2*y",
    "x²y⁻¹": "x^2*y^(-1)",
    "√2 + √(x+1)y": "sqrt(2) + sqrt(x + 1)*y",
    "||x|-|y|| + 2|x||y|": "abs(abs(x) - abs(y)) + 2*abs(x)*abs(y)",
    "⌊x⌋ + ⌈x⌉ + ln|x|": "floor(x) + ceil(x) + ln(abs(x))",
    "max{a, b}*[1 + e^{x}]": "max(a, b)*(1 + exp(x))",
    "log(x, 2) + log₂(x) + log10(x)": "log(x, 2) + log2(x) + log(x, 10)",
    "c_{1} + c₁ + δ_1": "c_1 + c_1 + delta_1",
    "x\u00a0+\u202f1": "x + 1",
    "lambda + E + N + I + xlnx": "lambda + E + N + I + xlnx",
    "ln p ln q": "ln(p)*ln(q)",
    "𝑙𝑛(1 + 𝑛𝑝)": "ln(1 + n*p)",
    "n log₂ n": "n*log2(n)",
    "2ⁿᵏ⁻¹": "2^(n*k - 1)",
    "sum(1/i, i, 1, n)": "sum(1/i, i, 1, n)",
}
RELATIONS = {
    "0 < x ≤ 1": "0 < x; x <= 1",
    "x = 1 and y ≠ 2": "x == 1; y != 2",
    "x!=1, n!=0": "x != 1; n != 0",
    "n != 3, n! = 6": "n != 3; factorial(n) == 6",
    "a > 0, b > 0, and c > 0": "a > 0; b > 0; c > 0",
    "a, b > 0": "a > 0; b > 0",
    "0 < a, b": "0 < a; 0 < b",
    "x > 1, a, b > 0": "x > 1; a > 0; b > 0",
    "m >= d, d >= 1": "m >= d; d >= 1",
    "0<x<1,0<y<1": "0 < x; x < 1; 0 < y; y < 1",
}
REFUSALS = {
    "1/2x > 0": "(1/2)*x or 1/(2*x)",
    "x/2y > 0": "(x/2)*y or x/(2*y)",
    "e^2x > 0": "exp(2)*x or exp(2*x)",
    "√2x > 0": "sqrt(2)*x or sqrt(2*x)",
    "√x^2 > 0": "could mean",
    "2e-3x > 0": "2e-3*x or 2*e - 3*x",
    "2em > 0": "2*em or 2*e*m",
    "n!=3": "n! ==",
    "n!! > 0": "double factorial",
    "|a|b|c| > 0": "write abs",
    "0 < eps, delta < 1": "'0 < eps < 1 and 0 < delta < 1' or '0 < eps and delta < 1'",
    "a != b != c": "write each relation",
    "x < 1,5": "5 is not a relation",
    "x < 1,000": "without commas",
    "x > 1 or y > 1": "'or'",
    "x > 0 y > 0": "missing",
    "x 2 > 0": "missing",
    "log(x) > 0": "--log-base",
    "Lgo2(x) > 0": "did you mean log2",
    "np.arcsin(x) > 0": "np.arcsin is not",
    "erf(x) > 0": "unknown function erf",
    "gamma(n + 1) > 0": "unknown function gamma",
    "f(x) > 0": "unknown function f",
    "ln 2x > 0": "brackets must follow",
    "ln x^2 > 0": "brackets must follow",
    "sin^-1(x) > 0": "brackets must follow",
    "Exp[1] <= E": "the constant e or a variable",
    "φ == ϕ": "the same variable",
    "𝐱 == x": "cannot read",
    "[x] >= x": "floor(x)",
    "5 % 2 > 0": "remainder",
    "x²⁺ > 0": "this exponent",
    "ln(x, 2) > 0": "takes 1 argument",
    "max(x) > 0": "at least 2",
    "sum(i, e, 1, n) > 0": "i is a variable",
    "(x > 0": "never closed",
    "x) > 0": "closes nothing",
    "x >": "ends too soon",
    "x + 1": "expected a relation",
    " ": "empty",
    "$x > 0": "one $ at its start",
    "__import__('os') > 0": "cannot read",
    "1e99999 > 0": "decimal exponent",
}


@pytest.mark.parametrize(("typed", "meant"), SPELLINGS.items())
def test_what_people_type(typed, meant):
    assert plain(read_term(typed)) == meant


@pytest.mark.parametrize(("typed", "meant"), RELATIONS.items())
def test_chains_and_lists(typed, meant):
    assert "; ".join(map(plain, read_relations(typed))) == meant


@pytest.mark.parametrize(("typed", "reason"), REFUSALS.items())
def test_refusals_say_why(typed, reason):
    with pytest.raises(InputError) as refusal:
        read_relations(typed)
    assert reason in refusal.value.reason and refusal.value.text == typed


def test_precedence():
    a, b, c = map(variable, "abc")
    assert read_term("-a*b") is (-a) * b
    assert read_term("-a^b^c") is -(a ** (b**c))


def test_the_error_points_at_the_place():
    with pytest.raises(InputError) as refusal:
        read_term("1 + * 2")
    assert refusal.value.position == 4


def test_the_base_of_log():
    assert [plain(read_term("log(x)", log_base=b)) for b in ("e", 2, "10")] == ["ln(x)", "log2(x)", "log(x, 10)"]
    for base in ("1", "0", "-2", "b"):
        with pytest.raises(InputError, match="base of log"):
            read_term("log(x)", log_base=base)


def test_declared_functions():
    x = variable("x")
    square = function(["x"], x**2, "f")
    assert read_term("f(x + 1)*fail(x, 2)", functions={"f": square, "fail": None}) is square(x + 1) * opaque(
        "fail", x, 2
    )
    with pytest.raises(InputError, match="takes 1 argument"):
        read_term("f(x, x)", functions={"f": square})


@pytest.mark.parametrize(
    "text",
    ["(" * 5000 + "x" + ")" * 5000, "-" * 5000 + "x", "x^" * 5000 + "x", "x+" * 5000 + "x", "1" * 10**6],
    ids=len,
)
def test_limits(text):
    with pytest.raises(InputError, match="at most"):
        read_term(text)


def test_any_text_is_read_or_refused():
    rng = random.Random(2)
    words = [*"xxne12()()||+-*/^!,<=²√. ", "ln(", "max(", "sum(", "log", "gap", "1e3", "!=", " and "]
    for _ in range(10_000):
        try:
            relations = read_relations("".join(rng.choices(words, k=rng.randint(1, 7))) + " < y")
        except InputError:
            continue
        assert all(read_relations(plain(relation)) == (relation,) for relation in relations)


def test_reading_does_not_import_sympy():
    program = "import sys, pacsym.terms.formulas as f; f.read_claim('x > 0'); assert 'sympy' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
