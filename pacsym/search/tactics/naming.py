"""Naming the parts of a claim, as its author wrote them, whose insides do not matter.

    R <= sqrt(R*ln(1 + T/d))  |-  R <= ln(1 + T/d)        becomes        R <= sqrt(R*u)  |-  R <= u   for u > 0

A part is named if some variable occurs nowhere else, ranges aside. All that is kept of it is its own range.
"""

from collections.abc import Iterator, Sequence

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, occurrences
from pacsym.search.goal import Goal
from pacsym.search.scope import equal, new_variable
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import ONE, Formula, Term, apply, subterms

_MAX_SIZE = 300


def parts_as_written(goal: Goal) -> Iterator[Move]:
    context, claim = goal.context, goal.claim
    given = sorted({each for theorem in context.theorems for each in theorem.hypotheses}, key=repr)
    written = [claim, *(each for each in given if len(each.free) > 1)]
    if context.search.depth > 1 or len(context.names) < 3 or sum(each.size for each in written) > _MAX_SIZE:
        return
    if any(each.op not in SIGNS or occurrences(each, "opaque", "call") for each in written):
        return
    values: dict[Term, Term] = {}
    for wish in "uvwz":
        if (part := _private_part(written, set(context.names))) is not None:
            u = new_variable(context, wish)
            values[u], written = part, [replace(each, {part: u}) for each in written]
    if any(len(part.free) > 1 for part in values.values()):
        yield _named(goal, given, written, values)


def _private_part(written: Sequence[Formula], names: set[str]) -> Term | None:
    """The largest part that has a variable to itself and is repeated."""
    parts = {part: None for each in written for side in each.args for part in subterms(side) if part.args}
    for part in sorted(parts, key=lambda part: -part.size):
        if part.free <= names and not part.binds and not occurrences(part, *DISCRETE, "floor", "ceil"):
            hidden = [replace(each, {part: ONE}) for each in written]
            private = part.free.difference(*(each.free for each in hidden))
            copies = sum(old.size - new.size for old, new in zip(written, hidden, strict=True)) // (part.size - 1)
            if private and copies > 1 and (len(part.free) > 1 or part.size > 3):
                return part
    return None


def _range(context: Context, u: Term, part: Term) -> Iterator[Formula]:
    form = context.form(part)
    low, low_open, high, high_open, _ = context.span(part).within(context.span(form.term))
    if low is not None:
        end = _simple(low)
        yield u > end if low_open or end != low else u >= end
    if high is not None:
        end = -_simple(-high)
        yield u < end if high_open or end != high else u <= end
    if Normaliser(context.facts).is_integer(form):
        yield apply("integer", u)


def _simple(low: fmpq) -> fmpq:
    return low if low.height_bits() <= 16 else fmpq((100 * low).floor(), 100)


def _named(goal: Goal, given: list[Formula], written: list[Formula], values: dict[Term, Term]) -> Move:
    context, (claim, *ties) = goal.context, written
    names = claim.free.union(*(each.free for each in ties))
    ranges = [each for u, part in values.items() for each in _range(context, u, part)]
    kept = [each for each in given if len(each.free) <= 1 and each.free <= names]
    premises = [*kept, *ranges, *ties]
    subgoal = Context(context.search, names, [*map(rules.assume, premises)]).task(claim)
    back = {u.name: part for u, part in values.items()}
    originals = [substitute(each, back) for each in premises]
    facts = {each: context.task(each) for each in originals if each not in given}

    def conclude(theorem: Theorem, *_: Theorem) -> Theorem:
        proofs = [facts[each].proof if each in facts else rules.assume(each) for each in originals]
        general = rules.generalise(theorem, list(back), premises)
        special: Theorem = context.apply(rules.instance, general, list(back.values()), proofs)
        return special

    shown = [equal(u, part) for u, part in values.items()]
    fields = [f"{{{k + 1}}}" for k in range(len(shown) + len(ranges))]
    text = "Write " + " and ".join(fields[: len(shown)])
    text += (", so that " + " and ".join(fields[len(shown) :])) * bool(ranges) + ". We need {0}."
    return Move([subgoal, *facts.values()], conclude, (text, subgoal, *shown, *ranges), weight=0.35)
