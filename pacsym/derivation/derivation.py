"""A statement with its proof."""

from __future__ import annotations

from copy import copy
from time import perf_counter

from pacsym.derivation.checker import Checker
from pacsym.derivation.facts import Fact
from pacsym.derivation.failure import Failed
from pacsym.derivation.report import Report, Result
from pacsym.derivation.statement import Statement
from pacsym.derivation.steps import Link, Step, Steps, as_steps, calc
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.errors import InputError
from pacsym.kernel.limits import time_limit
from pacsym.search.decide import DEFAULT_TIMEOUT


class Derivation(Result, Fact):
    """`show` is one relation, for all values of its variables that meet `given`. Other derivations may cite it.

    `heading` is the LaTeX environment in which it is printed, and `note` is prose that follows the statement."""

    def __init__(
        self,
        id: str,
        show: object,
        *,
        given: object = (),
        integer: object = (),
        vocabulary: Vocabulary | None = None,
        title: str = "",
        heading: str = "lemma",
        note: str = "",
    ) -> None:
        if heading not in ("lemma", "proposition", "theorem", "corollary"):
            raise InputError(f"the heading is lemma, proposition, theorem or corollary, not {heading!r}")
        super().__init__(id, Statement.read(vocabulary or Vocabulary(), show, given, integer), title, heading, note)
        self.steps: Steps = ()
        self._report: Report | None = None

    def proof(self, *steps: Step) -> Derivation:
        """The same statement with these further steps. With no steps at all, the search is left to find a proof."""
        longer = copy(self)
        longer.steps, longer._report = as_steps([*self.steps, *steps]), None
        return longer

    def calc(self, first: object, *links: Link) -> Derivation:
        """Short for `proof(calc(...))`."""
        return self.proof(calc(first, *links))

    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Report:
        """Check the proof, and what it cites. The report is kept, unless the time ran out."""
        if self._report is not None:
            return self._report
        start = perf_counter()
        try:
            with time_limit(timeout):
                proof = Checker(self.statement).check(self.steps)
            report = Report(self, "proved", perf_counter() - start, proof=proof)
        except Failed as failed:
            report = Report(self, "failed", perf_counter() - start, failure=failed.failure)
        if report.failure is None or report.failure.kind not in ("timeout", "citation"):
            self._report = report
        return report
