"""A simulation's rows, as text, JSON and LaTeX."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any

from pacsym.learning.arguments import typeset_float
from pacsym.learning.simulation.tally import Estimate
from pacsym.render.lines import wrapped
from pacsym.terms.notation import escape

_PAGE = 40  # rows; an array cannot be broken
_FORMULA = re.compile(r"d = [0-9]+|1/\(.*\)")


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
        """The table, in parts that fit a page, and its note. It needs no package."""
        style = r"\footnotesize\setlength{\arraycolsep}{3pt}\renewcommand{\arraystretch}{1.2}"
        parts = (self.rows[start : start + _PAGE] for start in range(0, len(self.rows), _PAGE))
        tables = [f"\\begin{{center}}{style}\n${self._array(rows)}$\n\\end{{center}}" for rows in parts]
        description = _FORMULA.sub(r"$\g<0>$", escape(self.description)).replace("max(", r"\max(")
        note = escape(self._note("DELTA")).replace("DELTA", rf"$\delta = {typeset_float(self.delta)}$")
        return "\n".join([*tables, f"{description} {note}"])

    def _repr_latex_(self) -> str:
        return f"${self._array(self.rows)}$"

    def __repr__(self) -> str:
        table = self._cells(self.rows, _plain_cells)
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]
        return "\n\n".join(
            [wrapped(self.description), "\n".join(lines), wrapped(self._note(f"delta = {self.delta:g}"))]
        )

    def _note(self, risk: str) -> str:
        return (
            f"Trials: {self.trials:,}; seed: {self.seed}. Intervals are at 95%, and left out where too few trials "
            f"vary. The bound is the paper's, on the quantile ({risk}); none is shown if it exceeds 1."
        )

    def _array(self, rows: Sequence[Row]) -> str:
        (_, *headings), *body = self._cells(rows, _typeset_cells)
        head = ["m", *(rf"\mbox{{{heading.replace('L', '$L$')}}}" for heading in headings)]
        lines = [" & ".join(cells) + r" \\" for cells in (head, *body)]
        return "\n".join([r"\begin{array}{rlllll}", lines[0], r"\hline", *lines[1:], r"\end{array}"])

    def _cells(self, rows: Sequence[Row], cells: Callable[[Row], list[str]]) -> list[list[str]]:
        head = ["m", "learner", "mean error", "vs L", f"{1 - self.delta:.12g} quantile", "bound"]
        return [head, *([str(row.m) * (row.learner == "L" or row is rows[0]), *cells(row)] for row in rows)]


def _plain_cells(row: Row) -> list[str]:
    mean, top = row.mean, row.quantile
    margin = "" if mean.high is None else f" +- {mean.high - mean.value:.0e}".replace("e-0", "e-")
    quantile = f"{_number(top.value)} [{_number(top.low)}, {_number(top.high)}]"
    return [row.learner, _number(mean.value) + margin, row.comparison or "", quantile, _number(row.bound)]


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2e}".replace("e-0", "e-").replace("e+00", "") if value else "0"


def _typeset_cells(row: Row) -> list[str]:
    mean, top = row.mean, row.quantile
    margin = [] if mean.high is None else [f"{mean.high - mean.value:.0e}"]
    return [
        re.sub("_(.*)", r"_{\1}", row.learner),
        _scaled(r"({} \pm {})" if margin else "{}", _number(mean.value), *margin),
        rf"\mbox{{{row.comparison or ''}}}",
        _scaled(r"{}\;[{}, {}]", *map(_number, (top.value, top.low, top.high))),
        _scaled("{}", _number(row.bound)),
    ]


def _scaled(pattern: str, *numbers: str) -> str:
    """The numbers with their digits as they are, and one power of ten for all."""
    power = next((Decimal(number).adjusted() for number in numbers if number not in ("-", "0")), 0)
    plain = {"-": r"\mbox{--}", "0": "0"}
    shown = (plain.get(number) or f"{Decimal(number).scaleb(-power):f}" for number in numbers)
    return pattern.format(*shown) + rf" \cdot 10^{{{power}}}" * (power != 0)
