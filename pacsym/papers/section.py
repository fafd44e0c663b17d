"""A part of a paper: a vocabulary, and the results that are stated in it."""

from collections.abc import Callable
from typing import Any, TypeVar

from pacsym.derivation import Assumed, Derivation, Flaw, Vocabulary
from pacsym.derivation.steps import as_steps
from pacsym.papers.findings import Entry
from pacsym.terms.formulas import listed

_Kept = TypeVar("_Kept", bound=Entry)


class Section:
    """`results` are in the order in which they were made. Ids are written without the name of the `paper`."""

    def __init__(self, paper: str, words: Vocabulary) -> None:
        self.paper, self.words = paper, words
        self.results: list[Entry] = []

    def add(self, kind: Callable[..., _Kept], id: str, title: str, *claim: Any, **details: Any) -> _Kept:
        result = kind(f"{self.paper}.{id}", *claim, title=title, vocabulary=self.words, **details)
        self.results.append(result)
        return result

    def state(
        self, id: str, title: str, show: object, *given: object, whole: object = (), **wording: str
    ) -> Derivation:
        """A statement that awaits its proof. It is not kept among the results."""
        return Derivation(
            f"{self.paper}.{id}", show, given=given, integer=whole, vocabulary=self.words, title=title, **wording
        )

    def prove(
        self,
        id: str,
        title: str,
        show: object,
        given: object = (),
        whole: object = (),
        *,
        proof: object = (),
        **wording: str,
    ) -> Derivation:
        result = self.state(id, title, show, *listed(given), whole=whole, **wording).proof(*as_steps(proof))
        self.results.append(result)
        return result

    def refute(self, id: str, title: str, show: object, given: object = (), whole: object = (), **flaw: Any) -> None:
        self.add(Flaw, id, title, show, given=given, integer=whole, **flaw)

    def assume(
        self, name: str, kind: str, show: object, given: object = (), whole: object = (), *, note: str = ""
    ) -> Assumed:
        return Assumed(name, show, kind=kind, given=given, integer=whole, vocabulary=self.words, note=note)
