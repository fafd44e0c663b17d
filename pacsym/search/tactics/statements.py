"""Reducing a formula, as it is written, to inequalities in normal form.

ln(2*x) <= x        becomes   x - ln(x) - ln(2) >= 0,   once 2*x > 0 is proved
a == b              becomes   a - b >= 0  and  b - a >= 0
"""

from collections.abc import Iterator
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, POSITIVE, SIGNS
from pacsym.kernel.normal import Normaliser, Unsettled
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import REPHRASED, Item
from pacsym.search.agenda import Move
from pacsym.search.forms import occurrences
from pacsym.search.goal import Goal, Stuck
from pacsym.search.lemmas import lemma
from pacsym.search.scope import Scope, by_cases, equal, new_variable
from pacsym.search.sums import Range
from pacsym.search.tactics.contrapositive import against_hypotheses
from pacsym.search.tactics.equalities import solved_equations
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import FALSE, Formula, Term, apply


def statements(goal: Goal) -> Iterator[Move]:
    context, claim = goal.context, goal.claim
    if (contradiction := context.contradiction) is not None:
        yield Move([], lambda: contradiction if claim is FALSE else rules.absurd(contradiction, claim))
    elif claim is FALSE:
        yield from against_hypotheses(context, None)
    elif claim.op == "forall":
        scope = Scope.of(context, claim.binds, claim.args[:-1])
        inner = scope.context.task(claim.args[-1])
        yield Move([inner], scope.close, ("", inner))
    elif claim.op == "defined" and _needs_itself(goal):
        yield from _definedness(goal)
    else:
        try:
            form = context.form(gap(claim) if claim.op in SIGNS else claim.args[0])
        except Stuck as stuck:
            if context.task(stuck.condition).theorem is None:
                yield _after(goal, stuck.condition)
            return
        if Normaliser(context.facts).holds(claim):
            yield Move([], lambda: context.algebra(claim), _evident(goal, form))
        else:
            yield from _integrality(goal) if claim.op == "integer" else _relation(goal, form)


def _evident(goal: Goal, difference: Form) -> tuple[str | Item, ...]:
    if goal.claim.op not in ("<", "<=", ">", ">=") or not difference.term.free:
        return ()
    excess = (-difference if goal.claim.op[0] == "<" else difference).term
    return "The larger side exceeds the other by {0}, whose sign is clear.", goal.context.tidily(excess, factored=True)


def _after(goal: Goal, condition: Formula) -> Move:
    """A domain condition that is too hard for a side condition becomes a goal of its own."""
    context = goal.context
    first, then = context.task(condition), Goal(context, goal.claim, [(1, statements)])
    story = "For the claim to be defined we need {0}. Then {1}."
    return Move([first, then], lambda _, theorem: theorem, (story, first, then), in_order=True)


def _relation(goal: Goal, form: Form) -> Iterator[Move]:
    context, claim = goal.context, goal.claim

    def signed(sign: int, strict: bool) -> Move:
        subgoal = context.goal(form if sign > 0 else -form, strict)
        witness = subgoal.term if sign > 0 else -subgoal.term
        if subgoal.claim is claim:
            return Move([subgoal], lambda theorem: theorem)
        return Move(
            [subgoal],
            lambda theorem: context.algebra(claim, witness, theorem),
            (REPHRASED, subgoal),
            reversible=claim.op != "!=",
        )

    if claim.op == "==":
        above, below = context.goal(form), context.goal(-form)

        def squeeze(first: Theorem, second: Theorem) -> Theorem:
            return context.algebra(claim, above.term, first, context.algebra(above.term <= 0, -below.term, second))

        yield Move([above, below], squeeze, ("It is enough that {0} and {1}.", above, below))
    elif claim.op == "!=":
        seen = context.points.signs(form.term)
        yield from (signed(sign, True) for sign, other in ((1, NEGATIVE), (-1, POSITIVE)) if not seen & other)
        if form.term.free:
            impossible = context.assuming(apply("==", *claim.args)).task(FALSE)
            yield Move(
                [impossible],
                lambda false: context.apply(rules.cases, claim, rules.assume(claim), rules.absurd(false, claim)),
                ("Suppose that the two sides are equal.", impossible),
            )
    else:
        yield signed(1 if claim.op[0] == ">" else -1, claim.op in ("<", ">"))


def _needs_itself(goal: Goal) -> bool:
    try:
        Normaliser(goal.context.facts).form(goal.claim.args[0])
    except Unsettled as unsettled:
        return unsettled.condition is goal.claim
    return False


def _definedness(goal: Goal) -> Iterator[Move]:
    """A sum is defined if its terms are. A power is looked at by the sign of its base."""
    context, target = goal.context, goal.claim.args[0]
    if target.op == "sum":
        span = Range.of(context, target)
        each = span.scope.context.task(apply("defined", span.summand(target)))
        yield Move([each], lambda theorem: context.algebra(goal.claim, None, span.summed(theorem)))
    elif target.op == "^":
        base, exponent = target.args
        for relation in (base > 0, exponent >= 0, base >= 0):
            signs = context.signs(context.form(gap(relation)))
            if signs & SIGNS[relation.op] and signs & ~SIGNS[relation.op]:
                if not context.points.contradict(gap(relation), relation.op == ">"):
                    yield Move([context.task(relation)], lambda proof: context.algebra(goal.claim, None, proof))
                yield by_cases(goal, relation)
                return


def _integrality(goal: Goal) -> Iterator[Move]:
    """An equation may show a term to be whole. A whole power of a whole number is whole, and then counts as a whole
    variable."""
    context, target = goal.context, goal.claim.args[0]
    for equation in solved_equations(context):
        x, value = equation.claim.args
        if x.name in target.free and Normaliser(context.facts).is_integer(
            context.form(substitute(target, {x.name: value}))
        ):
            whole = context.algebra(substitute(goal.claim, {x.name: value}))
            turned = context.algebra(equal(value, x), -gap(equation.claim), equation)
            yield Move([], partial(rules.rewrite, turned, whole, x, goal.claim))
            return
    for power in occurrences(target, "^")[::-1]:
        if power.args[1].value is None:
            whole = context.use(lemma(context.search, "integer_power"), a=power.args[0], n=power.args[1])
            name = new_variable(context, "w")
            general = [name.name], [apply("integer", name)]
            scope = Scope.of(context, *general)

            def conclude(
                theorem: Theorem, scope: Scope = scope, power: Term = power, whole: Theorem = whole
            ) -> Theorem:
                special: Theorem = context.apply(rules.instance, scope.close(theorem), [power], [whole])
                return special

            yield Move([scope.context.task(replace(goal.claim, {power: name}))], conclude)
            return
