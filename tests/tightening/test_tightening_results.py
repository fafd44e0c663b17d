"""The improved constants, the statements that the kernel proved for them, exploring, and the slack."""

import json
import math
from functools import cache

import mpmath
import pytest

from pacsym import tighten
from pacsym.errors import InputError
from pacsym.kernel import certificate

tightened = cache(tighten)
IDS = ["ehkv.thm1", "simon.thm2", "simon.lemma4", "simon.thm5", "simon.thm7"]


@pytest.mark.parametrize(
    ("id", "route", "safe"),
    [
        ("ehkv.thm1", "chernoff", "0.0357142"),
        ("ehkv.thm1", "markov", "0.0833333"),
        ("ehkv.thm1", "best", "0.183939"),
        ("simon.lemma4", "recursion", "5.72429"),
        ("simon.lemma4", "best", "5.57958"),
        ("simon.thm7", "union", "9"),
        ("simon.thm7", "best", "3"),
        ("simon.thm5", "best", "2"),
        ("simon.thm2", "best", "12.6109"),
        ("simon.thm2", "eighth", "5.44010"),
    ],
)
def test_each_route_is_proved(id, route, safe):
    attempt = tightened(id).routes[route]
    assert attempt.ok and float(attempt.rounded) == float(safe)


@pytest.mark.parametrize(
    ("id", "route", "formula"),
    [
        ("ehkv.thm1", "chernoff", "m > d/(28*epsilon)"),
        ("ehkv.thm1", "markov", "m > d/(12*epsilon)"),
        ("ehkv.thm1", "best", "m > d/(2*e*epsilon)"),
        ("ehkv.thm1", "best", "epsilon <= 1/8"),
        ("ehkv.thm1", "best", "delta <= 1/100"),
        ("simon.thm7", "union", "t >= 9/M*(2*d + ln(9/delta))"),
        ("simon.thm7", "best", "t >= 3/M*(2*d + ln(9/delta))"),
        ("simon.thm5", "best", "fails(C, K, M, t) <= (2*binomial(2*K - 1, K) - 1)*delta"),
        ("simon.thm5", "best", "t >= binomial(2*K - 1, K)*2/m*max(d*(b(K) + ell(K, 2*e*m/d)), log2(4/delta))"),
        ("simon.lemma4", "best", "eps(k) <= 8/m*max(d*(b_4() + ell(k, 2*e*m/d)), log2(2/delta))"),
        ("simon.thm2", "eighth", "m >= 8*d/epsilon*log2(5.44010/epsilon)"),
    ],
)
def test_the_constant_is_in_the_kernels_theorem(id, route, formula):
    assert formula in map(repr, tightened(id).routes[route].theorem.theorem.claim.args)


@pytest.mark.parametrize(("id", "unsafe"), [*zip(IDS, ["0.183940", "12.6108", "5.57957", None, None], strict=True)])
def test_only_a_derivation_makes_a_value_unsafe(id, unsafe):
    assert tightened(id).ok and tightened(id).unsafe == unsafe


@pytest.mark.parametrize("id", IDS)
def test_a_probability_argument_is_never_passed_off_as_checked(id):
    result = tightened(id)
    argued = id in ("ehkv.thm1", "simon.thm5", "simon.thm7")
    assert ("the probability argument is not machine-checked" in result.summary) == argued
    assert ("argued here" in result.json()["kinds"].values()) == argued == bool(result.theorem.theorem.hypotheses)
    assert not [report.id for report in result.reports if report.warnings]
    assert max(map(len, result.summary.splitlines())) < 80
    assert certificate.loads(result.theorem.certificate())


def test_the_optimum_of_lemma_4_agrees_with_the_recursion_itself():
    with mpmath.workdps(40):
        level = mpmath.log(4 * mpmath.e, 2) + mpmath.mpf(2) ** 65536
        for _ in range(4):
            level = mpmath.log(8 * mpmath.e * level, 2)
        result = tighten("simon.lemma4", route="best", digits=20)
        assert mpmath.mpf(result.unsafe) < level - 2 < mpmath.mpf(result.safe) < mpmath.mpf(result.unsafe) + 2e-19


def test_nothing_is_safe_unless_it_was_proved():
    result = tighten("ehkv.thm1", route="markov", timeout=1e-9)
    assert not result.ok and result.safe is None and result.exact is None


def test_free_constants_are_optimised_around_those_that_are_set(run_pacsym):
    run = run_pacsym("tighten", "ehkv.thm1", "--route", "markov", "--set", "δ=0.05, rare=6", "--json")
    row = json.loads(run.out)
    # By hand: the best of (2 - 3*seen)/5*(1 - 6/(seen*divisor)) passes 1/20 between the divisors 21 and 22.
    assert (run.code, row["exact"], row["parameters"]["rare"]) == (0, "1/22", "6")
    assert tighten("simon.thm2", constants={"epsilon": "1/8"}).safe == "5.44010"


@pytest.mark.parametrize(
    ("id", "setting", "broken"),
    [
        ("ehkv.thm1", "divisor=27", "ehkv.lemma3"),
        ("simon.thm2", "thirteen=12.61", "simon.thm2.thirteen"),
        ("simon.thm7", "eighteen=8", "simon.eq15.rounding"),
    ],
)
def test_the_step_that_breaks_is_named(run_pacsym, id, setting, broken):
    run = run_pacsym("tighten", id, "--set", setting, "--json")
    row = json.loads(run.out)
    assert (run.code, row["status"], row["safe"]) == (1, "failed", None)
    assert row["broken"]["id"].startswith(broken) and "is false" in row["broken"]["reason"]


def test_the_slack_follows_citations_to_the_wasteful_step():
    measured = tighten("ehkv.thm1", at="d=96, epsilon=1/8").slack
    assert measured.point["m"] == "24"
    ratios = {step.claim: float(step.ratio) for step in measured.steps if step.ratio is not None}
    assert ratios["exp(-d/12) <= exp(-1/12)"] == pytest.approx(math.exp(95 / 12))


def test_the_slack_of_lemma_4_is_measured_on_its_worst_sequence():
    measured = tighten("simon.lemma4", slack=True).slack
    x, y = math.log2(4 * math.e), math.log2(math.log2(2 * math.e * 10**5))
    assert measured.loosest.id == "simon.lemma4.sum-product" and not measured.unmeasured
    assert float(measured.loosest.ratio) == pytest.approx(x * y / (x + y))


@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        ("ehkv.thm1", {"route": "hoeffding"}, "it has printed, chernoff, markov, best"),
        ("ehkv.thm1", {"constants": "mass=3"}, "it has rare, seen"),
        ("ehkv.thm1", {"constants": "rare"}, "NAME=VALUE"),
        ("ehkv.thm1", {"constants": "rare=x"}, "must be a number"),
        ("ehkv.thm1", {"constants": "rare=9"}, "at most 8"),
        ("ehkv.thm1", {"constants": "delta=1e-400"}, "at most 12 digits"),
        ("ehkv.thm1", {"constants": "delta=1/50", "route": "best"}, "chernoff or markov"),
        ("ehkv.thm1", {"at": "epsilon=1/2"}, "epsilon <= 1/8"),
        ("ehkv.thm1", {"at": "q=1"}, "no variable q"),
        ("simon.lemma4", {"constants": "slope=1/100"}, "no fixed point"),
        ("simon.thm2", {"digits": 21}, "from 1 to 20"),
        ("x <= c*x", {"minimize": "c", "slack": True}, "belong to an id"),
    ],
)
def test_bad_input_gets_a_message(subject, options, message):
    with pytest.raises(InputError, match=message):
        tighten(subject, **options)
