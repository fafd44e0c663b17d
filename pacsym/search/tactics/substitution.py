"""Changing variables: to a ratio that leaves fewer of them, or to one that brings infinity to zero.

d*ln(m/d) <= m - d        becomes        ln(u) <= u - 1   with u = m/d
ln(1 + 1/x) >= 1/(x + 1)        becomes        ln(1 + u) >= u/(1 + u)   with u = 1/x
"""

from collections.abc import Iterator, Mapping, Sequence

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.interval import NEGATIVE, POSITIVE, SIGNS
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.search.forms import complexity, is_transcendental, linear_in, strip
from pacsym.search.functions import functions
from pacsym.search.goal import Inequality, Move
from pacsym.search.scope import by_cases, new_variable, renamed
from pacsym.terms.substitution import fresh, substitute
from pacsym.terms.tree import E, Formula, Term, apply, variable


def substituted(goal: Inequality, old: Mapping[Term, Term], new: Mapping[Term, Term], signs: Sequence[Formula]) -> Move:
    """`old` gives some variables in terms of the new ones, `new` gives those back, and `signs` are facts about them."""
    replacements = {x.name: value for x, value in old.items()}
    values = {u.name: value for u, value in new.items()}
    subgoal, back = renamed(goal, lambda claim: substitute(claim, replacements), values, signs)
    fields = ", ".join(f"{{{position + 1}}}" for position in range(len(new)))
    story = (f"With {fields} this is {{0}}.", subgoal, *(apply("==", u, value) for u, value in new.items()))
    return Move([subgoal], back, story)


def ratios(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    present = [x for x in context.variables if x.name in goal.term.free]
    if len(present) < 2:
        return
    u, found = new_variable(context, "u", "v", "w"), []
    positive = [y for y in present if context.span(y).signs == POSITIVE]
    candidates: list[tuple[dict[Term, Term], dict[Term, Term]]] = []
    for y in positive if len(present) > 2 else ():
        others = [x for x in present if x is not y]
        names = [variable(fresh(f"{u.name}_{position + 1}", context.names)) for position in range(len(others))]
        pairs = list(zip(others, names, strict=True))
        candidates.append(({x: name * y for x, name in pairs}, {name: x / y for x, name in pairs}))
    for x, y in ((x, y) for x in present for y in present if x is not y):
        powers = (1, -1, 2, -2, fmpq(1, 2), fmpq(-1, 2)) if y in positive else ()
        candidates += [({x: u * y**power}, {u: x / y**power}) for power in powers]
        candidates += [({x: u + y}, {u: x - y})] if x.name < y.name else []
    for old, new in candidates:
        try:
            signs = _signs(goal, new)
            facts = context.facts.plus(*map(rules.assume, signs))
            # A cheap look, under the old facts, at whether a variable drops out.
            form = strip(Normaliser(facts).form(substitute(goal.term, {x.name: value for x, value in old.items()})))
        except Rejected:
            continue
        context.search.work += goal.term.size / 100
        if len(form.term.free) < len(present):
            found.append(
                (complexity(form), old, {name: context.form(value).term for name, value in new.items()}, signs)
            )
    for _, old, new, signs in sorted(found, key=lambda entry: entry[0])[:2]:
        yield substituted(goal, old, new, signs)


def arguments(goal: Inequality) -> Iterator[Move]:
    """Name the argument of a logarithm or an exponential, so that the rest of the goal is free of that function."""
    context = goal.context
    for unknown in goal.form.atoms:
        if is_transcendental(unknown) and unknown.inner is not None and len(unknown.term.free) > 1:
            u = new_variable(context, "u", "v", "w")
            for x in map(variable, sorted(unknown.term.free)):
                line = linear_in(unknown.inner, x)
                if line is not None and context.sign_of(line[0], work=10):
                    new = {u: unknown.inner.term}
                    yield substituted(goal, {x: (u - line[1].term) / line[0].term}, new, _signs(goal, new))


def infinity(goal: Inequality) -> Iterator[Move]:
    """Where the goal falls all the way to infinity, make that end a finite one."""
    context, done = goal.context, set()
    for f in functions(goal, changing=False):
        side = {POSITIVE: 1, NEGATIVE: -1}.get(f.seen)
        if side is None or f.x in done or any(bound.side == side for bound in context.bounds(f.x)):
            continue
        x, u = f.x, new_variable(context, "u", "v", "w")
        done.add(x)
        if any(unknown.kind == "exp" and unknown.term is x for unknown in goal.form.atoms):
            move = substituted(goal, {x: side * apply("ln", u)}, {u: E ** (x if side > 0 else -x)}, [u > 0])
        elif context.span(-side * x).signs == POSITIVE:
            move = substituted(goal, {x: -side / u}, {u: -side / x}, [u > 0])
        else:
            move = by_cases(goal, x > 0 if side < 0 else x < 0)
        # A polynomial, or a goal that also rises in some view, has better ways.
        rises = any(other.x is x and other.seen != f.seen for other in functions(goal, changing=False))
        move.weight = 4 if rises or not any(map(is_transcendental, goal.form.atoms)) else 1
        yield move


def _signs(goal: Inequality, new: Mapping[Term, Term]) -> list[Formula]:
    relations = {SIGNS[op]: op for op in (">", "<", ">=", "<=")}
    known = {name: goal.context.signs(goal.context.form(value)) for name, value in new.items()}
    return [apply(relations[signs], name, 0) for name, signs in known.items() if signs in relations]
