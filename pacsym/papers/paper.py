"""A paper: its results in order, and its constants."""

from dataclasses import dataclass

import sympy

from pacsym.errors import InputError
from pacsym.papers.digits import Constant
from pacsym.papers.findings import Entry
from pacsym.papers.ids import unknown_id
from pacsym.terms.formulas import as_term
from pacsym.terms.sympy_bridge import Expression
from pacsym.terms.sympy_export import to_sympy


@dataclass(frozen=True, repr=False)
class Paper:
    """Nothing is checked until a result is asked to: `paper["ehkv.thm1"].check()`."""

    title: str
    results: tuple[Entry, ...]
    constants: tuple[Constant, ...]

    def __getitem__(self, id: str) -> Entry:
        by_id = {result.id: result for result in self.results}
        if id not in by_id:
            raise unknown_id(id, by_id)
        return by_id[id]

    def __repr__(self) -> str:
        return "\n  ".join([self.title, *(result.id for result in self.results)])


def titled(citation: str, as_printed: bool) -> str:
    return citation if as_printed else f"After {citation}, with other constants"


def exact(name: str, source: object, *, above: int, at_most: int | None = None) -> Expression:
    """One of a paper's constants, as a SymPy rational in its range."""
    written = as_term(source)
    if written.value is None:
        raise InputError(f"{name} must be a rational number, such as 8, 7.35 or 1/32, not {written}")
    number = to_sympy(written)
    if not above < number <= (sympy.oo if at_most is None else at_most):
        limit = "" if at_most is None else f" and at most {at_most}"
        raise InputError(f"{name} must be above {above}{limit}, not {written}")
    return number
