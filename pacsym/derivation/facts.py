"""What a step may cite: an assumed fact, a quantified hypothesis, a definition, a standard fact, a derivation,
or a relation.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from pacsym.derivation.statement import Statement, names_in
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.errors import InputError
from pacsym.kernel.axioms import axioms
from pacsym.render.caveats import ARGUED_HERE
from pacsym.search import lemmas
from pacsym.terms.tree import Formula

KINDS = ("textbook", "cited", "modelling", ARGUED_HERE)


class Fact:
    """Cited as it stands, a fact's variables keep their names."""

    def at(self, **values: object) -> Citation:
        """This fact with some of its variables replaced. A sequence or function is replaced by a `sympy.Lambda`."""
        return Citation(self, values)


@dataclass(frozen=True, eq=False)
class Citation:
    fact: Fact
    values: Mapping[str, object] = field(default_factory=dict)
    support: tuple[object, ...] = ()

    def since(self, *reasons: object) -> Citation:
        """With one reason, written as for `by=`, for each of the fact's `for_all` hypotheses in turn."""
        return Citation(self.fact, self.values, reasons)


class Assumed(Fact):
    """A named fact that is not proved. It stays a hypothesis of every theorem that uses it.

    `note` says where it comes from; for the kind "argued here" it is the proof, in prose."""

    def __init__(
        self,
        name: str,
        show: object,
        *,
        kind: str,
        given: object = (),
        integer: object = (),
        vocabulary: Vocabulary | None = None,
        note: str = "",
    ) -> None:
        if kind not in KINDS:
            raise InputError(f"the kind of an assumed fact is one of {', '.join(map(repr, KINDS))}, not {kind!r}")
        if kind == ARGUED_HERE and not note:
            raise InputError(f"{name} is argued here, so it needs its argument: give it as note=")
        self.name, self.kind, self.note = name, kind, note
        self.statement = Statement.read(vocabulary or Vocabulary(), show, given, integer)
        self.formulas = self.statement.closed(self.statement.variables)

    def __repr__(self) -> str:
        return f"{self.name} ({self.kind})"


@dataclass(frozen=True, eq=False)
class Universal(Fact):
    names: object
    show: object
    given: object
    integer: object

    def formulas(self, vocabulary: Vocabulary) -> list[Formula]:
        return Statement.read(vocabulary, self.show, self.given, self.integer).closed(names_in(self.names))


@dataclass(frozen=True, eq=False)
class Definition(Fact):
    call: object


@dataclass(frozen=True, eq=False)
class Standard(Fact):
    name: str


@dataclass(frozen=True, eq=False)
class Aside(Fact):
    """A relation given as a reason. It is proved on the spot."""

    claim: object


def for_all(names: object, show: object, *, given: object = (), integer: object = ()) -> Universal:
    """A hypothesis about a whole sequence or function. Put it in `given=`, and cite it where it is needed."""
    return Universal(names, show, given, integer)


def definition(call: object) -> Definition:
    """The equation that defines a call such as `c(k + 1)`."""
    return Definition(call)


def standard(name: str) -> Standard:
    """One of the kernel's axioms, or one of the inequalities that the search proves for itself."""
    known = [*axioms(), *lemmas.statements()]
    if name not in known:
        nearest = get_close_matches(name, known) or known
        raise InputError(f"there is no standard fact {name!r}; did you mean {' or '.join(nearest)}?")
    return Standard(name)
