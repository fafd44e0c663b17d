"""A whole power of a negative number, by the parity of its exponent.

(-1/2)^n >= -1        becomes        1/4^k >= -1   for n = 2*k,   and   -1/(2*4^k) >= -1   for n = 2*k + 1
"""

from collections.abc import Iterator

from pacsym.kernel.interval import NEGATIVE
from pacsym.kernel.normal import Normaliser
from pacsym.search.agenda import Move
from pacsym.search.forms import occurrences
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import by_cases, equal, new_variable, renamed, rewritten_by
from pacsym.search.sums import chained
from pacsym.search.tactics.integers import each_value
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Term, apply, variable


def negative_bases(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    if any(constraint.op == "==" for constraint in context.constraints):
        return
    for power in occurrences(goal.term, "^"):
        base, n = power.args
        if n.value is not None or not context.points.signs(base) & NEGATIVE:
            continue
        if context.sign_of(context.form(base)) != -1:
            move = by_cases(goal, base < 0)
            move.weight = 2.5
            yield move
            return
        for name, half in (("even", n / 2), ("odd", (n - 1) / 2)):
            if Normaliser(context.facts).is_integer(k := context.form(half)):
                formula = context.use(lemma(context.search, f"{name}_power"), x=base, k=k.term)
                subgoal, back = rewritten_by(goal, [chained(context, power, formula.claim.args[1], formula)])
                yield Move([subgoal], back, (f"As the exponent is {name}, this is {{0}}.", subgoal), decisive=True)
                return
        for x in map(variable, sorted(n.free)):
            change = context.form(substitute(n, {x.name: x + 1}) - n).value
            if context.is_whole(x) and change is not None and change.q == 1 and change.p % 2:
                yield _halved(goal, x)
                return


def _halved(goal: Inequality, x: Term) -> Move:
    k, r = new_variable(goal.context, "k", "j"), new_variable(goal.context, "r", "b")
    half, premises = apply("floor", x / 2), [apply("integer", k), apply("integer", r), r >= 0, r <= 1]
    values = {k.name: half, r.name: x - 2 * half}
    subgoal, back = renamed(goal, lambda claim: substitute(claim, {x.name: 2 * k + r}), values, premises)
    both = each_value(subgoal, r, 0, 1)
    both.decisive = True
    subgoal.suggest(both)
    return Move([subgoal], back, ("Write {1}, where {2} is 0 or 1. We need {0}.", subgoal, equal(x, 2 * k + r), r))
