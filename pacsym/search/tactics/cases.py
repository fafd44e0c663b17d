"""Splitting where a maximum, a minimum or an absolute value switches, or where a sign would simplify the goal.

max(a, b) <= a + b        becomes        a <= a + b  if a >= b,   b <= a + b  otherwise
"""

from collections.abc import Iterator

from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.interval import NEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, SIGNS
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import REPHRASED
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import by_power, factors, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.scope import by_cases, cut, restate
from pacsym.terms.substitution import replace
from pacsym.terms.tree import FUNCTIONS, Formula, Term, negation


def cases(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    for written in (goal.term, *(constraint.term for constraint in context.constraints)):
        for relation in _switches(goal, written):
            signs = context.signs(context.form(gap(relation)))
            if signs & SIGNS[relation.op] and signs & ~SIGNS[relation.op]:
                yield from split(goal, relation)
                return


def both_branches(goal: Inequality) -> Iterator[Move]:
    """Where a larger maximum makes the goal harder, it holds with either branch, and the cases need no hypothesis."""
    context = goal.context
    for part in reversed(occurrences(goal.term, "max", "min", "abs")):
        relation, values = _branches(part)
        if len(goal.term.free) > 3 and not occurrences(relation, *FUNCTIONS) and part not in _outer_extrema(goal):
            # Deep inside a large goal, a simple case is worth knowing.
            move = by_cases(goal, relation)
            move.decisive = True
            yield move
            return
        branches = [replace(goal.term, {part: value}) for value in values]
        if not part.free or any(
            context.points.contradict(b - goal.term, False) or not context.points.defines(b) for b in branches
        ):
            continue
        try:
            subgoals = [context.goal(branch, goal.strict) for branch in branches]
        except Rejected:
            continue

        def conclude(*theorems: Theorem, relation: Formula = relation) -> Theorem:
            proofs = [
                context.algebra(goal.claim, theorem.claim.args[0], theorem, case)
                for case, theorem in zip(_assumed(context, relation), theorems, strict=True)
            ]
            theorem: Theorem = context.apply(rules.cases, relation, *proofs)
            return theorem

        yield Move(
            subgoals,
            conclude,
            ("For the two branches of {0} we need {1} and {2}.", part, *subgoals),
            decisive=len(goal.term.free) > 3,
        )
        return


def _outer_extrema(goal: Inequality) -> list[Term]:
    """The goal's atoms, and the branches of those that are maxima or minima, as in max(a, max(b, c))."""
    found = [unknown.term for unknown in goal.form.atoms]
    for part in found:
        found += part.args if part.op in ("max", "min") else ()
    return found


def disjunctions(goal: Inequality) -> Iterator[Move]:
    """A hypothesis x <= max(a, b) says that x <= a or that x <= b."""
    context = goal.context
    for constraint in context.constraints:
        if constraint.op not in (">", ">=") or constraint.term.free.isdisjoint(goal.term.free):
            continue
        for unknown in constraint.form.atoms:
            part, powers = unknown.term, by_power(constraint.form, unknown)
            if unknown.kind != "plain" or part.op not in ("max", "min", "abs") or not set(powers) <= {0, 1}:
                continue
            if not context.signs(powers[1]) & (POSITIVE if part.op == "min" else NEGATIVE):
                relation, branches = _branches(part)
                rest = [theorem for theorem in context.theorems if theorem is not constraint.theorem]
                claims = [replace(constraint.theorem.claim, {part: branch}) for branch in branches]
                options = [
                    context.algebra(claim, constraint.term, case)
                    for claim, case in zip(claims, _assumed(context, relation), strict=True)
                ]
                subgoals = [goal.again(Context(context.search, context.names, [*rest, option])) for option in options]

                def conclude(*theorems: Theorem) -> Theorem:
                    proofs = [restate(*pair, goal.claim) for pair in zip(subgoals, theorems, strict=True)]  # noqa: B023
                    theorem: Theorem = context.apply(rules.cases, relation, *proofs)  # noqa: B023
                    return theorem

                story = "Either {0}, and then {1}; or {2}, and then {3}."
                yield Move(subgoals, conclude, (story, claims[0], subgoals[0], claims[1], subgoals[1]), decisive=True)
                return


def _branches(part: Term) -> tuple[Formula, tuple[Term, Term]]:
    """When a maximum, minimum or absolute value takes its first branch, and the two branches."""
    first, second = part.args if part.op != "abs" else (part.args[0], -part.args[0])
    return first >= 0 if part.op == "abs" else first >= second if part.op == "max" else first <= second, (first, second)


def _assumed(context: Context, relation: Formula) -> list[Theorem]:
    return [context.normalised(rules.assume(side))[1] for side in (relation, negation(relation))]


def vanishing_bases(goal: Inequality) -> Iterator[Move]:
    """A power with a varying exponent obeys the laws of exponents once the case of a zero base is set aside."""
    summands = [total.args[0] for total in occurrences(goal.term, "sum")]
    inner = [(power, summand.binds) for summand in summands for power in occurrences(summand.args[0], "^")]
    for power, bound in [*((power, ()) for power in occurrences(goal.term, "^")), *inner]:
        base, exponent = power.args
        if exponent.value is not None or not base.free.isdisjoint(bound) or base.value == 0 and bound:
            continue
        signs = goal.context.signs(goal.context.form(base))
        if signs & NULL and signs != NONPOSITIVE and not goal.context.points.contradict(base, False):
            if goal.context.sign_of(goal.context.form(base)) and (subgoal := goal.again(goal.context)) is not goal:
                yield Move([subgoal], goal.by(subgoal.term), ("", subgoal), decisive=True)
                return
            move = by_cases(goal, base > 0 if base.value != 0 else exponent > 0)
            move.decisive = not signs & NEGATIVE
            yield move
            return


def punctures(goal: Inequality) -> Iterator[Move]:
    for constraint in goal.context.constraints:
        if constraint.op == "!=" and not constraint.term.free.isdisjoint(goal.term.free):
            yield by_cases(goal, constraint.term > 0)
            return


def _switches(goal: Inequality, written: Term) -> Iterator[Formula]:
    for part in occurrences(written, "max", "min", "abs", "^", "ln", "sqrt", "xlnx"):
        first = part.args[0]
        if not part.free:
            continue
        if part.op in ("max", "min"):
            yield first >= part.args[1]
        elif part.op == "abs":
            yield first >= 0
        elif part.op == "xlnx" or part.op == "^" and part.args[1].value is None:
            yield from (first > 0, first >= 0, *([part.args[1] > 0] if part.op == "^" and first.value == 0 else []))
        elif part.op != "^" or part.args[1].value is not None and part.args[1].value.q != 1:
            # A logarithm or root of a product comes apart once the factors' signs are known.
            pieces = factors(goal.context.form(first))[1]
            if len(pieces) > 1:
                unsigned = [factor for factor, _ in pieces if goal.context.signs(factor) & NONZERO == NONZERO]
                yield from (factor.term > 0 if part.op == "ln" else factor.term >= 0 for factor in unsigned)


def split(goal: Inequality, relation: Formula) -> Iterator[Move]:
    """By cases; but if the sample points lie on one side, first try to prove that they must."""
    context = goal.context
    seen = context.points.signs(gap(relation)) & NONZERO | NULL * context.points.vanishes(gap(relation))
    closed_opposite = Term.__le__(*relation.args) if relation.op == ">=" else negation(relation)
    for side in (relation, negation(relation), closed_opposite):
        if seen and seen & ~SIGNS[side.op] == 0 and not context.task(side).failed:
            fact, subgoal = context.task(side), goal.again(context.assuming(side))

            def conclude(proof: Theorem, theorem: Theorem, subgoal: Inequality = subgoal) -> Theorem:
                return cut(restate(subgoal, theorem, goal.claim), proof)

            story = (
                ("Since {1}, this is {0}.", subgoal, fact) if subgoal.claim is not goal.claim else (REPHRASED, subgoal)
            )
            is_free = fact.solve(10) is not None and subgoal.claim is not goal.claim
            yield Move([fact, subgoal], conclude, story, weight=0.7 if is_free else 1)
            break
    yield by_cases(goal, relation)
