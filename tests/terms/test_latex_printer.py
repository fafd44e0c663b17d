import pytest

from pacsym.errors import InputError
from pacsym.terms.latex import latex
from pacsym.terms.notation import Notation, escape
from pacsym.terms.reader import read_term
from pacsym.terms.tree import apply, forall, function, opaque, recursion, term, variable

PRINTED = {
    "1 - x - (y + 1)": "1 - x - (y + 1)",
    "4*(d + 1)": "4 (d + 1)",
    "a - -b*c": "a - (-b c)",
    "-(a + b)": "-(a + b)",
    "-1/2": r"-\frac{1}{2}",
    "x*2": r"x \cdot 2",
    "2*(1/3)": r"2 \cdot \frac{1}{3}",
    "2*e*m/d": r"\frac{2 e m}{d}",
    "ln(2/delta)/m": r"\frac{\ln(2/\delta)}{m}",
    "(1 - 1/n)^n": r"\left(1 - \frac{1}{n}\right)^{n}",
    "(x^a)^b + (-x)^2": "(x^{a})^{b} + (-x)^{2}",
    "2^(a/(b*c)) + 2^(a/b*c)": "2^{a/(b c)} + 2^{(a/b) c}",
    "exp(-x/2)^2": "(e^{-x/2})^{2}",
    "exp(-2*(a + b + c + d)^2)": r"\exp(-2 (a + b + c + d)^{2})",
    "y*ln(x)": r"y \ln x",
    "ln(x)*y": r"\ln(x)\, y",
    "-ln(x)*y": r"-\ln(x)\, y",
    "2^(ln(n)/n)": r"2^{\ln(n)/n}",
    "log2(x)^2": r"(\log_2 x)^{2}",
    "log(x, 10)": r"\log_{10} x",
    "xlnx(1 - p)": r"(1 - p) \ln(1 - p)",
    "lambert_lower(-x)": "W_{-1}(-x)",
    "max(a, abs(b))": r"\max\{a,\, \lvert b\rvert\}",
    "(2*n)! + 2*n!": "(2 n)! + 2 n!",
    "binomial(n, k) + harmonic(n)": r"\binom{n}{k} + H_{n}",
    "harmonic(n) - H_n": r"\operatorname{harmonic}(n) - H_{n}",
    "sum(i + 1, i, 1, n)*x": r"\left(\sum_{i=1}^{n} (i + 1)\right)\, x",
    "1e-3 + 2.5e4^2": r"10^{-3} + (2.5 \times 10^{4})^{2}",
    "gap*x1*eps_ub": r"\mathrm{gap} \cdot x_{1} \epsilon_{\mathrm{ub}}",
    "eps + epsilon": r"\texttt{eps} + \epsilon",
    "x1 + x_1": r"\texttt{x1} + x_{1}",
}
x, k = variable("x"), variable("k")


@pytest.mark.parametrize(("text", "tex"), PRINTED.items())
def test_the_written_form_is_kept(text, tex):
    assert latex(read_term(text)) == tex


def test_templates():
    notation = Notation({"x": "x^*"}, {"ub": r"\epsilon_{ub}^{(#1)}(#2)", "c": "c_#1", "twice": "2#1", "P": "P_S"})
    assert latex(opaque("ub", k - 1, k / 2, x), notation) == r"\epsilon_{ub}^{(k - 1)}(k/2)"
    assert latex(opaque("c", k + 1) * x**2, notation) == r"c_{k + 1} \cdot (x^*)^{2}"
    assert latex(3 * opaque("twice", k + 1), notation) == r"3 \cdot 2(k + 1)"
    assert latex(opaque("twice", 3), notation) == "2(3)"
    assert latex(opaque("twice", k) ** 2, notation) == "(2k)^{2}"
    assert latex(opaque("P", k) * (k + 1), notation) == r"P_S \cdot (k + 1)"
    assert latex(apply("log2", k), Notation(log2_as_log=True)) == r"\log k"
    with pytest.raises(InputError, match="#2"):
        latex(opaque("ub", k), notation)


def test_names_that_print_alike_are_refused():
    with pytest.raises(InputError, match="both print"):
        Notation({"a": "x_1", "b": "x_{1}"})
    with pytest.raises(InputError, match="both print"):
        latex(read_term("l + ell"), Notation({"l": r"\ell"}))
    with pytest.raises(InputError, match="both print"):
        latex(opaque("c", 1) + variable("c_1"), Notation(functions={"c": "c_{#1}"}))


def test_covering_keeps_names_apart_across_formulas():
    eps, epsilon = variable("eps"), variable("epsilon")
    notation = Notation().covering(eps, epsilon)
    assert latex(eps, notation) != latex(epsilon, notation)


def test_statements_and_definitions():
    doubling = recursion("c", "k", "p", [], 1, [term(3)], 2 * variable("p"))
    assert latex(function(["x"], x**2, "f")) == "f(x) = x^{2}"
    assert (
        latex(doubling, Notation(functions={"c": "c_{#1}"}))
        == r"c_{1} = 3, \quad c_{k} = 2 c_{k - 1} \quad \text{for } k \ge 2"
    )
    statement = forall(["k"], [apply("integer", k), k > 0], k >= 1)
    assert latex(statement) == r"\forall k\colon\; k \in \mathbb{Z} \text{ and } k > 0 \implies k \ge 1"


def test_text_stays_text(compile_latex):
    odd = "\\input{x} 50% #1 $&_^~ <ε> é 中"
    assert r"\input" not in latex(variable(odd))
    compile_latex(f"{escape(odd)}\n\n${latex(variable(odd))}$")


@pytest.mark.parametrize("text", ["x+" * 1000 + "x", "-" * 1000 + "x", "ln(" * 199 + "x" + ")" * 199], ids=len)
def test_deep_terms_print(text):
    assert latex(read_term(text))


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("f*(1 + x)", r"f \cdot (1 + x)"),
        ("sum(2, i, 1, n) + i", r"\left(\sum_{i=1}^{n} 2\right) + i"),
        ("Delta*t", r"\Delta \cdot t"),
        ("w^T*x", r"w^{T} \cdot x"),
        ("d*y/(d*x)", r"\frac{d y}{d \cdot x}"),
    ],
)
def test_a_term_does_not_look_like_something_else(text, tex):
    assert latex(read_term(text)) == tex
