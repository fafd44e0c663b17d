"""Rewriting factorials, binomials, harmonic numbers and sums, so that related ones are written with the same atom.

factorial(n + 1)        becomes        (n + 1)*factorial(n),   where factorial(n) occurs too
sum(n/i, i, 1, n + 1)        becomes        n*sum(1/i, i, 1, n) + n/(n + 1)
"""

from collections.abc import Iterator
from itertools import permutations

from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form, atom
from pacsym.kernel.interval import NEGATIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import REPHRASED
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import (
    DISCRETE,
    NOTHING,
    by_power,
    by_variable,
    factors,
    form_of,
    linear_in,
    occurrences,
    single,
)
from pacsym.search.goal import Inequality
from pacsym.search.integrals import lines
from pacsym.search.lemmas import lemma
from pacsym.search.scope import by_cases, equal, rewritten_by
from pacsym.search.solve import roots
from pacsym.search.sums import Range, chained
from pacsym.search.tactics.induction import has_hypothesis
from pacsym.terms.substitution import standardised, substitute
from pacsym.terms.tree import Term, apply

_MAX_SHIFT = 6


def _found(goal: Inequality, *ops: str) -> list[Term]:
    """In the goal, and in the hypotheses if the goal has any such term."""
    written = [goal.term]
    if occurrences(goal.term, *(("sum",) if ops == ("sum",) else DISCRETE)):
        written += [constraint.term for constraint in goal.context.constraints]
    return list(dict.fromkeys(part for each in written for part in occurrences(each, *ops) if part.free))


def _rewrite(goal: Inequality, equations: list[Theorem], decisive: bool) -> Move:
    subgoal, back = rewritten_by(goal, equations)
    old, new = equations[0].claim.args
    if old.op == "sum" and not occurrences(new, "sum"):
        story = "The sum telescopes: {1}. We need {0}.", subgoal, goal.context.tidily(equations[0].claim)
        return Move([subgoal], back, story, decisive=decisive)
    return Move([subgoal], back, (REPHRASED, subgoal), decisive=decisive)


def neighbours(goal: Inequality) -> Iterator[Move]:
    """Of two terms whose arguments differ by a small whole number, express the later by the earlier."""
    context = goal.context
    powers = [a.term for form in (goal.form, *(c.form for c in context.constraints)) for a in form.atoms]
    found = [
        *_found(goal, *DISCRETE),
        *dict.fromkeys(power for power in powers if power.op == "^" and power.args[1].free),
    ]
    equations: list[Theorem] = []
    while len(equations) < 3 * _MAX_SHIFT:
        pairs = (pair for pair in permutations(found, 2) if pair[0].op == pair[1].op)
        equation = next(filter(None, (_one_step(context, *pair) for pair in pairs)), None)
        if equation is None:
            break
        equations.append(equation)
        old, new = equation.claim.args
        found = [term for term in dict.fromkeys([*found, *occurrences(new, old.op)]) if term is not old and term.free]
    if equations:
        yield _rewrite(goal, equations, decisive=True)


def round_factorials(goal: Inequality) -> Iterator[Move]:
    """Stirling's formula is at its simplest and sharpest for n!, so write (n - 1)! as n!/n."""
    context, equations = goal.context, []
    for part in _found(goal, "factorial") if not has_hypothesis(goal) else ():
        n = context.form(part.args[0] + 1).term
        if -_MAX_SHIFT <= context.form(part.args[0]).monomials.get((), 0) < 0:
            step = context.use(lemma(context.search, "factorial_step"), n=part.args[0])
            equations.append(context.algebra(equal(part, apply("factorial", n) / n), -gap(step.claim) / n, step))
    if equations:
        yield _rewrite(goal, equations, decisive=False)


def _ahead(context: Context, first: Term, second: Term) -> bool:
    shift = (context.form(first) - context.form(second)).value
    return shift is not None and shift.q == 1 and 0 < shift <= _MAX_SHIFT


def _one_step(context: Context, later: Term, earlier: Term) -> Theorem | None:
    op, last = later.op, later.args[-1]
    try:
        if op in ("factorial", "harmonic") and _ahead(context, last, earlier.args[0]):
            step = context.use(lemma(context.search, f"{op}_step"), n=last - 1)
        elif op == "^" and later.args[0] is earlier.args[0] and _ahead(context, last, earlier.args[1]):
            step = context.use(lemma(context.search, "power_step"), x=later.args[0], n=last - 1)
        elif op == "sum" and later.args[0] is earlier.args[0]:
            span = Range.of(context, later)
            at_top, at_bottom = _ahead(context, last, earlier.args[2]), _ahead(context, earlier.args[1], span.low)
            if not at_top and not at_bottom:
                return None
            step = span.axiom("sum_split", span.summand(later), c=last - 1 if at_top else span.low)
        else:
            return None
        return chained(context, later, context.form(step.claim.args[1], step).term, step)
    except Rejected:
        return None


def binomials(goal: Inequality) -> Iterator[Move]:
    context, general = goal.context, lemma(goal.context.search, "binomial_factorials")
    found = _found(goal, "binomial")
    for n, k in (part.args for part in found):
        for inside in (k, n - k):
            if not context.goal(inside).solve(20):
                yield by_cases(goal, inside >= 0)
                return
    equations = [context.use(general, n=part.args[0], k=part.args[1]) for part in found]
    if equations:
        yield _rewrite(goal, equations, decisive=len(equations) > 1)


def simpler_sums(goal: Inequality) -> Iterator[Move]:
    """Take out of a sum whatever does not depend on its index, after reversing it if that frees it of its limit."""
    context = goal.context
    for total in _found(goal, "sum"):
        span = Range.of(context, total)
        length = context.form(span.high - span.low + 1)
        if context.signs(length) & NEGATIVE and not context.goal(length).solve(20):
            yield by_cases(goal, span.high >= span.low)
            return
        try:
            equation = _reversed(span, total) or _expanded(span, total) or _closed_form(span, total)
            equation = equation or _partial_fractions(span, total)
        except Rejected:
            continue
        if equation is not None:
            yield _rewrite(goal, [equation], decisive=not occurrences(total.args[0].args[0], "binomial"))
            return


def shifted_sums(goal: Inequality) -> Iterator[Move]:
    """This comes later, as it keeps sums over one range from being compared term by term."""
    for total in _found(goal, "sum"):
        if (equation := _shifted(Range.of(goal.context, total), total)) is not None:
            yield _rewrite(goal, [equation], decisive=False)
            return


def _entanglement(span: Range, body: Form) -> int:
    """How many other variables the parts of a summand that depend on the index mention."""
    return len({name for a in body.atoms if span.index.name in a.term.free for name in a.term.free})


def _reversed(span: Range, total: Term) -> Theorem | None:
    i, inner = span.index, span.scope.context
    body = inner.form(span.summand(total))
    # Try each linear argument c - i as the new index.
    for unknown in body.atoms:
        if unknown.inner is not None and i.name in unknown.term.free:
            turn = (unknown.inner + inner.form(i)).term
            if i.name not in turn.free:
                mirrored = span.between(turn - span.high, turn - span.low)
                new = mirrored.scope.context.form(substitute(body.term, {i.name: turn - i}))
                if _entanglement(span, new) < _entanglement(span, body):
                    reflection = span.axiom("sum_reflect", new.term, c=turn)
                    same = span.termwise(equal(span.summand(total), substitute(new.term, {i.name: turn - i})))
                    right = span.context.form(reflection.claim.args[1], reflection).term
                    return chained(span.context, total, right, same, reflection)
    return None


def _shifted(span: Range, total: Term) -> Theorem | None:
    """A summand that is a function of i + c alone, such as 1/(i + 1), is written in the new index i + c."""
    i, body = span.index, span.summand(total)
    found = lines(span.scope.context.form(body), i)
    if len(found) != 1 or occurrences(body, *DISCRETE, "max", "min", "abs", "floor", "ceil"):
        return None
    shift = span.scope.context.form(found[0] - i)
    if i.name in shift.term.free or not shift.monomials or not Normaliser(span.context.facts).is_integer(shift):
        return None
    moved = span.between(span.low + shift.term, span.high + shift.term)
    new = moved.scope.context.form(substitute(body, {i.name: i - shift.term})).term
    same = span.termwise(equal(body, substitute(new, {i.name: i + shift.term})))
    step = span.axiom("sum_shift", new, c=shift.term)
    return chained(span.context, total, span.context.form(step.claim.args[1], step).term, same, step)


def _partial_fractions(span: Range, total: Term) -> Theorem | None:
    """The inverse of a product of distinct linear factors, as a combination of their inverses."""
    i, inner, body = span.index, span.scope.context, span.summand(total)
    varying = [(factor, n) for factor, n in factors(inner.form(body))[1] if i.name in factor.term.free]
    if len(varying) < 2 or any(n != -1 or not linear_in(factor, i) for factor, n in varying):
        return None
    parts = []
    for factor, _ in varying:
        others = inner.cancelled(inner.form(body * factor.term)).term
        parts.append((span.context.form(substitute(others, {i.name: roots(factor, i)[0]})).term, 1 / factor.term))
    linear = span.linear(body, parts)
    return chained(span.context, total, span.context.form(linear.claim.args[1], linear).term, linear)


def _closed_form(span: Range, total: Term) -> Theorem | None:
    """The sum of i^k r^i telescopes: solve Q(i) - Q(i - 1)/r = i^k for a polynomial Q, from its leading term down."""
    context, inner, i = span.context, span.scope.context, span.index
    body = span.summand(total)
    [(degree, geometric), *others] = by_power(inner.form(body), atom(i)).items()
    powers = all(a.kind == "exp" or i.name not in a.term.free for a in geometric.atoms)
    if others or not powers or degree.denominator != 1 or not 0 <= degree <= _MAX_SHIFT:
        return None
    ratio = inner.cancelled(inner.form(substitute(geometric.term, {i.name: i - 1}) / geometric.term))
    if i.name in ratio.term.free or ratio.value != 1 and not context.sign_of(Form.number(1) - ratio):
        return None
    antidifference, residue = Form.number(0), form_of(i).raised(int(degree))
    for power in range(int(degree), -1, -1):
        leading = by_power(residue, atom(i)).get(power, NOTHING).term
        step = leading * i ** (power + 1) / (power + 1) if ratio.value == 1 else leading * i**power / (1 - ratio.term)
        antidifference += inner.form(step)
        residue = inner.form(residue.term - step + ratio.term * substitute(step, {i.name: i - 1}))
    f = antidifference.term * geometric.term
    telescoped = span.axiom("sum_telescope", f)
    same = span.termwise(equal(body, f - substitute(f, {i.name: i - 1})))
    return chained(context, total, context.form(telescoped.claim.args[1]).term, same, telescoped)


def _expanded(span: Range, total: Term) -> Theorem | None:
    body, i = span.summand(total), span.index
    groups = by_variable(span.scope.context.form(body), i)
    parts = [(coefficient.term, single(part).term if part else i**0) for part, coefficient in groups.items()]
    if (
        len(parts) > 6
        or len(parts) == 1
        and () not in groups
        and standardised(span.sum(parts[0][1])) is standardised(total)
    ):
        return None
    if not parts:
        parts = [(0 * span.low, body)]
    linear = span.linear(body, parts)
    right, witness, theorems = linear.claim.args[1], gap(linear.claim), [linear]
    if () in groups:
        theorems.append(span.count())
        ones = groups[()].term * gap(theorems[-1].claim)
        right, witness = right - ones, witness + ones
    return span.context.algebra(equal(total, span.context.form(right, *theorems).term), witness, *theorems)
