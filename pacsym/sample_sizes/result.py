"""All the bounds at one setting, and the crossovers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pacsym.claims.options import DEFAULT_TIMEOUT, seconds
from pacsym.files import FileName
from pacsym.sample_sizes import text, typeset
from pacsym.sample_sizes.bound import Bound, evaluate
from pacsym.sample_sizes.catalogue import Side, catalogue
from pacsym.sample_sizes.crossover import Crossover, all_crossovers
from pacsym.sample_sizes.setting import Setting, read_chance, read_dimension
from pacsym.terms.tree import Term


def bounds(vc: object, eps: object, delta: object, timeout: float = DEFAULT_TIMEOUT) -> "Bounds":
    """How many examples it takes to learn a class of VC dimension `vc`, with error above `eps` at risk `delta`.

    Numbers are exact: 0.05, "1/20" and "5e-2" are the same. `timeout` is for each bound. Bad input raises InputError.

    >>> sizes = bounds(10, 0.05, "1/100")
    >>> sizes["ehkv"].m, sizes.lower, sizes.upper, sizes["blumer"].m
    (6, 132, 1254, 12836)
    """
    setting = Setting(read_dimension(vc), read_chance("epsilon", eps), read_chance("delta", delta))
    limit = seconds(timeout)
    return Bounds(setting, tuple(evaluate(rule, setting, limit) for rule in catalogue(setting)), limit)


def crossovers(vc: object, delta: object, timeout: float = DEFAULT_TIMEOUT) -> "Crossovers":
    """The epsilon below which Simon's bounds for L_2 and L_3, as printed and as improved, beat Blumer's."""
    dimension, risk = read_dimension(vc), read_chance("delta", delta)
    return Crossovers(dimension, risk, tuple(all_crossovers(dimension, risk, seconds(timeout))))


@dataclass(frozen=True, repr=False)
class Bounds:
    setting: Setting
    rows: tuple[Bound, ...]
    timeout: float

    def __iter__(self) -> Iterator[Bound]:
        return iter(self.rows)

    def __getitem__(self, name: str) -> Bound:
        return {row.name: row for row in self}[name]

    @property
    def lower(self) -> int | None:
        """The largest lower bound, if any applies."""
        return max(self._sizes("lower"), default=None)

    @property
    def upper(self) -> int | None:
        return min(self._sizes("upper"), default=None)

    @property
    def ok(self) -> bool:
        return all(row.status != "unknown" for row in self)

    def _sizes(self, side: Side) -> list[int]:
        return [row.m for row in self if row.side == side and row.m is not None]

    def json(self) -> list[dict[str, Any]]:
        """A row for each bound that has a number."""
        return [row.json() for row in self if row.m is not None]

    def latex(self, standalone: bool = False) -> str:
        """The table, each row's inequality, and the arguments. A fragment needs amsmath."""
        return typeset.finished(typeset.bounds(self.setting, self.rows), standalone)

    def plot(self, path: FileName) -> None:
        """Draw the bounds against epsilon, as PDF, PNG or SVG."""
        from pacsym.sample_sizes.plot import draw

        draw(self.setting, self.rows, path, self.timeout)

    def _repr_latex_(self) -> str:
        return typeset.bounds_in_notebook(self.setting, self.rows)

    def __repr__(self) -> str:
        return text.bounds(self.setting, self.rows, self.lower, self.upper)


@dataclass(frozen=True, repr=False)
class Crossovers:
    vc: int
    delta: Term
    rows: tuple[Crossover, ...]

    def __iter__(self) -> Iterator[Crossover]:
        return iter(self.rows)

    @property
    def ok(self) -> bool:
        return all(row.exponent is not None for row in self)

    def json(self) -> list[dict[str, Any]]:
        return [row.json() for row in self]

    def latex(self, standalone: bool = False) -> str:
        return typeset.finished(typeset.crossovers(self.vc, self.delta, self.rows), standalone)

    def _repr_latex_(self) -> str:
        return typeset.crossovers_in_notebook(self.rows)

    def __repr__(self) -> str:
        return text.crossovers(self.vc, self.delta, self.rows)
