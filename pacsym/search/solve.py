"""Where a form vanishes, as terms in the other variables.

>>> from pacsym.search.forms import form_of
>>> from pacsym.terms.tree import variable
>>> x = variable("x")
>>> roots(form_of(x).scaled(fmpq(3)) - Form.number(1), x)
[1/3]

These are only suggestions: a root may be missing, or undefined.
"""

from collections.abc import Iterator

from flint import fmpq

from pacsym.kernel.form import Atom, Exponent, Form, Monomial, atom, rational
from pacsym.search.forms import NOTHING, by_variable, exponent_of, factors, linear_in
from pacsym.terms.tree import PI, ZERO, E, Term, apply, term


def roots(form: Form, x: Term) -> list[Term]:
    if linear_in(form, x) is not None:
        return list(solutions(form, ZERO, x))
    vanishing = [factor for factor, exponent in factors(form)[1] if exponent > 0 and x.name in factor.term.free]
    return list(dict.fromkeys(root for factor in vanishing for root in solutions(factor, ZERO, x)))


def solutions(form: Form, target: Term, x: Term) -> Iterator[Term]:
    """Values of x at which `form` equals `target`."""
    parts = by_variable(form, x)
    constant = parts.pop((), NOTHING)
    if target.value is not None:
        right = (Form.number(target.value) - constant).term
    else:
        right = target - constant.term if constant.monomials else target
    if len(parts) == 1:
        [(monomial, coefficient)] = parts.items()
        if coefficient.value is not None and target.value is not None:
            right = (Form.number(target.value) - constant).scaled(1 / coefficient.value).term
        else:
            right = _quotient(right, coefficient.term)
        yield from _of_monomial(monomial, right, x)
    elif len(parts) == 2:
        yield from _of_two_terms(parts, right, x)


def _of_two_terms(parts: dict[Monomial, Form], right: Term, x: Term) -> Iterator[Term]:
    (first, a), (second, b) = parts.items()
    if right is ZERO:
        powers = dict(first)
        for unknown, exponent in second:
            powers[unknown] = powers.get(unknown, 0) - exponent
        yield from _of_monomial(tuple([p for p in powers.items() if p[1]]), _quotient((-b).term, a.term), x)
    if len(first) > 1 or len(second) > 1:
        return
    [(u, p)], [(v, q)] = first, second
    if u is v and p == 2 * q:
        root = apply("sqrt", b.term**2 + 4 * a.term * right)
        for numerator in (root - b.term, -root - b.term):
            yield from _of_power(v, q, numerator / (2 * a.term), x)
    elif u.term.op == v.term.op == "ln" and p == q == 1 and u.inner and v.inner and not (a + b).monomials:
        top, bottom, ratio = linear_in(u.inner, x), linear_in(v.inner, x), E ** (right / a.term)
        if top and bottom:
            yield (ratio * bottom[1].term - top[1].term) / (top[0].term - ratio * bottom[0].term)


def _of_monomial(monomial: Monomial, value: Term, x: Term) -> Iterator[Term]:
    if monomial and all(unknown.kind == "exp" for unknown, _ in monomial):
        if value is not ZERO:
            yield from solutions(exponent_of(monomial), apply("ln", value), x)
    elif len(monomial) == 1:
        yield from _of_power(*monomial[0], value, x)


def _of_power(unknown: Atom, exponent: Exponent, value: Term, x: Term) -> Iterator[Term]:
    if unknown.kind == "exp":
        yield from _of_monomial(((unknown, exponent),), value, x)
        return
    root = value if exponent == 1 or value is ZERO else value ** (1 / rational(exponent))
    if exponent % 2 == 1 and exponent != 1 and value.value is not None and value.value < 0:
        root = -(term(-value.value) ** (1 / rational(exponent)))
    for base in (root, -root) if exponent % 2 == 0 and root is not ZERO else (root,):
        if unknown.term is x:
            yield base
        elif unknown.inner is not None:
            yield from solutions(unknown.inner, base if unknown.kind == "base" else E**base, x)
        elif unknown.term.op in ("sin", "cos") and unknown.term.args[0] is x and base is ZERO:
            for quarters in (0, 2, -2, 4) if unknown.term.op == "sin" else (1, -1, 3):
                yield Form.of(atom(PI)).scaled(fmpq(quarters, 2)).term


def _quotient(top: Term, bottom: Term) -> Term:
    if top.value is not None and bottom.value:
        return term(top.value / bottom.value)
    return top if bottom.value == fmpq(1) or top is ZERO else top / bottom
