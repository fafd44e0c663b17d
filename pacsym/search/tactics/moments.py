"""Absorbing a weight into the binomial coefficient of a sum, as for the moments of a binomial distribution.

sum(i*binomial(n, i), i, 1, n)        becomes        sum(n*binomial(n - 1, i), i, 0, n - 1)
sum(binomial(n, i)/(i + 1), i, 0, n)        becomes        sum(binomial(n + 1, i)/(n + 1), i, 1, n + 1)
"""

from collections.abc import Iterator

from pacsym.kernel.facts import gap
from pacsym.render.story import REPHRASED
from pacsym.search.agenda import Move
from pacsym.search.forms import factors, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import by_cases, equal, rewritten_by
from pacsym.search.sums import Range, chained
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import ONE, ZERO, Term, apply, term


def absorption(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    for total in occurrences(goal.term, "sum"):
        span = Range.of(context, total)
        i, inner = span.index, span.scope.context
        found = [part for part in occurrences(span.summand(total), "binomial") if part.args[1] is i]
        if len(found) != 1 or i.name in (n := found[0].args[0]).free:
            continue
        weight = replace(span.summand(total), {found[0]: ONE})
        exponents = {factor.term: exponent for factor, exponent in factors(inner.form(weight))[1]}
        if exponents.get(i + 1, 0) < 0:
            yield _shifted(goal, span, total, weight * (i + 1) / (n + 1), n + 1, 1)
        elif exponents.get(i, 0) <= 0:
            continue
        elif span.low is ZERO:
            split = span.axiom("sum_split", span.summand(total), c=ZERO)
            subgoal, back = rewritten_by(goal, [chained(context, total, context.form(split.claim.args[1]).term, split)])
            yield Move([subgoal], back, (REPHRASED, subgoal), decisive=True, reversible=True)
        elif context.goal(n - 1).solve(20):
            yield _shifted(goal, span, total, weight * n / i, n - 1, -1)
        else:
            move = by_cases(goal, n >= 1)
            move.decisive = True
            yield move
        return


def _shifted(goal: Inequality, span: Range, total: Term, weight: Term, top: Term, step: int) -> Move:
    """`total` is the sum of weight*binomial(top, i + step), with i + step as its new index."""
    context, inner, i = span.context, span.scope.context, span.index
    n, k = (top - 1, i) if step > 0 else (top, i - 1)
    formula = inner.use(lemma(context.search, "absorption"), n=n, k=k)
    weight = inner.cancelled(inner.form(weight)).term
    old, new = span.summand(total), weight * apply("binomial", top, i + step)
    scale = -weight / (k + 1) if step > 0 else weight / (n + 1)
    same = span.summed(inner.algebra(equal(old, new), scale * gap(formula.claim), formula))
    shifted = span.between(span.low + step, span.high + step).scope.context
    body = shifted.form(substitute(weight, {i.name: i - step})).term * apply("binomial", top, i)
    moved = span.axiom("sum_shift", body, c=term(step))
    again = span.termwise(equal(new, substitute(body, {i.name: i + step})))
    equation = chained(context, total, context.form(moved.claim.args[1], moved).term, same, again, moved)
    subgoal, back = rewritten_by(goal, [equation])
    return Move(
        [subgoal],
        back,
        ("Shift the index, using {1}. We need {0}.", subgoal, inner.tidily(formula.claim)),
        decisive=True,
        reversible=True,
    )
