"""What is known around a formula."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pacsym.terms.calls import Functions, base_of
from pacsym.terms.tree import Term


@dataclass(frozen=True)
class Setting:
    """`variables` and `called` are evidence on whether `f(1 + x)` is a product: the names that are known to be numbers,
    and those that have been seen as functions. `meanings` are those of the names that a paper has defined."""

    base: Term | None = None
    functions: Functions = field(default_factory=dict)
    variables: frozenset[str] = frozenset()
    called: frozenset[str] = frozenset()
    meanings: Mapping[str, Term] = field(default_factory=dict)

    @staticmethod
    def of(log_base: str | int | None, functions: Functions | None = None) -> "Setting":
        return Setting(None if log_base is None else base_of(str(log_base)), functions or {})
