"""Dropping a variable that the goal does not mention.

0 < y < x <= 2  |-  P(y)        becomes        0 < y < 2  |-  P(y)
"""

from collections.abc import Iterator
from functools import partial

from pacsym.kernel.interval import NULL
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, linear_in, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.scope import restate, without
from pacsym.terms.tree import Term


def forgetting(goal: Inequality) -> Iterator[Move]:
    context, exact = goal.context, True
    for x in goal.context.variables:
        own = [constraint for constraint in context.constraints if x.name in constraint.term.free]
        if x.name not in goal.term.free and any(len(constraint.term.free) > 1 for constraint in own):
            lines = [linear_in(each.form, x) if each.op != "!=" else None for each in own]
            exact &= not context.is_whole(x) and all(line and not context.signs(line[0]) & NULL for line in lines)
            exact &= all(each.op != "==" for each in own)
            context = without(context, x)
    if context is not goal.context:
        yield _in(goal, context, exact)


def spent_hypotheses(goal: Inequality) -> Iterator[Move]:
    """A hypothesis about a sum or a factorial that the goal no longer has, as after an induction's step."""
    context, ours = goal.context, {_family(part) for part in occurrences(goal.term, *DISCRETE)}
    theirs = {c.theorem: {_family(part) for part in occurrences(c.term, *DISCRETE)} for c in context.constraints}
    spent = [theorem for theorem, families in theirs.items() if families and ours.isdisjoint(families)]
    if spent:
        kept = [theorem for theorem in context.theorems if theorem not in spent and theorem.claim.op != "forall"]
        yield _in(goal, Context(context.search, context.names, kept), decisive=not ours)


def _family(part: Term) -> str:
    return "factorial" if part.op == "binomial" else part.op


def _in(goal: Inequality, context: Context, decisive: bool) -> Move:
    subgoal = goal.again(context)
    return Move([subgoal], partial(restate, subgoal, claim=goal.claim), ("", subgoal), decisive=decisive)
