import pytest

from pacsym import Derivation, InputError, Vocabulary, at_most, prove
from pacsym.terms.formulas import as_relations, as_term, read_claim
from pacsym.terms.reader import read_relations, read_term


@pytest.mark.parametrize(
    ("tex", "readings"),
    [
        (r"1/2x", "(1/2)*x or 1/(2*x)"),
        (r"a/b/c", "(a/b)/c or a/(b/c)"),
        (r"a/b \cdot c", "(a/b)*c or a/(b*c)"),
        (r"d/\epsilon \ln n", "(d/epsilon)*ln(n) or d/(epsilon*ln(n))"),
        (r"\ln{2}x", "ln(2)*x or ln(2*x)"),
        (r"\ln{x}^2", "ln(x)^2 or ln(x^2)"),
        (r"\log_2{\left(x \right)}^{2}", "log2(x)^2 or log2(x^2)"),
        (r"\ln 2\, x", "ln(2)*x or ln(2*x)"),
        (r"\ln\ln n/n", "ln(ln(n))/n or ln(ln(n)/n)"),
        (r"\ln 1/\delta \cdot x", "ln(1/delta) alone or a longer argument"),
        (r"\ln(n)!", "factorial(ln(n)) or ln(factorial(n))"),
        (r"a \vee b + c", "max(a, b) + c or max(a, b + c)"),
        (r"\Delta t", "Delta*t or one variable"),
        (r"\frac ab^2", "(a/b)^2 or the same with the exponent on the last symbol"),
        (r"\ln(x)~(3)", "a factor 3 or the number of an equation"),
        (r"n_{i,t} - n_{i_t}", "the same variable as n_{i,t}"),
        (r"R - \mathsf R", "the same variable as R"),
        (r"\phi - φ", r"the same variable as \phi"),
        (r"\lg n", r"\log_2 or \log_{10}"),
        (r"lg n", "one name"),
        (r"(x)_-", "max(-x, 0) or min(x, 0)"),
        (r"w^{(t+1)}", "a power or the term t + 1 of a sequence"),
        (r"x^{\mathrm{opt}}", "a power or a part of the name"),
        (r"H_n", r"\operatorname{harmonic}(n) or a variable H_n"),
        (r"\phi(1 + x)", "phi*(1 + x) or a function phi(1 + x)"),
    ],
)
def test_a_refusal_shows_both_readings(tex, readings):
    with pytest.raises(InputError) as refusal:
        as_term(f"${tex}$")
    assert f"could mean {readings}" in refusal.value.reason


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"1/2 \cdot x", "1/2*x"),
        (r"d/\epsilon \cdot \ln n", "d/epsilon*ln(n)"),
        (r"\Delta t + \Delta", "Delta*t + Delta"),
        (r"nln(n) + sqrt(x)y", "n*ln(n) + sqrt(x)*y"),
        (r"\ceil*{x}\floor{y} + 2.5\text{\%}", "ceil(x)*floor(y) + 0.025"),
        (r"[x]_+", "max(x, 0)"),
        (r"\phi(1 - \phi)", "phi*(1 - phi)"),
        (r"\log_2{n} + \exp{(-x)}", "log2(n) + exp(-x)"),
        (r"e^{(x + 1)}", "exp(x + 1)"),
    ],
)
def test_near_misses_of_those_are_read(tex, plain):
    assert as_term(f"${tex}$") is read_term(plain)


def test_what_the_hypotheses_name_is_a_factor():
    assert read_claim(r"$HSAT > \Delta t$", "H, S, A, T, Delta > 0").links == read_relations("H*S*A*T > Delta*t")
    assert read_claim("f(1 + x) > 0", "f > 0").links == read_relations("f*(1 + x) > 0")


def test_a_name_can_be_typed_in_plain_text():
    with pytest.raises(InputError, match="subscript"):
        as_term("$x_ℝ$")


def test_lg_is_never_natural():
    assert as_term(r"$\lg n$", log_base=2) is read_term("log2(n)")
    with pytest.raises(InputError, match="could mean"):
        as_term(r"$\lg n$", log_base="e")


@pytest.mark.parametrize("opening", ["(", "{", r"\sqrt", r"\ln ", r"\frac1{", "x+", r"\hat"])
def test_a_formula_beyond_the_limits_is_refused(opening):
    with pytest.raises(InputError, match="at most"):
        as_term(f"${opening * 3000} x$")


def test_the_column_of_an_error_is_that_of_the_text_as_typed():
    with pytest.raises(InputError) as refusal:
        read_claim(r" $x \le 1/2x$")
    assert refusal.value.position == r" $x \le 1/2x$".rindex("x")


def test_latex_and_plain_text_mix_in_one_claim():
    claim = read_claim(r"\[ f(1 - \varepsilon) \le f \]", [r"$\epsilon \in (0, 1],\ m \in \mathbb{Z}$", "f > 0"], "$d$")
    assert claim.links == read_relations("f*(1 - epsilon) <= f")
    assert (claim.given, claim.integers) == (read_relations("0 < epsilon <= 1 and f > 0"), ("d", "m"))


def test_a_side_condition_is_a_hypothesis_and_never_has_one():
    assert prove(r"$\ln x \le x - 1 \quad \text{for all } x > 0$").verdict == "proved"
    with pytest.raises(InputError, match="condition of its own"):
        as_relations(r"$\ln x \le y \quad \text{for all } x > 0$")


def test_a_derivation_in_latex():
    words = Vocabulary()
    words.quantity("miss(m)")
    assert words.term(r"$2\mathrm{miss}(m + 1)$") is words.term("2*miss(m + 1)")
    lemma = Derivation("decay", show=r"$(1-\epsilon)^m \le 1$", given=r"$0 < \epsilon < 1, m \ge 0$")
    assert lemma.calc(r"$(1-\epsilon)^m$", at_most(r"$e^{-\epsilon m}$"), at_most("$1$")).check().status == "proved"
