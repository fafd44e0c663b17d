"""The step that breaks. A report blames the result that it cites, so the blame is followed to its source."""

from collections.abc import Iterator

from pacsym.derivation import Derivation, Report
from pacsym.derivation.facts import Citation, Fact
from pacsym.derivation.steps import Calc, Cases, Contradiction, Have, Steps
from pacsym.terms.formulas import listed


def source_of_failure(report: Report, timeout: float) -> Report:
    failure, result = report.failure, report.result
    if failure is None or failure.kind != "citation" or not isinstance(result, Derivation):
        return report
    blamed = (fact for fact in _cited(result.steps) if isinstance(fact, Derivation) and fact.id == failure.detail)
    return next((source_of_failure(fact.check(timeout), timeout) for fact in blamed), report)


def _cited(steps: Steps) -> Iterator[object]:
    for step in steps:
        if isinstance(step, Have | Calc):
            reasons = [step.reason] if isinstance(step, Have) else [link.reason for link in step.links]
            yield from (fact for reason in reasons for fact in _facts(reason.citations))
        elif isinstance(step, Cases):
            yield from _cited((*step.then, *step.otherwise))
        elif isinstance(step, Contradiction):
            yield from _cited(step.steps)
        else:
            yield from (fact for branch in (*step.bases.values(), step.step) for fact in _cited(branch))


def _facts(reasons: object) -> Iterator[Fact]:
    for reason in listed(reasons):
        if isinstance(reason, Citation):
            yield reason.fact
            yield from (fact for support in reason.support for fact in _facts(support))
        elif isinstance(reason, Fact):
            yield reason
