"""The numbers that Simon's results are functions of."""

from dataclasses import dataclass

from pacsym.papers.paper import exact
from pacsym.terms.formulas import as_term
from pacsym.terms.sympy_bridge import Expression

TITLE = "Simon (2015)"


@dataclass(frozen=True)
class Constants:
    """From k = 3 on, c_k = log(8e) + log(offset + slope * c_(k-1))."""

    second: Expression = None  # c_2; None stands for log(8e * share), which is the printed log(4e)
    offset: Expression = 0
    slope: Expression = 1
    ceiling: Expression = "7.35"  # what the limit of c_k is said to be below
    thirteen: Expression = 13  # Theorem 2: (8d/epsilon) log(thirteen/epsilon) examples
    share: Expression = "1/2"  # Theorem 5 counts on this share of the expected effective sample; its 8 is 4/share
    eighteen: Expression = 18  # Theorem 7: the error is at most (eighteen/M)(2d + ln(9/delta))


PRINTED = Constants()


def spelled(name: str, constant: Expression, *, above: int) -> str:
    """A rational constant as part of a formula, with a decimal left as a decimal."""
    exact(name, constant, above=above)
    return f"({as_term(constant)!r})"
