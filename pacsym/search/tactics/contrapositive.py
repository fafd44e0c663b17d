"""Supposing that the goal fails, and contradicting a hypothesis.

    x <= a + b*sqrt(x)  |-  x <= 2*a + b^2        becomes        x > 2*a + b^2  |-  x > a + b*sqrt(x)

This turns a hypothesis that cannot be solved for a variable into a goal that calculus can attack.
"""

from collections.abc import Iterator

from pacsym.kernel import rules
from pacsym.kernel.theorem import Theorem
from pacsym.search.constraints import Constraint
from pacsym.search.context import Context
from pacsym.search.forms import complexity, linear_in
from pacsym.search.goal import Inequality, Move
from pacsym.search.hypotheses import clash
from pacsym.search.region import is_range
from pacsym.search.scope import restate
from pacsym.terms.tree import FALSE, Formula, apply, negation, variable


def emptiness(goal: Inequality) -> Iterator[Move]:
    """Where no sample point is found, the hypotheses may be contradictory."""
    if not goal.context.points:
        impossible = goal.context.task(FALSE)
        yield Move([impossible], lambda false: rules.absurd(false, goal.claim), ("", impossible))


def contrapositive(goal: Inequality) -> Iterator[Move]:
    for constraint in _hardest_first(goal.context):
        shared = [variable(name) for name in sorted(constraint.term.free & goal.term.free) if "/" not in name]
        if any(linear_in(constraint.form, x) is None for x in shared):
            for move in _against(goal.context, constraint, goal.claim):
                # The harder of the two formulas should be the goal, though that looks like a step back.
                move.weight = min(max(0.25, complexity(goal.form) / complexity(constraint.form)), 2) ** 3
                yield move


def against_hypotheses(context: Context, claim: Formula | None) -> Iterator[Move]:
    constraints = _hardest_first(context)
    for constraint in [constraint for constraint in constraints if not is_range(constraint.form, ">")] or constraints:
        yield from _against(context, constraint, claim)


def _hardest_first(context: Context) -> list[Constraint]:
    return sorted(context.constraints, key=lambda constraint: -complexity(constraint.form))


def _against(context: Context, constraint: Constraint, claim: Formula | None) -> Iterator[Move]:
    """Prove `claim`, or a contradiction if it is None, by refuting `constraint` from the rest."""
    supposed = [] if claim is None else [rules.assume(negation(claim))]
    rest = [theorem for theorem in context.theorems if theorem is not constraint.theorem]
    inner = Context(context.search, context.names, [*rest, *supposed])
    if claim is not None and not inner.points:
        return  # the constraint plays no part
    for sign in {"==": (1, -1), "!=": ()}.get(constraint.op, (-1,)):
        opposite = inner.goal(constraint.form if sign > 0 else -constraint.form, strict=constraint.op != ">")

        def conclude(theorem: Theorem, sign: int = sign, opposite: Inequality = opposite) -> Theorem:
            signed = restate(opposite, theorem, opposite.like(sign * constraint.term))
            op = signed.claim.op if sign > 0 else signed.claim.op.replace(">", "<")
            denial = context.algebra(apply(op, constraint.term, 0), sign * signed.claim.args[0], signed)
            false = clash(context, denial, context.normalised(constraint.theorem)[1])
            if claim is None:
                return false
            proof: Theorem = context.apply(rules.cases, claim, rules.assume(claim), rules.absurd(false, claim))
            return proof

        story = "The other hypotheses give {0}" if claim is None else "Otherwise {0}"
        yield Move([opposite], conclude, (story + ", against {1}.", opposite, context.tidily(constraint.theorem.claim)))
