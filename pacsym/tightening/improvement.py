"""A paper's result, proved again with better constants."""

from dataclasses import dataclass
from typing import Any

from pacsym.derivation.report import Report
from pacsym.papers.digits import decimal
from pacsym.papers.verification import Verification
from pacsym.render.caveats import ARGUED_HERE, PARTLY_CHECKED
from pacsym.render.lines import field, glued, wrapped
from pacsym.terms.tree import Term
from pacsym.tightening.slack import Slack
from pacsym.tightening.subject import PRINTED, Ceiling, Route, Subject

_LONGEST_FORM = 8  # nodes; a longer constant is shown as a decimal


@dataclass(frozen=True, repr=False)
class Attempt:
    """A route after checking. `rounded` is its constant on the safe side, and `factor` the gain on the paper.

    `broken` is the report with the step that does not hold, if there is one."""

    name: str
    route: Route
    reports: Verification
    rounded: str
    factor: str
    broken: Report | None

    @property
    def ok(self) -> bool:
        return self.reports.ok

    @property
    def theorem(self) -> Report:
        assert isinstance(self.reports[0], Report)
        return self.reports[0]

    @property
    def constant(self) -> str:
        return repr(self.route.value) if self.route.value.size <= _LONGEST_FORM else self.rounded

    def json(self) -> dict[str, Any]:
        return {
            "route": self.name,
            "status": "proved" if self.ok else "failed",
            "safe": self.rounded if self.ok else None,
            "exact": repr(self.route.value) if self.ok else None,
            "factor": self.factor if self.ok else None,
            "parameters": self.route.choices,
            "relies_on": [fact.name for fact in self.reports.relies_on],
            "kinds": {fact.name: fact.kind for fact in self.reports.relies_on},
            "broken": self.broken and self.broken.json(),
        }

    def __repr__(self) -> str:
        choices = ", ".join(glued(f"{name} = {value}") for name, value in self.route.choices.items())
        verdict = wrapped(f"{self.name}: {self.constant}, {_standing(self.reports)}", "  ", 6)
        return "\n".join([verdict, wrapped("; ".join(filter(None, [_tidy(self.route.how), choices])), " " * 6, 6)])


@dataclass(frozen=True, repr=False)
class Improvement:
    """`chosen` is the route that the constant, the reports and the LaTeX are about; `routes` also has the others."""

    id: str
    subject: Subject
    printed: Term
    digits: int
    chosen: Attempt
    routes: dict[str, Attempt]
    ceiling: Ceiling | None
    ceiling_reports: Verification
    slack: Slack | None

    @property
    def ok(self) -> bool:
        return all(attempt.ok for attempt in self.routes.values()) and self.ceiling_reports.ok

    @property
    def reports(self) -> Verification:
        return Verification([*self.chosen.reports, *self.ceiling_reports])

    @property
    def theorem(self) -> Report:
        return self.chosen.theorem

    @property
    def safe(self) -> str | None:
        """A decimal with which the result holds, unless its derivation failed."""
        return self.chosen.rounded if self.chosen.ok else None

    @property
    def exact(self) -> str | None:
        return repr(self.chosen.route.value) if self.chosen.ok else None

    @property
    def unsafe(self) -> str | None:
        """A decimal with which the result is false, if a derivation shows that."""
        if self.ceiling is None or not self.ceiling_reports or not self.ceiling_reports.ok:
            return None
        return decimal(self.ceiling.value, self.digits, 1 if self.subject.larger_is_better else -1)

    def json(self) -> dict[str, Any]:
        row = {"id": self.id, "printed": repr(self.printed), **self.chosen.json(), "unsafe": self.unsafe}
        row["ceiling"] = self.ceiling and {
            "value": repr(self.ceiling.value),
            "status": _standing(self.ceiling_reports),
            "relies_on": [fact.name for fact in self.ceiling_reports.relies_on],
        }
        row["routes"] = [attempt.json() for attempt in self.routes.values()]
        return row | ({"slack": self.slack.json()} if self.slack else {})

    def latex(self, standalone: bool = False) -> str:
        first = [lemma.check() for lemma in self.chosen.route.preliminaries]
        return Verification([*first, *self.reports]).latex(standalone)

    def _repr_latex_(self) -> str:
        return self.reports._repr_latex_()

    @property
    def summary(self) -> str:
        chosen = self.chosen
        lines = [f"{self.id}: {self.subject.meaning}", field("paper", self._short(self.printed))]
        if chosen.ok:
            gain = "as printed" if chosen.name == PRINTED else f"{chosen.constant}, a factor of {chosen.factor}"
            lines += [field("now", gain), field("", _standing(chosen.reports))]
            lines += [field("", PARTLY_CHECKED)] if chosen.theorem.partly_checked else []
        else:
            lines.append(field("failed", f"{chosen.constant} is not proved; the step that breaks is below"))
        if self.ceiling:
            value = self.unsafe if self.unsafe and self.ceiling.value.size > _LONGEST_FORM else self.ceiling.value
            lines += [
                field("ceiling", f"{value}: {_tidy(self.ceiling.why)}"),
                field("", _standing(self.ceiling_reports)),
            ]
        elif self.subject.ceiling is None:
            lines.append(field("ceiling", "not known"))
        return "\n".join([*lines, "", "Routes", *map(repr, self.routes.values())])

    def _short(self, constant: Term) -> str:
        return repr(constant) if constant.size <= _LONGEST_FORM else decimal(constant, self.digits)

    def __repr__(self) -> str:
        broken = [repr(attempt.broken) for attempt in self.routes.values() if attempt.broken]
        return "\n\n".join([self.summary, *(broken or [repr(self.slack or self.reports)])])


def _standing(reports: Verification) -> str:
    if not reports:
        return "argued, not machine-checked"
    if not reports.ok:
        return "failed"
    facts = reports.relies_on
    argued = sum(fact.kind == ARGUED_HERE for fact in facts)
    basis = f" from {len(facts)} assumed fact{'s' * (len(facts) > 1)}" if facts else ""
    return f"proved{basis}" + (f" ({argued} argued here)" if argued else "")


def _tidy(prose: str) -> str:
    return " ".join(prose.split())
