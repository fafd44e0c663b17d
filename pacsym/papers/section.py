"""A part of a paper: a vocabulary, and the results that are stated in it."""

from collections.abc import Callable
from typing import Any, TypeVar

from pacsym.derivation import Assumed, Derivation, Vocabulary
from pacsym.derivation.steps import as_steps
from pacsym.papers.findings import Entry

_Kept = TypeVar("_Kept", bound=Entry)


class Section:
    """`results` are in the order in which they were made. Ids are written without the name of the `paper`."""

    def __init__(self, paper: str, words: Vocabulary) -> None:
        self.paper, self.words = paper, words
        self.results: list[Entry] = []

    def add(self, kind: Callable[..., _Kept], id: str, title: str, *claim: Any, **details: Any) -> _Kept:
        result = self._made(kind, id, title, *claim, **details)
        self.results.append(result)
        return result

    def prove(
        self, id: str, title: str, show: str, *given: str, whole: str = "", proof: object = (), **wording: str
    ) -> Derivation:
        lemma = self._made(Derivation, id, title, show, given=given, integer=whole, **wording).proof(*as_steps(proof))
        self.results.append(lemma)
        return lemma

    def assume(self, name: str, kind: str, show: object, *given: str, whole: str = "", note: str = "") -> Assumed:
        return Assumed(name, show, kind=kind, given=given, integer=whole, vocabulary=self.words, note=note)

    def _made(self, kind: Callable[..., _Kept], id: str, title: str, *claim: Any, **details: Any) -> _Kept:
        return kind(f"{self.paper}.{id}", *claim, title=title, vocabulary=self.words, **details)
