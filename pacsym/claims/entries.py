"""What `check` returns: an entry for each claim, and the report that lists them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from pacsym.claims import wording
from pacsym.render.sentences import Sentence, sentence
from pacsym.render.text import printable
from pacsym.terms.formulas import as_term, read_claim

_VERDICTS = ("proved", "refuted", "undefined", "vacuous", "unknown", "error", "skipped", "unchecked")
_COLUMN = 11


@dataclass(frozen=True)
class Entry:
    """`row` is the JSON object that `check --json` prints, and `details` say in words what was found."""

    row: dict[str, Any]
    details: list[str]

    @property
    def verdict(self) -> str:
        return str(self.row["verdict"])

    @property
    def name(self) -> str:
        place = f"{self.row['file']}:{self.row['line']}"
        if self.row["id"] is None:
            return place
        return f"{self.row['id']} ({place})" if self.verdict == "error" else str(self.row["id"])

    def __repr__(self) -> str:
        heading = self.name + (f": {self.row['claim']}" if self.row["claim"] else "")
        return f"{self.verdict:{_COLUMN}}" + ("\n" + " " * _COLUMN).join(map(printable, [heading, *self.details]))

    def heading(self) -> str:
        """For a document, where a path would be out of place."""
        label = f"Line {self.row['line']}" if self.row["id"] is None else self.row["id"]
        return f"{label} ({self.verdict})."

    def summary(self) -> Sentence:
        row = self.row
        if "given" not in row:  # the claim was never read
            return sentence(row["reason"].split("\n")[0] + ".")
        stated = wording.statement(read_claim(row["claim"], row["given"], row["integer"]))
        point = {name: as_term(value) for name, value in row.get("witness", {}).items()}
        return sentence(*stated.spans, *([" It fails", *wording.at(point), "."] if point else []))


@dataclass
class Report:
    """The entries in the order of the files. If Ctrl-C `interrupted` the run, those that were finished."""

    entries: list[Entry] = field(default_factory=list)
    interrupted: bool = False

    @property
    def counts(self) -> Counter[str]:
        return Counter(entry.verdict for entry in self.entries)

    def rows(self) -> list[dict[str, Any]]:
        return [entry.row for entry in self.entries]

    def latex(self) -> str:
        """A fragment for a document that loads amsmath and amssymb."""
        from pacsym.render.typeset import item, notation_of

        summaries = ((entry.heading(), [entry.summary()]) for entry in self.entries)
        return "\n".join(item(heading, summary, notation_of(summary)) for heading, summary in summaries)

    def _repr_latex_(self) -> str:
        from pacsym.render.typeset import notebook

        lines = [sentence(f"{entry.heading()} ", *entry.summary().spans) for entry in self.entries]
        return notebook([*lines, sentence(tally(self.counts, self.interrupted))])

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.entries), tally(self.counts, self.interrupted)])

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> Entry:
        return self.entries[index]

    def __bool__(self) -> NoReturn:
        raise TypeError("a report is neither true nor false; look at report.counts")


def tally(counts: Mapping[str, int], interrupted: bool = False) -> str:
    total = sum(counts.values())
    found = {verdict: counts[verdict] for verdict in _VERDICTS if counts.get(verdict)}
    parts = ", ".join(f"{n} {verdict}" + "s" * (verdict == "error" and n > 1) for verdict, n in found.items())
    noun = "step" if counts.get("skipped") or counts.get("unchecked") else "claim"
    return f"{'Interrupted after ' * interrupted}{total} {noun}{'s' * (total != 1)}{': ' * bool(parts)}{parts}"
