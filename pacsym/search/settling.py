"""Applying a rule of the kernel, and proving its side conditions as it asks for them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from pacsym.kernel.facts import Facts
from pacsym.kernel.normal import Unsettled
from pacsym.kernel.theorem import Theorem
from pacsym.terms.tree import Formula

_Result = TypeVar("_Result")


class Settling(ABC):
    facts: Facts

    def apply(self, rule: Callable[..., _Result], *args: object, using: Sequence[Theorem] = ()) -> _Result:
        """A rule's result under these facts and the theorems in `using`, which must hold here.

        Raises Unsettled for a side condition that is asked for twice, and Rejected for a wrong step."""
        settled = set()
        while True:
            extra = [theorem for theorem in using if theorem not in self.facts.theorems]
            try:
                return rule(self.facts.plus(*extra) if extra else self.facts, *args)
            except Unsettled as unsettled:
                if unsettled.condition in settled:
                    raise
                settled.add(unsettled.condition)
                self._settle(unsettled.condition, using)

    @abstractmethod
    def _settle(self, condition: Formula, using: Sequence[Theorem]) -> None:
        """Add to the facts what shows `condition`, if that can be proved."""
