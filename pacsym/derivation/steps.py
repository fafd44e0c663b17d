"""The steps of a proof, as they are written. Nothing here is checked: see `checker`.

A step knows the hypotheses, the steps before it, and what it cites with `by=`. A relation in `by=` is proved on the
spot. `because=` is a remark for the reader, and is not checked. The last step of a proof must arrive at the goal.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from pacsym.derivation.facts import Aside, Citation, Fact
from pacsym.derivation.statement import names_in
from pacsym.errors import InputError
from pacsym.terms.formulas import listed


@dataclass(frozen=True)
class Reason:
    citations: tuple[Citation, ...]
    remark: str


@dataclass(frozen=True)
class Link:
    op: str
    side: object
    reason: Reason


@dataclass(frozen=True)
class Have:
    claim: object  # None stands for the goal
    reason: Reason


@dataclass(frozen=True)
class Calc:
    first: object
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Cases:
    relation: object
    then: Steps
    otherwise: Steps


@dataclass(frozen=True)
class Contradiction:
    steps: Steps


@dataclass(frozen=True)
class Induction:
    index: str
    bases: Mapping[int, Steps]
    step: Steps


Step = Have | Calc | Cases | Contradiction | Induction
Steps = tuple[Step, ...]


def have(claim: object, *, by: object = (), because: str = "") -> Have:
    """One relation, which later steps may use."""
    return Have(claim, as_reason(by, because))


def conclude(*, by: object = (), because: str = "") -> Have:
    """The goal itself."""
    return Have(None, as_reason(by, because))


def calc(first: object, *links: Link) -> Calc:
    """A chain. Each link starts where the last one ended, and later steps may use the relation between the ends."""
    if not links or not all(isinstance(link, Link) for link in links):
        raise InputError("a chain is a term and then links: at_most(...), below(...), equals(...), at_least, above")
    if {"<", ">"} <= {link.op[0] for link in links}:
        raise InputError("a chain may not go both up and down")
    return Calc(first, links)


def at_most(side: object, *, by: object = (), because: str = "") -> Link:
    return Link("<=", side, as_reason(by, because))


def below(side: object, *, by: object = (), because: str = "") -> Link:
    return Link("<", side, as_reason(by, because))


def equals(side: object, *, by: object = (), because: str = "") -> Link:
    return Link("==", side, as_reason(by, because))


def at_least(side: object, *, by: object = (), because: str = "") -> Link:
    return Link(">=", side, as_reason(by, because))


def above(side: object, *, by: object = (), because: str = "") -> Link:
    return Link(">", side, as_reason(by, because))


def cases(relation: object, *, then: object = (), otherwise: object = ()) -> Cases:
    """The goal where `relation` holds, and where it does not."""
    return Cases(relation, as_steps(then), as_steps(otherwise))


def contradiction(*steps: Step) -> Contradiction:
    """The goal, from steps that assume its negation and end at odds with what is known."""
    return Contradiction(as_steps(steps))


def induction(index: object, *, base: Mapping[int, object], step: object = ()) -> Induction:
    """The goal for each index in `base`, and then for any later index k, assuming it for k - 1."""
    names, indices = names_in(index), list(base) if isinstance(base, Mapping) else []
    if len(names) != 1:
        raise InputError("induction is on one variable")
    if not indices or not isinstance(indices[0], int) or indices != list(range(indices[0], indices[0] + len(indices))):
        raise InputError("base= maps consecutive integers to their proofs, as in base={1: [...], 2: [...]}")
    return Induction(names[0], {first: as_steps(steps) for first, steps in base.items()}, as_steps(step))


def as_steps(source: object) -> Steps:
    steps: list[Step] = []
    for step in listed(source):
        if not isinstance(step, Step):
            raise InputError(f"a step is made by have, calc, conclude, cases, contradiction or induction, not {step!r}")
        if steps and isinstance(steps[-1], Cases | Contradiction | Induction):
            raise InputError("cases, contradiction and induction prove the goal, so no step can follow them")
        steps.append(step)
    return tuple(steps)


def as_reason(by: object, because: str = "") -> Reason:
    sources = [source if isinstance(source, Fact | Citation) else Aside(source) for source in listed(by)]
    return Reason(tuple([source.at() if isinstance(source, Fact) else source for source in sources]), because)
