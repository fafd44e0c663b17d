"""Bounding a sum by an integral, or by a simpler sum.

sum(1/sqrt(i), i, 1, n) <= 2*sqrt(n)        because        1/sqrt(i) <= 2*sqrt(i) - 2*sqrt(i - 1),   which telescopes
sum(ln(i)/sqrt(i), i, 1, n)        is at most        sum(ln(n)/sqrt(i), i, 1, n)
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, product

from flint import fmpq

from pacsym.kernel.calculus import derivative
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.search.agenda import Move
from pacsym.search.forms import DISCRETE, collect, occurrences, single
from pacsym.search.goal import Inequality
from pacsym.search.integrals import antiderivative
from pacsym.search.legs import Leg
from pacsym.search.scope import new_variable
from pacsym.search.sums import Range, sums_in
from pacsym.search.tactics.induction import has_hypothesis
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import ONE, ZERO, Term, apply, function, term

_SHIFTS = (fmpq(0), fmpq(1), fmpq(1, 2))
_Facts = Callable[[], Sequence[Theorem]]


@dataclass
class _Sum:
    """A sum in a goal, which is to be bounded from above (side 1) or from below (side -1)."""

    goal: Inequality
    coefficient: Form
    total: Term
    span: Range
    side: int

    @property
    def body(self) -> Term:
        return self.span.summand(self.total)

    def allows(self, span: Range, other: Term, value: Term) -> bool:
        """Whether `other` seems to bound the terms on `span`, and the goal to hold with `value` for the sum."""
        tests = (self.goal.context.points, self._remainder(value)), (span.scope.context.points, self.margin(other))
        return all(points.defines(target) and not points.contradict(target, False) for points, target in tests)

    def margin(self, other: Term) -> Term:
        return other - self.body if self.side > 0 else self.body - other

    def _remainder(self, value: Term) -> Term:
        return self.goal.term + self.coefficient.term * (value - self.total)

    def move(
        self, span: Range, other: Term, value: Term, each: Inequality, facts: _Facts, reason: str, *items: Term
    ) -> Move:
        """`facts` are the sign of the margin, which `each` is for, and then equations that turn the sum of `other`
        on `span` into `value`."""
        goal, context = self.goal, self.goal.context
        rest = context.goal(self._remainder(value), goal.strict)
        weight = context.goal(self.coefficient.scaled(fmpq(-self.side)))

        def conclude(*_: Theorem) -> Theorem:
            margin, *equations = facts()
            relation = apply(">=" if self.side > 0 else "<=", other, self.body)
            summed = span.summed(span.scope.context.algebra(relation, self.side * gap(margin.claim), margin))
            excess = gap(summed.claim) - sum((gap(equation.claim) for equation in equations), ZERO)
            witness = rest.term + weight.term * (self.side * excess)
            return context.algebra(goal.claim, witness, rest.proof, weight.proof, summed, *equations)

        bound = apply("<=" if self.side > 0 else ">=", self.total, context.form(value).term)
        story = "As {2}, it is enough that {0}. That bound holds " + reason + "."
        return Move([rest, each, weight], conclude, (story, rest, each, context.tidily(bound), *items))


def _bounded_sums(goal: Inequality) -> Iterator[_Sum]:
    for coefficient, total in sums_in(goal.form)[0] if not has_hypothesis(goal) else ():
        seen = goal.context.points.signs(coefficient.term) & NONZERO
        if seen in (NEGATIVE, POSITIVE):
            yield _Sum(goal, coefficient, total, Range.of(goal.context, total), 1 if seen == NEGATIVE else -1)


def integrals(goal: Inequality) -> Iterator[Move]:
    for found in _bounded_sums(goal):
        if not occurrences(found.body, *DISCRETE, "floor", "ceil", "abs"):
            with suppress(Rejected):
                integral = antiderivative(found.span.scope.context, found.body, found.span.index)
                yield from islice(_telescoping(found, integral), 1) if integral is not None else ()


def _telescoping(found: _Sum, integral: Term) -> Iterator[Move]:
    """Each term is compared with the integral over the unit interval before it, after it, or around it."""
    whole, i = found.span, found.span.index
    for first_apart, shift in product((False, True), _SHIFTS):
        if first_apart and not found.goal.context.goal(whole.high - whole.low).solve(20):
            return
        span = whole.between(whole.low + 1, whole.high) if first_apart else whole
        f = substitute(integral, {i.name: i + shift}) if shift else integral
        value = substitute(f, {i.name: span.high}) - substitute(f, {i.name: span.low - 1})
        value += substitute(found.body, {i.name: whole.low}) if first_apart else 0
        if found.allows(span, f - substitute(f, {i.name: i - 1}), value):
            yield _telescoped(found, span, f, value, shift)


def _telescoped(found: _Sum, span: Range, f: Term, value: Term, shift: fmpq) -> Move:
    inner, i, whole = span.scope.context, span.index, found.span
    other, t = f - substitute(f, {i.name: i - 1}), new_variable(inner, "t", "s")
    if shift.q == 1:  # the summand is monotone
        low, high, excess = i - 1, i, substitute(f, {i.name: t}) - t * found.body
    else:  # it is convex or concave
        right, left = (substitute(f, {i.name: i - shift + side * t}) for side in (1, -1))
        low, high, excess = ZERO, term(shift), right - left - 2 * t * found.body
    smooth = not occurrences(f, "max", "min")
    leg = Leg(inner, function([t.name], found.side * excess), low <= high, [low <= t, t <= high]) if smooth else None
    each = leg.goal if leg else inner.goal(found.margin(other))

    def facts() -> list[Theorem]:
        split = [whole.axiom("sum_split", found.body, c=whole.low)] if span is not whole else []
        return [leg.rise(inner)[1] if leg else each.proof, span.axiom("sum_telescope", f), *split]

    reason = "by comparison with an integral, since {1}" + " for {3} and {4}" * smooth
    move = found.move(span, other, value, each, facts, reason, *([low < t, t < high] * smooth))
    move.weight = 1 if smooth and shift.q == 1 else 1.5
    return move


def simpler_terms(goal: Inequality) -> Iterator[Move]:
    for found in _bounded_sums(goal):
        span = found.span
        with suppress(Rejected):
            for other in dict.fromkeys(_simpler(span, found.body)):
                if found.allows(span, other, span.sum(other)):
                    each = span.scope.context.goal(found.margin(other))
                    yield found.move(
                        span, other, span.sum(other), each, partial(_proofs, each), "term by term, since {1}"
                    )


def _proofs(goal: Inequality) -> list[Theorem]:
    return [goal.proof]


def _simpler(span: Range, body: Term) -> Iterator[Term]:
    i, inner = span.index, span.scope.context
    # A logarithm hardly varies, so little is lost by its value at an end.
    logarithms = [part for part in occurrences(body, "ln") if i.name in part.free and not _is_exponent(body, part)]
    for end in (span.high, span.low) if logarithms else ():
        if i.name in (frozen := replace(body, {part: substitute(part, {i.name: end}) for part in logarithms})).free:
            yield frozen
    for part in occurrences(body, "max", "min"):
        yield from (replace(body, {part: branch}) for branch in part.args if i.name in part.free)
    # Jensen's inequality: under geometric or binomial weights, take the tangent at their mean.
    groups = collect(inner.form(body), lambda a: i.name in a.term.free and (a.kind == "exp" or a.term.op == "binomial"))
    smooth = not occurrences(body, "max", "min", "abs", "floor", "ceil")
    if smooth and len(groups) == 1 and (mean := _mean(span, single(*groups).term)) is not None:
        [curve] = (form.term for form in groups.values())
        slope = derivative(curve, i.name)
        if i.name in inner.form(slope).term.free:
            tangent = substitute(curve, {i.name: mean}) + substitute(slope, {i.name: mean}) * (i - mean)
            yield single(*groups).term * tangent


def _is_exponent(body: Term, part: Term) -> bool:
    return any(part in occurrences(power.args[-1], "ln") for power in occurrences(body, "^", "exp"))


def _mean(span: Range, weight: Term) -> Term | None:
    binomials = [part for part in occurrences(weight, "binomial") if part.args[1] is span.index]
    series = span.geometric(replace(weight, dict.fromkeys(binomials, ONE))) if len(binomials) <= 1 else None
    if series is None or not binomials and series[1] is ONE:
        return None
    ratio = series[1]
    mean = binomials[0].args[0] * ratio / (1 + ratio) if binomials else span.low + ratio / (1 - ratio)
    return span.context.cancelled(span.context.form(mean)).term
