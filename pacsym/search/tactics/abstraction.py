"""Naming a term, and keeping only what is known about it.

    floor(m/4) >= m/7        becomes        n >= m/7   for whole n with n <= m/4 < n + 1

A quantity about which nothing is known, such as a probability, becomes a plain variable.
"""

from collections.abc import Iterator
from functools import partial

from pacsym.search.agenda import Move
from pacsym.search.forms import occurrences
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import new_variable, renamed
from pacsym.terms.substitution import fresh, replace
from pacsym.terms.tree import Term, apply, node, variable

_ROUNDED = ("floor", "ceil")


def _everything(goal: Inequality) -> list[Term]:
    return [goal.term, *(constraint.term for constraint in goal.context.constraints)]


def opaque_quantities(goal: Inequality) -> Iterator[Move]:
    found = [part for written in _everything(goal) for part in occurrences(written, "opaque", "call")]
    if found:
        taken, names = set(goal.context.names), {}
        for quantity in dict.fromkeys(found):
            stem = new_variable(goal.context, quantity.name or quantity.args[0].name or "q")
            names[quantity] = variable(fresh(stem.name, taken))
            taken.add(names[quantity].name)
        values = {name.name: quantity for quantity, name in names.items()}
        subgoal, back = renamed(goal, lambda claim: replace(claim, names), values)
        shown = [apply("==", name, quantity) for quantity, name in names.items() if name.name in subgoal.term.free]
        fields = ", ".join(f"{{{position + 1}}}" for position in range(len(shown)))
        yield Move([subgoal], back, (f"With {fields} this is {{0}}." if shown else "", subgoal, *shown), decisive=True)


def long_sums(goal: Inequality) -> Iterator[Move]:
    """A sum with too many terms to add up is bounded for every length."""
    for total in occurrences(goal.term, "sum"):
        summand, low, high = total.args
        if not high.free and not low.free:
            n = new_variable(goal.context, "n", "N")
            general = {total: node("sum", (summand, low, n))}
            premises = [apply("integer", n), n >= low, n <= high]
            subgoal, back = renamed(goal, partial(replace, replacements=general), {n.name: high}, premises)
            yield Move([subgoal], back, ("For any whole {1} up to {2}, we need {0}.", subgoal, n, high))
            return


def rounding_first(goal: Inequality) -> Iterator[Move]:
    """With many variables there is no time to try every order of steps, and this one loses nothing. Nor can anything
    else be done about a floor within a factorial or an exponent."""
    places = [
        *occurrences(goal.term, "factorial", "binomial", "exp"),
        *(a.args[1] for a in occurrences(goal.term, "^")),
    ]
    counted = [part for place in places for part in occurrences(place, *_ROUNDED)]
    for move in rounding(goal) if len(goal.term.free) > 3 or any(part.free for part in counted) else ():
        move.decisive = True
        yield move


def rounding(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    rounded = [part for written in _everything(goal) for part in occurrences(written, *_ROUNDED)]
    if rounded:
        target, n = max(rounded, key=lambda part: bool(part.free)), new_variable(context, "k", "j", "n")
        facts = [
            context.use(lemma(context.search, f"{target.op}_{side}"), x=target.args[0]) for side in ("below", "above")
        ]
        premises = [apply("integer", n), *(replace(fact.claim, {target: n}) for fact in facts)]
        low, _, high, _, _ = context.span(target)
        ends = [*([n >= low] if low is not None else []), *([n <= high] if high is not None else [])]
        values = {n.name: target}
        subgoal, back = renamed(goal, lambda claim: replace(claim, {target: n}), values, [*premises, *ends], facts)
        story = "Write {0}, a whole number with {1} and {2}. We need {3}."
        yield Move([subgoal], back, (story, apply("==", n, target), *premises[1:], subgoal))
