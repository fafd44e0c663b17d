"""The question: a VC dimension, an accuracy and a confidence, all exact."""

from dataclasses import dataclass
from functools import cached_property

from flint import fmpq

from pacsym.errors import InputError
from pacsym.kernel.facts import Facts
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.terms.formulas import as_term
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
        return _rational("epsilon", self.epsilon)

    @cached_property
    def risk(self) -> fmpq:
        return _rational("delta", self.delta)

    def values(self, **whole: int) -> dict[str, Term]:
        """What the variables of an inequality stand for."""
        numbers = {name: term(value) for name, value in {"d": self.vc, **whole}.items()}
        return {"epsilon": self.epsilon, "delta": self.delta, **numbers}


def read_dimension(source: object) -> int:
    written = _read("the VC dimension", source)
    value = _rational("the VC dimension", written)
    if value.q != 1 or not 1 <= value <= LARGEST_VC:
        raise InputError(f"the VC dimension must be a whole number from 1 to 10^15, not {_short(written)}")
    return int(value)


def read_chance(name: str, source: object) -> Term:
    written = _read(name, source)
    value = _rational(name, written)
    if not 0 < value < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {_short(written)}")
    if value.q > 10**MOST_DIGITS:
        raise InputError(f"{name} is too small or too long: its denominator may be at most 10^{MOST_DIGITS}")
    return written


def _read(name: str, source: object) -> Term:
    try:
        return as_term(source)
    except InputError as error:
        raise InputError(f"cannot read {name}: {error}") from None


def _rational(name: str, written: Term) -> fmpq:
    try:
        value = None if written.free else Normaliser(Facts([])).form(written).value
    except Rejected:
        value = None
    if value is None:
        raise InputError(f"{name} must be a number such as 10, 0.05, 1/8 or 1e-3, not {_short(written)}")
    return value


def _short(written: Term) -> str:
    text = repr(written)
    return text if len(text) <= 40 else f"{text[:37]}..."
