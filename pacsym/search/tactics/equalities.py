"""Using an equation among the hypotheses to remove a variable.

eps*n == d  |-  P(eps)        becomes        P(d/n)
"""

from collections.abc import Iterator

from pacsym.kernel.interval import NULL
from pacsym.search.agenda import Move
from pacsym.search.forms import factors, linear_in
from pacsym.search.goal import Inequality
from pacsym.search.scope import by_cases, equal, rewritten_by


def equalities(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    for constraint in context.constraints:
        if constraint.op != "==":
            continue
        lines = [(x, line) for x in context.variables if (line := linear_in(constraint.form, x)) is not None]
        # A whole variable is kept if another will do, so that what is whole stays a variable.
        for x, (slope, rest) in sorted(lines, key=lambda entry: (context.is_whole(entry[0]), entry[1][0].term.size)):
            if not context.signs(slope) & NULL or context.sign_of(slope):
                value = context.quotient(-rest, slope).term
                equation = context.algebra(equal(x, value), constraint.term / slope.term)
                subgoal, back = rewritten_by(goal, [equation])
                yield Move([subgoal], back, ("With {0} this is {1}.", equation.claim, subgoal), decisive=True)
                return
        parts = factors(constraint.form)[1]
        if len(parts) > 1 or parts and parts[0][1] != 1:
            yield by_cases(goal, equal(parts[0][0].term, 0))
