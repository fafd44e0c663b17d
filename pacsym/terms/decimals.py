"""Writing out a decimal from its digits.

>>> decimal_text(-5, 3), decimal_text(1250, 2), decimal_text(22, -3)
('-0.005', '12.50', '22000')
"""

from flint import fmpz


def decimal_text(scaled: int | fmpz, places: int) -> str:
    """scaled/10^places, with exactly so many places."""
    sign, figures = "-" * (scaled < 0), str(abs(fmpz(scaled)))  # Python's str refuses long integers
    if places <= 0:
        return sign + figures + "0" * -places
    figures = figures.rjust(places + 1, "0")
    return f"{sign}{figures[:-places]}.{figures[-places:]}"


def hundredth(decimal: str) -> str:
    """The decimal that a percentage stands for."""
    whole, _, fraction = decimal.partition(".")
    return decimal_text(fmpz(whole + fraction), len(fraction) + 2)
