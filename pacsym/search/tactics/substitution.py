"""Changing variables: to a ratio that leaves fewer of them, or to one that brings infinity to zero.

d*ln(m/d) <= m - d        becomes        ln(u) <= u - 1   with u = m/d
ln(1 + 1/x) >= 1/(x + 1)        becomes        ln(1 + u) >= u/(1 + u)   with u = 1/x
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from flint import fmpq

from pacsym.kernel.form import rational
from pacsym.kernel.interval import NEGATIVE, NULL, POSITIVE, SIGNS
from pacsym.search.agenda import Move, Telling
from pacsym.search.forms import DISCRETE, factors, is_transcendental, occurrences, single, strip
from pacsym.search.functions import functions
from pacsym.search.goal import Inequality
from pacsym.search.points import Points
from pacsym.search.scope import by_cases, new_variable, renamed
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import ONE, E, Formula, Term, apply, term


def substituted(goal: Inequality, old: Mapping[Term, Term], new: Mapping[Term, Term], signs: Sequence[Formula]) -> Move:
    """`old` gives some variables in terms of the new ones, `new` gives those back, and `signs` are facts about them."""
    replacements = {x.name: value for x, value in old.items()}
    values = {u.name: value for u, value in new.items()}
    subgoal, back = renamed(goal, lambda claim: substitute(claim, replacements), values, signs)
    fields = ", ".join(f"{{{position + 1}}}" for position in range(len(new)))
    story: Telling = (f"With {fields} this is {{0}}.", subgoal, *(apply("==", u, value) for u, value in new.items()))
    return Move([subgoal], back, story, reversible=not any(map(goal.context.is_whole, old)))


def ratios(goal: Inequality) -> Iterator[Move]:
    """If scaling or shifting some variables together only rescales the goal, one of them is needless."""
    context = goal.context
    present = [x for x in context.variables if x.name in goal.term.free]
    if len(present) < 2 or occurrences(goal.term, *DISCRETE):
        return
    values = context.points.values(goal.term)
    generic = [k for k, row in enumerate(context.points.rows) if all(0.05 < abs(float(s)) < 4 for s in row)]
    generic = [k for k in generic if all(context.points.given[x][k] != 0 for x in present)]
    probe = context.points.only([k for k in generic if values[k].rel_accuracy_bits() > 100 and values[k] != 0][-3:])
    positive = [y for y in present if context.span(y).signs == POSITIVE]
    groups = [(y, {x: fmpq(1) for x in present if x is not y}) for y in positive[::-1] if len(present) > 2]
    groups += [(y, {x: fmpq(*k)}) for y in positive[::-1] for x in present if x is not y for k in _POWERS]
    # A power such as n^p rescales by a factor that varies, but alike in every term.
    symbolic = len(present) > 3 and any(
        unknown.kind == "exp" and len(unknown.term.free) > 1 for unknown in goal.form.atoms
    )
    views = [goal.term, *[goal.term / single(goal.form.ordered[0][0]).term] * symbolic]
    for y, powers in groups:
        change = {y: 2 * y, **{x: x * term(2) ** k for x, k in powers.items()}}
        if any(_only_rescales(view, probe, change) for view in views):
            names = dict(zip(powers, _new_names(goal, len(powers)), strict=True))
            new = {names[x]: context.form(x / y**k).term for x, k in powers.items()}
            move = substituted(goal, {x: names[x] * y**k for x, k in powers.items()}, new, _signs(goal, new))
            if symbolic and isinstance(new_goal := move.subgoals[0], Inequality) and _stays(y, new_goal):
                return
            # A hypothesis that does not scale with the goal keeps the variable, in a more tangled way.
            tied = [
                c.term
                for c in context.constraints
                if len(c.term.free) > 1 and not c.term.free.isdisjoint(x.name for x in change)
            ]
            move.weight = 1 if all(_only_rescales(each, probe, change) for each in tied) else 3
            move.weight *= 0.5 if symbolic and len(present) > 4 else 1  # nothing else has a hold on such a goal
            yield move
            return
    for x, y in combinations(present, 2) if not occurrences(goal.term, "floor", "ceil") else ():
        if _only_rescales(goal.term, probe, {x: x + 1, y: y + 1}):
            [u] = _new_names(goal, 1)
            yield substituted(goal, {x: u + y}, {u: x - y}, _signs(goal, {u: x - y}))
            return


_POWERS = [(1, 1), (-1, 1), (2, 1), (-2, 1), (1, 2), (-1, 2)]


def _stays(y: Term, goal: Inequality) -> bool:
    """The normal form does not see every cancellation among fractions in exponents."""
    return y.name in strip(goal.form).term.free


def _only_rescales(target: Term, probe: Points, change: Mapping[Term, Term]) -> bool:
    moved = Points({x: probe.values(change.get(x, x)) for x in probe.given}, probe.rows, probe.precision)
    ratios = [new / old for new, old in zip(moved.values(target), probe.values(target), strict=True)]
    return len(ratios) == 3 and all(abs(ratio / ratios[0] - 1) < 1e-12 for ratio in ratios)


def _new_names(goal: Inequality, count: int) -> list[Term]:
    first = new_variable(goal.context, "u", "v", "w")
    return [first] if count == 1 else [new_variable(goal.context, f"{first.name}_{k + 1}") for k in range(count)]


def logarithmic_variables(goal: Inequality) -> Iterator[Move]:
    """Where a variable, typically a confidence, occurs only through its logarithm, use that instead."""
    context = goal.context
    written = [goal.term, *(c.term for c in context.constraints if len(c.term.free) > 1)]
    arguments = [part.args[0] for part in occurrences(goal.term, "ln")]
    for x in context.variables:
        logarithm = apply("ln", x)
        is_tied = len(goal.term.free) > 2 and any(x.name in each.free for each in written[1:])
        is_nested = any(logarithm in occurrences(argument, "ln") for argument in arguments)
        if (
            (is_tied or is_nested)
            and x.name in goal.term.free
            and all(x.name not in replace(each, {logarithm: ONE}).free for each in written)
        ):
            u, sign = new_variable(context, "L", "u"), -1 if context.span(logarithm).signs & ~NULL == NEGATIVE else 1
            new = {u: logarithm if sign > 0 else apply("ln", 1 / x)}
            move = substituted(goal, {x: E ** (sign * u)}, new, _signs(goal, new))
            move.decisive = not context.is_whole(x)
            yield move
            return


def tuned_parameters(goal: Inequality) -> Iterator[Move]:
    """A parameter such as T = ceil((a/b)^(2/3)) is chosen to balance terms. With a name for what is rounded, in place
    of b, the other variables tend to factor out."""
    context = goal.context
    written = [goal.term, *(c.term for c in context.constraints if c.op == "==" and c.term.free & goal.term.free)]
    for rounded in (part for each in written for part in occurrences(each, "floor", "ceil") if len(part.free) > 1):
        value = context.form(rounded.args[0])
        if occurrences(value.term, "floor", "ceil") or context.sign_of(value) != 1:
            continue
        pieces, options = factors(value)[1], []
        for factor, exponent in pieces:
            y, alone = factor.term, sum(factor.term.free <= other.term.free for other, _ in pieces) == 1
            if y.op == "variable" and alone and y.name in goal.term.free and context.span(y).signs == POSITIVE:
                within = [a.term for a in goal.form.atoms if y.name in a.term.free and a.term not in (y, rounded)]
                if all(each is apply("ln", y) or rounded in occurrences(each, rounded.op) for each in within):
                    options.append((context.is_whole(y), len(within), y.name, y, rational(exponent)))
        if options and any(exponent not in (1, -1) for _, exponent in pieces):
            *_, y, power = min(options)
            x = new_variable(context, "x", "u", "v")
            rest = context.cancelled(context.form(value.term / y**power)).term
            move = substituted(goal, {y: (x / rest) ** (1 / power)}, {x: value.term}, [x > 0])
            move.decisive = True
            yield move
            return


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
