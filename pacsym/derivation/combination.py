"""A relation as a sum of multiples of known ones, and a remainder whose sign is plain.

With `x <= y` and `m > 0`, the gap of `x/m <= y/m + 1` is `(1/m)*(x - y)` and the remainder `-1`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from pacsym.derivation.monotone import resting_on
from pacsym.derivation.unknowns import unknowns
from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Atom, Form
from pacsym.kernel.interval import NULL, SIGNS, product_signs
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.terms.tree import Formula, apply

if TYPE_CHECKING:
    from pacsym.derivation.knowledge import Knowledge

_MOST_RELATIONS, _MOST_TRIALS = 3, 40
_RELATION_WITH = {signs: op for op, signs in SIGNS.items()}

Multiples = tuple[tuple[Form, Theorem], ...]


def combined(known: Knowledge, claim: Formula, cited: Sequence[Theorem]) -> Theorem | None:
    """Fewer relations are tried first, and cited ones before none at all."""
    target, wanted = known.form(gap(claim)), SIGNS[claim.op] | NULL
    sight, relations = Normaliser(known.facts), []
    for theorem in dict.fromkeys([*cited, *reversed(known.theorems)]):
        try:
            relations += [(sight.form(gap(theorem.claim)), theorem)] if theorem.claim.op in SIGNS else []
        except Rejected:
            continue

    def successors(rest: Form, taken: Multiples) -> Iterator[tuple[Form, Multiples]]:
        for form, theorem in relations if len(taken) < _MOST_RELATIONS else ():
            if all(theorem is not other for _, other in taken):
                for factor in _cancelling(rest, form):
                    if not product_signs(known.facts.enclose(factor.term)[0].signs, SIGNS[theorem.claim.op]) & ~wanted:
                        yield rest - factor * form, (*taken, (factor, theorem))

    def trials() -> Iterator[tuple[Form, Multiples]]:
        if not cited:
            yield target, ()
        first = list(successors(target, ()))
        yield from (trial for trial in first if trial[1][0][1] in cited)
        if cited:
            yield target, ()
        waiting = deque(first)
        for _ in range(_MOST_TRIALS):
            if waiting:
                yield waiting[0]
                waiting += successors(*waiting.popleft())

    for rest, taken in trials():
        if not (signs := sight.signs(rest, wanted)) & ~wanted and signs in _RELATION_WITH:
            try:
                remainder = rules.algebra(known.facts, apply(_RELATION_WITH[signs], rest.term, 0))
                witness = sum((factor.term * gap(theorem.claim) for factor, theorem in taken), rest.term)
                theorem = rules.algebra(known.facts.plus(remainder), claim, witness)
            except Rejected:
                continue
            return resting_on(theorem, *(each for _, each in taken))
    return None


def _cancelling(rest: Form, relation: Form) -> Iterator[Form]:
    """Monomials q such that `rest - q*relation` loses a term in the relation's most intricate atom, or else in an
    unknown that the two share."""
    shared = [atom for atom in relation.atoms if atom in rest.atoms and unknowns(atom.term)]
    if not relation.atoms:
        return
    pivot = max(shared or relation.atoms, key=_intricacy)
    divisor, weight = next(entry for entry in relation.ordered if pivot in dict(entry[0]))
    for monomial, coefficient in rest.ordered:
        powers = dict(monomial)
        if powers.get(pivot) == dict(divisor)[pivot]:
            for unknown, exponent in divisor:
                powers[unknown] = powers.get(unknown, 0) - exponent
            factors = [Form.of(unknown, exponent) for unknown, exponent in powers.items() if exponent]
            yield reduce(Form.__mul__, factors, Form.number(coefficient / weight))


def _intricacy(unknown: Atom) -> tuple[bool, bool, int, int]:
    return bool(unknowns(unknown.term)), bool(unknown.term.free), unknown.term.size, unknown.term.digest
