"""A simulation's rows, as text, JSON and LaTeX."""

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from pacsym.learning.simulation.tally import Estimate
from pacsym.render.lines import wrapped
from pacsym.terms.notation import escape


@dataclass(frozen=True)
class Row:
    learner: str
    m: int
    voters: int
    mean: Estimate
    quantile: Estimate  # the error that is exceeded with probability delta
    excess: Estimate  # the mean of this learner's error minus L's, on the same samples
    bound: float | None  # on the quantile
    theorem: str | None

    @property
    def comparison(self) -> str | None:
        if self.voters == 1:
            return None
        low, high = self.excess.low, self.excess.high
        return "unclear" if low is None or high is None or low <= 0 <= high else "worse" if low > 0 else "better"


@dataclass(frozen=True, repr=False)
class Simulation:
    description: str
    trials: int
    delta: float
    seed: int
    rows: tuple[Row, ...]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, key: tuple[str, int]) -> Row:
        """By learner and number of examples."""
        return {(row.learner, row.m): row for row in self}[key]

    def json(self) -> list[dict[str, Any]]:
        setting = {"trials": self.trials, "delta": self.delta, "seed": self.seed}
        return [{**asdict(row), "comparison": row.comparison, **setting} for row in self]

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Error against sample size, beside the bounds, as PDF, PNG or SVG."""
        from pacsym.learning.simulation.plot import draw

        draw(self, path)

    def latex(self) -> str:
        """The table and its note. It needs no package."""
        note = escape(f"{self.description} {self._note}")
        return f"\\begin{{center}}\\small\n${self._array}$\n\\end{{center}}\n{note}"

    def _repr_latex_(self) -> str:
        return f"${self._array}$"

    def __repr__(self) -> str:
        table = self._cells("+-")
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]
        return "\n\n".join([wrapped(self.description), "\n".join(lines), wrapped(self._note)])

    @property
    def _note(self) -> str:
        return (
            f"Trials: {self.trials:,}; seed: {self.seed}. Intervals are at 95%, and left out where too few trials "
            f"vary. The bound is the paper's, on the quantile (delta = {self.delta:g}); none is shown if it exceeds 1."
        )

    @property
    def _array(self) -> str:
        def typeset(cell: str) -> str:
            return cell if cell.startswith("L") else rf"\mbox{{{cell}}}"

        table = [[typeset(cell) for cell in cells] for cells in self._cells(r"$\pm$")]
        for cells in table:
            cells[1] = cells[1].replace("_", "_{") + "}" * ("_" in cells[1])
        head, *body = (" & ".join(cells) + r" \\" for cells in table)
        return "\n".join([r"\begin{array}{rlllll}", head, r"\hline", *body, r"\end{array}"])

    def _cells(self, plus_minus: str) -> list[list[str]]:
        table = [["m", "learner", "mean error", "vs L", f"{1 - self.delta:.12g} quantile", "bound"]]
        for row in self:
            mean, top = row.mean, row.quantile
            margin = "" if mean.high is None else f" {plus_minus} {mean.high - mean.value:.0e}".replace("e-0", "e-")
            quantile = f"{_number(top.value)} [{_number(top.low)}, {_number(top.high)}]"
            cells = [_number(mean.value) + margin, row.comparison or "", quantile, _number(row.bound)]
            table.append([str(row.m) if row.learner == "L" else "", row.learner, *cells])
        return table


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2e}".replace("e-0", "e-").replace("e+00", "") if value else "0"
