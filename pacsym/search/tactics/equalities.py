"""Using an equation among the hypotheses to remove a variable.

eps*n == d  |-  P(eps)        becomes        P(d/n)
"""

from collections.abc import Iterator

from pacsym.kernel.form import Form
from pacsym.kernel.interval import NULL
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import factors, linear_in, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.scope import by_cases, equal, rewritten_by
from pacsym.terms.tree import Term


def equalities(goal: Inequality) -> Iterator[Move]:
    for equation in solved_equations(goal.context):
        value = equation.claim.args[1]
        if value.op in ("max", "min") and any(power.args[1].free for power in occurrences(goal.term, "^")):
            # The sign of a power's base shows only in each branch.
            move = by_cases(goal, value.args[0] >= value.args[1])
            move.decisive = True
            yield move
        else:
            subgoal, back = rewritten_by(goal, [equation])
            yield Move([subgoal], back, ("With {0} this is {1}.", equation.claim, subgoal), decisive=True)
        return
    for constraint in goal.context.constraints:
        parts = factors(constraint.form)[1] if constraint.op == "==" else []
        if len(parts) > 1 or parts and parts[0][1] != 1:
            yield by_cases(goal, equal(parts[0][0].term, 0))


def solved_equations(context: Context) -> Iterator[Theorem]:
    """Theorems `x == value`, from each equation in which a variable is linear."""
    for constraint in context.constraints:
        if constraint.op != "==":
            continue
        lines = [(x, line) for x in context.variables if (line := linear_in(constraint.form, x)) is not None]
        for x, (slope, rest) in sorted(lines, key=lambda entry: _awkwardness(context, *entry)):
            if not context.signs(slope) & NULL or context.sign_of(slope):
                yield context.algebra(equal(x, context.quotient(-rest, slope).term), constraint.term / slope.term)


def _awkwardness(context: Context, x: Term, line: tuple[Form, Form]) -> tuple[bool, bool, int]:
    """A whole variable is kept if another will do, so that what is whole stays a variable. In s = 2*k it is k."""
    is_whole = context.is_whole(x)
    return is_whole, is_whole and line[0].value not in (1, -1), line[0].term.size
