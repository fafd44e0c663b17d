"""A part of the paper: a vocabulary, and the results that are stated in it."""

from collections.abc import Mapping
from typing import TypeVar

from pacsym.derivation import Assumed, Derivation, Flaw, Vocabulary
from pacsym.derivation.steps import as_steps
from pacsym.papers.findings import Entry

RANGES = "m >= 1, d >= 1, 0 < delta < 1"
Z, CONFIDENCE = "2*e*m/d", "log(2/delta)"
_Kept = TypeVar("_Kept", bound=Entry)


class Section:
    """`results` are in the order in which they were made. Ids are written without the paper's name."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.results: list[Entry] = []

    def keep(self, result: _Kept) -> _Kept:
        self.results.append(result)
        return result

    def prove(
        self,
        id: str,
        title: str,
        show: object,
        given: object = (),
        whole: object = (),
        *,
        proof: object = (),
        heading: str = "lemma",
        note: str = "",
    ) -> Derivation:
        lemma = Derivation(
            f"simon.{id}",
            show,
            given=given,
            integer=whole,
            vocabulary=self.words,
            title=title,
            heading=heading,
            note=note,
        )
        return self.keep(lemma.proof(*as_steps(proof)))

    def assume(
        self, name: str, kind: str, show: object, given: object = (), whole: object = (), *, note: str = ""
    ) -> Assumed:
        return Assumed(name, show, kind=kind, given=given, integer=whole, vocabulary=self.words, note=note)

    def refute(
        self,
        id: str,
        title: str,
        show: object,
        given: object = (),
        whole: object = (),
        *,
        witness: Mapping[object, object],
        repair: Derivation,
        note: str,
        tacit: bool = False,
    ) -> None:
        self.keep(
            Flaw(
                f"simon.{id}",
                show,
                given=given,
                integer=whole,
                vocabulary=self.words,
                witness=witness,
                repair=repair,
                title=title,
                note=note,
                tacit=tacit,
            )
        )
