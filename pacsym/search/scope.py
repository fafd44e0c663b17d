"""Proving a statement for all values of some variables, and passing to a context with other variables."""

from collections.abc import Callable, Mapping, Sequence

from pacsym.kernel import rules
from pacsym.kernel.facts import Facts, gap
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import CASES, REPHRASED, tell
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.goal import Goal, Inequality
from pacsym.terms.substitution import fresh, replace, substitute
from pacsym.terms.tree import Formula, Operand, Term, apply, negation, variable


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """`theorem`, with the hypotheses that `proofs` prove discharged."""
    proofs = tuple([proof for proof in proofs if proof.claim in theorem.hypotheses])
    if not proofs:
        return theorem
    return rules.instance(Facts(), rules.generalise(theorem, [], [proof.claim for proof in proofs]), [], proofs)


def without(context: Context, x: Term) -> Context:
    """What the context says about the other variables: x is eliminated between each lower and upper bound."""

    def build() -> Context:
        kept = [theorem for theorem in context.theorems if x.name not in theorem.claim.free]
        bounds = context.bounds(x)
        for low, high in ((low, high) for low in bounds for high in bounds if low.side > 0 > high.side):
            room = (high.value - low.value).term
            if room.free:
                claim = room > 0 if low.strict or high.strict else room >= 0
                kept.append(context.algebra(claim, low.distance + high.distance))
        return Context(context.search, [name for name in context.names if name != x.name], kept)

    projection: Context = context.remembered(("without", x), build)
    return projection


def new_variable(context: Context, *wishes: str) -> Term:
    """A variable that no theorem of the context, nor any of their hypotheses, mentions."""
    taken = set(context.names).union(*(h.free for theorem in context.facts.theorems for h in theorem.hypotheses))
    return variable(next((wish for wish in wishes if wish not in taken), None) or fresh(wishes[0], taken))


class Scope:
    """A context in which `names` are arbitrary values that meet `premises`. Of the outer theorems, those that
    mention a name are not available."""

    def __init__(self, outer: Context, names: Sequence[str], premises: Sequence[Formula]) -> None:
        self.names, self.premises = names, premises
        kept = [theorem for theorem in outer.theorems if theorem.claim.free.isdisjoint(names)]
        # A fact that was derived from hypotheses about the names is assumed inside, and discharged outside.
        self._borrowed = [t for t in kept if not all(hypothesis.free.isdisjoint(names) for hypothesis in t.hypotheses)]
        inner = [rules.assume(t.claim) if t in self._borrowed else t for t in kept]
        self.context = Context(outer.search, [*outer.names, *names], [*inner, *map(rules.assume, premises)])

    @staticmethod
    def of(outer: Context, names: Sequence[str], premises: Sequence[Formula]) -> "Scope":
        scope: Scope = outer.remembered((tuple(names), tuple(premises)), lambda: Scope(outer, names, premises))
        return scope

    def close(self, theorem: Theorem) -> Theorem:
        """The quantified statement, as a theorem of the outer context."""
        return cut(rules.generalise(theorem, self.names, self.premises), *self._borrowed)


def renamed(
    goal: Inequality,
    rewritten: Callable[[Term], Term],
    values: Mapping[str, Term],
    premises: Sequence[Formula] = (),
    using: Sequence[Theorem] = (),
) -> tuple[Inequality, Callable[[Theorem], Theorem]]:
    """The goal in new variables, and the way back. `rewritten` puts a formula into the new variables, `values` gives
    those in the old ones, and `premises` are further facts about them."""
    context = goal.context
    pairs = [(theorem, rewritten(theorem.claim)) for theorem in context.theorems]
    changed = [(theorem, claim) for theorem, claim in pairs if claim is not theorem.claim and claim.op in SIGNS]
    whole = [new for old, new in pairs if new is not old.claim and new.op == "integer" and not new.args[0].args]
    premises = [*premises, *whole]
    kept = [theorem for theorem, claim in pairs if claim is theorem.claim]
    target = rewritten(goal.term)
    assumed = [*premises, *(claim for _, claim in changed)]
    names = target.free.union(*(formula.free for formula in assumed), *(theorem.claim.free for theorem in kept))
    inner = Context(context.search, names, [*kept, *map(rules.assume, assumed)])
    subgoal = inner.goal(target, goal.strict)

    def back(theorem: Theorem) -> Theorem:
        proofs = [context.show(substitute(premise, values), *using) for premise in premises]
        proofs += [context.algebra(substitute(claim, values), gap(old.claim), old) for old, claim in changed]
        general = rules.generalise(restate(subgoal, theorem, goal.like(target)), list(values), assumed)
        special = context.apply(rules.instance, general, list(values.values()), proofs)
        return context.algebra(goal.claim, special.claim.args[0], special)

    return subgoal, back


def rewritten_by(goal: Inequality, equations: Sequence[Theorem]) -> tuple[Inequality, Callable[[Theorem], Theorem]]:
    """The goal and its context with the left side of each equation replaced by its right side, and the way back."""
    context, theorems, stages = goal.context, goal.context.theorems, [goal.claim]
    hole = new_variable(context, "hole")

    def pattern(claim: Formula, old: Term) -> Formula:
        return substitute(claim, {old.name: hole}) if old.op == "variable" else replace(claim, {old: hole})

    for equation in equations:
        old, new = equation.claim.args
        patterns = [(theorem, pattern(theorem.claim, old)) for theorem in theorems]
        theorems = [t if shape is t.claim else rules.rewrite(equation, t, hole, shape) for t, shape in patterns]
        stages.append(substitute(pattern(stages[-1], old), {hole.name: new}))
    names = stages[-1].free.union(*(theorem.claim.free for theorem in theorems))
    unchanged = theorems == context.theorems
    subgoal = (context if unchanged else Context(context.search, names, theorems)).goal(stages[-1].args[0], goal.strict)

    def back(theorem: Theorem) -> Theorem:
        theorem = restate(subgoal, theorem, stages[-1])
        for equation, stage in zip(reversed(equations), reversed(stages[:-1]), strict=True):
            old, new = equation.claim.args
            turned = context.algebra(equal(new, old), -gap(equation.claim), equation)
            theorem = rules.rewrite(turned, theorem, hole, pattern(stage, old))
        return theorem

    return subgoal, back


def by_cases(goal: Goal, relation: Formula) -> Move:
    """The goal where `relation` holds, and where it does not."""
    context, sides = goal.context, (relation, negation(relation))
    subgoals = [goal.again(context.assuming(side)) for side in sides]

    def conclude(*theorems: Theorem) -> Theorem:
        restated = [restate(subgoal, theorem, goal.claim) for subgoal, theorem in zip(subgoals, theorems, strict=True)]
        theorem: Theorem = context.apply(rules.cases, relation, *restated)
        possible = [
            (side, subgoal)
            for side, subgoal in zip(sides, subgoals, strict=True)
            if subgoal.context.contradiction is None
        ]
        if len(possible) < 2:
            return tell(theorem, REPHRASED, *(subgoal.proof for _, subgoal in possible)) if possible else theorem
        return tell(theorem, CASES, context.tidily(sides[0]), theorems[0], context.tidily(sides[1]), theorems[1])

    return Move(subgoals, conclude)


def restate(subgoal: Goal, theorem: Theorem, claim: Formula) -> Theorem:
    """`claim`, from a subgoal that is the same claim in another context's normal form."""
    if theorem.claim is claim:
        return theorem
    if subgoal.context.contradiction is not None:
        return rules.absurd(subgoal.context.contradiction, claim)
    return subgoal.context.algebra(claim, theorem.claim.args[0], theorem)


def equal(left: Term, right: Operand) -> Formula:
    return apply("==", left, right)
