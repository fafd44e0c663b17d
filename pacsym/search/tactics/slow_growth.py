"""Bounding the logarithm of a sample size by a share of the sample size, before anything else.

n >= 2*A*ln(A/delta)  |-  P(ln(n/delta))        becomes        ln(n/delta) <= n/A   and   L <= n/A  |-  P(L)
"""

from collections.abc import Iterator

from flint import fmpq

from pacsym.kernel.form import Form
from pacsym.kernel.interval import POSITIVE
from pacsym.search.agenda import Move
from pacsym.search.forms import DISCRETE, NOTHING, by_variable, collect, factors, occurrences, single
from pacsym.search.goal import Inequality
from pacsym.search.scope import equal, new_variable, renamed
from pacsym.terms.substitution import replace
from pacsym.terms.tree import ONE, Term, apply

_MULTIPLES = [fmpq(*ratio) for ratio in ((1,), (3, 2), (2,), (3,), (4,), (6,), (8,), (16,))]


def logarithms_of_sample_sizes(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    if len(goal.term.free) < 3 or occurrences(goal.term, *DISCRETE):
        return
    for n in (n for n in context.variables if apply("ln", n) in occurrences(goal.term, "ln")):
        if {single(part).term for part in by_variable(goal.form, n) if part} == {n, apply("ln", n)}:
            continue  # this is such a bound already
        if n.name not in replace(goal.term, {apply("ln", n): ONE}).free:
            continue
        for total in _logarithms_with(goal.form, n):
            for bound in (bound for bound in context.bounds(n) if bound.side > 0):
                scale = _scale(bound.value)
                if scale is not None and (move := _shared(goal, n, total, n / scale.term)) is not None:
                    yield move
                    return


def _by_logarithm(form: Form) -> dict[Term, Form]:
    groups = collect(form, lambda unknown: unknown.kind == "plain" and unknown.term.op == "ln")
    return {single(part).term: coefficient for part, coefficient in groups.items() if part}


def _logarithms_with(form: Form, n: Term) -> Iterator[Form]:
    """ln(n), with the logarithms that were written as one with it, under a root or not."""
    for each in (*(a.inner for a in form.atoms if a.kind == "base" and a.inner is not None), form):
        groups = _by_logarithm(each)
        if (own := groups.get(apply("ln", n))) is not None:
            content, direction = own.primitive
            total = NOTHING
            for part, coefficient in collect(each, lambda a: a.kind == "plain" and a.term.op == "ln").items():
                other, along = coefficient.primitive
                if part and along.term in (direction.term, (-direction).term):
                    total += single(part).scaled((other if along.term is direction.term else -other) / content)
            yield total
            return


def _scale(size: Form) -> Form | None:
    """A, if the size is A times a sum of logarithms."""
    coefficient, pieces = factors(size)
    logarithmic = [factor for factor, _ in pieces if occurrences(factor.term, "ln")]
    weights = [*_by_logarithm(logarithmic[0]).items()] if len(logarithmic) == 1 else []
    if not weights or any(weight.value is None for _, weight in weights):
        return None
    return min((each for part, each in _by_logarithm(size).items() if part.free), key=_height, default=None)


def _height(form: Form) -> fmpq:
    return abs(form.ordered[0][1])


def _shared(goal: Inequality, n: Term, total: Form, share: Term) -> Move | None:
    context, logarithm = goal.context, apply("ln", n)
    share = share if context.points.signs(share) == POSITIVE else -share
    if context.points.signs(total.term) != POSITIVE:
        return None
    name = new_variable(context, "L", "u", "v")
    general = {logarithm: name - (total - context.form(logarithm)).term}
    # The largest share that leaves the goal true is the easiest to prove.
    for multiple in reversed(_MULTIPLES):
        most = multiple * share
        at_most = replace(goal.term, {logarithm: most - (total - context.form(logarithm)).term})
        if not context.points.contradict(at_most, False):
            break
    else:
        return None
    premises = [name > 0, name <= context.cancelled(context.form(most)).term]
    facts = [context.task(apply(each.op, total.term, each.args[1])) for each in premises]
    if context.points.contradict(most - total.term, False):
        return None
    subgoal, back = renamed(goal, lambda claim: replace(claim, general), {name.name: total.term}, premises)
    story = "Write {1}. We show that {2}, and then that {0}."
    items = subgoal, context.tidily(equal(name, total.term)), facts[1]
    return Move([subgoal, *facts], lambda theorem, *_: back(theorem), (story, *items), weight=0.6)
