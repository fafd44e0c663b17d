"""Parameters as exact numbers, for the learners and for `bounds`. Each message names the limit.

>>> [str(exact("x", each)) for each in (0.05, "1/20", "5e-2", "2^-10", "1_000")]
['1/20', '1/20', '1/20', '1/1024', '1000']
"""

import numbers
import re
from fractions import Fraction

from pacsym.errors import InputError
from pacsym.kernel.facts import Facts
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.terms.formulas import as_term
from pacsym.terms.tree import Term

Number = int | float | str | Fraction
_GROUPED = re.compile(r"(?<=[0-9])_(?=[0-9])")  # Python allows groups of any length, and formulas only of three


def spelling(name: str, source: object) -> Term:
    """The number as it was written. NumPy's numbers and decimals stand for what they print as."""
    foreign = isinstance(source, numbers.Number) and not isinstance(source, int | float | Fraction)
    try:
        return as_term(_GROUPED.sub("", str(source)) if foreign or isinstance(source, str) else source)
    except InputError as error:
        raise InputError(f"cannot read {name}: {error}") from None


def exact(name: str, source: object) -> Fraction:
    if isinstance(source, int | Fraction) and not isinstance(source, bool):
        return Fraction(source)
    written = spelling(name, source)
    try:
        value = None if written.free else Normaliser(Facts()).form(written).value
    except Rejected:
        value = None
    if value is None:
        raise InputError(f"{name} must be a number such as 10, 0.05, 1/8 or 1e-3, not {shortly(written)}")
    return Fraction(int(value.p), int(value.q))


def whole(name: str, source: object, least: int, most: int) -> int:
    number = exact(name, source)
    if number.denominator != 1 or not least <= number <= most:
        top = f"10^{len(str(most)) - 1}" if most > 10**9 and str(most).rstrip("0") == "1" else f"{most:,}"
        raise InputError(f"{name} must be a whole number from {least} to {top}, not {shortly(spelling(name, source))}")
    return int(number)


def chance(name: str, source: object, most: Fraction = Fraction(1)) -> Fraction:
    number = exact(name, source)
    if not 0 <= number <= most:
        raise InputError(f"{name} must lie between 0 and {most}, not {shortly(spelling(name, source))}")
    return number


def shortly(written: Term) -> str:
    text = repr(written)
    return text if len(text) <= 40 else f"{text[:37]}..."


def typeset_float(value: float) -> str:
    """As mathematics for LaTeX or Matplotlib."""
    mantissa, _, power = f"{value:g}".partition("e")
    return rf"{mantissa} \cdot 10^{{{int(power)}}}".removeprefix(r"1 \cdot ") if power else mantissa
