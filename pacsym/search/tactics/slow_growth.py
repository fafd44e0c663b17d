"""Bounding the logarithm of a sample size by a share of the sample size, before anything else.

n >= 2*A*ln(A/delta)  |-  P(ln(n/delta))        becomes        ln(n/delta) <= n/A   and   L <= n/A  |-  P(L)
"""

from collections.abc import Iterator
from functools import partial

from flint import fmpq

from pacsym.kernel.form import Form
from pacsym.kernel.interval import POSITIVE
from pacsym.search.agenda import Move
from pacsym.search.forms import DISCRETE, NOTHING, by_variable, collect, factors, occurrences, single
from pacsym.search.goal import Inequality
from pacsym.search.scope import equal, new_variable, renamed
from pacsym.terms.substitution import replace
from pacsym.terms.tree import ONE, Term, apply

# The largest share that leaves the goal true is the easiest to prove.
_MULTIPLES = [fmpq(16), fmpq(8), fmpq(6), fmpq(4), fmpq(3), fmpq(2), fmpq(3, 2), fmpq(1)]


def logarithms_of_sample_sizes(goal: Inequality) -> Iterator[Move]:
    if len(goal.term.free) < 3 or occurrences(goal.term, *DISCRETE):
        return
    for n in goal.context.variables:
        logarithm = apply("ln", n)
        if logarithm not in occurrences(goal.term, "ln") or n.name not in replace(goal.term, {logarithm: ONE}).free:
            continue
        if {single(part).term for part in by_variable(goal.form, n) if part} == {n, logarithm}:
            continue  # this is such a bound already
        if (others := _joined_with(goal.form, logarithm)) is None:
            continue
        for bound in goal.context.bounds(n):
            scale = _scale(bound.value) if bound.side > 0 else None
            if scale is not None and (move := _bounded(goal, logarithm, others, n / scale.term)) is not None:
                yield move
                break


def _logarithms(form: Form) -> dict[Term, Form]:
    """Each logarithm in `form`, with its coefficient."""
    groups = collect(form, lambda unknown: unknown.kind == "plain" and unknown.term.op == "ln")
    return {single(part).term: coefficient for part, coefficient in groups.items() if part}


def _joined_with(form: Form, logarithm: Term) -> Term | None:
    """The logarithms that were written as one with this, under a root or not: those with a like coefficient."""
    for each in (*(a.inner for a in form.atoms if a.kind == "base" and a.inner is not None), form):
        weights, total = _logarithms(each), NOTHING.term
        if (own := weights.pop(logarithm, None)) is not None:
            for other, weight in weights.items():
                ratio = weight.ordered[0][1] / own.ordered[0][1]
                total += ratio * other if own.scaled(ratio).term is weight.term else 0
            return total
    return None


def _scale(size: Form) -> Form | None:
    """A or -A, if the size is A times a sum of logarithms."""
    logarithmic = [factor for factor, _ in factors(size)[1] if occurrences(factor.term, "ln")]
    if len(logarithmic) != 1 or any(weight.value is None for weight in _logarithms(logarithmic[0]).values()):
        return None
    weights = [weight for logarithm, weight in _logarithms(size).items() if logarithm.free]
    return min(weights, key=lambda weight: abs(weight.ordered[0][1]), default=None)


def _bounded(goal: Inequality, logarithm: Term, others: Term, share: Term) -> Move | None:
    context, points = goal.context, goal.context.points
    total, share = context.form(logarithm + others).term, share if points.signs(share) == POSITIVE else -share
    enough = (k * share for k in _MULTIPLES)
    most = next((m for m in enough if not points.contradict(replace(goal.term, {logarithm: m - others}), False)), None)
    if most is None or points.signs(total) != POSITIVE or points.contradict(most - total, False):
        return None
    name, most = new_variable(context, "L", "u", "v"), context.cancelled(context.form(most)).term
    facts = [context.task(total > 0), context.task(total <= most)]
    general = partial(replace, replacements={logarithm: name - others})
    subgoal, back = renamed(goal, general, {name.name: total}, [name > 0, name <= most])
    story = "Write {1}. We show that {2}, and then that {0}.", subgoal, context.tidily(equal(name, total)), facts[1]
    return Move([subgoal, *facts], lambda theorem, *_: back(theorem), story, weight=0.6)
