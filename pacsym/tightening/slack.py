"""Where a proof is wasteful: both sides of each of its inequalities at one point, through all that it cites.

This only describes. The numbers are midpoints of balls, and no verdict rests on them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from flint import arb, ctx

from pacsym.derivation.proof import Branch, Line, Proof
from pacsym.derivation.report import Report, Result
from pacsym.errors import InputError
from pacsym.kernel.ball import Balls
from pacsym.render.lines import field, glued, heading, wrapped
from pacsym.search.numbers import midpoint
from pacsym.terms.formulas import as_term
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Formula, Term, term

_PRECISION, _TIGHT, _LONGEST_SUM = 256, 1e-40, 5000
_UPWARD, _DOWNWARD = ("<", "<="), (">", ">=")
Point = dict[str, Term]


@dataclass(frozen=True)
class Step:
    id: str
    place: str
    claim: str
    smaller: arb
    larger: arb

    @property
    def is_tight(self) -> bool:
        return bool(abs(self.larger - self.smaller) <= _TIGHT * (abs(self.larger) + abs(self.smaller)))

    @property
    def ratio(self) -> arb | None:
        return self.larger / self.smaller if self.smaller > 0 else None

    def json(self) -> dict[str, Any]:
        sides = {"smaller": _shown(self.smaller), "larger": _shown(self.larger)}
        ratio = None if self.ratio is None else _shown(self.ratio)
        return {"id": self.id, "step": self.place, "claim": self.claim, **sides, "ratio": ratio}

    def __repr__(self) -> str:
        loss = f"gap {_shown(self.larger - self.smaller)}" if self.ratio is None else f"factor {_shown(self.ratio)}"
        sides = f"{_shown(self.smaller)} against {_shown(self.larger)}"
        verdict = heading(f"    {sides}", "tight" if self.is_tight else loss)
        return "\n".join([wrapped(f"{self.place}: {self.claim}", "  ", 6), verdict])


@dataclass(frozen=True, repr=False)
class Slack:
    """`unmeasured` counts the inequalities that have no value at the point, such as those about probabilities."""

    point: dict[str, str]
    steps: tuple[Step, ...]
    unmeasured: int

    @property
    def loosest(self) -> Step | None:
        lossy = [(ratio.mid(), step) for step in self.steps if not step.is_tight and (ratio := step.ratio) is not None]
        return max(lossy, key=lambda pair: pair[0])[1] if lossy else None

    def json(self) -> dict[str, Any]:
        return {"at": self.point, "steps": [step.json() for step in self.steps], "unmeasured": self.unmeasured}

    def __repr__(self) -> str:
        lines = ["Slack of each step", field("at", ", ".join(glued(f"{x} = {v}") for x, v in self.point.items()))]
        if (step := self.loosest) is not None:
            lines.append(field("loosest", f"{step.id}, {step.place}"))
        if self.unmeasured:
            lines.append(field("note", f"{self.unmeasured} more have no value here, such as those on probabilities"))
        for position, step in enumerate(self.steps):
            lines += ["", step.id] if not position or step.id != self.steps[position - 1].id else []
            lines.append(repr(step))
        return "\n".join(lines)


def slack(report: Report, at: Mapping[str, object], model: Mapping[str, Term] | None = None) -> Slack:
    """A variable that `at` leaves out sits at the edge of its hypothesis. `model` gives terms for functions."""
    if report.proof is None:
        raise InputError(f"{report.id} is {report.status}, so its steps have no slack")
    statement = report.result.statement
    if stray := sorted(set(at) - set(statement.variables)):
        raise InputError(f"{report.id} has no variable {stray[0]}; its variables are {', '.join(statement.variables)}")
    point = {name: as_term(value) for name, value in at.items()}
    for name, value in point.items():
        if value.free or not _value(value).is_finite():
            raise InputError(f"{name} must be a number, not {value}")
    conditions = [*statement.relations, *_refuted(report.proof)]
    point = _completed(point, conditions, statement.integers)
    values = point | {name: substitute(body, point) for name, body in (model or {}).items()}
    for condition in (*statement.premises, *conditions):
        if _fails(substitute(condition, values)):
            raise InputError(f"the slack is measured where {statement.vocabulary.text(condition)}; that fails here")
    found = list(_Walk().result(report, values))
    ids = [step.id for step in found if step is not None]
    steps = tuple(sorted(filter(None, found), key=lambda step: ids.index(step.id)))
    shown = {name: repr(value) if value.size < 8 else _shown(_value(value)) for name, value in point.items()}
    return Slack(shown, steps, len(found) - len(steps))


def _refuted(proof: Proof) -> Iterator[Formula]:
    """What a proof by contradiction supposes. Its steps speak of that side."""
    for branch in (part for part in proof.parts if isinstance(part, Branch)):
        yield from [branch.supposition] if branch.role == "contradiction" else _refuted(branch.proof)


def _completed(point: Point, conditions: list[Formula], integers: tuple[str, ...]) -> Point:
    for condition in conditions:
        subject, edge = condition.args
        if condition.op in ("<=", ">=") and subject.op == "variable" and subject.name not in point and edge.free:
            edge = substitute(edge, point)
            if not edge.free and _value(edge).is_finite():
                point = point | {subject.name: _whole(edge, condition.op) if subject.name in integers else edge}
    return point


def _whole(edge: Term, op: str) -> Term:
    """The nearest whole number on the allowed side. A ball that holds one is taken to be it."""
    ball = _value(edge)
    if ball.rad() > _TIGHT:
        raise InputError("this point is too large for its slack to be measured")
    with ctx.workprec(_PRECISION):
        return term(int(midpoint(ball.upper().floor() if op == "<=" else ball.lower().ceil()).p))


def _is_range(relation: Formula) -> bool:
    """Such as `c(k) > 3`. It says where a term lies, and what it loses does not reach the result."""
    numeric = [side.value is not None or side.op == "constant" for side in relation.args]
    return any(numeric) and not any("/" in name for name in relation.free)


class _Walk:
    """Its methods yield None for an inequality that has no value."""

    def __init__(self) -> None:
        self.seen: set[tuple[str, str, Formula]] = set()

    def result(self, report: Report, values: Point) -> Iterator[Step | None]:
        if report.proof and not any(_fails(substitute(each, values)) for each in report.result.statement.relations):
            yield from self._proof(report, report.proof, values)

    def _proof(self, report: Report, proof: Proof, values: Point) -> Iterator[Step | None]:
        own: list[Line] = []

        def visit(current: Proof) -> None:
            for part in current.parts:
                if not isinstance(part, Branch):
                    own.extend(() if _is_range(part.theorem.claim) else part.lines)
                elif not _fails(substitute(part.supposition, values)):
                    visit(part.proof)

        visit(proof)
        fresh = []
        for line in own:
            claim = substitute(line.theorem.claim, values)
            if (key := (report.id, line.place, claim)) not in self.seen:
                self.seen.add(key)
                fresh.append(line)
                if claim.op in (*_UPWARD, *_DOWNWARD):
                    yield _measured(report, line, claim)
        for cited in (each for line in fresh for each in line.cited):
            if isinstance(cited.fact, Result):
                yield from self.result(cited.fact.check(), values | _passed(cited.values, values))


def _passed(chosen: Mapping[str, Term], values: Point) -> Point:
    return {
        f"{name}/{len(value.binds)}" if value.op == "lambda" else name: substitute(value, values)
        for name, value in chosen.items()
    }


def _measured(report: Report, line: Line, claim: Formula) -> Step | None:
    smaller, larger = map(_value, claim.args if claim.op in _UPWARD else claim.args[::-1])
    # Under a case that cannot be told at this point, a step may not apply.
    if not smaller.is_finite() or not larger.is_finite() or smaller > larger:
        return None
    return Step(report.id, line.place, report.result.vocabulary.text(line.theorem.claim), smaller, larger)


def _value(closed: Term) -> arb:
    with ctx.workprec(_PRECISION):
        return Balls({}, 1, _LONGEST_SUM).of(closed)[0]


def _fails(relation: Formula) -> bool:
    """Whether it is certainly false."""
    if relation.op == "integer":
        number = _value(relation.args[0])
        return number.is_finite() and not number.contains_integer()
    if relation.op not in (*_UPWARD, *_DOWNWARD, "=="):
        return False
    gap = _value(relation.args[0] - relation.args[1])
    return bool({"<": gap >= 0, "<=": gap > 0, ">": gap <= 0, ">=": gap < 0, "==": gap != 0}[relation.op])


def _shown(number: arb) -> str:
    if number.contains(0):
        return "0"
    return f"{float(number):.6g}" if 1e-300 < abs(number) < 1e300 else str(number.str(4, radius=False))
