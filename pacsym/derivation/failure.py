"""Why a step was not proved: a witness against it, a countermodel, or neither."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal

from pacsym.derivation.knowledge import Knowledge
from pacsym.derivation.unknowns import Abstraction, unknowns
from pacsym.kernel.interval import SIGNS
from pacsym.search.decide import Decision, decide
from pacsym.terms.claim import Claim
from pacsym.terms.tree import Formula, Term, variable

Kind = Literal["false", "gap", "undefined", "unknown", "short", "vacuous", "citation", "unmet", "timeout"]
_ROUNDS = 4  # of the hunt for a counterexample

_EXPLANATIONS: dict[Kind, str] = {
    "false": "is false",
    "gap": "does not follow from what is known there",
    "undefined": "is undefined",
    "unknown": "was neither proved nor refuted; try a smaller step",
    "short": "is where the proof ends, but it is not the goal",
    "vacuous": "holds for no good reason: the hypotheses and the facts cited contradict one another",
    "citation": "cites a result that failed",
    "unmet": "was not confirmed",
    "timeout": "was not decided in the time allowed",
}


@dataclass(frozen=True)
class Failure:
    """`witness` gives values to variables. For a gap it is a countermodel, and gives values to quantities too: it meets
    all that is known at the step, and need not be a case that really occurs."""

    place: str
    kind: Kind
    claim: Term  # the relation that fails, or the part of a fact that is undefined
    witness: Mapping[Term, Term] = field(default_factory=dict)
    detail: str = ""

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self.kind]


class Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def diagnose(place: str, claim: Formula, known: Knowledge, detail: str = "") -> Failure:
    """Look for values of the variables, and of the unknowns as if they were variables, at which the claim fails."""
    if claim.op not in SIGNS:
        return Failure(place, "unknown", claim, detail=detail)
    plain = Abstraction(claim, known.theorems, known.normal)
    decision = refutation(plain.claim, list(plain.premises), _ROUNDS)
    if decision.verdict not in ("refuted", "undefined"):
        return Failure(place, "timeout" if decision.timed_out else "unknown", claim, detail=detail)
    if not detail and any(unknown.op == "call" for unknown in unknowns(claim)):
        detail = "of a sequence, only what is cited or shown is known"
    witness = {plain.values.get(name, variable(name)): value for name, value in (decision.witness or {}).items()}
    kind: Kind = "undefined" if decision.verdict == "undefined" else "gap" if unknowns(claim) else "false"
    return Failure(place, kind, claim, witness if claim.free else {}, detail)


def refutation(relation: Formula, premises: Sequence[Formula], rounds: int) -> Decision:
    """A short hunt for a counterexample, within the caller's time limit."""
    given = tuple([premise for premise in premises if premise.op in SIGNS])
    whole = [premise.args[0] for premise in premises if premise.op == "integer"]
    return decide(Claim((relation,), given, tuple([x.name for x in whole if x.op == "variable"])), inf, rounds)


def with_witness(failure: Failure, goal: Formula, hypotheses: Knowledge) -> Failure:
    """A false step between numbers has no witness, but the statement may have one."""
    if failure.kind == "false" and not failure.witness and goal.free:
        whole = diagnose(failure.place, goal, hypotheses)
        if whole.kind == "false":
            return replace(failure, witness=whole.witness, detail="and so is the statement")
    return failure
