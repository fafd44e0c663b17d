"""Supposing that the goal fails, and contradicting a hypothesis.

    x <= a + b*sqrt(x)  |-  x <= 2*a + b^2        becomes        x > 2*a + b^2  |-  x > a + b*sqrt(x)

This turns a hypothesis that cannot be solved for a variable into a goal that calculus can attack.
"""

from collections.abc import Iterator

from pacsym.kernel import rules
from pacsym.kernel.interval import NONZERO, POSITIVE
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move, Telling
from pacsym.search.constraints import Constraint, between
from pacsym.search.context import Context
from pacsym.search.forms import complexity, is_transcendental, linear_in, radicals
from pacsym.search.goal import Inequality
from pacsym.search.hypotheses import clash
from pacsym.search.region import is_range
from pacsym.search.scope import cut, restate
from pacsym.search.solve import roots
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Formula, apply, negation, term, variable


def contrapositive(goal: Inequality) -> Iterator[Move]:
    for constraint in _hardest_first(goal.context):
        shared = [variable(name) for name in sorted(constraint.term.free & goal.term.free) if "/" not in name]
        if any(linear_in(constraint.form, x) is None for x in shared):
            yield from _turned(goal, constraint)


def _turned(goal: Inequality, constraint: Constraint) -> Iterator[Move]:
    for move in _against(goal.context, constraint, goal.claim):
        # The harder of the two formulas should be the goal, though that looks like a step back.
        move.weight = min(max(0.25, complexity(goal.form) / complexity(constraint.form)), 2) ** 3
        yield move


def inversion(goal: Inequality) -> Iterator[Move]:
    """A bound on a variable must come from a hypothesis with a logarithm or a root of it, if no other will do."""
    context = goal.context
    for x in context.variables:
        line = linear_in(goal.form, x)
        if line is None or (seen := context.points.signs(line[0].term) & NONZERO) == NONZERO:
            continue
        ends = [bound.value.term for bound in context.bounds(x) if bound.side == (1 if seen == POSITIVE else -1)]
        if all(context.points.contradict(substitute(goal.term, {x.name: end}), False) for end in ends):
            for constraint in context.constraints:
                curved = [*filter(is_transcendental, constraint.form.atoms), *(a for a, _ in radicals(constraint.form))]
                if any(x.name in unknown.term.free for unknown in curved):
                    yield from _turned(goal, constraint)


def solved_ranges(goal: Inequality) -> Iterator[Move]:
    """A hypothesis such as ln(x) <= 2 or x^2 < 3 is a range."""
    for constraint in goal.context.constraints:
        if len(constraint.term.free) == 1 and (move := _solved(goal, constraint)) is not None:
            move.decisive = len(constraint.form.monomials) == 2 and len(goal.term.free) > 2  # nothing is lost
            yield move
            return


def _solved(goal: Inequality, constraint: Constraint) -> Move | None:
    """The goal with `constraint` replaced by the bounds on its variable at which it starts to fail."""
    context, [name] = goal.context, constraint.term.free
    if name not in goal.term.free or "/" in name or constraint.op not in (">", ">="):
        return None
    x, bounds = variable(name), []
    for root in roots(constraint.form, x) if linear_in(constraint.form, x) is None else ():
        seen = context.points.signs(x - root) & NONZERO
        if seen != NONZERO and seen and context.points.defines(root):
            bounds.append(between(context.form(root).term, x, 1 if seen == POSITIVE else -1, constraint.op == ">"))
    bounds = [bound for bound in bounds if not context.evident(bound)]
    return _after_bounds(
        goal, constraint, bounds, [each for each in context.theorems if each is not constraint.theorem]
    )


def _after_bounds(goal: Inequality, constraint: Constraint, bounds: list[Formula], rest: list[Theorem]) -> Move | None:
    """The goal under `rest` and the bounds, each of which follows from `constraint`."""
    context = goal.context
    proofs = [next(_against(context, constraint, bound), None) for bound in bounds]
    steps = [proof for proof in proofs if proof is not None]
    if not bounds or len(steps) < len(bounds):
        return None
    subgoal = goal.again(Context(context.search, context.names, [*rest, *map(rules.assume, bounds)]))

    def conclude(theorem: Theorem, *opposites: Theorem) -> Theorem:
        found = [step.conclude(opposite) for step, opposite in zip(steps, opposites, strict=True)]
        return cut(restate(subgoal, theorem, goal.claim), *found)

    fields = " and ".join(f"{{{k + 2}}}" for k in range(len(bounds)))
    story: Telling = (f"From {{1}} we have {fields}. We need {{0}}.", subgoal, constraint.theorem.claim, *bounds)
    return Move([subgoal, *(step.subgoals[0] for step in steps)], conclude, story)


def bounding_box(goal: Inequality) -> Iterator[Move]:
    """A hypothesis such as x^2 + y^2 <= 1 confines the variables to a box, which can then be subdivided."""
    context, bounds = goal.context, []
    curved = [c for c in _hardest_first(context) if goal.term.free <= c.term.free and len(c.term.free) > 1]
    for x in (x for x in context.variables if curved and x.name in goal.term.free):
        values, span = context.points.values(x), context.span(x)
        reach = max((abs(value).mid() for value in values), default=None)
        if reach is None or not reach < 100:
            return
        end = term(int(reach.ceil().unique_fmpz() or 1))
        bounds += [*([x <= end] if span.high is None else []), *([-end <= x] if span.low is None else [])]
    if bounds and (move := _after_bounds(goal, curved[0], bounds, context.theorems)) is not None:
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

        story = "The other hypotheses give {0}" if claim is None else "Suppose not. We show that {0}"
        yield Move([opposite], conclude, (story + ", against {1}.", opposite, context.tidily(constraint.theorem.claim)))
