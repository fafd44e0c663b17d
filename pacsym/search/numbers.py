"""Short rationals near given numbers.

>>> simplest_between(arb("0.3"), arb("0.4"))
1/3
"""

from collections.abc import Iterator

from flint import arb, fmpq, fmpz

from pacsym.kernel.interval import Interval
from pacsym.terms.decimals import decimal_text
from pacsym.terms.tree import Term, node, term


def midpoint(ball: arb) -> fmpq:
    return Interval.around(ball.mid()).low or fmpq(0)


def simplest_between(low: arb, high: arb) -> fmpq:
    """The rational with the least denominator between the midpoints of two balls."""
    a, b = sorted((midpoint(low), midpoint(high)))
    if a <= 0 <= b:
        return fmpq(0)
    if b < 0:
        return -simplest_between(low.neg(exact=True), high.neg(exact=True))
    quotients = []
    while a.ceil() > b:
        quotients.append(a.floor())
        a, b = 1 / (b - quotients[-1]), 1 / (a - quotients[-1])
    value = fmpq(a.ceil())
    for quotient in reversed(quotients):
        value = quotient + 1 / value
    return value


def simple_between(low: arb, high: arb) -> fmpq:
    """A rational between two numbers that is short to write: the simplest, or a round decimal."""
    a, b = sorted((midpoint(low), midpoint(high)))
    simplest = simplest_between(low, high)
    if simplest.height_bits() <= 4:
        return simplest
    return next((value for value in roundings((a + b) / 2) if a <= value <= b), simplest)


def roundings(value: fmpq, most: int = 400) -> Iterator[fmpq]:
    """`value` rounded down and up to one digit, two digits, ..., the nearer first."""
    magnitude = int((value.p.bit_length() - value.q.bit_length() + 1) * 0.30103) + 1
    for digits in range(most):
        unit = fmpq(10) ** (magnitude - digits)
        below, above = (value / unit).floor() * unit, (value / unit).ceil() * unit
        yield from (below, above) if value - below <= above - value else (above, below)
        if below == above:
            return


def written(value: fmpq) -> Term:
    """The shortest of a fraction, a decimal and a multiple of a power of ten."""
    if value.height_bits() < 4 or value < 0:
        return term(value) if value.height_bits() < 10 else -written(-value)
    spellings = [term(value)]
    places = next((k for k in (3, 12, 100, value.q.bit_length()) if 10**k % value.q == 0), None)
    if value and places is not None:
        digits = str((value * 10**places).p)
        figure = digits.rstrip("0")
        exponent, ten = len(digits) - len(figure) - places, term(10)
        if exponent < 0:
            spellings.append(node("numeral", name=decimal_text(fmpz(figure), -exponent)))
            spellings.append(node("numeral", name=figure) / ten**-exponent)
        elif exponent > 4:
            spellings.append(ten**exponent if figure == "1" else node("numeral", name=figure) * ten**exponent)
    return min(spellings, key=lambda spelling: len(repr(spelling)))
