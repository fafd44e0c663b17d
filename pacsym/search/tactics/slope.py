"""Removing a variable in which the goal is monotone.

    f(x) = (1 + x)*ln(1 + x) - x >= 0   for x >= 0,        because   f(0) = 0   and   f' >= 0

The anchor (0 here) is a bound on the variable, and may depend on the other variables. The goal may first be divided by
something positive, so that differentiating removes a logarithm or an exponential.
"""

from collections.abc import Iterator

from flint import fmpq

from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.constraints import Bound
from pacsym.search.context import Context
from pacsym.search.forms import is_transcendental
from pacsym.search.functions import Function, functions, views
from pacsym.search.goal import Inequality
from pacsym.search.legs import Anchored, Leg, beyond, combined, introduction
from pacsym.search.scope import by_cases
from pacsym.terms.tree import ONE, negation


def monotone(goal: Inequality) -> Iterator[Move]:
    """The goal is least at a bound of one of its variables."""
    context, undecided = goal.context, []
    for f in functions(goal, changing=False):
        for side in (1, -1) if not f.seen else (1 if f.seen == POSITIVE else -1,):
            bounds = [bound for bound in context.bounds(f.x) if bound.side == side]
            moves = [move for bound in bounds if (move := _from_bound(goal, f, bound)) is not None]
            yield from sorted(moves, key=lambda move: move.remaining)
            undecided += [(f, bounds)] if not moves and len(bounds) > 1 else []
    for f, bounds in undecided:
        active = [bound for bound in bounds if _is_ever_tightest(context, bound, bounds)]
        if len(active) > 1 and (move := _from_either_bound(goal, f, *active[:2])) is not None:
            yield move


def sample_sizes(goal: Inequality) -> Iterator[Move]:
    """A variable that the others bound only from the side where the goal is least, as they do a sample size, comes
    first: at its bound, every hypothesis about it is spent."""
    context = goal.context
    if len(goal.term.free) < 3 or not any(map(is_transcendental, goal.form.atoms)):
        return
    for x in (x for x in context.variables if x.name in goal.term.free):
        bounds = [bound for bound in context.bounds(x) if not bound.is_number]
        if len({bound.side for bound in bounds}) == 1:
            rising = POSITIVE if bounds[0].side > 0 else NEGATIVE
            for f in [f for f in views(goal, x, changing=False) if f.seen == rising][:1]:
                moves = [move for bound in bounds if (move := _from_bound(goal, f, bound)) is not None]
                yield from sorted(moves, key=lambda move: move.remaining)[:1]


def _is_ever_tightest(context: Context, bound: Bound, bounds: list[Bound]) -> bool:
    leads = [context.points.values(bound.side * (bound.value.term - b.value.term)) for b in bounds if b is not bound]
    return any(all(lead > 0 for lead in at_point) for at_point in zip(*leads, strict=True))


def _from_either_bound(goal: Inequality, f: Function, first: Bound, second: Bound) -> Move | None:
    """Neither bound will do alone: use whichever is the tighter."""
    context, lead = goal.context, (first.value - second.value).scaled(fmpq(first.side))
    if context.points.signs(lead.term) & NONZERO != NONZERO:
        return None
    relation = lead.term >= 0
    halves = [goal.again(context.assuming(case)) for case in (relation, negation(relation))]
    moves = [move for half, bound in zip(halves, (first, second), strict=True) if (move := _from_bound(half, f, bound))]
    if len(moves) < 2:
        return by_cases(goal, relation) if f.divisor is ONE else None
    # The halves are ordinary goals, whose first move is known already.
    for half, move in zip(halves, moves, strict=True):
        move.decisive = len(goal.term.free) > 4
        half.suggest(move)
    split = by_cases(goal, relation)
    split.weight = 0.5
    return split


def _from_bound(goal: Inequality, f: Function, bound: Bound) -> Move | None:
    context = goal.context
    start = Anchored.at(context, f, bound.value.term)
    if start is None:
        return None
    rises = goal.strict and bound.strict and start.outer.points.vanishes(start.value.term)
    try:
        least = start.outer.goal(start.value, goal.strict and not rises)
        if least.failed and not bound.strict and not start.outer.points.contradict(least.term, False):
            return by_cases(goal, bound.relation(strict=True))
        leg = Leg.to(context, start.written, f.x, start.anchor, bound.side, rises)
    except Rejected:
        return None

    def conclude(value: Theorem, _: Theorem) -> Theorem:
        return combined(goal, context, f, least, leg)

    text, items = introduction(goal, f)
    slope = "{f}'({0})" if bound.side > 0 else "-{f}'({0})"
    text += " Indeed ${f}({3}) = {4}$, and $" + slope + " = {5}$ for {6}."
    anchor = context.tidily(start.anchor)
    items += [anchor, least, leg.goal, context.tidily(beyond(f.x, start.anchor, bound.side))]
    # Past a variable that is tied to others only by bounds, nothing is lost.
    own = [constraint for constraint in context.constraints if f.x.name in constraint.term.free]
    exact = any(len(c.term.free) > 1 for c in own) and len(context.bounds(f.x)) >= len(own) and leg.goal.theorem
    # If the bound is also simple, the other orders of removing variables would only come to the same goal.
    alone = sum(other.side == bound.side and not other.is_number for other in context.bounds(f.x)) == 1
    simple = len(goal.term.free) > 2 and len(bound.value.monomials) == 1 and not bound.is_number and alone
    decisive = simple and len(context.bounds(f.x)) >= len(own) and leg.goal.solve(30) is not None
    return Move([least, leg.goal], conclude, (text, *items), 0.7 if exact else 1, decisive)
