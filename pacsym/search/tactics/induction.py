"""Induction on a whole variable, from one of its lower bounds.

harmonic(n) >= ln(n + 1)        holds at n = 1, and passes from n to n + 1 since   1/(n + 1) >= ln((n + 2)/(n + 1))
"""

from collections.abc import Iterator

from pacsym.kernel import rules
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.constraints import Bound
from pacsym.search.forms import DISCRETE, collect, occurrences, single
from pacsym.search.goal import Inequality
from pacsym.search.scope import Scope, restate, without
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Term, apply, forall


def counters(goal: Inequality) -> list[Term]:
    """The whole variables on which a sum, a factorial or a power with a base of unknown sign depends."""
    stepping = [*occurrences(goal.term, *DISCRETE)]
    stepping += [a.term.args[1] for a in goal.form.atoms if a.kind == "plain" and a.term.op == "^"]
    rounded = [inner for part in stepping for inner in occurrences(part, "floor", "ceil", "max", "min")]
    summands = [part.args[0] for part in stepping if part.op == "sum"]
    tangled = {name for part in (*rounded, *summands) for name in part.free}
    found = [x for x in goal.context.variables if any(x.name in part.free for part in stepping)]
    return [x for x in found if goal.context.is_whole(x) and x.name not in tangled]


def has_hypothesis(goal: Inequality) -> bool:
    """Whether this is an induction's step whose hypothesis is still to be used."""
    ours = set(occurrences(goal.term, *DISCRETE))
    stepping = any(theorem.claim.op == "forall" for theorem in goal.context.others)
    theirs = (part for c in goal.context.constraints for part in occurrences(c.term, *DISCRETE))
    return stepping and any(part in ours for part in theirs)


def induction(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    if has_hypothesis(goal):
        return
    for x in sorted(counters(goal), key=lambda x: not _grows(goal, x)):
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
