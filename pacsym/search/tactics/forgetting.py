"""Dropping a variable that the goal does not mention.

0 < y < x <= 2  |-  P(y)        becomes        0 < y < 2  |-  P(y)
"""

from collections.abc import Iterator

from pacsym.search.forms import linear_in
from pacsym.search.goal import Inequality, Move
from pacsym.search.scope import restate, without


def forgetting(goal: Inequality) -> Iterator[Move]:
    context, exact = goal.context, True
    for x in goal.context.variables:
        own = [constraint for constraint in context.constraints if x.name in constraint.term.free]
        if x.name not in goal.term.free and any(len(constraint.term.free) > 1 for constraint in own):
            solved = len([bound for bound in context.bounds(x)]) >= len(own)
            exact &= solved and not context.is_whole(x) and all(linear_in(each.form, x) for each in own)
            context = without(context, x)
    if context is not goal.context:
        subgoal = goal.again(context)
        if subgoal.failed and exact:
            return
        yield Move([subgoal], lambda theorem: restate(subgoal, theorem, goal.claim), ("", subgoal), decisive=exact)
