"""Induction on a whole variable, from one of its lower bounds.

    harmonic(n) >= ln(n + 1)        holds at n = 1, and passes from n to n + 1 since   1/(n + 1) >= ln((n + 2)/(n + 1))

A bound on a convergent series gets weaker with n, so it is first strengthened by an estimate of the tail:
sum(1/i^2, i, 1, n) <= 2 becomes sum(1/i^2, i, 1, n) <= 2 - 1/n.
"""

from collections.abc import Iterator

from flint import arb, fmpq

from pacsym.kernel import rules
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.constraints import Bound
from pacsym.search.forms import DISCRETE, collect, occurrences, single
from pacsym.search.goal import Inequality
from pacsym.search.numbers import simplest_between
from pacsym.search.points import Points
from pacsym.search.scope import Scope, restate, without
from pacsym.terms.substitution import body_at, replace, substitute
from pacsym.terms.tree import ZERO, Term, apply, forall, term


def _counters(goal: Inequality) -> list[Term]:
    """The whole variables on which a sum, a factorial or a power with a base of unknown sign depends."""
    stepping = [*occurrences(goal.term, *DISCRETE)]
    stepping += [a.term.args[1] for a in goal.form.atoms if a.kind == "plain" and a.term.op == "^"]
    rounded = [inner for part in stepping for inner in occurrences(part, "floor", "ceil", "max", "min")]
    summands = [part.args[0] for part in stepping if part.op == "sum"]
    tangled = {name for part in (*rounded, *summands) for name in part.free}
    found = [x for x in goal.context.variables if any(x.name in part.free for part in stepping)]
    return [x for x in found if goal.context.is_whole(x) and x.name not in tangled]


def _has_hypothesis(goal: Inequality) -> bool:
    """Whether this is an induction's step whose hypothesis is still to be used."""
    ours = set(occurrences(goal.term, *DISCRETE))
    stepping = any(theorem.claim.op == "forall" for theorem in goal.context.others)
    theirs = (part for c in goal.context.constraints for part in occurrences(c.term, *DISCRETE))
    return stepping and any(part in ours for part in theirs)


def induction(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    if _has_hypothesis(goal):
        return
    for x in sorted(_counters(goal), key=lambda x: not _grows(goal, x)):
        starts = [b for b in context.bounds(x) if b.side == 1 and Normaliser(context.facts).is_integer(b.value)]
        for start in sorted(starts, key=lambda bound: bound.is_number)[:1]:
            try:
                move = _induct(goal, x, start)
            except Rejected:
                continue
            move.weight = 1 if _grows(goal, x) else 6
            yield move


def _views(goal: Inequality, x: Term) -> Iterator[Term]:
    """The goal's form, and the same divided so that a sum stands alone or a product cancels."""
    yield goal.term
    for part, coefficient in collect(goal.form, lambda a: x.name in a.term.free and bool(a.term.args)).items():
        if part:
            size = apply("abs", coefficient.term)
            yield from (goal.term / size, goal.term / (size * apply("abs", single(part).term)))


def _grows(goal: Inequality, x: Term) -> bool:
    """Whether some view of the goal seems to grow with x, so that the step is likely to go through."""
    points, later = goal.context.points, {x.name: x + 1}
    allowed = [points.values(substitute(c.term, later)) for c in goal.context.constraints]
    points = points.only([k for k in range(len(points)) if not any(values[k] < 0 for values in allowed)])
    return any(not points.contradict(substitute(view, later) - view, False) for view in _views(goal, x))


def _induct(goal: Inequality, x: Term, bound: Bound) -> Move:
    context, outer, start = goal.context, without(goal.context, x), bound.value.term
    ceilings = [other.relation(other.strict) for other in context.bounds(x) if other.side == -1]
    statement = forall([], ceilings, goal.claim)
    claim = forall([x.name], [apply("integer", x), x >= start], statement)
    *first_ceilings, first = (substitute(part, {x.name: start}) for part in statement.args)
    *next_ceilings, following = (substitute(part, {x.name: x + 1}) for part in statement.args)
    base = outer.assuming(*first_ceilings).goal(first.args[0], goal.strict)
    scope = Scope.of(outer, [x.name], claim.args)
    inner = scope.context.assuming(*next_ceilings)
    step = inner.knowing(inner.use(rules.assume(statement))).goal(following.args[0], goal.strict)

    def conclude(at_start: Theorem, at_next: Theorem) -> Theorem:
        based = rules.generalise(restate(base, at_start, first), [], first_ceilings)
        stepped = scope.close(rules.generalise(restate(step, at_next, following), [], next_ceilings))
        return context.use(context.use(context.apply(rules.induction, based, stepped, claim)))

    story = "By induction on {0}: at {1} this is {2}, and the step needs {3}."
    return Move([base, step], conclude, (story, x, apply("==", x, start), base, step))


def tails(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    for x in _counters(goal) if not _has_hypothesis(goal) else ():
        series = {a for a in goal.form.atoms if a.term.op in DISCRETE and x.name in a.term.free}
        weights = [weight for part, weight in collect(goal.form, series.__contains__).items() if part]
        if len(weights) != 1 or not (sign := context.sign_of(weights[0])):
            continue
        scale = context.positive(weights[0].scaled(fmpq(sign)))
        view = context.cancelled(context.form(goal.term / scale)).term
        drop = _drop(view, x)
        if drop is None or context.points.contradict(drop := context.form(drop).term, False):
            continue
        for tail in _tails(drop, x):
            slack = tail - substitute(tail, {x.name: x + 1}) - drop
            if any(context.points.contradict(each, False) for each in (slack, tail, view - tail)):
                continue
            try:
                margin = context.goal(context.cancelled(context.form(tail)), goal.strict)
                stronger = context.goal(view - margin.term)
            except Rejected:
                continue
            story = ("Since {1}, it is enough to prove the stronger {0}.", stronger, margin)
            yield Move([stronger, margin], goal.by(scale * (stronger.term + margin.term)), story)
            return


def _drop(view: Term, x: Term) -> Term | None:
    """How much `view` falls from x to x + 1, if it is linear in a sum that ends at x plus a constant."""
    now, later = {}, {}
    for part in (part for part in occurrences(view, *DISCRETE) if x.name in part.free):
        following = substitute(part, {x.name: x + 1})
        if part.op not in ("sum", "harmonic") or part.op == "sum" and x.name in part.args[1].free:
            return None
        last = following.args[-1]
        now[part], later[following] = ZERO, body_at(part.args[0], last) if part.op == "sum" else 1 / last
    return replace(view, now) - replace(substitute(view, {x.name: x + 1}), later)


def _tails(drop: Term, x: Term) -> Iterator[Term]:
    """Guesses at the sum of all later drops: by the power at which they decay, or as a geometric series."""
    if drop.free == {x.name}:
        far = arb(10) ** 12
        near_value, far_value = Points({x: [far, 4 * far]}, [[], []], 400).values(drop)
        decay = (near_value / far_value).log() / arb(4).log()
        if 1.1 < decay < 12:
            power = simplest_between(decay - 0.01, decay + 0.01) - 1
            scale = near_value * far ** arb(power + 1) / arb(power)
            exact = simplest_between(scale * (1 - 1e-6), scale * 1.001)
            yield from (term(exact * c) / (x + s) ** power for c, s in _POWER_TAILS)
        yield from (c * drop for c in (2, 4, 10))
    yield drop / (1 - substitute(drop, {x.name: x + 1}) / drop)


_POWER_TAILS = [(fmpq(*c), fmpq(*s)) for c, s in (((1,), (0,)), ((1,), (1, 2)), ((1,), (1,)), ((2,), (0,)))]
