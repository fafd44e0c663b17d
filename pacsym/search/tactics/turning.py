"""Removing a variable in which the goal turns.

    f(x) = x - ln(1 + x) >= 0        because   f(0) = 0,   f' >= 0 for x > 0   and   f' <= 0 for x < 0

The critical point may depend on the other variables, as q = p does in Pinsker's inequality.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, islice

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NONZERO, NULL
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.functions import Function, functions
from pacsym.search.goal import Inequality
from pacsym.search.legs import Anchored, Leg, beyond, combined, introduction
from pacsym.search.scope import by_cases, without
from pacsym.search.solve import roots
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, ZERO, Formula, Term, apply, negation


def turning(goal: Inequality) -> Iterator[Move]:
    """The goal is least at a critical point, or turns there."""
    context, later = goal.context, []
    for f in functions(goal, changing=True):
        turns = []
        for anchor in _critical_points(context, f):
            if len(goal.term.free) > 3 and anchor.size > 15:
                continue
            seen = context.points.signs(f.x - anchor) & NONZERO
            move = _from_valley(goal, f, anchor)
            if move is not None:
                yield move
            elif seen == NONZERO:
                turns.append(f.x >= anchor)
        later += turns
        if 1 < len(turns) <= 3 and len(goal.term.free) == 2:
            yield _between_turns(goal, turns)
    for relation in dict.fromkeys(later):
        try:
            move = by_cases(goal, relation)
        except Rejected:
            continue
        move.weight = 1 + relation.size / 8 * (len(relation.free) > 1)
        yield move


def _between_turns(goal: Inequality, turns: list[Formula]) -> Move:
    """Split at all the critical points at once, so that each piece is monotone."""
    move = by_cases(goal, turns[0])
    move.weight = 0.4
    for half in move.subgoals:
        inside = [turn for turn in turns[1:] if half.context.points.signs(gap(turn)) & NONZERO == NONZERO]
        if inside and isinstance(half, Inequality):
            further = _between_turns(half, inside)
            further.decisive = True
            half.suggest(further)
    return move


def _critical_points(context: Context, f: Function) -> Iterator[Term]:
    outer = without(context, f.x)
    solved = [root for root in roots(f.slope, f.x) if outer.points.defines(root)]
    others = [y for y in context.variables if y is not f.x and y.name in f.form.term.free]
    guesses = [ZERO, ONE, ONE / 2, *others, *(guess for y in others for guess in (-y, 1 / y, 1 - y))]
    # Logarithms tend to cancel where their arguments meet.
    arguments = [a.inner for a in f.form.atoms if a.term.op == "ln" and a.inner is not None and a.term.free]
    for first, second in islice(combinations([Form.number(1), *arguments], 2), 15):
        guesses += roots(first - second, f.x) if f.x.name in (first - second).term.free else []
    slopes = {guess: outer.points.signs(substitute(f.slope.term, {f.x.name: guess})) for guess in guesses}
    found = set()
    for root in (*solved, *(guess for guess, signs in slopes.items() if signs == NULL)):
        try:
            anchor = outer.cancelled(outer.form(root)).term
        except Rejected:
            continue
        if anchor not in found:
            found.add(anchor)
            yield anchor


def _from_valley(goal: Inequality, f: Function, anchor: Term) -> Move | None:
    context = goal.context
    start = None if context.points.contradict(f.slope.term * (f.x - anchor), False) else Anchored.at(context, f, anchor)
    if start is None or (least := start.outer.goal(start.value, goal.strict)).failed:
        return None
    try:
        legs = [Leg.to(context, start.written, f.x, anchor, side) for side in (1, -1)]
    except Rejected:
        return None
    subgoals = [least, *(leg.goal for leg in legs)]
    text, items = introduction(goal, f)
    text += " It is least at {3}, where it is {4}, since ${f}'({0}) = {5}$ for {6} and $-{f}'({0}) = {7}$ for {8}."
    items += [context.tidily(apply("==", f.x, anchor)), least]
    items += [item for leg in legs for item in (leg.goal, context.tidily(beyond(f.x, anchor, leg.side)))]
    return Move(subgoals, _either_side(goal, f, f.x >= anchor, [least, least], legs), (text, *items))


def hill(goal: Inequality) -> Iterator[Move]:
    """A function that rises and then falls is least at one of its ends, wherever its top may be."""
    context = goal.context
    for f in functions(goal, changing=True) if 1 < len(goal.term.free) <= 3 else ():
        concave = not context.points.contradict(-derivative(f.slope.term, f.x.name), False)
        if {bound.side for bound in context.bounds(f.x)} != {1, -1} or not concave and f.divisor is not ONE:
            continue
        ends = [
            next(
                filter(None, (Anchored.at(context, f, b.value.term) for b in context.bounds(f.x) if b.side == side)),
                None,
            )
            for side in (1, -1)
        ]
        if ends[0] is None or ends[1] is None:
            continue
        starts, rising = (ends[0], ends[1]), f.slope.term >= 0
        try:
            context.form(f.slope.term)
            least = [start.outer.goal(start.value, goal.strict) for start in starts]
            legs = [
                Leg.to(context.assuming(case), start.written, f.x, start.anchor, side, remote=True)
                for case, start, side in zip((rising, negation(rising)), starts, (1, -1), strict=True)
            ]
        except Rejected:
            continue
        text, items = introduction(goal, f)
        text += " Where ${f}'({0}) >= 0$ it has risen from ${f}({3}) = {4}$, since {5} on the way."
        text += " Elsewhere it falls to ${f}({6}) = {7}$, since {8} on the way."
        items += [
            item
            for entry in zip(starts, least, legs, strict=True)
            for item in (entry[0].anchor, entry[1], entry[2].goal)
        ]
        subgoals = [*least, *(leg.goal for leg in legs)]
        yield Move(subgoals, _either_side(goal, f, rising, least, legs), (text, *items), 1 if concave else 3)


def _either_side(
    goal: Inequality, f: Function, relation: Formula, least: list[Inequality], legs: list[Leg]
) -> Callable[..., Theorem]:
    def conclude(*_: Theorem) -> Theorem:
        halves = [goal.context.assuming(case) for case in (relation, negation(relation))]
        proofs = [combined(goal, half, f, value, leg) for half, value, leg in zip(halves, least, legs, strict=True)]
        theorem: Theorem = goal.context.apply(rules.cases, relation, *proofs)
        return theorem

    return conclude
