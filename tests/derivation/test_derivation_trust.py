"""Ways to have something false shown as proved, or shown otherwise than it was proved."""

import pytest
import sympy

from pacsym.derivation import (
    Assumed,
    Derivation,
    Flaw,
    Vocabulary,
    at_most,
    calc,
    conclude,
    contradiction,
    for_all,
    have,
    induction,
)
from pacsym.errors import InputError
from pacsym.kernel import certificate


@pytest.fixture
def words():
    words = Vocabulary()
    words.quantity("u(k)")
    words.sequence("s(k)", first=[1], step="s(k - 1) + 1")
    words.define("ratio(x)", "u(x)/x")
    return words


def citing(words, show, given=(), integer=()):
    fact = Assumed("fact", show, kind="textbook", given=given, integer=integer, vocabulary=words)
    lemma = Derivation("t", fact.statement.conclusions[0], given=given, integer=integer, vocabulary=words)
    return lemma.proof(conclude(by=fact)).check()


@pytest.mark.parametrize(
    ("show", "given", "integer", "kind", "culprit"),
    [
        ("u(x) <= 1/x", "x >= 0", "", "undefined", "1/x"),
        ("u(ln(x)) <= 1", (), "", "undefined", "ln(x)"),
        ("u(x) <= sqrt(x) + x^y", "x >= 0", "", "undefined", "x^y"),
        ("u(x) <= log2(x)", "x >= 0", "", "undefined", "log2(x)"),
        ("ratio(x) <= 1", "x >= 0", "", "undefined", "u(x)/x"),
        ("u(n) <= binomial(n, 2)", "n >= 2", "", "undefined", "binomial(n, 2)"),
        ("u(n) <= s(n)", "n >= 0", "n", "undefined", "s(n)"),
        ("u(n) <= s(n)", "n >= 1", "", "undefined", "s(n)"),
        ("sum(u(i)/i, i, 0, n) <= 1", "n >= 1", "n", "undefined", "u(i)/i"),
        ("u(m) <= d/m", "u(C) == d, m >= 0", "", "undefined", "d/m"),
        ("ln(1 + x) >= x/2", "x >= 0", "", "false", "ln(1 + x) >= x/2"),
        ("0 <= u(x) <= 1 - x", "x >= 0", "", "false", "0 <= 1 - x"),
        ("abs(u(x)) <= ln(x)", "x > 0", "", "false", "0 <= ln(x)"),
    ],
)
def test_a_fact_that_fails_somewhere_is_refused(words, show, given, integer, kind, culprit):
    found = citing(words, show, given, integer).failure
    assert (found.place, found.kind, repr(found.claim)) == ("the assumed fact fact", kind, culprit) and found.witness


@pytest.mark.parametrize(
    ("show", "given", "integer"),
    [
        ("u(x) <= 1/x", "x > 0", ""),
        ("ln(u(x)) <= x", (), ""),
        ("u(1) <= log2(n)", "u(C) == n", ""),
        ("m < 5", "u(m) > 1/2", ""),
        ("u(n) <= s(n)", "n >= 1", "n"),
        ("sum(u(i)/i, i, 1, n) <= 1", "n >= 0", "n"),
        ("0 <= u(x) <= 1 - x", "x <= 1", ""),
    ],
)
def test_a_fact_that_some_quantity_meets_is_accepted(words, show, given, integer):
    assert citing(words, show, given, integer).status == "proved"


@pytest.mark.parametrize(("each", "kind"), [("y > 0", "false"), ("u(y) > 1/y", "undefined")])
def test_a_quantified_hypothesis_is_held_to_the_same(words, each, kind):
    hypothesis = for_all("y", each)
    lemma = Derivation("t", "x != 0", given=hypothesis, vocabulary=words).proof(conclude(by=hypothesis.at(y="x")))
    assert (lemma.check().failure.place, lemma.check().failure.kind) == ("the hypotheses", kind)


def test_facts_at_odds_are_noticed_wherever_they_meet(words):
    def fact(show):
        return Assumed(show, show, kind="modelling", vocabulary=words)

    high, low, claim = fact("u(k) > 1"), fact("u(k) < 0"), Derivation("t", "u(k) > 5", vocabulary=words)
    lemmas = [Derivation("l", each.name, vocabulary=words).proof(conclude(by=each)) for each in (high, low)]
    assert claim.proof(conclude(by=lemmas)).check().failure.kind == "vacuous"
    assert claim.proof(contradiction(have("u(k) > 1", by=high), have("u(k) < 0", by=low))).check().status == "failed"
    partly = Derivation("t", "k < 0", vocabulary=words).proof(conclude(by=[fact("u(k) > k"), low])).check()
    assert partly.failure.kind == "false" and "assumed facts" in partly.failure.place


def test_hypotheses_without_an_example_are_reported():
    report = Derivation("t", "x > 0", given="x^2 == 2, x > 0", integer="x").check()
    assert report.status == "failed" or report.warnings == ["no point was found that meets the hypotheses"]


def test_a_name_has_one_meaning(words):
    f, x = sympy.Function("f"), sympy.Symbol("x")
    early = [Derivation("t", show, vocabulary=words) for show in ("c^2 >= 0", f(1) ** 2 >= 0)]
    with pytest.raises(InputError, match="refers to itself"):
        words.define("f(x)", f(x) + 1)
    words.define("f(x)", "x")
    words.define("c", "1/2")
    whole = Derivation("t", "c < 1", integer="c", vocabulary=words)
    for lemma in (*early, whole, Derivation("t", "1 > 0", given=for_all("c", "u(c) > 0"), vocabulary=words)):
        with pytest.raises(InputError, match="with and without its definition"):
            lemma.check()


def test_a_parameter_hides_a_number(words):
    words.define("c", "1")
    words.define("f(c)", "c + 1")
    words.sequence("t(k, c)", first=["c"], step="t(k - 1, c) + c")
    assert Derivation("t", "f(5) + t(2, 5) == 16", vocabulary=words).check().status == "proved"


def test_a_definition_is_repeated_when_another_has_taken_its_name():
    up, down = Vocabulary(), Vocabulary()
    up.define("f(x)", "x + 1")
    down.define("f(x)", "x - 1")
    cited = [Derivation("a", "f(x) > x", vocabulary=up), Derivation("b", "f(x) < x", vocabulary=down)]
    assert Derivation("c", "f(1) > 1", vocabulary=up).proof(conclude(by=cited)).latex().count("f(x) = x + 1") == 2


def test_notation_never_makes_two_terms_look_alike(words):
    words.quantity("q(a)", latex="Q", text="Q")
    words.quantity("h(a)", text="#1/2")
    two = Derivation("t", "q(1) < q(2)", given="q(1) < 0, q(2) > 0", vocabulary=words).check()
    assert "q(1) < q(2)" in repr(two) and "q(1) < q(2)" in two.latex() and "q(1) < q(2)" in two._repr_latex_()
    assert "Q^2 >= 0" in repr(Derivation("t", "q(a)^2 >= 0", vocabulary=words).check())
    assert words.text(words.term("1/h(a + b)")) == "1/((a + b)/2)"


def test_a_quantifier_is_printed_with_its_own_variables(words):
    each = for_all("k, y", "u(k*y) > x", given="x > 0", integer="k")
    report = Derivation("t", "x^2 >= 0", given=each, vocabulary=words).check()
    assert "for all integers k and real y with x > 0" in repr(report)
    assert "For all integers $k$ and real $y$ with $x > 0$" in report.latex()


def test_an_id_or_a_note_stays_text():
    shown = repr(Derivation("t\x1b[2J\nproved", "1 > 0", note="a\x1b[2J `tick").check())
    assert "\x1b" not in shown and r"\nproved" in shown and "`tick" in shown


def test_a_true_statement_cannot_be_shown_as_flawed(words):
    def flaw(show, witness):
        return Flaw("f", show, witness=witness, repair=Derivation("r", "1 > 0"), vocabulary=words).check().status

    assert flaw("x^2 >= 0", {"x": "1/0"}) == "failed"
    assert flaw("u(x) == u(x + 0)", {"x": 0, "u(x)": 1, "u(x + 0)": 2}) == "failed"
    assert flaw("u(x) == u(y)", {"x": 0, "y": 1, "u(x)": 1, "u(y)": 2}) == "flawed"
    assert flaw("sum(x, i, 1, 3) > 0", {"x": 0}) == "flawed"
    for part in ("exp(x)", "s(x)"):
        with pytest.raises(InputError, match="variables and quantities"):
            flaw(f"{part} > 0", {"x": 1, part: -1})


@pytest.mark.parametrize("bases", [[0], [0, 1, 2]])
def test_induction_uses_the_hypotheses_that_pass_down(words, bases):
    halves = for_all("j", "u(j) <= u(j - 1)/2", given="1 <= j <= n", integer="j")
    lemma = Derivation("t", "u(k) <= u(0)/2^k", given=["0 <= k <= n", halves], integer="k", vocabulary=words)
    step = calc("u(k)", at_most("u(k - 1)/2", by=halves.at(j="k")), at_most("u(0)/2^k"))
    base = {k: conclude(by=[halves.at(j=k)] if k else []) for k in bases}
    report = lemma.proof(induction("k", base=base, step=step)).check()
    assert certificate.loads(report.certificate()).theorems[0].claim is report.theorem.claim
    assert not report.theorem.hypotheses and "where the hypotheses hold too" in report.latex()


def test_induction_names_a_hypothesis_that_does_not_pass_down():
    lemma = Derivation("t", "x <= k", given="k >= 1, x <= k - 1", integer="k")
    assert "cannot use x <= k - 1" in lemma.proof(induction("k", base={1: conclude()})).check().failure.detail
