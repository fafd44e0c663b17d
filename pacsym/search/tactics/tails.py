"""Strengthening a bound on a convergent series by an estimate of its tail, so that induction goes through.

    sum(1/i^2, i, 1, n) <= 2        becomes        sum(1/i^2, i, 1, n) <= 2 - 1/n

Where the stronger bound holds only from some n on, the earlier values are split off.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from flint import arb, fmpq

from pacsym.kernel.calculus import derivative
from pacsym.kernel.limits import Rejected
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, collect, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.integrals import antiderivative, lines
from pacsym.search.numbers import simplest_between
from pacsym.search.points import PRECISION, Points
from pacsym.search.scope import by_cases
from pacsym.search.tactics.induction import counters, has_hypothesis, induction
from pacsym.terms.substitution import body_at, replace, substitute
from pacsym.terms.tree import ONE, ZERO, Term, apply, term

_STARTS = [2, 3, 4, 6, 10, 20, 40, 80, 150, 280]
_FAR_OUT = 1000
_SHIFTS = [fmpq(0), fmpq(1, 2), fmpq(1, 4), fmpq(1)]


def tails(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    for x in counters(goal) if not has_hypothesis(goal) else ():
        if goal.term.free == {x.name} and (context.span(x).high or _FAR_OUT) <= _STARTS[-1]:
            return  # the values are few enough to try
        series = {a for a in goal.form.atoms if a.term.op in DISCRETE and x.name in a.term.free}
        weights = [weight for part, weight in collect(goal.form, series.__contains__).items() if part]
        if not weights or not (sign := context.sign_of(weights[0])):
            continue
        scale = context.positive(weights[0].scaled(fmpq(sign)))
        view = context.cancelled(context.form(goal.term / scale)).term
        drop = _drop(context, view, x)
        if drop is None or context.points.contradict(drop := context.form(drop).term, False):
            continue
        starts = []
        for tail in _tails(context, drop, x):
            # The tail is nonnegative, covers each drop, and leaves the goal true.
            needs = (tail, tail - substitute(tail, {x.name: x + 1}) - drop, view - tail)
            defined = context.points.defines(substitute(tail, {x.name: term(context.span(x).low or 0)}))
            if not defined and goal.term.free == {x.name} or any(context.points.contradict(n, False) for n in needs):
                starts += _start(context, x, needs) if goal.term.free == {x.name} else []
                continue
            with suppress(Rejected):
                margin = context.goal(context.cancelled(context.form(tail)), goal.strict)
                stronger = context.goal(view - margin.term)
                story = ("Since {1}, it is enough to prove the stronger {0}.", stronger, margin)
                for step in islice(induction(stronger), 1):  # which is what it was strengthened for
                    step.decisive = True
                    stronger.suggest(step)
                yield Move([stronger, margin], goal.by(scale * (stronger.term + margin.term)), story, weight=0.7)
                break
        if starts:
            move = by_cases(goal, x >= min(starts))
            move.weight = 0.5
            yield move


def _start(context: Context, x: Term, needs: tuple[Term, ...]) -> list[int]:
    """The first of some small values from which the needs seem to be met, if there is one."""
    later = [start for start in _STARTS if start > (context.span(x).low or 0)]
    points = Points({x: [*map(arb, later), arb(10**6)]}, [[]] * (len(later) + 1), PRECISION)
    failing = [k for need in needs for k, value in enumerate(points.values(need)) if value < 0]
    return later[max(failing, default=-1) + 1 :][:1]


def _drop(context: Context, view: Term, x: Term) -> Term | None:
    """How much `view` falls from x to x + 1, if it is linear in sums whose limits move by whole steps."""
    now, later = {}, {}
    for part in (part for part in occurrences(view, *DISCRETE) if x.name in part.free):
        if part.op not in ("sum", "harmonic"):
            return None
        following, gained = substitute(part, {x.name: x + 1}), ZERO
        for position, sign in ((-1, 1), (1, -1)) if part.op == "sum" else ((0, 1),):
            limit = part.args[position]
            steps = context.form(following.args[position] - limit).value
            if steps is None or steps.q != 1 or not 0 <= steps <= 4:
                return None
            for index in (limit + (k + (sign > 0)) for k in range(int(steps))):
                gained += sign * (body_at(part.args[0], index) if part.op == "sum" else 1 / index)
        now[part], later[following] = ZERO, gained
    return replace(view, now) - replace(substitute(view, {x.name: x + 1}), later)


def _tails(context: Context, drop: Term, x: Term) -> Iterator[Term]:
    """Guesses at the sum of all later drops: by their rate of decay, as an integral, as a geometric series."""
    if drop.free == {x.name}:
        far = arb(10) ** 12
        near_value, far_value = Points({x: [far, 4 * far]}, [[], []], 400).values(drop)
        decay = (near_value / far_value).log() / arb(4).log()
        if 1.1 < decay < 12:
            power = simplest_between(decay - 0.01, decay + 0.01) - 1
            scale = near_value * far ** arb(power + 1) / arb(power)
            exact = simplest_between(scale * (1 - 1e-6), scale * 1.001)
            yield from (term(exact) / (x + shift) ** power for shift in _SHIFTS)
            yield term(2 * exact) / x**power
    last = substitute(drop, {x.name: x - 1})
    for factor in (x, x * apply("ln", x), ONE):
        with suppress(Rejected):
            rate = context.cancelled(context.form(derivative(last * factor, x.name) / last)).term
            if x.name not in rate.free and rate is not ZERO:
                yield -last * factor / rate
    # Far out, one linear argument will do for all: 1/(n*ln(n + 1)^2) is close to 1/(n*ln(n)^2).
    arguments = lines(context.form(last), x)
    for chosen in arguments:
        with suppress(Rejected):
            alike = replace(context.form(last).term, dict.fromkeys(arguments, chosen))
            if (integral := antiderivative(context.assuming(x >= _FAR_OUT), alike, x)) is not None:
                yield -integral
    if drop.free == {x.name}:
        yield from (multiple * drop for multiple in (2, 4, 10))
    yield drop / (1 - substitute(drop, {x.name: x + 1}) / drop)
