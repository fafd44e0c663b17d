import pytest
import sympy

from pacsym.derivation import (
    Assumed,
    Derivation,
    Flaw,
    Vocabulary,
    at_least,
    at_most,
    below,
    calc,
    cases,
    conclude,
    contradiction,
    definition,
    equals,
    for_all,
    have,
    induction,
    standard,
)
from pacsym.errors import InputError
from pacsym.kernel import certificate


def failure(derivation):
    report = derivation.check()
    assert report.status == "failed" and report.theorem is None
    return report.failure


def witness(found):
    return {repr(unknown): value.value for unknown, value in found.witness.items()}


@pytest.fixture
def words():
    words = Vocabulary()
    words.quantity("miss(m, eps)")
    words.quantity("u(k)")
    words.sequence("s(k)", first=[1], step="s(k - 1)/2 + 1")
    return words


@pytest.fixture
def independence(words):
    return Assumed("independence", "miss(m, eps) <= e^(-eps*m)", kind="textbook", given="m >= 0", vocabulary=words)


def test_a_chain_is_one_theorem_of_the_kernel():
    lemma = Derivation("t", "ln(1 + x) < e^x", given="x > -1").calc("ln(1 + x)", at_most("x"), below("e^x"))
    theorem = lemma.check().theorem
    assert repr(theorem) == "|- for all x: if x > -1, then ln(1 + x) < exp(x)"
    assert certificate.loads(lemma.check().certificate()).theorems[0].claim is theorem.claim


def test_true_but_unconnected_steps_fail():
    found = failure(Derivation("t", "x^2 + 1 > 0").proof(have("x^2 >= 0"), have("1 > 0")))
    assert (found.kind, found.place) == ("short", "step 2")


def test_a_chain_that_ends_short_fails_though_the_goal_is_true():
    found = failure(Derivation("t", "ln(1 + x) < e^x", given="x > -1").calc("ln(1 + x)", at_most("x")))
    assert found.kind == "short" and "ln(1 + x) < exp(x)" in found.detail


def test_a_weak_chain_does_not_give_a_strict_goal():
    assert failure(Derivation("t", "x < x + 1").calc("x", at_most("x + 1"))).kind == "short"


def test_the_goal_may_be_turned_round_or_weaker():
    assert Derivation("t", "1 + x >= x").calc("x", below("x + 1")).check().status == "proved"


def test_a_false_link_is_named_with_a_witness():
    found = failure(Derivation("t", "x <= 2", given="0 <= x <= 1").calc("x", at_most("x^2"), at_most(2)))
    assert (found.kind, found.place) == ("false", "step 1, link 1")
    assert 0 < witness(found)["x"] < 1


def test_an_undefined_link_is_not_proved():
    found = failure(Derivation("t", "x/x <= 1").proof(conclude()))
    assert found.kind == "undefined" and witness(found) == {"x": 0}


def test_contradictory_hypotheses_fail():
    assert failure(Derivation("t", "x > 5", given="x > 1, x < 0")).kind == "vacuous"


def test_contradictory_assumed_facts_fail(words, independence):
    large = Assumed("large", "miss(m, eps) > 2", kind="modelling", vocabulary=words)
    lemma = Derivation("t", "miss(m, eps) < 0", given="m >= 0, eps > 0", vocabulary=words)
    assert failure(lemma.proof(conclude(by=[independence, large]))).kind == "vacuous"


def test_assumed_facts_are_carried_through_citations(words, independence):
    inner = Derivation("inner", "miss(m, eps) <= 1", given="m >= 0, eps > 0", vocabulary=words)
    inner = inner.calc("miss(m, eps)", at_most("e^(-eps*m)", by=independence), at_most(1))
    outer = Derivation("outer", "miss(3, 1/2) < 2", vocabulary=words)
    report = outer.calc("miss(3, 1/2)", at_most(1, by=inner.at(m=3, eps="1/2")), below(2)).check()
    assert report.relies_on == [independence] and report.theorem.hypotheses == set(independence.formulas)
    assert "proved from 1 assumed fact" in repr(report) and report.warnings == []


def test_the_hypotheses_of_a_citation_must_be_met(words, independence):
    found = failure(
        Derivation("t", "miss(m, 1) <= e^(-m)", vocabulary=words).proof(conclude(by=independence.at(eps=1)))
    )
    assert repr(found.claim) == "m >= 0" and "independence" in found.detail and witness(found)["m"] < 0


def test_a_step_about_quantities_gets_a_countermodel(words):
    lemma = Derivation("t", "miss(m, eps) <= 1", vocabulary=words)
    assert failure(lemma).kind == "gap" and witness(failure(lemma))["miss(m, eps)"] > 1
    assert "does not follow" in repr(lemma.check())


def test_a_failed_lemma_cannot_be_cited():
    wrong = Derivation("wrong", "x > 0")
    assert failure(Derivation("t", "x > 0").proof(conclude(by=wrong))).kind == "citation"


def test_a_relation_given_as_a_reason_is_checked():
    assert failure(Derivation("t", "x^2 >= 0").proof(conclude(by="x >= 0"))).kind == "false"


def test_unused_steps_and_citations_are_reported(words, independence):
    lemma = Derivation("t", "m + 1 > 0", given="m >= 0", vocabulary=words)
    report = lemma.proof(have("e^m > 0"), conclude(by=independence.at(eps=1))).check()
    assert report.warnings == ["step 1 is not used", "step 2 does not need independence"] and report.relies_on == []


def test_assuming_the_conclusion_is_reported(words, independence):
    lemma = Derivation("t", "miss(m, eps) <= e^(-eps*m)", given="m >= 0", vocabulary=words)
    assert "assumes the conclusion itself" in lemma.proof(conclude(by=independence)).check().warnings[0]


def test_each_case_is_checked():
    lemma = Derivation("t", "abs(x) >= x")
    good = cases("x >= 0", then=have("abs(x) == x"), otherwise=calc("abs(x)", at_least(0), at_least("x")))
    assert lemma.proof(good).check().status == "proved"
    assert failure(lemma.proof(cases("x >= 0", otherwise=have("abs(x) == x")))).place == "case 2, step 1"


def test_cases_are_taken_on_a_defined_relation():
    found = failure(Derivation("t", "x^2 >= 0").proof(cases("ln(x) > 0")))
    assert found.place == "step 1" and witness(found)["x"] <= 0


def test_a_sum_of_quantities_is_known_only_as_a_whole(words):
    total = "sum(u(i), i, 1, n)"
    assert Derivation("t", f"{total}^2 >= 1", given=f"{total} > 1", vocabulary=words).check().status == "proved"
    assert failure(Derivation("t", f"{total} >= 0", integer="n", vocabulary=words)).witness


def test_contradiction():
    lemma = Derivation("t", "x < 2", given="x^2 < 4")
    assert lemma.proof(contradiction(have("x^2 >= 4"))).check().status == "proved"
    assert failure(Derivation("t", "x < 1", given="x^2 < 4").proof(contradiction(have("x^2 >= 1")))).kind == "false"


def bounded(words, bound, given="k >= 1", base=1):
    step = calc("s(k)", equals("s(k - 1)/2 + 1", by=definition("s(k)")), below(bound))
    lemma = Derivation("t", f"s(k) < {bound}", given=given, integer="k", vocabulary=words)
    return lemma.proof(induction("k", base={base: conclude()}, step=step))


def test_induction_needs_its_base_its_step_and_its_range(words):
    assert bounded(words, 2).check().status == "proved"
    assert failure(bounded(words, 1)).place == "base k = 1, step 1"
    assert failure(bounded(words, 1.9)).place == "induction step, step 1, link 2"
    assert witness(failure(bounded(words, 2, base=2))) == {"k": 1}


def test_a_sequence_is_replaced_only_if_it_meets_the_hypotheses(words):
    k = sympy.Symbol("k")
    halves = for_all("k", "u(k) <= u(k - 1)/2", given="k >= 1", integer="k")
    decay = Derivation("decay", "u(k) <= u(0)/2^k", given=["k >= 0", halves], integer="k", vocabulary=words).proof(
        induction("k", base={0: conclude()}, step=calc("u(k)", at_most("u(k - 1)/2", by=halves), at_most("u(0)/2^k")))
    )

    def applied(base):
        lemma = Derivation("t", f"1/{base}^n <= 1/2^n", given="n >= 0", integer="n", vocabulary=words)
        return lemma.proof(conclude(by=decay.at(k="n", u=sympy.Lambda(k, 1 / sympy.sympify(base) ** k))))

    assert applied("3").check().status == "proved" and applied("3").check().warnings == []
    assert "decay requires it" in failure(applied("(3/2)")).detail


def test_sympy_goes_in_and_comes_back():
    x, n = sympy.Symbol("x", positive=True), sympy.Symbol("n", integer=True)
    lemma = Derivation("t", sympy.log(x) <= n * x, given=n >= 1).calc(
        sympy.log(x), at_most(x - 1, by=standard("ln_above").at(u=x)), at_most(n * x)
    )
    assert lemma.check().status == "proved" and lemma.conclusion == (sympy.log(x) <= n * x)
    assert (n >= 1) in lemma.hypotheses and sympy.Gt(x, 0, evaluate=False) in lemma.hypotheses


def test_a_timeout_is_not_remembered():
    lemma = Derivation("t", "e^x >= 1 + x + x^2/2", given="x >= 0")
    assert lemma.check(timeout=-1).failure.kind == "timeout" and lemma.check().status == "proved"


@pytest.mark.parametrize(("x", "status"), [(0, "flawed"), (1, "failed"), (-2, "failed")])
def test_a_flaw_needs_a_real_counterexample(x, status):
    repair = Derivation("weak", "ln(1 + x) <= x", given="x > -1")
    assert Flaw("strict", "ln(1 + x) < x", given="x > -1", witness={"x": x}, repair=repair).check().status == status


def test_a_flaw_needs_a_proved_repair():
    assert Flaw("t", "x > 0", witness={"x": 0}, repair=Derivation("r", "x >= 0")).check().status == "failed"


def test_latex_compiles_for_any_outcome(words, independence, assert_typesets):
    odd = Derivation("50% of #1_a", "miss(m, eps) <= 1", given="m >= 0, eps > 0", vocabulary=words, title="a & [b]")
    proved = odd.calc(
        "miss(m, eps)", at_most("e^(-eps*m)", by=independence), at_most(1, because="`eps*m` is 100% >= 0")
    )
    assert "not} established" in odd.latex() and r"\begin{proof}" not in odd.latex()
    assert_typesets(odd.latex() + proved.latex() + bounded(words, 2).latex(), proved._repr_latex_()[1:-1])


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda w: Derivation("t", "0 < x < 1"), "one relation"),
        (lambda w: calc("x", at_most("y"), at_least("z")), "both up and down"),
        (lambda w: Derivation("t", "x > 0").proof("x > 0"), "a step is made by"),
        (lambda w: Derivation("t", "x > 0").proof(cases("x > 1"), conclude()), "no step can follow"),
        (lambda w: Derivation("t", "k > 0").proof(induction("k", base={1: []})).check(), "integer="),
        (lambda w: induction("k", base={1: [], 3: []}), "consecutive"),
        (lambda w: Assumed("a", "x > 0", kind="obvious"), "textbook"),
        (lambda w: Assumed("a", "x > 0", kind="argued here"), "needs its argument"),
        (lambda w: standard("ln_abov"), "ln_above"),
        (lambda w: Derivation("t", "x > 0").proof(conclude(by=standard("ln_above").at(x=1))).check(), "no variable x"),
        (lambda w: Derivation("t", "x > 0").proof(conclude(by=for_all("y", "y > 0"))).check(), "not among"),
        (lambda w: Derivation("t", "x > 0").proof(conclude(by="concavity")).check(), "because="),
        (lambda w: w.term("miss(m)"), "takes the arguments m, eps"),
        (lambda w: w.define("f(x)", "x + y"), "not a parameter"),
        (lambda w: w.sequence("f(k)", first=[1], step="f(k - 2)"), r"only as f\(k - 1\)"),
        (lambda w: w.quantity("miss(m)"), "twice"),
    ],
)
def test_misuse_is_bad_input(words, build, message):
    with pytest.raises(InputError, match=message):
        build(words)


def test_a_quantified_hypothesis_is_proved_under_its_own_conditions(words):
    each = for_all("y", "u(y) <= x", given="0 <= y <= 1")
    supremum = Assumed("supremum", "miss(1, 1) <= x", kind="modelling", given=each, vocabulary=words)
    square = Assumed("square", "u(y) <= y^2", kind="modelling", given="y >= 0", vocabulary=words)

    def checked(bound, *reasons):
        lemma = Derivation("t", f"miss(1, 1) <= {bound}", vocabulary=words)
        return lemma.proof(conclude(by=supremum.at(x=bound).since(*reasons)))

    assert checked(1, square).check().relies_on == [square, supremum]
    assert failure(checked("1/2", square)).place == "step 1, for all y"
    with pytest.raises(InputError, match="one reason for each"):
        checked(1, square, square).check()


def test_a_section_shares_earlier_quantities_but_not_later_ones(words):
    first, second = words.section(), words.section()
    for each in (first, second):
        each.quantity("late(x)")
    assert first.shared_quantities(words) == [] and first.shared_quantities(second) == ["late"]
    assert first.term("miss(1, 2)") is words.term("miss(1, 2)")


@pytest.mark.parametrize(
    ("claim", "status"),
    [("max(u(1), 0) <= 1", "proved"), ("max(u(1), 2) <= 1", "failed"), ("max(u(2), 1) >= u(1)", "proved")],
)
def test_a_maximum_is_compared_by_its_arguments(words, claim, status):
    assert Derivation("t", claim, given="u(1) <= 1", vocabulary=words).check().status == status
