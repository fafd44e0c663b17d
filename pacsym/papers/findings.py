"""Statements in words, which the kernel cannot hold: tested on finite cases, cited, or refuted by an example.

>>> squares = Tested("squares", "A square is not negative.", sizes="-3 to 3", cases=lambda: range(-3, 4),
...                  holds=lambda x: x * x >= 0)
>>> squares.check().status, squares.check().count
('tested', 7)

In all prose, formulas stand between backticks.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, Literal

from pacsym.derivation.facts import Assumed
from pacsym.derivation.report import Report, Result
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.render import lines
from pacsym.search.decide import DEFAULT_TIMEOUT


@dataclass(frozen=True, eq=False, repr=False)
class InWords(ABC):
    id: str
    claim: str
    title: str = field(default="", kw_only=True)
    note: str = field(default="", kw_only=True)
    vocabulary: Vocabulary = field(default_factory=Vocabulary, kw_only=True)

    @abstractmethod
    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Finding: ...

    def __repr__(self) -> str:
        return f"{self.id}\n{lines.field('claim', self.vocabulary.prose_text(self.claim))}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tested(InWords):
    """`holds` must be true of every one of `cases()`, which `sizes` describes. It is no proof."""

    __test__ = False  # for pytest, which would collect it by its name

    sizes: str
    cases: Callable[[], Iterable[Any]]
    holds: Callable[[Any], object]

    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Finding:
        start, count, reason = perf_counter(), 0, "there was no case to test"
        for count, case in enumerate(self.cases(), 1):  # noqa: B007
            if not self.holds(case):
                reason = f"it is false for {case!r}"
                break
            if perf_counter() - start > timeout:
                reason = "it was not tested in the time allowed"
                break
            reason = ""
        return Finding(self, "failed" if reason else "tested", perf_counter() - start, count, reason)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Cited(InWords):
    """Taken from `source`, and not checked."""

    source: str

    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Finding:
        return Finding(self, "cited", 0.0)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Refuted(InWords):
    """`confirm` checks, by an exact computation, the counterexample that `example` describes. A `tacit` claim is
    not printed in so many words."""

    example: str
    confirm: Callable[[], object]
    repair: Result | InWords
    tacit: bool = False

    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Finding:
        repaired, start = self.repair.check(timeout), perf_counter()
        reason = "" if self.confirm() else "the counterexample was not confirmed"
        if repaired.status in ("failed", "flawed"):
            reason = f"its repair, {repaired.id}, does not hold"
        return Finding(self, "failed" if reason else "flawed", perf_counter() - start, reason=reason, repair=repaired)


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """What checking a statement in words found. `count` is the number of cases tested."""

    result: InWords
    status: Literal["tested", "cited", "flawed", "failed"]
    seconds: float
    count: int = 0
    reason: str = ""
    repair: Report | Finding | None = None
    theorem: None = None
    relies_on: list[Assumed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def verdict(self) -> str:
        return f"tested on {self.count:,} case{'s' * (self.count > 1)}" if self.status == "tested" else self.status

    @property
    def evidence(self) -> dict[str, str]:
        """Prose that supports the status, under the name that it has in JSON."""
        names = [name for name in ("sizes", "source", "example") if hasattr(self.result, name)]
        return {name: getattr(self.result, name) for name in names}

    def json(self) -> dict[str, Any]:
        text = self.result.vocabulary.prose_text
        row: dict[str, Any] = {"id": self.id, "status": self.status, "relies_on": []}
        prose = {"claim": self.result.claim, **self.evidence}
        row |= {name: " ".join(text(words).split()) for name, words in prose.items()}
        row |= {"cases": self.count} if self.count else {}
        row |= {"repair": self.repair.id} if self.repair else {}
        row |= {"reason": self.reason} if self.reason else {}
        return row | {"seconds": round(self.seconds, 4)}

    def latex(self, standalone: bool = False) -> str:
        from pacsym.papers.companion import companion

        return companion([self], standalone)

    def _repr_latex_(self) -> str:
        name = re.sub(r"[^-A-Za-z0-9. ]", " ", self.id)
        return rf"$$\textbf{{{name}}} \quad \text{{{self.verdict}}}$$"

    def __repr__(self) -> str:
        prose = {"claim": self.result.claim, **self.evidence, "note": self.result.note}
        text = {name: self.result.vocabulary.prose_text(words) for name, words in prose.items()}
        text |= {"reason": self.reason, "repair": self.repair.id if self.repair else ""}
        fields = [lines.field("but" if name == "example" else name, words) for name, words in text.items() if words]
        return "\n".join([lines.heading(self.id, self.verdict), *fields])


Entry = Result | InWords
Outcome = Report | Finding
