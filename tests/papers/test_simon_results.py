"""Simon's results: their statuses, what they rest on, and that wrong constants are caught."""

import math
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from pacsym.errors import InputError
from pacsym.kernel import certificate
from pacsym.papers import simon, verify
from pacsym.papers.simon import counterexample

STATUSES = {
    "proved": """intro.atoms eq1 eq2.chernoff thm1 thm2.samples eq4.lower thm3 lemma4.increasing lemma4.unique
        lemma4.limit lemma4.base lemma4.eq7 lemma4.sum-product lemma4.k2 lemma4.step thm5 thm5.product thm5.chernoff
        thm5.small eq13.binomial eq13 eq14 thm6.mean thm6.variance thm6.chebyshev thm7.count thm7.log eq15 lprime""",
    "flawed": """ell.domain thm1.rounding eq4.upper thm5.hypothesis thm5.monotone thm5.recursion thm6.statement thm6.iff
        thm6.harmonic thm6.chain thm7.small logstar.definition""",
    "tested": "thm5.majority thm5.voters thm3.one-voter",
    "cited": "thm2 efficiency",
}


@pytest.fixture(scope="module")
def reports():
    return {report.id.removeprefix("simon."): report for report in verify("simon")}


def test_every_item_has_its_status(reports):
    wanted = {id: status for status, ids in STATUSES.items() for id in ids.split()}
    assert {id: reports[id].status for id in wanted} == wanted
    assert {id for id, report in reports.items() if report.status in ("flawed", "failed")} == {
        *STATUSES["flawed"].split()
    }
    assert {id: report.warnings for id, report in reports.items() if report.warnings} == {}


def test_every_repair_is_proved(reports):
    assert {reports[id].repair.status for id in STATUSES["flawed"].split()} == {"proved"}


def test_the_theorems_rest_on_what_they_should(reports):
    def names(id):
        return {fact.name for fact in reports[id].relies_on}

    assert names("eq2.chernoff") == names("thm2.samples") == names("lemma4") == names("thm5.chernoff") == set()
    assert names("thm1") == {"union bound over concepts"}
    assert names("thm3") == names("eq14") == names("thm5") > {"the VC bound", "effective sample"}
    assert "the VC bound" not in names("eq15")


@pytest.mark.parametrize("id", ["thm3.samples", "thm5.product.nesting", "thm6.statement.fixed", "eq15"])
def test_the_kernel_replays_a_whole_theorem(reports, id):
    assert certificate.loads(reports[id].certificate()).theorems[0].claim is reports[id].theorem.claim


@pytest.mark.parametrize(
    ("name", "works", "fails", "theorem", "step"),
    [
        ("thirteen", "12.611", "12.61", "thm2.samples", "thm2.thirteen"),
        ("eighteen", 9, "8.9", "eq15.samples", "eq15.rounding"),
        ("share", "11/20", "3/5", "thm3.samples", "thm5.small"),
    ],
)
def test_a_constant_can_be_improved_but_only_so_far(name, works, fails, theorem, step):
    better, wrong = (simon.paper(simon.Constants(**{name: value})) for value in (works, fails))
    assert better[f"simon.{theorem}"].check().status == "proved"
    assert wrong[f"simon.{step}"].check().failure.kind == "false"


@pytest.mark.parametrize("constants", [{"share": 1}, {"share": 0}, {"thirteen": "pi"}, {"eighteen": -1}])
def test_impossible_constants_are_refused(constants):
    with pytest.raises(InputError, match=next(iter(constants))):
        simon.paper(simon.Constants(**constants))


def test_the_bad_event_has_the_chance_that_is_quoted():
    assert 0.122 < 4 / 250 * math.log2(200) < 0.123
    direct = sum(math.comb(10_000, n) * 19 ** (10_000 - n) for n in range(250, 878))
    assert counterexample.chance_of_bad_event() == Fraction(direct, 20**10_000)


@pytest.mark.parametrize("number", [1, 2, 3, 5, 6, 7])
def test_each_theorem_has_a_script(number, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "derivations" / f"simon_theorem{number}.py"))
    printed = capsys.readouterr().out
    assert f"Theorem {number}" in printed and r"\emph{not} established" not in printed
