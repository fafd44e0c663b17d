"""A relation as a sum of multiples of known ones, and a remainder whose sign is plain.

With `x <= y` and `m > 0`, the gap of `x/m <= y/m + 1` is `(1/m)*(x - y)` and the remainder `-1`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import chain, islice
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
_Trial = tuple[Form, Multiples]  # what is left of the claim after these multiples


def combined(known: Knowledge, claim: Formula, cited: Sequence[Theorem]) -> Theorem | None:
    """Fewer relations are tried first, and cited ones before none at all."""
    target, wanted = known.form(gap(claim)), SIGNS[claim.op] | NULL
    sight, theorems = Normaliser(known.facts), list(dict.fromkeys([*cited, *reversed(known.theorems)]))

    @cache
    def form_of(theorem: Theorem) -> Form | None:
        try:
            return sight.form(gap(theorem.claim)) if theorem.claim.op in SIGNS else None
        except Rejected:
            return None

    def successors(rest: Form, taken: Multiples, among: Iterable[Theorem] = theorems) -> Iterator[_Trial]:
        for theorem in among if len(taken) < _MOST_RELATIONS else ():
            if all(theorem is not other for _, other in taken) and (form := form_of(theorem)) is not None:
                for factor in _cancelling(rest, form):
                    if not product_signs(known.facts.enclose(factor.term)[0].signs, SIGNS[theorem.claim.op]) & ~wanted:
                        yield rest - factor * form, (*taken, (factor, theorem))

    def breadth_first() -> Iterator[_Trial]:
        """Lazily, so that a step of a long proof does not pay for all the steps before it."""
        waiting = deque[_Trial]([(target, ())])
        while waiting:
            for trial in successors(*waiting.popleft()):
                yield trial
                waiting.append(trial)

    first = successors(target, (), dict.fromkeys(cited))
    for rest, taken in chain(first, [(target, ())], islice(breadth_first(), _MOST_TRIALS)):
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
