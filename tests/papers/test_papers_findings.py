"""Statements in words get their status only with the evidence for it."""

import pytest

from pacsym.derivation import Derivation
from pacsym.papers.findings import Cited, Refuted, Tested
from pacsym.papers.verification import Verification


def primes(cases):
    return Tested("odd", "Primes are odd.", sizes="`p <= 7`", cases=lambda: cases, holds=lambda p: p % 2)


def refuted(confirmed, repair):
    return Refuted("all", "All primes are odd.", example="Take `2`.", confirm=lambda: confirmed, repair=repair)


def test_a_tested_statement_names_its_sizes():
    row = primes([3, 5, 7]).check().json()
    assert (row["status"], row["sizes"], row["cases"], row["relies_on"]) == ("tested", "p <= 7", 3, [])


@pytest.mark.parametrize(
    ("cases", "timeout", "reason"), [([3, 2], 10, "false for 2"), ([], 10, "no case"), ([3], 0, "time")]
)
def test_a_test_that_does_not_come_out_fails(cases, timeout, reason):
    finding = primes(cases).check(timeout)
    assert finding.status == "failed" and reason in finding.reason and reason in repr(finding)


def test_a_flaw_needs_its_counterexample_and_its_repair():
    assert refuted(True, primes([3])).check().json()["repair"] == "odd"
    assert refuted(True, primes([3])).check().status == "flawed"
    assert refuted(False, primes([3])).check().status == "failed"
    assert refuted(True, primes([2])).check().status == "failed"
    assert refuted(True, Derivation("wrong", "x > 0")).check().status == "failed"


def test_words_stay_text_in_latex(assert_typesets):
    cited = Cited("a_b", r"50% of \input{x} & more.", source="Smith & Jones")
    reports = Verification.of([cited, refuted(True, primes([3])), primes([2])], 10)
    assert not reports.ok and reports.summary.startswith("0 proved, 1 cited, 1 flawed")
    assert r"\input" not in reports.latex() and reports.latex().count("Primes are odd.") == 2
    assert_typesets(reports.latex(), cited.check()._repr_latex_()[1:-1])
