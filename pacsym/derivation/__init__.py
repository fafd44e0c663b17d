"""Lemmas as an author writes them, each checked as one theorem of the kernel.

>>> lemma = Derivation("square", show="(1 + x)^2 <= e^(2*x)", given="x >= 0")
>>> lemma.calc("(1 + x)^2", at_most("(e^x)^2"), equals("e^(2*x)")).check().status
'proved'

| File | Job |
|---|---|
| `vocabulary`, `statement` | Quantities, definitions and notation; hypotheses and conclusions |
| `facts`, `steps` | What a proof may cite, and how it is written |
| `derivation`, `flaw` | A statement with its proof; a printed statement with its counterexample |
| `checker`, `inductive`, `proof` | From steps to one theorem; the record of what was checked |
| `plausibility` | The hunt for a point at which an assumed fact fails |
| `knowledge`, `combination`, `monotone`, `unknowns` | Proving one step from what is known there |
| `failure`, `report`, `typeset` | Why a step fails; results as text, and as LaTeX |
"""

from pacsym.derivation.derivation import Derivation
from pacsym.derivation.facts import Assumed, definition, for_all, standard
from pacsym.derivation.flaw import Flaw
from pacsym.derivation.report import Report
from pacsym.derivation.steps import (
    above,
    at_least,
    at_most,
    below,
    calc,
    cases,
    conclude,
    contradiction,
    equals,
    have,
    induction,
)
from pacsym.derivation.vocabulary import Vocabulary

__all__ = [
    "Assumed",
    "Derivation",
    "Flaw",
    "Report",
    "Vocabulary",
    "above",
    "at_least",
    "at_most",
    "below",
    "calc",
    "cases",
    "conclude",
    "contradiction",
    "definition",
    "equals",
    "for_all",
    "have",
    "induction",
    "standard",
]
