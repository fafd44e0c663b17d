"""A paper's result, proved again with better constants."""

from dataclasses import dataclass
from typing import Any

from pacsym.derivation.lines import field
from pacsym.derivation.report import Report
from pacsym.papers.digits import decimal
from pacsym.papers.verification import Verification
from pacsym.terms.tree import Term


@dataclass(frozen=True, repr=False)
class Improvement:
    """`reports` are on the derivations with the new constants. `choices` says what those are."""

    id: str
    meaning: str
    printed: Term
    improved: Term
    factor: Term
    rounded: str  # the improved constant as a decimal, on the safe side
    choices: dict[str, str]
    remark: str
    reports: Verification

    @property
    def ok(self) -> bool:
        return self.reports.ok

    @property
    def safe(self) -> str | None:
        """A decimal with which the result holds, unless a derivation failed."""
        return self.rounded if self.ok else None

    @property
    def exact(self) -> str | None:
        return repr(self.improved) if self.ok else None

    @property
    def theorem(self) -> Report:
        return next(report for report in self.reports if report.id == self.id)

    def json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "status": "proved" if self.ok else "failed",
            "safe": self.safe,
            "unsafe": None,
            "exact": self.exact,
            "printed": repr(self.printed),
            "factor": decimal(self.factor, 4),
            "parameters": self.choices,
            "relies_on": [fact.name for fact in self.reports.relies_on],
        }

    def latex(self, standalone: bool = False) -> str:
        return self.reports.latex(standalone)

    def _repr_latex_(self) -> str:
        return self.reports._repr_latex_()

    def __repr__(self) -> str:
        rational, factor = self.improved.value is not None, decimal(self.factor, 4)
        printed, improved = (self.printed, self.improved) if rational else (decimal(self.printed, 5), self.rounded)
        lines = [
            f"{self.id}: {self.meaning}",
            field("paper", str(printed)),
            field("proved" if self.ok else "failed", f"{improved}, better by a factor of {factor}"),
            *([] if rational else [field("exactly", repr(self.improved))]),
            field("with", ", ".join(f"{name} = {value}" for name, value in self.choices.items())),
            field("note", self.remark),
        ]
        return "\n\n".join(["\n".join(lines), *map(repr, self.reports)])
