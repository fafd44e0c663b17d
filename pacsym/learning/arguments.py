"""Checks on parameters. Each message names the limit."""

import re
import reprlib
from fractions import Fraction

from pacsym.errors import InputError

Number = int | float | str | Fraction
_HUGE_EXPONENT = re.compile(r"[eE][-+]?[\d_]{4}")  # Fraction would write the power out


def exact(name: str, value: object) -> Fraction:
    """0.05, "1/20" and "5e-2" are the same number."""
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    try:
        if not _HUGE_EXPONENT.search(text := str(value)):
            return Fraction(text)
    except (ValueError, ZeroDivisionError):
        pass
    raise InputError(f"{name} must be a number such as 10, 0.05, 1/8 or 1e3, not {reprlib.repr(value)}")


def whole(name: str, value: object, least: int, most: int) -> int:
    number = exact(name, value)
    if number.denominator != 1 or not least <= number <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {_short(number)}")
    return int(number)


def chance(name: str, value: object, most: Fraction = Fraction(1)) -> Fraction:
    number = exact(name, value)
    if not 0 <= number <= most:
        raise InputError(f"{name} must lie between 0 and {most}, not {_short(number)}")
    return number


def _short(number: Fraction) -> str:
    return str(number) if max(abs(number.numerator), number.denominator) < 10**30 else "one of over 30 digits"
