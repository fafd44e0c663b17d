"""The best constant: both ends are kernel theorems, and they enclose a value that is known independently."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest
import sympy

from pacsym import InputError, prove, replay
from pacsym.optimum import certifying
from pacsym.optimum.best import best_constant
from pacsym.optimum.estimate import Estimate
from pacsym.search.decide import Decision, decide

PROBLEMS = {
    row["id"]: row
    for path in sorted(Path(__file__).parent.glob("problems/*.jsonl"))
    for row in map(json.loads, path.read_text("utf-8").splitlines())
}
PATIENT = 120  # so that a busy machine changes no verdict


def least(claim, given=(), **options):
    return best_constant(claim, minimize="c", given=given, **{"timeout": PATIENT} | options)


def greatest(claim, given=(), **options):
    return best_constant(claim, maximize="c", given=given, timeout=PATIENT, **options)


@pytest.mark.parametrize(
    ("name", "exact", "tight"),
    [
        ("chernoff-upper", "2*ln(2) - 1", "boundary"),
        ("one-minus-x", "8*ln(8/7)", "boundary"),
        ("blumer-inversion", None, "boundary"),
        ("log-sqrt", "2/e", "interior"),
        ("coverage-kink", "1 - 1/e", "interior"),
        ("cube-vs-power", "4", "interior"),
        ("bennett-bernstein", "2/3", "limit"),
        ("pinsker", "2", "limit"),
        ("missing-mass", "1/e", "limit"),
        ("log-cosh-abs", "ln(2)", "limit"),
        ("log-inversion", "2/e", "interior"),
        ("simplex-product", "1/64", "interior"),
        ("power-vs-exp", "exp(1/e)", "interior"),
        ("harmonic-ratio", "11/(6*ln(3))", "boundary"),
        ("floor-half", "2/3", "limit"),
        ("two-bumps", None, "interior"),
        ("box-gauss", "sqrt(3/(4*e))", "interior"),
        ("half-log-threshold", None, "boundary"),
        ("largest-delta", None, None),
        ("confidence", "29903", None),
        ("power-threshold", "10", None),
        ("window-low", "1", None),
        ("chernoff-window", None, None),
        ("huge-threshold", None, "boundary"),
        ("tiny-delta", "exp(-300)", None),
    ],
)
def test_the_bracket_holds_the_true_value(name, exact, tight):
    problem = PROBLEMS[name]
    goal = {f"{problem['goal']}imize": problem["constant"]}
    best = best_constant(problem["claim"], given=problem["given"], integer=problem["integer"], timeout=PATIENT, **goal)
    row, value, sign = best.row(), Fraction(problem["value"]), 1 if problem["goal"] == "min" else -1
    assert (row["outcome"], row["exact"], row["tight"]) == ("bracketed", exact, tight)
    safe, unsafe = Fraction(row["safe"]), Fraction(row["unsafe"])
    assert sign * unsafe < sign * value <= sign * safe
    assert abs(safe - unsafe) <= (1 if problem["constant"] in problem["integer"] else value / 10**8)


def test_the_ends_are_about_the_claim_with_those_values(tmp_path):
    best = least("ln(1 + x) <= c*sqrt(x)", "x >= 0", digits=4)
    assert (best.unsafe, best.safe, best.exact) == (Decimal("0.8047"), Decimal("0.8048"), None)
    best.proof.certificate(tmp_path / "proof.json")
    assert "ln(1 + x) <= 0.8048*sqrt(x)" in str(replay(tmp_path / "proof.json"))
    x = best.refutation.witness["x"]
    assert prove(f"ln(1 + {x}) > 0.8047*sqrt({x})").verdict == "proved"


def test_many_digits():
    best = least("ln(1 + x) <= c*sqrt(x)", "x >= 0", digits=30)
    with mpmath.workdps(60):
        x = mpmath.findroot(lambda x: 2 * x / (1 + x) - mpmath.log1p(x), 4)
        assert mpmath.mpf(str(best.unsafe)) < mpmath.log1p(x) / mpmath.sqrt(x) < mpmath.mpf(str(best.safe))
    assert best.safe - best.unsafe == Decimal("1e-30")


@pytest.mark.parametrize(
    ("find", "claim", "given", "unsafe", "safe"),
    [
        (least, "x^2 + c*x + 1 >= 0", (), "-2.00000001", "-2"),
        (greatest, "x^2 + c*x + 1 >= 0", (), "2.00000001", "2"),
        (least, "exp(x) >= 1 + c*x", (), "0.999999999", "1"),
        (least, "(c - 5.3)^2 <= 1e-6", (), "5.29899999", "5.299"),
        (least, "sin(c) >= 1/2", "c >= 3", "6.80678408", "6.80678409"),
        (greatest, "1 <= x + c <= 3", "0 <= x <= 1", "2.00000001", "2"),
        (greatest, "x*y <= 1", ["x >= 0", "y >= 0", "x + y == c"], "2.00000001", "2"),
        (least, "floor(c*x) >= x", "x >= 1", "1.99999999", "2"),
        (greatest, "1/x >= c", "x > 0", "1e-9", "0"),
        (greatest, "(x^2 - 2)^2 >= c", (), "1e-9", "0"),
        (greatest, "exp(-200)*x >= c", "1 <= x <= 2", "1.38389653e-87", "1.38389652e-87"),
        (greatest, "c <= 10^70*x", "1 <= x <= 2", "1.00000001e70", "1e70"),
        (least, "x/(c - 1) <= 2", ["0 <= x <= 1", "c > 1"], "1.49999999", "1.5"),
    ],
)
def test_claims_that_are_not_monotone_or_not_of_ordinary_size(find, claim, given, unsafe, safe):
    best = find(claim, given)
    assert (best.outcome, best.unsafe, best.safe) == ("bracketed", Decimal(unsafe), Decimal(safe))


def test_a_closed_form_is_exact_only_if_the_claim_is_proved_with_it():
    best = least("ln(x) < c*x", "x > 0")
    assert (best.safe, best.exact) == (Decimal("0.367879442"), None)
    assert "looks like 1/e, but the claim is not proved" in str(best)
    best = least("x < c", "0 <= x <= 1")
    assert (best.unsafe, best.safe, best.exact) == (1, Decimal("1.00000001"), None)


def test_the_least_whole_value_need_not_start_a_range():
    assert least("2^c >= c^2", "c >= 3", integer="c").safe == 4
    first = least("2^c >= c^2", "c >= 1", integer="c")
    assert (first.outcome, first.safe, first.unsafe) == ("edge", 1, None)


@pytest.mark.parametrize(
    ("claim", "given", "outcome", "words"),
    [
        ("x^2 + c^2 >= 0", (), "any", "Any value works"),
        ("x^2 >= c", (), "unbounded", "There is no least value"),
        ("c*x^2 > 0", (), "none", "No value works"),
        ("ln(x) <= c*x", (), "none", "it is undefined"),
        ("x^2 <= x", "0 <= x <= c", "unbounded", "with which no point meets the hypotheses"),
        ("exp(x) <= 1 + c*x", ["0 <= x <= 1", "c <= 3/2"], "none", "at x = 1"),
        ("sqrt(x) <= c*x", "0 < x <= 1", "none", "proved to fail at x = 1/(2 + c)^4"),
        ("ln(ln(x)) <= c", "x >= 3", "none", "proved to fail at x = exp(exp("),
        ("ln(1 + x) >= -c*x", ["x >= 0", "c < 0"], "partial", "No value seems to work, but that is not proved"),
        ("x <= c", ["x > 1", "x < 0"], "vacuous", "No point meets the hypotheses"),
    ],
)
def test_when_there_is_no_best_value(claim, given, outcome, words):
    best = least(claim, given)
    assert (best.outcome, best.safe, best.exact) == (outcome, None, None)
    assert words in str(best)


def test_a_moving_counterexample_is_whole_and_meets_the_hypotheses():
    row = least("n^2 <= 100*n", "n >= c", integer="n").row()
    assert (row["outcome"], row["escape"]) == ("none", {"n": "ceil(2 + c)"})


def test_a_best_value_beyond_the_search_is_not_said_not_to_exist():
    assert least("ln(x) <= x^(1/200)", "x >= c").outcome == "partial"  # it holds from about 10^633
    assert greatest("x <= c", ["0 <= x <= 1", "c <= 10^400"]).outcome != "unbounded"
    best = greatest("x <= c", ["0 <= x <= 1", "c <= exp(200)"])
    assert (best.outcome, best.safe, repr(best.exact)) == ("edge", Decimal("7.22597376e86"), "exp(200)")


def test_an_edge_is_proved_to_be_one(monkeypatch):
    assert least("c >= 0", "c > 0").outcome == "any"
    assert least("c <= 1", "c > 0").outcome == "edge"
    monkeypatch.setattr(
        certifying, "decide", lambda claim, *limits: Decision(claim) if "1.0" in repr(claim) else decide(claim, *limits)
    )
    best = least("c <= 5", "c > 1")
    assert (best.outcome, best.safe) == ("partial", Decimal("1.1"))


def test_a_bracket_is_stated_as_a_fact_only_if_nothing_better_is_proved():
    missed = least("min(abs(c - 7.123456)*10^6 - 1, 20 - c) <= 0")
    assert not missed.row()["nothing_better"] and "The best value seems to have" in str(missed)
    undefined = least("sqrt(c - x) >= 0", "0 <= x <= 1")
    assert undefined.row()["nothing_better"] and "The best value has" in str(undefined)


def test_a_plainer_number_nearby_does_not_pass_for_exact():
    best = greatest("x >= c", "1 + 10^(-13) <= x <= 2")
    assert (best.safe, best.exact) == (1, None) and "x near 1." in str(best)
    assert repr(greatest("c*x <= exp(x) + x/10^14", "x > 0").exact) == "e + 1/100000000000000"


def test_a_strict_claim_that_ties_at_a_decimal():
    best = least("n^2 < c*2^n", "n >= 1", integer="n")
    assert (best.unsafe, best.safe) == (Decimal("1.125"), Decimal("1.12500001"))


@pytest.mark.parametrize(
    ("claim", "given", "words"),
    [
        ("x*exp(-x/10^9) <= c", "x >= 0", "inside the range, at x near 10^9"),
        ("x*exp(-x/10^9)*y/(1 + y) <= c", ["x >= 0", "y >= 0"], "x near 10^9, y tends to infinity"),
        ("x <= c", "0 <= x <= 10^50", "on the boundary, at x near 10^50"),
        ("c*x == 2*x", (), "inside the range"),
    ],
)
def test_a_distant_point_is_not_a_limit(claim, given, words):
    assert words in str(least(claim, given))


def test_a_whole_value_with_more_digits_than_the_working_precision():
    with mpmath.workdps(120):
        assert least("ln(c) >= 200", "c >= 1", integer="c").safe == int(mpmath.ceil(mpmath.exp(200)))


def test_a_value_that_the_hypotheses_forbid_is_not_safe():
    best = least("c*x >= 0", ["x > 0", "c > 0"])
    assert best.safe > 0 and best.exact is None


def test_a_limit_that_no_short_point_comes_near_gives_a_loose_bracket():
    best = least("ln(x)/ln(2*x) <= c", "x >= 2")
    assert (best.outcome, best.safe) == ("loose", 1) and 0.99 < best.unsafe < 1


def test_a_spike_that_the_samples_miss_is_learnt_from_the_prover(monkeypatch):
    monkeypatch.setattr(Estimate, "_climb", lambda *arguments, **options: False)
    best = least("x*exp(-x) + max(0, 1 - 1000*abs(x - 7)) <= c", "x >= 0")
    assert best.outcome == "bracketed" and best.unsafe < 1 + 7 * Decimal(-7).exp() < best.safe


def test_without_a_proof_there_is_no_safe_value(monkeypatch):
    monkeypatch.setattr(certifying, "decide", lambda claim, *limits: Decision(claim))
    best = least("ln(x) <= c*sqrt(x)", "x > 0")
    assert (best.outcome, best.safe, best.exact, best.unsafe) == ("partial", None, None, Decimal("0.735758882"))
    assert "only one end is certified" in str(best) and "only seen numerically" in str(best)


def test_the_safe_value_can_be_had_from_the_exact_one(monkeypatch):
    def sharp_only(claim, *limits):
        return Decision(claim) if "0.735758883" in repr(claim) else decide(claim, *limits)

    monkeypatch.setattr(certifying, "decide", sharp_only)
    best = least("ln(x) <= c*sqrt(x)", "x > 0")
    [theorem] = best._found.safe.result.decision.theorems
    assert repr(theorem.claim.args[-1]) == "ln(x) <= 0.735758883*sqrt(x)" and not theorem.hypotheses


def test_the_prover_is_not_used_to_bisect(monkeypatch):
    claims = []
    monkeypatch.setattr(certifying, "decide", lambda claim, *limits: claims.append(claim) or decide(claim, *limits))
    assert least("ln(x) <= c*sqrt(x)", "x > 0").outcome == "bracketed"
    assert len(claims) == 3  # the closed form, the safe value, and that nothing smaller works


def test_the_time_limit():
    best = least("ln(x) <= c*sqrt(x)", "x > 0", timeout=1e-9)
    assert best.outcome == "unknown" and "time limit" in best.row()["reason"]


def test_sympy_input():
    x, c = sympy.Symbol("x", positive=True), sympy.Symbol("c")
    assert repr(best_constant(sympy.log(x) <= c * x, minimize=c).exact) == "1/e"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "exactly one of"),
        ({"minimize": "c", "maximize": "c"}, "exactly one of"),
        ({"minimize": "k"}, "k does not occur in the claim; its variables are c, x"),
        ({"minimize": "2*c"}, "only a variable"),
        ({"minimize": "c", "digits": 0}, "digits"),
        ({"minimize": "c", "digits": 51}, "digits"),
        ({"minimize": "c", "timeout": -1}, "timeout"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        best_constant("x <= c", **options)


def test_results_typeset(assert_typesets):
    results = [least("ln(x) <= c*sqrt(x)", "x > 0"), least("x <= c*sqrt(x)", "x > 0"), least("x^2 >= c")]
    assert r"c = \frac{2}{e}" in results[0].latex()
    assert_typesets("\n".join(each.latex() for each in results), results[0]._repr_latex_())
