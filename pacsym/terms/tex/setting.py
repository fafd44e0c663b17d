"""What is known around a formula."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pacsym.terms.notation import Notation
from pacsym.terms.reader import Functions, base_of
from pacsym.terms.tree import Term


@dataclass(frozen=True)
class Setting:
    """`variables` and `called` are evidence on whether `f(1 + x)` is a product: the names that are known to be numbers,
    and those that have been seen as functions. `parameters` supply the arguments that a template leaves out."""

    base: Term | None = None
    functions: Functions = field(default_factory=dict)
    variables: frozenset[str] = frozenset()
    called: frozenset[str] = frozenset()
    notation: Notation | None = None
    parameters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    printed: bool = False  # by pacsym, which means H_n as a harmonic number and never writes a derivative

    @staticmethod
    def of(log_base: str | int | None, functions: Functions | None = None) -> "Setting":
        return Setting(None if log_base is None else base_of(str(log_base)), functions or {})

    @staticmethod
    def of_printer(
        notation: Notation, functions: Functions | None = None, parameters: Mapping[str, Sequence[str]] | None = None
    ) -> "Setting":
        """For reading back what was printed with `notation`, which should cover every name."""
        base = base_of("2") if notation.log2_as_log else None
        variables = frozenset(notation.names)
        return Setting(base, functions or {}, variables, frozenset(), notation, parameters or {}, printed=True)
