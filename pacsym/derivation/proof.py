"""The record of a checked proof. It holds the kernel's theorems, and whatever is printed is read from them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pacsym.derivation.facts import Fact
from pacsym.kernel.theorem import Theorem
from pacsym.terms.tree import Formula, Term


@dataclass(frozen=True)
class Cited:
    fact: Fact
    name: str
    values: Mapping[str, Term]
    instances: tuple[Theorem, ...]


@dataclass(frozen=True)
class Line:
    """One relation. `known` is what it could use besides its citations."""

    place: str
    theorem: Theorem
    cited: tuple[Cited, ...]
    remark: str
    known: tuple[Theorem, ...]

    def used(self) -> list[Theorem]:
        """What it drew on, of `known`, for more than knowing that a term is defined."""
        stops = {*self.known, *(instance for each in self.cited for instance in each.instances)}
        seen, waiting = set(), [self.theorem]
        while waiting:
            if (current := waiting.pop()) not in seen:
                seen.add(current)
                waiting += () if current in stops or current.rule == "domain" else current.premises
        return [theorem for theorem in self.known if theorem in seen]


@dataclass(frozen=True)
class Chain:
    place: str
    lines: tuple[Line, ...]
    theorem: Theorem


@dataclass(frozen=True)
class Branch:
    """A part of a proof that has a supposition of its own. `role` is "case", "contradiction", "base" or "step"."""

    role: str
    supposition: Formula
    proof: Proof
    carried: tuple[Formula, ...] = ()  # in an induction step, the hypotheses about the index that pass down


@dataclass(frozen=True)
class Proof:
    parts: tuple[Chain | Branch, ...]
    theorem: Theorem
    exemplified: bool = True  # whether some point was found that meets the hypotheses

    def chains(self) -> Iterator[Chain]:
        for part in self.parts:
            yield from [part] if isinstance(part, Chain) else part.proof.chains()

    def lines(self) -> Iterator[Line]:
        return (line for chain in self.chains() for line in chain.lines)
