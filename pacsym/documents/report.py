"""The entries for a paper, which read like a compiler's messages."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pacsym.claims.checking import Task
from pacsym.claims.entries import Entry
from pacsym.claims.pool import Answer
from pacsym.documents.sources import File, Place
from pacsym.documents.steps import Step, steps_of
from pacsym.render.text import printable, written
from pacsym.terms.formulas import LogBase

_EVIDENCE = ("witness", "link", "left", "right", "difference", "subterm", "repairs")
_WIDEST_SOURCE = 200


@dataclass(frozen=True)
class PaperEntry(Entry):
    def __repr__(self) -> str:
        row = self.row
        source = row["source"][:_WIDEST_SOURCE] + " ..." * (len(row["source"]) > _WIDEST_SOURCE)
        heading = f"{row['file']}:{row['line']}: {self.verdict}: {row['claim'] or row['reason']}"
        quoted = [f"| {source.expandtabs(1)}"] if source else []
        return "\n".join(map(printable, [heading, *(f"  {line}" for line in [*quoted, *self.details])]))


def tasks_of(path: Path, log_base: LogBase) -> Iterator[Task]:
    step = None
    for step in steps_of(path, log_base):
        entry = partial(_entry, step)
        if step.claim is None:
            yield Task(entry, ({"verdict": step.verdict, "reason": step.reason}, []))
            continue
        claim = step.claim
        request = {"claim": repr(claim.links[0]), "given": list(map(repr, claim.given)), "integer": claim.integers}
        request |= {"advice": "hypotheses" if step.reason else "repairs"}
        yield Task(entry, request, key=json.dumps(request))
    if step is None:
        reason = "no displayed relation was found, and inline formulas are not checked"
        yield Task(partial(_entry, Step(Place(File(path, ""), 1))), ({"verdict": "skipped", "reason": reason}, []))


def _entry(step: Step, answer: Answer) -> Entry:
    row, details = dict(answer[0]), list(answer[1])
    if step.claim:
        row.setdefault("claim", repr(step.claim.links[0]))
        if step.reason and row["verdict"] != "proved":
            row = {name: value for name, value in row.items() if name not in _EVIDENCE}
            row |= {"verdict": "unchecked", "reason": f"it was not proved as it stands, and {step.reason}"}
            details = [f"Not proved as it stands, and {step.reason}.", *_hint(row, details, step.is_marked)]
        unbounded = step.claim.links[0].free.difference(*(each.free for each in step.claim.given))
        if row["verdict"] == "refuted" and unbounded:
            details.append(f"No hypothesis mentions {', '.join(sorted(unbounded))}; see the marks given, let and skip.")
        if step.claim.hypotheses:
            whole = [f"integer {', '.join(step.claim.integers)}"] if step.claim.integers else []
            details.insert(0, f"Given: {'; '.join([*written(step.claim.given), *whole])}.")
    place = {"file": str(step.place.file.path), "line": step.place.line}
    return PaperEntry({**place, "id": None, "claim": None, **row, "source": step.place.source}, details)


def _hint(row: dict[str, object], findings: list[str], is_marked: bool) -> list[str]:
    """The comments with which it is proved, or else what goes wrong without further hypotheses."""
    marks = row.get("marks")
    if isinstance(marks, list):
        return ["It is proved after these comments, if they say what you mean:", *(f"  {mark}" for mark in marks)]
    advice = [] if is_marked else ["To check it, put its hypotheses above it: % pacsym: given ..."]
    return [*(f"Without more hypotheses, {each[0].lower()}{each[1:]}" for each in findings[:1]), *advice]
