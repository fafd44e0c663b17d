import json
import re

import mpmath
import pytest
import sympy

from pacsym import InputError, prove
from pacsym.claims import proving, rescue
from pacsym.claims.values import compare
from pacsym.search.decide import Decision
from pacsym.terms.reader import read_relations, read_term

EXAMPLES = {
    "proved": ("ln(1 + x) <= x", "x > -1"),
    "refuted": ("exp(x) <= 1 + x + x^2", []),
    "undefined": ("ln(x) <= x", []),
    "vacuous": ("x > 5", ["x < 0", "x > 1"]),
}


@pytest.fixture
def undecided(monkeypatch):
    def give_up(claim, timeout):
        [goal], known = read_relations("x - 1 > 0"), read_relations("x > 0")
        return Decision(claim, open_goal=goal, open_hypotheses=known, points_tried=1234, timed_out=True)

    monkeypatch.setattr(proving, "decide", give_up)
    return prove("x > 1", "x > 0", timeout=2)


@pytest.mark.parametrize("verdict", EXAMPLES)
def test_each_verdict_in_every_form(verdict):
    result = prove(*EXAMPLES[verdict])
    assert result.verdict == json.loads(json.dumps(result.row()))["verdict"] == verdict
    assert repr(result).startswith(f"{verdict}: {EXAMPLES[verdict][0]}")
    assert bool(result.proof_lines()) == (verdict in ("proved", "vacuous"))
    assert all(line in str(result) for line in result.proof_lines())
    assert (result.witness is not None) == (verdict in ("refuted", "undefined"))
    assert verdict.capitalize() in result._repr_latex_()


def test_every_verdict_typesets(assert_typesets):
    results = [prove(*example) for example in EXAMPLES.values()]
    results += [
        prove("0 < eps_max < 1 + eps_max^2", "eps_max > 0"),
        prove("exp(-exp(20)) < 0"),
        prove("x > 1", timeout=1e-9),
    ]
    assert_typesets(
        "\n\n".join(result.latex() for result in results), notebook="".join(result._repr_latex_() for result in results)
    )


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError, match="verdict"):
        bool(prove("x > 0"))


def test_the_row_has_the_claim_as_read_and_an_exact_witness():
    row = prove("ln(1+2ε) < 2ε", "ε > -1/2").row()
    assert (row["claim"], row["witness"]) == ("ln(1 + 2*epsilon) < 2*epsilon", {"epsilon": "0"})
    assert row["left"] == row["right"] == "0"


def test_sympy_relations_and_their_assumptions():
    x = sympy.Symbol("x", positive=True)
    assert prove(sympy.log(x) <= x - 1).verdict == "proved"


def test_integers_and_the_base_of_log():
    assert (prove("n^2 >= n", integer="n").verdict, prove("n^2 >= n").verdict) == ("proved", "refuted")
    assert (prove("log(8) > 2.5", log_base=2).verdict, prove("log(8) > 2.5", log_base="e").verdict) == (
        "proved",
        "refuted",
    )


def test_undefined_names_the_subterm():
    result = prove("x + sqrt(x - 1) >= 0", "x >= 0")
    assert result.row()["subterm"] == "sqrt(x - 1)"
    assert "sqrt(x - 1) has no real value" in str(result)


def test_a_refuted_chain_names_the_link():
    assert "link x^2 + 1 <= 1 fails" in str(prove("0 < x^2 + 1 <= 1"))


def test_unknown_says_why_and_what_is_open(undecided):
    for part in ("time limit of 2 s", "x - 1 > 0, where x > 0", "1,234 points"):
        assert part in str(undecided)
    assert undecided.row().items() >= {"open_goal": "x - 1 > 0", "open_given": ["x > 0"], "points_tried": 1234}.items()
    with pytest.raises(InputError, match="no certificate"):
        undecided.certificate()


def test_proved_says_so_if_no_point_meets_the_hypotheses():
    assert "vacuously" not in str(result := prove("x > 0", "x > 1"))
    result.decision.witness = None
    assert "may hold vacuously" in str(result)
    assert result.row()["example"] is None


def test_a_fault_in_the_search_is_reported_as_unknown(monkeypatch):
    monkeypatch.setattr(proving, "decide", lambda claim, timeout: 1 / 0)
    result = prove("x^2 >= 0")
    assert result.verdict == "unknown"
    assert "ZeroDivisionError" in result.reason


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "5", None, True])
def test_a_bad_timeout_is_refused(timeout):
    with pytest.raises(InputError, match="timeout"):
        prove("x^2 >= 0", timeout=timeout)


@pytest.mark.parametrize(
    ("claim", "given", "hint"),
    [
        ("x^2 > 0", [], "equality allowed: x^2 >= 0"),
        ("x^3 >= 0", [], "if also x >= 0"),
        ("1/x > 0", [], "if also x > 0"),
        ("a + b >= 0", [], "if also a >= 0 and b >= 0"),
        ("x^2 <= x", ["x >= 0"], "if also x <= 1"),
    ],
)
def test_a_simple_change_rescues_a_claim(claim, given, hint):
    assert hint in str(prove(claim, given))


@pytest.mark.parametrize(("claim", "given"), [("x >= 0", "x < -1"), ("x >= 1", "0 <= x <= 1"), ("2 < 1", [])])
def test_no_rescue_that_leaves_no_point_or_only_one(claim, given):
    result = prove(claim, given)
    assert (result.verdict, result.rescue) == ("refuted", None)


def test_the_rescue_is_sought_only_when_shown(monkeypatch):
    calls, real = [], rescue.decide
    monkeypatch.setattr(rescue, "decide", lambda *args, **options: calls.append(args) or real(*args, **options))
    result = prove("x^2 > 0")
    assert result.row()["verdict"] == "refuted" and not calls
    assert "proved" in str(result) and calls


@pytest.mark.parametrize(
    ("left", "right"),
    [("pi", "355/113"), ("exp(pi*sqrt(163))", "640320^3 + 744"), ("exp(-1000)", "0"), ("-sqrt(2)", "-1.41421356237")],
)
def test_the_digits_shown_are_right_and_tell_the_sides_apart(left, right):
    sides = compare(read_term(left), read_term(right))
    shown = [sympy.sympify(repr(value.term), rational=True) for value in (sides.left, sides.right)]
    true = [sympy.sympify(text, rational=True) for text in (left, right)]
    assert shown[0] != shown[1]
    with mpmath.workdps(80):
        values = [mpmath.mpf(str(side.evalf(80))) for side in (*shown, *true)]
        assert (values[0] < values[1]) == (values[2] < values[3])
        digits = len(re.sub(r"\D", "", repr(sides.left.term).split("*")[0]).lstrip("0"))
        assert abs(values[0] - values[2]) <= abs(values[2]) * mpmath.mpf(10) ** (1 - digits)


def test_sides_that_agree_to_many_digits_get_their_difference():
    assert repr(compare(read_term("e + 10^(-200)"), read_term("e")).difference.term) == "1.00*10^(-200)"


def test_equal_sides_are_said_to_be_equal():
    assert "both sides are about 1.79176" in str(prove("ln(6) > ln(2) + ln(3)"))


def test_a_lemma_that_leaves_nothing_over_ends_the_proof():
    assert repr(prove("ln(1+x) >= x/(1+x)", given="x > -1")).endswith("used at u = x + 1, this follows.")
