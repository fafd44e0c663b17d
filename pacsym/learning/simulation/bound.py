"""The bound that a simulation shows beside its errors, as a float. `pacsym bounds` has certified ones."""

from math import inf

from flint import arb

from pacsym.kernel.ball import Balls
from pacsym.learning import guarantees
from pacsym.learning.simulation.problems import Problem
from pacsym.terms.reader import read_term
from pacsym.terms.tree import variable


def least_bound(problem: Problem, m: int, voters: int, delta: float) -> tuple[float, str] | None:
    """The least error that is promised, with the id of its theorem; None if it would be 1 or more."""

    def error(formula: str, examples: int = m) -> float:
        values = {"m": examples, "d": problem.vc, "delta": delta, "ln_N": problem.log_concepts or 0}
        [ball] = Balls({variable(name): [arb(value)] for name, value in values.items()}, 1).of(read_term(formula))
        return float(ball) if ball.is_finite() else inf

    found = []
    if voters == 1 and problem.log_concepts is not None:
        found.append((error(guarantees.FINITE_ERROR), "simon.thm1"))
    if voters == 1 and m >= problem.vc:
        found.append((error(guarantees.BLUMER_ERROR), "simon.thm2"))
    if voters > 1:
        found.append((error(guarantees.printed_error((voters + 1) // 2), m - m % voters), "simon.thm5"))
    if voters == 3 and problem.small_sets:
        found.append((error(guarantees.SMALL_SETS_ERROR), "simon.eq15"))
    return min((each for each in found if each[0] < 1), default=None)
