from fractions import Fraction

import pytest
import sympy
from flint import fmpq

from pacsym.derivation import Derivation
from pacsym.derivation.report import Result
from pacsym.derivation.steps import calc
from pacsym.errors import InputError
from pacsym.kernel import certificate
from pacsym.papers import ehkv, simon, verify

FLAWED = """lemma2.seventh lemma2.statement lemma3.integer thm1.ending remark.expected thm4.range monomials.count
    lterm.vc thm7.base"""


def failure(result):
    report = result.check()
    assert report.status == "failed"
    return report.failure


def witness(found):
    return {repr(unknown): value.value for unknown, value in found.witness.items()}


def test_the_flaws_of_ehkv():
    flawed = {report.id for report in verify("ehkv") if report.status == "flawed"}
    assert flawed == {f"ehkv.{id}" for id in FLAWED.split()}


def test_relies_on_lists_every_hypothesis_of_the_theorem():
    for report in verify():
        if report.theorem:
            assert report.theorem.hypotheses <= {formula for fact in report.relies_on for formula in fact.formulas}
    assert verify("tails", "ehkv.lemma3.twelfth", "ehkv.lemma3.fact", "simon.eq2.chernoff").relies_on == []


@pytest.mark.parametrize(
    "id", ["tails.lower", "ehkv.cor5", "ehkv.thm7.rules", "simon.lemma4", "simon.lemma4.converges"]
)
def test_the_kernel_replays_the_certificate(id):
    [report] = [report for report in verify(id) if report.id == id]
    assert certificate.loads(report.certificate()).theorems[0].claim is report.theorem.claim


def test_statements_come_back_as_sympy():
    d, m, eps = sympy.symbols("d m epsilon")
    assert ehkv.paper()["ehkv.thm1"].conclusion == (m > d / (32 * eps))
    for result in (each for each in (*ehkv.paper().results, *simon.paper().results) if isinstance(each, Result)):
        assert all(isinstance(each, sympy.Rel | sympy.Contains | sympy.Implies) for each in result.hypotheses)
        assert isinstance(result.conclusion, sympy.Rel)


def test_a_sixth_for_the_seventh_is_caught():
    paper = ehkv.paper(ehkv.Constants(chance="1/6"))
    found = failure(paper["ehkv.lemma2.seventh.fixed"])
    assert found.place == "step 2" and fmpq(1, 7) <= witness(found)["exceeds(psi, epsilon)"] < fmpq(1, 6)
    assert failure(paper["ehkv.thm1"]).kind == "citation"


def test_too_large_a_delta_is_caught():
    found = failure(ehkv.paper(ehkv.Constants(delta="1/80"))["ehkv.lemma3.delta"])
    assert found.kind == "false" and 0.011422 < float(witness(found)["delta"]) <= 1 / 80


def test_too_many_examples_are_caught():
    assert failure(ehkv.paper(ehkv.Constants(divisor=28))["ehkv.lemma3.delta"]).kind == "false"


def test_dropping_the_cap_on_psi_is_caught():
    lemma = ehkv.paper()["ehkv.lemma2.seventh.fixed"]
    uncapped = Derivation("t", lemma.conclusion, given=lemma.hypotheses[:-1], vocabulary=lemma.vocabulary)
    found = failure(uncapped.proof(*lemma.steps))
    assert found.place == "step 1, link 3" and witness(found)["largest(psi)"] > 8 * witness(found)["epsilon"]


def test_a_chain_that_ends_short_is_caught():
    lemma = ehkv.paper()["ehkv.lemma3"]
    [chain] = lemma.steps
    short = Derivation("t", lemma.goal, given=lemma.statement.given, integer="m, d", vocabulary=lemma.vocabulary)
    assert failure(short.proof(calc(chain.first, *chain.links[:-1]))).kind == "short"


def test_too_low_a_ceiling_is_caught():
    assert failure(simon.paper(simon.Constants(ceiling="7.31"))["simon.lemma4.limit"]).kind == "false"


def test_a_smaller_second_constant_is_caught():
    paper = simon.paper(simon.Constants(second="3.44"))
    found = failure(paper["simon.lemma4.k2"])
    assert found.place == "case 2, step 2, link 3" and found.witness
    assert failure(paper["simon.lemma4"]).kind == "citation"


def test_too_small_a_slope_is_caught():
    paper = simon.paper(simon.Constants(offset=1, slope=Fraction(1, 5)))
    assert failure(paper["simon.lemma4.sum-product"]).kind == "false"


def test_results_with_different_constants_do_not_mix():
    other, lemma = ehkv.paper(ehkv.Constants(rare=7))["ehkv.lemma2.cap"], ehkv.paper()["ehkv.lemma2.cap"]
    with pytest.raises(InputError, match="own vocabulary"):
        Derivation("t", lemma.goal, vocabulary=lemma.vocabulary).proof(*other.steps).check()


@pytest.mark.parametrize("constants", [{"rare": 9}, {"rare": 3}, {"seen": "pi"}, {"divisor": 0}])
def test_impossible_constants_are_bad_input(constants):
    with pytest.raises(InputError):
        ehkv.paper(ehkv.Constants(**constants))
