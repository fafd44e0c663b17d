"""The values of a relation's two sides at a point, to as many digits as it takes to tell them apart.

>>> from pacsym.terms.reader import read_term
>>> sides = compare(read_term("pi"), read_term("355/113"))
>>> sides.left.term, sides.right.term
(3.14159265, 3.14159292)
"""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Context
from typing import NamedTuple

from flint import arb, ctx

from pacsym.kernel.ball import MAX_PRECISION, Balls
from pacsym.kernel.facts import Facts
from pacsym.kernel.limits import OutOfTime, Rejected, time_limit
from pacsym.kernel.normal import Normaliser
from pacsym.terms.tree import Term, node, term

_FEWEST_DIGITS, _MOST_DIGITS = 6, 40
_SHORT_FRACTION = 10  # bits of the numerator and the denominator
_SHORT_INTEGER = 64
_SECONDS = 0.5


class Value(NamedTuple):
    """Unless it is exact, a decimal that Arb confirms to within one unit of its last digit."""

    term: Term
    exact: bool


@dataclass(frozen=True)
class Comparison:
    """A value is None if it could not be evaluated. `difference` is given where the digits shown do not differ."""

    left: Value | None = None
    right: Value | None = None
    equal: bool = False
    difference: Value | None = None


def compare(left: Term, right: Term) -> Comparison:
    """`left` and `right` have no variables."""
    with suppress(OutOfTime, Rejected, RecursionError), time_limit(_SECONDS):
        exact = [_exact(side) for side in (left, right)]
        if None in exact:  # a fraction is hard to compare with a decimal
            exact = [value and _as_decimal(value) for value in exact]
        balls, gap = _enclosed(left, right, [value is not None for value in exact], equal := _is_zero(left - right))
        enough = (n for n in range(_FEWEST_DIGITS, _MOST_DIGITS + 1) if _tells_apart(balls, gap, n))
        digits = None if equal else next(enough, None)
        first, second = (
            value or _rounded(ball, digits or _FEWEST_DIGITS) for value, ball in zip(exact, balls, strict=True)
        )
        return Comparison(first, second, equal, None if equal or digits else _rounded(gap, 3))
    return Comparison()


def _exact(side: Term) -> Value | None:
    with suppress(Rejected):
        value = Normaliser(Facts()).form(side).value
        if value is not None and value.height_bits() <= (_SHORT_INTEGER if value.q == 1 else _SHORT_FRACTION):
            return Value(term(value), exact=True)
    return None


def _as_decimal(rational: Value) -> Value | None:
    """The same number, if a few decimal places give it exactly."""
    value = rational.term.value
    assert value is not None
    if 10**_FEWEST_DIGITS % value.q:
        return None
    return Value(_signed(f"{Context(prec=_MOST_DIGITS).divide(int(value.p), int(value.q)):f}"), exact=True)


def _is_zero(difference: Term) -> bool:
    with suppress(Rejected):
        return Normaliser(Facts()).is_zero(difference)
    return False


def _enclosed(left: Term, right: Term, known: list[bool], equal: bool) -> tuple[list[arb], arb]:
    """Balls for the two sides and for their difference, accurate enough to print if any precision makes them so."""
    precision = 256
    while True:
        with ctx.workprec(precision):
            values = Balls({}, 1)
            *sides, gap = (values.of(each)[0] for each in (left, right, left - right))
        wanted = [ball for ball, settled in zip([*sides, gap], [*known, equal], strict=True) if not settled]
        if precision >= MAX_PRECISION or all(_has_digits(ball, _MOST_DIGITS) for ball in wanted):
            return sides, gap
        precision = min(4 * precision, MAX_PRECISION)


def _has_digits(ball: arb, digits: int) -> bool:
    return ball.is_finite() and ball.rel_accuracy_bits() >= 4 * digits + 4


def _tells_apart(sides: list[arb], gap: arb, digits: int) -> bool:
    """Whether the gap is at least two units of the last digit, so that rounding cannot hide or reverse it."""
    return all(abs(gap) * 10 ** (digits - 1) > 2 * abs(side) or side.is_zero() for side in sides) and gap != 0


def _rounded(ball: arb, digits: int) -> Value | None:
    if not _has_digits(ball, digits):
        return None
    mantissa, _, exponent = ball.str(digits, radius=False).partition("e")
    value = _signed(mantissa.rstrip("."))
    return Value(value * term(10) ** _signed(exponent) if exponent else value, exact=False)


def _signed(number: str) -> Term:
    size = node("numeral", name=number.lstrip("+-"))
    return -size if number.startswith("-") else size
