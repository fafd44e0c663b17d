"""Removing a variable by calculus.

    f(x) = x - ln(1 + x) >= 0        because   f(0) = 0,   f' >= 0 for x > 0   and   f' <= 0 for x < 0

The anchor (0 here) is a bound on the variable or a critical point, and may depend on the other variables. The goal
may first be divided by something positive, so that differentiating removes a logarithm or an exponential.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.calculus import continuous, derivative
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, NONZERO, NULL, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import Item
from pacsym.search.constraints import Bound, between
from pacsym.search.context import Context
from pacsym.search.forms import is_transcendental, linear_in, times
from pacsym.search.functions import Function, continued, functions, views
from pacsym.search.goal import Goal, Inequality, Move
from pacsym.search.scope import Scope, by_cases, new_variable, without
from pacsym.search.solve import roots
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, ZERO, Formula, Term, apply, function, negation


class Leg:
    """That `f` does not fall on the way from `anchor` to x, which lies above it (side 1) or below it (side -1).

    The derivative's sign is proved for all x within its bounds; or, if `remote`, for a new variable between the anchor
    and x, so that every hypothesis about x is kept."""

    def __init__(
        self, context: Context, f: Term, x: Term, anchor: Term, side: int, strict: bool = False, remote: bool = False
    ) -> None:
        self.order, self.side = between(anchor, x, side, strict), side
        if remote:
            t, self._outer = new_variable(context, "t", "s"), context
            far = [(x, False)]
        else:
            t, self._outer = x, without(context, x)
            far = [(bound.value.term, bound.strict) for bound in context.bounds(x) if bound.side != side]
        self._f = function([t.name], substitute(f, {x.name: t}))
        self._closed = [between(anchor, t, side, False), *(between(end, t, -side, open_) for end, open_ in far)]
        self._inside = Scope.of(self._outer, [t.name], [apply("<", *bound.args) for bound in self._closed])
        self._slope = derivative(self._f.args[0], t.name)
        inner = self._inside.context
        rising = self._slope if side > 0 else -self._slope
        self.goal = inner.goal(rising if inner.contradiction else inner.cancelled(inner.form(rising)), strict)

    def rise(self, context: Context) -> tuple[Term, Theorem]:
        """f(x) - f(anchor) as a term, and the theorem that gives its sign."""
        inner, [name] = self._inside.context, self._f.binds
        op = self.goal.claim.op if self.side > 0 else self.goal.claim.op.replace(">", "<")
        claim = apply(op, self._slope, 0)
        if inner.contradiction is not None:
            sign = rules.absurd(inner.contradiction, claim)
        else:
            sign = inner.algebra(claim, self.side * self.goal.term, self.goal.proof)
        closed = Scope.of(self._outer, [name], self._closed)
        defined = closed.close(closed.context.show(apply("defined", continuous(self._f.args[0], name)), work=300))
        theorem = context.apply(rules.slope, self._f, self.order, defined, self._inside.close(sign))
        return self.side * gap(theorem.claim), theorem


@dataclass
class Anchored:
    """A function's value at an anchor, as a goal about the other variables."""

    written: Term  # the function, continued to the anchor
    anchor: Term
    value: Form
    outer: Context

    @staticmethod
    def at(context: Context, f: Function, anchor: Term) -> "Anchored | None":
        outer = without(context, f.x)
        for attempt in (lambda: f.form.term, lambda: continued(context, f, anchor)):
            try:
                written = attempt()
                value = substitute(written, {f.x.name: anchor})
                if outer.points.contradict(value, False):
                    return None
                if outer.points.defines(value) or outer.points.signs(anchor) and _is_defined(outer, value):
                    return Anchored(written, anchor, outer.cancelled(outer.form(value)), outer)
            except Rejected:
                continue
        return None


def _is_defined(context: Context, target: Term) -> bool:
    """Whether the kernel finds `target` defined at sight: rounding cannot show that sqrt(y - y) is."""
    try:
        Normaliser(context.facts).form(target)
    except Rejected:
        return False
    return True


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
        tied = [c for c in context.constraints if x.name in c.term.free and len(c.term.free) > 1]
        bounds = [bound for bound in context.bounds(x) if not bound.is_number]
        if bounds and len(bounds) == len(tied) and len({bound.side for bound in bounds}) == 1:
            rising = POSITIVE if bounds[0].side > 0 else NEGATIVE
            for f in [f for f in views(goal, x, changing=False) if f.seen == rising][:1]:
                moves = [move for bound in bounds if (move := _from_bound(goal, f, bound)) is not None]
                yield from sorted(moves, key=lambda move: move.remaining)[:1]


def linear(goal: Inequality) -> Iterator[Move]:
    """With many variables, commit to removing one in which everything is linear, since that loses nothing."""
    context, options = goal.context, []
    for x in context.variables if len(goal.term.free) > 4 else ():
        line, tied = linear_in(goal.form, x), [c for c in context.constraints if x.name in c.term.free]
        seen = context.points.signs(line[0].term) & NONZERO if line else NONZERO
        if line and seen != NONZERO and not context.is_whole(x) and len(context.bounds(x)) >= len(tied):
            bounds = [bound for bound in context.bounds(x) if bound.side == (1 if seen == POSITIVE else -1)]
            if 0 < len(bounds) <= 2:
                options.append(
                    (-sum(not bound.is_number for bound in bounds), Function(x, goal.form, line[0], seen), bounds)
                )
    for _, f, bounds in sorted(options, key=lambda option: option[0]):
        move = _from_bound(goal, f, *bounds) if len(bounds) == 1 else _from_either_bound(goal, f, *bounds)
        if move is not None:
            move.decisive = True
            yield move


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
        leg = Leg(context, start.written, f.x, start.anchor, bound.side, rises)
    except Rejected:
        return None

    def conclude(value: Theorem, _: Theorem) -> Theorem:
        return _combined(goal, context, f, least, leg)

    text, items = _introduction(goal, f)
    slope = "{f}'({0})" if bound.side > 0 else "-{f}'({0})"
    text += " Indeed ${f}({3}) = {4}$, and $" + slope + " = {5}$ for {6}."
    anchor = context.tidily(start.anchor)
    items += [anchor, least, leg.goal, context.tidily(_beyond(f.x, start.anchor, bound.side))]
    # Past a variable that is tied to others only by bounds, nothing is lost.
    own = [constraint for constraint in context.constraints if f.x.name in constraint.term.free]
    exact = any(len(c.term.free) > 1 for c in own) and len(context.bounds(f.x)) >= len(own) and leg.goal.theorem
    return Move([least, leg.goal], conclude, (text, *items), 0.7 if exact else 1)


def _introduction(goal: Inequality, f: Function) -> tuple[str, list[Item | Goal]]:
    """The opening of a story, and its first three items."""
    opening = "Let" if f.divisor is ONE else "Divide by {2} and let"
    text = opening + " ${f}({0}) = {1}$, which is to be " + ("positive." if goal.strict else "nonnegative.")
    return text, [f.x, goal.context.tidily(f.form.term), f.divisor]


def turning(goal: Inequality) -> Iterator[Move]:
    """The goal is least at a critical point, or turns there."""
    context, later = goal.context, []
    for f in functions(goal, changing=True):
        for anchor in _critical_points(context, f):
            if len(goal.term.free) > 3 and anchor.size > 15:
                continue
            seen = context.points.signs(f.x - anchor) & NONZERO
            move = _from_valley(goal, f, anchor)
            if move is not None:
                yield move
            elif seen == NONZERO:
                later.append(f.x >= anchor)
    for relation in dict.fromkeys(later):
        try:
            move = by_cases(goal, relation)
        except Rejected:
            continue
        move.weight = 1 + relation.size / 8 * (len(relation.free) > 1)
        yield move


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
        legs = [Leg(context, start.written, f.x, anchor, side) for side in (1, -1)]
    except Rejected:
        return None
    subgoals = [least, *(leg.goal for leg in legs)]
    text, items = _introduction(goal, f)
    text += " It is least at {3}, where it is {4}, since ${f}'({0}) = {5}$ for {6} and $-{f}'({0}) = {7}$ for {8}."
    items += [context.tidily(apply("==", f.x, anchor)), least]
    items += [item for leg in legs for item in (leg.goal, context.tidily(_beyond(f.x, anchor, leg.side)))]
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
                Leg(context.assuming(case), start.written, f.x, start.anchor, side, remote=True)
                for case, start, side in zip((rising, negation(rising)), starts, (1, -1), strict=True)
            ]
        except Rejected:
            continue
        text, items = _introduction(goal, f)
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
        proofs = [_combined(goal, half, f, value, leg) for half, value, leg in zip(halves, least, legs, strict=True)]
        theorem: Theorem = goal.context.apply(rules.cases, relation, *proofs)
        return theorem

    return conclude


def _combined(goal: Inequality, context: Context, f: Function, least: Inequality, leg: Leg) -> Theorem:
    for each in (context, least.context):
        if each.contradiction is not None:
            return rules.absurd(each.contradiction, goal.claim)
    rise, theorem = leg.rise(context)
    return context.algebra(goal.claim, times(f.divisor, rise + least.term), theorem, least.proof, *f.positivity)


def _beyond(x: Term, anchor: Term, side: int) -> Formula:
    return x > anchor if side > 0 else x < anchor
