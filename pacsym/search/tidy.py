"""A normal form written as a person would write it, for display.

>>> from pacsym.terms.reader import read_term
>>> tidied(Facts(), read_term("x*exp(x) - exp(x) + 1 + 2*y + y^2"))
(x - 1)*exp(x) + (y + 1)^2
>>> tidied(Facts(), read_term("y - 2*x*exp(x) - 3*exp(x)"))
y - (2*x + 3)*exp(x)

The kernel confirms that the two are identical; otherwise the term is left as it is.
"""

from collections.abc import Iterator
from functools import reduce

from flint import fmpq

from pacsym.kernel.facts import Facts
from pacsym.kernel.form import Atom, Exponent, Form, as_exponent
from pacsym.kernel.interval import NEGATIVE, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.search.forms import NOTHING, collect, factors, product, single, times
from pacsym.terms.tree import ZERO, Term, node

Signed = tuple[bool, Term]  # whether it is subtracted, and the term
_MAX_SIZE = 1500
_MAX_DENOMINATORS = 6  # over a common one, each may double the size


def tidied(facts: Facts, target: Term, factored: bool = False) -> Term:
    """A term, or the sides of a relation. A sign that is evident from the factors is shown `factored`."""
    if target.sort == "formula":
        return (
            node(target.op, tuple([tidied(facts, side, factored) for side in target.args]))
            if not target.binds
            else target
        )
    try:
        if target.size > _MAX_SIZE:
            return target
        normaliser = Normaliser(facts)
        form, tidier = normaliser.form(target), _Tidier(normaliser)
        below = {a for monomial in form.monomials for a, n in monomial if a.kind == "base" and n < 0}
        if len(below) > _MAX_DENOMINATORS:
            return target
        factored = factored and len(form.monomials) > 1 and bool(target.free) and len(factors(form)[1]) > 1
        candidate = _joined([tidier.factored(form)]) if factored else tidier.term(form)
        better = factored or candidate.size < target.size
        return candidate if better and normaliser.is_zero(candidate - target) else target
    except Rejected:
        return target


class _Tidier:
    def __init__(self, normaliser: Normaliser) -> None:
        self.normaliser = normaliser

    def term(self, form: Form) -> Term:
        return _joined(self._summands(form))

    def _summands(self, form: Form) -> list[Signed]:
        if not form.monomials:
            return []
        expanded = [(c < 0, Form({monomial: abs(c)}).term) for monomial, c in form.ordered]
        options = [expanded, [self.factored(form)]] if len(expanded) > 1 else [expanded]
        if len(expanded) > 1 and any(map(_is_function, form.atoms)):
            options += [list(self._grouped(form, merge)) for merge in (True, False)]
        return min(options, key=lambda summands: _joined(summands).size)

    def factored(self, form: Form) -> Signed:
        coefficient, parts = factors(form)
        if not coefficient:
            return False, ZERO
        powers: list[tuple[Term, Exponent]] = []
        for factor, exponent in parts:
            # Write 1 - p, not p - 1, where that is the positive one.
            signs = self.normaliser.signs(factor)
            if exponent.denominator == 1 and len(factor.monomials) > 1 and not signs & POSITIVE and signs & NEGATIVE:
                factor, coefficient = -factor, coefficient * (-1) ** int(exponent % 2)
            simpler = len(parts) > 1 and len(factor.monomials) < len(form.monomials)
            powers.append((self.term(factor) if simpler else factor.term, exponent))
        return coefficient < 0, product(abs(coefficient), powers)

    def _grouped(self, form: Form, merge: bool) -> Iterator[Signed]:
        """By functions, each with its coefficient. With `merge`, logarithms of like coefficients become one."""
        groups = collect(form, _is_function)
        rest = groups.pop((), NOTHING)
        logarithms: dict[Term, tuple[Form, list[tuple[Term, fmpq]]]] = {}
        for part, coefficient in groups.items():
            if not factors(coefficient)[0]:
                continue  # fractions that add up to zero
            written = single(part).term
            content, direction = coefficient.primitive
            if direction.ordered[0][1] < 0:
                content, direction = -content, -direction
            if merge and written.op == "ln":
                logarithms.setdefault(direction.term, (direction, []))[1].append((written.args[0], content))
            else:
                yield self._scaled(coefficient, written)
        for direction, group in logarithms.values():
            unit = max((weight for _, weight in group), key=lambda weight: (-abs(weight), weight))
            for whole in (True, False):
                chosen = [(argument, weight) for argument, weight in group if ((weight / unit).q == 1) == whole]
                for each in [chosen] if whole else [[entry] for entry in chosen]:
                    scale = unit if whole else each[0][1]
                    yield self._scaled(direction.scaled(scale), node("ln", (_merged(each, scale),)))
        yield from self._summands(rest)

    def _scaled(self, coefficient: Form, written: Term) -> Signed:
        if coefficient.value is not None:
            return coefficient.value < 0, product(abs(coefficient.value), [(written, 1)])
        summands = self._summands(coefficient)
        negative = all(is_taken for is_taken, _ in summands)
        return negative, times(_joined([(is_taken != negative, each) for is_taken, each in summands]), written)


def _is_function(unknown: Atom) -> bool:
    return unknown.kind == "exp" and bool(unknown.term.free) or unknown.kind == "plain" and bool(unknown.term.args)


def _merged(logarithms: list[tuple[Term, fmpq]], unit: fmpq) -> Term:
    number, powers = fmpq(1), []
    for argument, weight in logarithms:
        if argument.value is not None and argument.value.height_bits() * abs(weight / unit) < 14:
            number *= argument.value ** int(weight / unit)
        else:
            powers.append((argument, as_exponent(weight / unit)))
    return product(number, powers)


def _joined(summands: list[Signed]) -> Term:
    added, taken = ([written for negative, written in summands if negative == side] for side in (False, True))
    if not added:
        added, taken = [-taken[0] if taken else ZERO], taken[1:]
    return reduce(Term.__sub__, taken, reduce(Term.__add__, added))
