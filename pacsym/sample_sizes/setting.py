"""The question: a VC dimension, an accuracy and a confidence, all exact."""

from dataclasses import dataclass
from functools import cached_property

from flint import fmpq

from pacsym.errors import InputError
from pacsym.learning.arguments import exact, shortly, spelling, whole
from pacsym.terms.tree import Term, term

LARGEST_VC = 10**15
MOST_DIGITS = 100  # of the denominator of epsilon or delta, less one


@dataclass(frozen=True)
class Setting:
    """`epsilon` and `delta` keep the spelling that they were given in."""

    vc: int
    epsilon: Term
    delta: Term

    @cached_property
    def accuracy(self) -> fmpq:
        return fmpq(*exact("epsilon", self.epsilon).as_integer_ratio())

    @cached_property
    def risk(self) -> fmpq:
        return fmpq(*exact("delta", self.delta).as_integer_ratio())

    def values(self, **counts: int) -> dict[str, Term]:
        """What the variables of an inequality stand for."""
        numbers = {name: term(value) for name, value in {"d": self.vc, **counts}.items()}
        return {"epsilon": self.epsilon, "delta": self.delta, **numbers}


def read_dimension(source: object) -> int:
    return whole("the VC dimension", source, 1, LARGEST_VC)


def read_chance(name: str, source: object) -> Term:
    written = spelling(name, source)
    value = exact(name, written)
    if not 0 < value < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {shortly(written)}")
    if value.denominator > 10**MOST_DIGITS:
        raise InputError(f"{name} is too small or too long: its denominator may be at most 10^{MOST_DIGITS}")
    return written
