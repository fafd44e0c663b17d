"""Every statement of the two papers is reported, under its own id."""

from collections import Counter

import pytest

from pacsym.papers import latex, verify

STATEMENTS = {
    "ehkv": """
    vc.log thm1 thm1.mass lemma2.unseen lemma2.mean lemma2.cap lemma2.eq4 lemma2.seventh lemma2.statement
    lemma3.fact lemma3.threshold lemma3.twelfth lemma3.delta lemma3.integer thm1.combine thm1.omega remark.expected
    thm4 cor5.merge thm6.vc thm6.finite monomials kdnf symmetric kterm lterm.vc kdl.proper kdl.samples halfspaces
    rectangles open thm7.rules thm7.zero-rule thm7.base thm7""",
    "simon": """
    intro.atoms ell.domain eq1 eq2.chernoff thm1 thm1.rounding thm2 thm2.samples eq4.lower eq4.upper thm3
    lemma4.increasing lemma4.unique lemma4.limit lemma4.base lemma4.eq7 lemma4.sum-product lemma4.k2 lemma4.step
    thm5 thm5.majority thm5.product thm5.chernoff thm5.hypothesis thm5.monotone thm5.small thm5.recursion
    eq13.binomial eq13 eq14 thm6.statement thm6.iff thm6.mean thm6.variance thm6.chebyshev thm6.harmonic thm6.chain
    thm7.count thm7.log thm7.small eq15 lprime logstar.definition efficiency""",
}


@pytest.fixture(scope="module")
def reports():
    return verify()


def test_no_statement_is_missing(reports):
    wanted = {f"{paper}.{id}" for paper, ids in STATEMENTS.items() for id in ids.split()}
    assert len(wanted) == 79
    assert wanted - {report.id for report in reports} == set()


def test_no_id_is_used_twice(reports):
    assert [id for id, count in Counter(report.id for report in reports).items() if count > 1] == []


def test_no_two_assumed_facts_of_a_paper_share_a_name():
    for paper in STATEMENTS:
        names = Counter(fact.name for fact in verify(paper).relies_on)
        assert [name for name, count in names.items() if count > 1] == []


def test_nothing_fails_or_warns(reports):
    assert [report.id for report in reports if report.status == "failed" or report.warnings] == []


def test_each_status_comes_with_its_evidence(reports):
    rows = {row["id"]: row for row in reports.json()}
    needed = {"proved": "claim", "tested": "sizes", "cited": "source", "flawed": "repair"}
    assert all(row[needed[row["status"]]] for row in rows.values())
    assert {rows[row["repair"]]["status"] for row in rows.values() if "repair" in row} <= {"proved", "tested"}


def test_the_errata_have_every_flaw_and_no_proof(reports, compile_latex):
    note, flawed = latex(errata=True, standalone=True), [report for report in reports if report.status == "flawed"]
    assert note.count(r"\emph{Printed}") + note.count(r"\emph{Implied") == note.count(r"\emph{Repair}") == len(flawed)
    assert all(f" {report.id}}}" in note and report.result.note for report in flawed)
    assert "{proof}" not in note
    compile_latex(note)
