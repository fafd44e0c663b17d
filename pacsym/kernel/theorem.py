"""What a theorem says."""

from __future__ import annotations

from typing import NoReturn

from pacsym.terms.tree import Formula, Term


class Theorem:
    """Wherever every hypothesis is defined and true, the claim is defined and true.

    Only a function of `rules` makes one. It records the rule, and the theorems and terms that the rule was given:
    that record is its certificate.
    """

    __slots__ = ("__weakref__", "claim", "hypotheses", "premises", "rule", "terms")
    claim: Formula
    hypotheses: frozenset[Formula]
    rule: str
    premises: tuple[Theorem, ...]
    terms: tuple[Term, ...]

    def __init__(self) -> None:
        raise TypeError("only the kernel's rules make a theorem")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("only the kernel's rules make a theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("theorems are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("theorems are immutable")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} |- {self.claim!r}".lstrip()

    def steps(self) -> list[Theorem]:
        """Every theorem of this one's proof once, each after its premises."""
        done: dict[Theorem, None] = {}
        stack = [self]
        while stack:
            waiting = [premise for premise in stack[-1].premises if premise not in done]
            if waiting:
                stack += reversed(waiting)
            else:
                done[stack.pop()] = None
        return list(done)
