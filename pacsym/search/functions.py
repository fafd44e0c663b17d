"""A goal seen as a function of one of its variables, in the ways that make its derivative simple."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from flint import fmpq

from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Form, rational
from pacsym.kernel.interval import NEGATIVE, NONZERO
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser, Unsettled
from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.forms import (
    by_power,
    collect,
    complexity,
    factors,
    is_transcendental,
    linear_in,
    product,
    single,
    strip,
)
from pacsym.search.goal import Inequality
from pacsym.search.scope import Scope, without
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Term, apply


@dataclass
class Function:
    """The goal is `divisor * form`, and `positivity` proves the divisor positive."""

    x: Term
    form: Form
    slope: Form
    seen: int  # the slope's signs at the sample points, zero aside
    divisor: Term = ONE
    positivity: tuple[Theorem, ...] = ()


def functions(goal: Inequality, changing: bool) -> list[Function]:
    """Those whose slope is seen to change sign, or those whose slope is not, the simplest slope first."""
    present = [x for x in goal.context.variables if x.name in goal.term.free]
    return sorted((f for x in present for f in views(goal, x, changing)), key=_cost)


def views(goal: Inequality, x: Term, changing: bool) -> list[Function]:
    """The same for one variable."""
    return goal.context.remembered((goal.term, x, changing), lambda: sorted(_views(goal, x, changing), key=_cost))


def _cost(f: Function) -> tuple[bool, float]:
    return f.x.name in f.slope.term.free, complexity(strip(f.slope)) + (f.divisor is not ONE) / 2


def _views(goal: Inequality, x: Term, changing: bool) -> Iterator[Function]:
    points = goal.context.points
    try:
        slope = derivative(goal.term, x.name)
    except Rejected:
        return
    # Among many variables, one in which the goal is plainly monotone needs no other view.
    plain = linear_in(goal.form, x) or len(goal.term.free) > 3 and points.signs(slope) & NONZERO != NONZERO
    plain = plain and not any(a.kind == "exp" and x.name in a.term.free for a in goal.form.atoms)
    for divisor in dict.fromkeys([ONE, *([] if plain else divisors(goal.form, x))]):
        if (sign := points.signs(divisor) & NONZERO) != NONZERO:
            divisor = -divisor if sign == NEGATIVE else divisor
            seen = points.signs(slope if divisor is ONE else derivative(goal.term / divisor, x.name)) & NONZERO
            with suppress(Rejected):
                yield from _function(goal, x, divisor, seen) if (seen == NONZERO) == changing else ()


def _function(goal: Inequality, x: Term, divisor: Term, seen: int) -> Iterator[Function]:
    context, form = goal.context, goal.form
    positivity: tuple[Theorem, ...] = ()
    context.search.work += 0.2 + goal.term.size / 30
    if divisor is not ONE:
        if context.sign_of(context.form(divisor), work=15) != 1:
            return
        form, positivity = context.cancelled(context.form(goal.term / divisor)), (context.algebra(divisor > 0),)
    slope = derivative(form.term, x.name)
    try:
        Normaliser(context.facts).form(slope)
    except Unsettled:
        # As with a square root at zero, the derivative may exist only strictly inside the bounds.
        interior = [bound.relation(strict=True) for bound in context.bounds(x)]
        context = Scope.of(without(context, x), [x.name], interior).context
    if context.contradiction is None:
        yield Function(x, form, context.cancelled(context.form(slope)), seen, divisor, positivity)


def divisors(form: Form, x: Term) -> Iterator[Term]:
    """What to divide by, so that one group of terms becomes a constant or a bare logarithm."""
    groups = collect(form, lambda a: x.name in a.term.free and (is_transcendental(a) or a.kind == "base"))
    for part, coefficient in groups.items():
        powers = [(factor.term, n) for factor, n in factors(coefficient)[1] if x.name in factor.term.free]
        stays = tuple([(a, n) for a, n in part if a.kind == "exp" or a.kind == "base"])
        if len(groups) > 1 and (powers or stays):
            yield product(fmpq(1), [*powers, *([(single(stays).term, 1)] if stays else [])])
    # The coefficient of a logarithm may itself hold exponentials.
    for part, coefficient in collect(form, lambda a: x.name in a.term.free and a.term.op == "ln").items():
        if part and len(coefficient.monomials) > 1 and any(map(is_transcendental, coefficient.atoms)):
            yield product(fmpq(1), [(f.term, n) for f, n in factors(coefficient)[1] if x.name in f.term.free])
    for unknown in form.atoms:
        if unknown.term is x and len(exponents := sorted(by_power(form, unknown))) > 1:
            for exponent in dict.fromkeys([exponents[1], exponents[-1]]):
                if exponent > 0 and (len(groups) > 1 or len(exponents) > 2):
                    yield x if exponent == 1 else x ** rational(exponent)


def continued(context: Context, f: Function, anchor: Term) -> Term:
    """The function, with each u^q ln u that vanishes at the anchor written by `xlnx`, which is defined there."""
    outer, rest, pieces = without(context, f.x), f.form, []
    for unknown in f.form.atoms:
        if unknown.term.op != "ln" or unknown.kind != "plain" or unknown.inner is None:
            continue
        inner = unknown.inner
        if outer.points.signs(substitute(inner.term, {f.x.name: anchor})) & NONZERO:
            continue
        powers = by_power(rest, unknown)
        rest = powers.pop(0, Form.number(0))
        for count, coefficient in powers.items():
            order = sum(n for factor, n in factors(coefficient)[1] if inner.term in (factor.term, (-factor).term))
            if order <= 0 or count < 0 or count.denominator != 1:
                raise Rejected("the function has no finite limit at the anchor")
            root = rational(order) / rational(count)
            cofactor = context.cancelled(context.form(coefficient.term / inner.term ** rational(order)))
            vanishing = apply("xlnx", inner.term if root == 1 else inner.term**root) / root
            pieces.append(cofactor.term * vanishing ** rational(count))
    if not pieces:
        raise Rejected("there is no logarithm to continue")
    return sum(pieces, context.cancelled(rest).term)
