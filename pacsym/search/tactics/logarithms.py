"""Comparing two positive quantities through their logarithms, and the other way round.

(e*m/d)^d <= 2^m        becomes        d*ln(e*m/d) <= m*ln(2)
2*ln(a + b) >= ln(4*a*b)        becomes        (a + b)^2 >= 4*a*b
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from pacsym.kernel.facts import gap
from pacsym.kernel.form import Atom, Form
from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, collect, complexity, is_transcendental, occurrences, single
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import by_cases, restate
from pacsym.terms.substitution import replace
from pacsym.terms.tree import ONE, E, Term, apply


def _is_multiplicative(unknown: Atom) -> bool:
    return bool(unknown.term.free) and (unknown.kind != "plain" or unknown.term.op in ("factorial", "binomial"))


def logarithms(goal: Inequality) -> Iterator[Move]:
    context, tried = goal.context, set()
    if occurrences(goal.term, "sum") or len(goal.term.free) > 2 and goal.term.size > 200:
        return
    powers = [power for monomial in goal.form.monomials for power in monomial if power[0].term.free]
    steep = any(n > 12 or n.denominator > 2 for _, n in powers) and not any(a.term.op == "ln" for a, _ in powers)
    for part, coefficient in collect(goal.form, (lambda a: bool(a.term.free)) if steep else _is_multiplicative).items():
        if not part or not steep and all(a.kind == "base" for a, _ in part):
            continue
        one = coefficient * single(part)
        other = one - goal.form
        signs = [context.points.signs(side.term) & NONZERO for side in (one, other)]
        if signs in ([POSITIVE, POSITIVE], [NEGATIVE, NEGATIVE]):
            larger, smaller = (one, other) if signs[0] == POSITIVE else (-other, -one)
            if larger.term in tried:
                continue
            tried.add(larger.term)
            unsigned = [side for side in (larger, smaller) if context.sign_of(side) != 1]
            if not unsigned:
                difference = apply("ln", larger.term) - apply("ln", smaller.term)
                subgoal = context.goal(difference, goal.strict)
                conclude = reflected(goal, subgoal, difference, "ln_reflects", a=larger.term, b=smaller.term)
                yield Move([subgoal], conclude, ("Taking logarithms, we need {0}.", subgoal), reversible=True)
            elif context.signs(unsigned[0]) & NEGATIVE == 0 or context.goal(unsigned[0]).solve(30):
                yield by_cases(goal, unsigned[0].term > 0)
        elif signs[0] in (NEGATIVE, POSITIVE) and signs[1] == NONZERO and complexity(other) < complexity(goal.form):
            move = by_cases(goal, other.term > 0 if signs[0] == POSITIVE else other.term < 0)
            move.weight = 2
            yield move


def logarithms_of_products(goal: Inequality) -> Iterator[Move]:
    """One product of powers against another, in several variables, is always better compared through logarithms."""
    if len(goal.form.monomials) == 2 and len(goal.term.free) > 1 and not occurrences(goal.term, *DISCRETE):
        for move in islice(logarithms(goal), 1):
            move.decisive = True
            yield move


def logarithmic_hypotheses(goal: Inequality) -> Iterator[Move]:
    """Likewise for a hypothesis, such as 2^m <= (e*m/d)^d, unless the goal has the same powers; and for any
    comparison of two products, if the goal has only the logarithms of its variables."""
    context = goal.context
    outside = replace(goal.term, {apply("ln", x): ONE for x in context.variables}).free
    for constraint in context.constraints:
        powers = [a for a in constraint.form.atoms if a.kind == "exp" and a.term.free]
        if (
            len(constraint.form.monomials) != 2
            or constraint.op not in (">", ">=")
            or set(goal.form.atoms) & set(powers)
        ):
            continue
        sides = [Form({m: abs(c) for m, c in constraint.form.ordered if c * sign > 0}) for sign in (1, -1)]
        plain = all(a.term.op == "variable" for a in constraint.form.atoms if a.term.free)
        inside = plain and constraint.term.free <= goal.term.free - outside
        if (
            (powers or inside)
            and len(constraint.term.free) > 1
            and all(context.signs(side) == POSITIVE for side in sides)
        ):
            general = lemma(context.search, "exp_reflects" + "_strict" * (constraint.op == ">"))
            logarithmic = context.use(general, a=apply("ln", sides[0].term) - apply("ln", sides[1].term))
            rest = [theorem for theorem in context.theorems if theorem is not constraint.theorem]
            subgoal = goal.again(Context(context.search, context.names, [*rest, logarithmic]))
            story = ("In logarithms, a hypothesis is {1}. We need {0}.", subgoal, context.tidily(logarithmic.claim))
            yield Move([subgoal], partial(restate, subgoal, claim=goal.claim), story, decisive=True)
            return


def exponentials(goal: Inequality) -> Iterator[Move]:
    """If the goal is a sum of logarithms with rational weights, and perhaps one more term, exponentiate it."""
    groups = collect(goal.form, lambda unknown: unknown.term.op == "ln" and is_transcendental(unknown))
    rest = groups.pop((), Form.number(0))
    weights = [weight.value for part, weight in groups.items() if len(part) == 1 and part[0][1] == 1]
    if (
        groups
        and len(weights) == len(groups)
        and not occurrences(rest.term, *DISCRETE)
        and all(w is not None and w.height_bits() <= 4 for w in weights)
    ):
        # Logarithms of functions may be infinite at an end together, as in ln(exp(x) - 1) - ln(x).
        inside = [atom for part in groups if part[0][0].inner is not None for atom in part[0][0].inner.atoms]
        cancelling = len(goal.term.free) == 1 and len(groups) > 1 and any(map(is_transcendental, inside))
        difference = E**goal.term - 1
        subgoal = goal.context.goal(difference, goal.strict)
        conclude = reflected(goal, subgoal, difference, "exp_reflects", a=goal.term)
        yield Move(
            [subgoal],
            conclude,
            ("Exponentiating, we need {0}.", subgoal),
            0.5 if not rest.term.free or occurrences(goal.term, "binomial") else 1.5 if cancelling else 4,
        )


def reflected(
    goal: Inequality, subgoal: Inequality, premise: Term, name: str, **values: Term
) -> Callable[..., Theorem]:
    """The goal, by a lemma whose main premise is that `premise`, which is the subgoal, has the goal's sign."""
    context = goal.context

    def conclude(theorem: Theorem, *others: Theorem) -> Theorem:
        main = context.algebra(goal.like(premise), subgoal.term, theorem)
        general = lemma(context.search, name + "_strict" * goal.strict)
        special = context.use(general, main, *others, **values)
        return context.algebra(goal.claim, gap(special.claim), special)

    return conclude
