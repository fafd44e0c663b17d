"""Antiderivatives of the usual summands: powers, logarithms, exponentials, and a minimum or maximum of two of them.

These are only suggestions. What is proved about a sum is that each term is at most a difference of the antiderivative.
"""

from collections.abc import Iterator

from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Form, Monomial, atom
from pacsym.kernel.interval import NONZERO, NULL, POSITIVE
from pacsym.search.context import Context
from pacsym.search.forms import by_power, by_variable, linear_in, occurrences, single
from pacsym.search.solve import roots
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import ZERO, Term, apply


def antiderivative(context: Context, body: Term, x: Term) -> Term | None:
    if switches := [part for part in occurrences(body, "max", "min") if x.name in part.free]:
        return _piecewise(context, body, x, switches[0]) if len(switches) == 1 else None
    total = ZERO
    for monomial, coefficient in by_variable(context.form(body), x).items():
        if (integral := _of_monomial(context, monomial, x)) is None:
            return None
        total += coefficient.term * integral
    return context.form(total).term


def lines(form: Form, x: Term) -> list[Term]:
    """The linear functions of x through which `form` depends on it."""
    return list(dict.fromkeys(_lines(form, x)))


def _lines(form: Form, x: Term) -> Iterator[Term]:
    for unknown in form.atoms:
        if unknown.term is x and unknown.kind == "plain":
            yield x
        elif x.name in unknown.term.free and unknown.inner is not None:
            yield from (
                [unknown.term if unknown.kind == "base" else unknown.inner.term]
                if linear_in(unknown.inner, x)
                else _lines(unknown.inner, x)
            )


def _of_monomial(context: Context, monomial: Monomial, x: Term) -> Term | None:
    if not monomial:
        return x
    body, found = single(monomial).term, lines(single(monomial), x)
    if len(found) != 1:
        return None
    [u] = found
    logarithm = apply("ln", u)
    guesses = [body * u, body]
    if context.span(u).signs == POSITIVE:
        guesses += [body * u * logarithm, logarithm]
    if len(monomial) == 1 and monomial[0][1] == -1 and (quadratic := monomial[0][0].inner) is not None:
        powers = by_power(quadratic, atom(x))
        if set(powers) == {0, 2} and all(context.signs(each) == POSITIVE for each in powers.values()):
            guesses = [apply("atan", x * apply("sqrt", powers[2].term / powers[0].term))]
    for guess in guesses:
        rate = context.cancelled(context.form(derivative(guess, x.name) / body))
        if x.name not in rate.term.free and not context.points.signs(rate.term) & NULL and context.sign_of(rate):
            return context.cancelled(context.form(guess / rate.term)).term
    # By parts, a power of the logarithm falls by one.
    rest = tuple([power for power in monomial if power[0].term is not logarithm or power[0].kind != "plain"])
    count = sum(exponent for unknown, exponent in monomial if (unknown, exponent) not in rest)
    if count not in (1, 2, 3) or any(unknown.kind == "exp" and unknown.term is x for unknown, _ in rest):
        return None
    if (first := _of_monomial(context, rest, x) if rest else u / derivative(u, x.name)) is None:
        return None
    lower = context.cancelled(context.form(first * derivative(logarithm ** int(count), x.name)))
    other = antiderivative(context, lower.term, x)
    return None if other is None else first * logarithm ** int(count) - other


def _piecewise(context: Context, body: Term, x: Term, switch: Term) -> Term | None:
    """The first branch is integrated up to the place where the two meet, and the second from there on."""
    lead = context.form(switch.args[0] - switch.args[1])
    for place in roots(lead, x)[:1]:
        seen = context.points.signs(lead.term * (x - place)) & NONZERO
        if seen != NONZERO and seen:
            early, late = switch.args if (seen == POSITIVE) == (switch.op == "min") else switch.args[::-1]
            before, after = (antiderivative(context, replace(body, {switch: each}), x) for each in (early, late))
            if before is not None and after is not None:
                place = context.form(place).term
                ends = [{x.name: apply(op, x, place)} for op in ("min", "max")]
                return substitute(before, ends[0]) + substitute(after, ends[1])
    return None
