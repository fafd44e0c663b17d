"""The reports on several results, as one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from math import isfinite
from typing import Any

from pacsym.derivation.facts import Assumed
from pacsym.derivation.report import Report, stated
from pacsym.derivation.typeset import for_notebook
from pacsym.errors import InputError
from pacsym.papers.companion import companion
from pacsym.papers.findings import Entry, Finding, Outcome
from pacsym.render.lines import field, glued, heading, wrapped

_DEFINITION = re.compile(r"\n(?=  \S)")  # where one starts, in a vocabulary's introduction


class Verification(tuple[Outcome, ...]):
    @staticmethod
    def of(results: Iterable[Entry], timeout: float) -> Verification:
        if not isinstance(timeout, int | float) or not isfinite(timeout) or timeout <= 0:
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
        return Verification(result.check(timeout) for result in results)

    @property
    def ok(self) -> bool:
        """A flaw that is confirmed and repaired is no failure."""
        return all(report.status != "failed" for report in self)

    @property
    def relies_on(self) -> list[Assumed]:
        return list(dict.fromkeys(fact for report in self for fact in report.relies_on))

    def json(self) -> list[dict[str, Any]]:
        return [report.json() for report in self]

    def latex(self, standalone: bool = False) -> str:
        return companion(self, standalone)

    def _repr_latex_(self) -> str:
        reports = [each for each in self if isinstance(each, Report)]
        return "\n".join(
            [for_notebook(reports)] * bool(reports)
            + [each._repr_latex_() for each in self if isinstance(each, Finding)]
        )

    def __repr__(self) -> str:
        blocks: list[str] = []
        for words, reports in groupby(self, lambda report: report.result.vocabulary):
            section = Verification(reports)
            blocks += [f"{words.title}\n{'=' * len(words.title)}"] if words.title else []
            # An assumed fact may be in the words of an earlier section. Nothing is explained twice.
            facts = [fact for fact in section.relies_on if _described(fact) not in blocks]
            for each in dict.fromkeys([*(fact.statement.vocabulary for fact in reversed(facts)), words]):
                said = "\n".join(blocks)
                blocks.append("\n".join(part for part in _DEFINITION.split(each.introduction()) if part not in said))
            blocks += [*map(repr, section), *["Assumed facts\n-------------"] * bool(facts), *map(_described, facts)]
        return "\n\n".join([*filter(None, blocks), self.summary])

    @property
    def summary(self) -> str:
        counts = Counter(report.status for report in self)
        parts = [f"{counts['proved']} proved"]
        if assuming := sum(bool(report.relies_on) for report in self):
            parts[0] += f" ({assuming} from assumed facts)"
        parts += [f"{counts[status]} {status}" for status in ("tested", "cited") if counts[status]]
        parts += [f"{counts['flawed']} flawed as printed and repaired"] if counts["flawed"] else []
        return wrapped(", ".join(map(glued, [*parts, f"{counts['failed']} failed."])))


class Latex(str):
    """LaTeX source that prints as it is, and shows the statements in a notebook."""

    verification: Verification

    def __new__(cls, text: str, verification: Verification) -> Latex:
        source = super().__new__(cls, text)
        source.verification = verification
        return source

    def latex(self) -> str:
        return str(self)

    def _repr_latex_(self) -> str:
        return self.verification._repr_latex_()

    def __repr__(self) -> str:
        return str(self)


def _described(fact: Assumed) -> str:
    note = [field("why", fact.statement.vocabulary.prose_text(fact.note))] if fact.note else []
    return "\n".join([heading(fact.name, fact.kind), *stated(fact.statement), *note])
