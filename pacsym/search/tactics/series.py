"""Bounding sums: term by term, and for binomial coefficients by their generating function.

    sum(binomial(m, i), i, 0, d) <= (1 + t)^m / t^d   for 0 < t <= 1,   which at t = d/m gives Sauer's (e*m/d)^d

With weights p^i (1 - p)^(m - i) this is Chernoff's method for either tail.
"""

from collections.abc import Iterator

from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, NONZERO
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import REPHRASED
from pacsym.search.agenda import Move
from pacsym.search.forms import by_power, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import by_cases, equal, new_variable, rewritten_by
from pacsym.search.sums import Range, chained, sums_in
from pacsym.terms.substitution import replace
from pacsym.terms.tree import ONE, ZERO, E, Term, apply, summation, term

Series = tuple[Term, Term, Term]  # m, a and r of the summand a r^i binomial(m, i)


def termwise(goal: Inequality) -> Iterator[Move]:
    """Share the rest of the goal equally among the terms, or set it aside."""
    context = goal.context
    sums, rest = sums_in(goal.form)
    if not sums or any(total.args[1:] != sums[0][1].args[1:] for _, total in sums):
        return
    span = Range.of(context, sums[0][1])
    parts = [(coefficient.term, span.summand(total)) for coefficient, total in sums]
    count = span.high - span.low + 1
    shares = [ZERO, rest.term / count] if rest.monomials and context.sign_of(context.form(count)) == 1 else [ZERO]
    for share in shares:
        body = sum((c * summand for c, summand in parts), share)
        aside = context.goal(rest.term - share * count)
        strictly = goal.strict and context.goal(aside.term, strict=True).theorem is None
        aside = context.goal(aside.term, goal.strict and not strictly)
        each = span.scope.context.goal(body, strictly)

        def conclude(term: Theorem, other: Theorem, body: Term = body, share: Term = share) -> Theorem:
            inner = span.scope.context
            above = span.summed(inner.algebra(apply(term.claim.op, body, 0 * span.index), term.claim.args[0], term))
            linear, ones = span.linear(body, [*parts, (share, span.index**0)]), span.count()
            zero = span.linear(0 * span.index, [(ZERO, span.index)])
            total = gap(above.claim) + gap(zero.claim) - gap(linear.claim) - share * gap(ones.claim)
            return context.algebra(goal.claim, total + other.claim.args[0], above, zero, linear, ones, other)

        story = "Term by term, it is enough that {0} for {2} and {3}" + ("." if aside.theorem else ", and that {1}.")
        yield Move([each, aside], conclude, (story, each, aside, *span.scope.premises[1:]))


def generating_function(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    for coefficient, total in [*sums_in(goal.form)[0], *_single_terms(goal)]:
        span = Range.of(context, total)
        series = _binomial_series(span, span.summand(total))
        if series is None:
            continue
        m, wanted_small = series[0], context.points.signs(coefficient.term) & NONZERO == NEGATIVE
        if span.low is not span.high:
            if not context.goal(m - span.high).solve(20):
                yield _truncated(goal, span, total, m)
                return
            at_ends = [span.low is ZERO, not context.form(span.high - m).monomials]
            if all(at_ends) or any(at_ends) and not wanted_small:
                yield _complemented(goal, span, total, series, decisive=all(at_ends))
                return
        for k, t in _tilts(span, m, series[2]) if wanted_small else ():
            try:
                move = _tilted(goal, span, coefficient, total, series, k, t)
            except Rejected:
                continue
            if move is not None:
                yield move


def exponential_series(goal: Inequality) -> Iterator[Move]:
    """A partial sum of a*x^i/i! is at most a*exp(x), less the terms that it leaves out at the start."""
    for coefficient, total in sums_in(goal.form)[0]:
        span = Range.of(goal.context, total)
        body, factorial = span.summand(total), apply("factorial", span.index)
        if factorial in occurrences(body, "factorial") and (series := span.geometric(body * factorial)):
            yield _below_exponential(goal, span, coefficient, total, *series)


def _below_exponential(goal: Inequality, span: Range, coefficient: Form, total: Term, first: Term, x: Term) -> Move:
    context, i, body, whole = goal.context, span.index, span.summand(total), span.between(ZERO, span.high)
    split = whole.axiom("sum_split", body, c=span.low - 1)
    linear = whole.linear(body, [(first, x**i / apply("factorial", i))])
    known = context.use(lemma(context.search, "exponential_series"), x=x, n=span.high)
    weight, sign = context.goal(-coefficient), context.goal(first)
    slack = gap(split.claim) - gap(linear.claim) - sign.term * gap(known.claim)
    rest = context.goal(context.form(goal.term - weight.term * slack, split, linear), goal.strict)

    def conclude(*theorems: Theorem) -> Theorem:
        return context.algebra(goal.claim, rest.term + weight.term * slack, *theorems, split, linear, known)

    return Move([rest, weight, sign], conclude, ("By the exponential series it is enough that {0}.", rest))


def _single_terms(goal: Inequality) -> Iterator[tuple[Form, Term]]:
    """A binomial coefficient is a sum with one term."""
    found = [unknown for unknown in goal.form.atoms if unknown.term.op == "binomial"]
    if len(found) == 1 and set(powers := by_power(goal.form, found[0])) == {0, 1}:
        n, k = found[0].term.args
        i = new_variable(goal.context, "i")
        yield powers[1], summation(apply("binomial", n, i), i.name, k, k)


def _truncated(goal: Inequality, span: Range, total: Term, m: Term) -> Move:
    """The terms past m are zero."""
    if not goal.context.goal(span.high - m, strict=True).solve(20):
        return by_cases(goal, span.high <= m)
    body, beyond = span.summand(total), span.between(m + 1, span.high)
    steps = [span.axiom("sum_split", body, c=m), beyond.linear(body, [(ZERO, body)])]
    subgoal, back = rewritten_by(goal, [chained(goal.context, total, span.between(span.low, m).sum(body), *steps)])
    return Move([subgoal], back, (REPHRASED, subgoal), decisive=True)


def _complemented(goal: Inequality, span: Range, total: Term, series: Series, decisive: bool) -> Move:
    """A sum that starts at 0 or ends at m is the whole sum, less the other part."""
    context, body, m = goal.context, span.summand(total), series[0]
    whole = _binomial_theorem(span, body, *series)
    split = span.between(ZERO, m).axiom("sum_split", body, c=span.high if span.low is ZERO else span.low - 1)
    other = split.claim.args[1].args[span.low is ZERO]
    value = context.form(whole.claim.args[1] - other, split).term
    equation = context.algebra(equal(total, value), gap(whole.claim) - gap(split.claim), whole, split)
    subgoal, back = rewritten_by(goal, [equation])
    return Move(
        [subgoal], back, ("By the binomial theorem this is {0}.", subgoal), decisive=decisive, reversible=decisive
    )


def _binomial_series(span: Range, body: Term) -> Series | None:
    for part in occurrences(body, "binomial"):
        if part.args[1] is span.index and span.index.name not in part.args[0].free:
            geometric = span.geometric(replace(body, {part: ONE}))
            return geometric and (part.args[0], *geometric)
    return None


def _binomial_theorem(span: Range, body: Term, m: Term, first: Term, ratio: Term) -> Theorem:
    """That `body`, which is first*ratio^i*binomial(m, i), sums over 0..m to first*(1 + ratio)^m."""
    context, i, whole = span.context, span.index, span.between(ZERO, m)
    theorem = context.use(lemma(context.search, "binomial_theorem"), n=m, x=ratio, y=ONE)
    linear = whole.linear(body, [(first, apply("binomial", m, i) * ratio**i * ONE ** (m - i))])
    claim = equal(whole.sum(body), first * (ratio + 1) ** m)
    return context.algebra(claim, gap(linear.claim) + first * gap(theorem.claim), linear, theorem)


def _tilts(span: Range, m: Term, ratio: Term) -> Iterator[tuple[Term, Term]]:
    """Pairs (k, t) for which t^(i - k) may be at least 1 on the range: no tilt, simple ones, and the best."""
    yield ZERO, ONE
    for limit, outward in ((span.high, 1), (span.low, -1))[: 1 if span.low is span.high else 2]:
        rounded = occurrences(limit, "floor", "ceil")
        if limit.free and limit is not m:
            # A limit such as ceil(x) - 1 is at most x.
            inward = {part: part.args[0] + (outward if (part.op == "ceil") == (outward > 0) else 0) for part in rounded}
            k = span.context.form(replace(limit, inward)).term
            yield from ((k, k / (m * ratio)), (k, k * (1 + ratio) / (m * ratio)), (k, k / ((m - k) * ratio)))
            yield from ((k, base**-outward) for base in (E, term(2)))


def _tilted(
    goal: Inequality, span: Range, coefficient: Form, total: Term, series: Series, k: Term, t: Term
) -> Move | None:
    context, i, (m, first, ratio) = goal.context, span.index, series
    bound = first / t**k * (ratio * t + 1) ** m
    rest = goal.term - coefficient.term * (total - bound)
    if context.points.contradict(rest, False) or not context.points.defines(rest):
        return None
    t = context.cancelled(context.form(t)).term
    tilt = span.scope.context.goal((i - k) * apply("ln", t))
    # A strict goal may take its strictness from the terms that complete the sum.
    by_spare = goal.strict and context.points.vanishes(rest)
    subgoals = [context.goal(rest, goal.strict and not by_spare), context.goal(-coefficient, by_spare), tilt]
    body = span.summand(total)
    larger = body * t ** (i - k)

    def conclude(main: Theorem, weight: Theorem, tilted: Theorem) -> Theorem:
        span.scope.context.learn(tilted)
        compared = span.termwise(larger >= body)
        whole = _binomial_theorem(span, larger, m, first / t**k, ratio * t)
        below, above = span.between(ZERO, span.low - 1), span.between(span.high + 1, m)
        splits = [
            span.between(ZERO, m).axiom("sum_split", larger, c=span.high),
            span.between(ZERO, span.high).axiom("sum_split", larger, c=span.low - 1),
        ]
        upward = span.high is not m and context.sign_of(context.form(m - span.high)) == 1
        spare = [below.nonnegative(larger, by_spare and not upward), above.nonnegative(larger, by_spare and upward)]
        slack = sum((gap(theorem.claim) for theorem in (*spare, *splits)), gap(compared.claim) - gap(whole.claim))
        witness = main.claim.args[0] + weight.claim.args[0] * slack
        return context.algebra(goal.claim, witness, main, weight, compared, whole, *splits, *spare)

    story = "Multiply each term by {1} and complete the sum by the binomial theorem. It is enough that {0}."
    if t is ONE:
        story = "Complete the sum by the binomial theorem. It is enough that {0}."
    return Move(subgoals, conclude, (story, subgoals[0], t ** (i - k) >= 1))
