"""The numbers of Theorem 1 that may vary, and those that follow from them."""

from dataclasses import dataclass

from sympy import Eq, Min, solve, symbols

from pacsym.terms.sympy_bridge import Expression

TITLE = "Ehrenfeucht, Haussler, Kearns and Valiant (1989)"
LARGEST_RARE = 8  # epsilon is at most 1/8, and the rare points can have no more than all the mass


@dataclass(frozen=True)
class Constants:
    rare: Expression = 8  # the rare points have mass rare * epsilon in all
    seen: Expression = "1/2"  # a sample in S shows at most this share of them
    divisor: Expression = 32  # the sample has at most d/(divisor * epsilon) examples
    delta: Expression = "1/100"  # the largest delta
    chance: Expression = None  # of an error above epsilon, given S; None lets SymPy solve for it


PRINTED = Constants()


def mean_error(rare: Expression, seen: Expression) -> Expression:
    """The least mean error given S, in units of epsilon: half of the unseen mass."""
    return rare * (1 - seen) / 2


def chance_of_error(rare: Expression, seen: Expression) -> Expression:
    """The least p at which an error that is `rare` with probability p, and otherwise 1, has that mean."""
    p = symbols("p")
    [chance] = solve(Eq(mean_error(rare, seen), (1 - p) + rare * p), p, check=False, simplify=False)
    return chance


def tail_parameters(rare: Expression, seen: Expression, divisor: Expression) -> tuple[Expression, Expression]:
    """The alpha of the Chernoff bound, and the x for which it bounds the tail by exp(-x d)."""
    alpha = Min(seen * divisor / rare - 1, 1)
    return alpha, alpha**2 * seen / (1 + alpha) / 3
