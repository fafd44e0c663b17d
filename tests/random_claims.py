"""Random claims, many of them near a tie, and a check of their verdicts against the independent evaluator."""

import random
from contextlib import suppress
from fractions import Fraction

import mpmath
import oracle
from oracle import Undefined, Unsure, holds, literal, random_number, random_term, value

from pacsym.terms.claim import Claim
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import apply, node, subterms, variable

RELATIONS = ("<", "<=", "<=", ">", ">=", ">=", "==", "!=")


def random_claim(rng):
    names = ["x", "y", "z"][: rng.choice([1, 1, 2, 2, 3])]
    integers = tuple(name for name in names if rng.random() < 0.2)
    given = [bound for name in names for bound in _range(rng, variable(name))]
    functions = oracle.SMOOTH if rng.random() < 0.5 else (*oracle.SMOOTH, *oracle.OTHER)
    if rng.random() < 0.3:
        given.append(apply(rng.choice(RELATIONS), random_term(rng, names, 1), random_term(rng, names, 2, functions)))
    left = random_term(rng, names, rng.choice([2, 3]), functions)
    right = rng.choice([_unrelated, _its_value, _perturbed])(rng, left, names)
    return Claim((apply(rng.choice(RELATIONS), left, right),), tuple(given), integers)


def _range(rng, x):
    low = random_number(rng)
    ends = [apply(rng.choice(("<", "<=")), literal(low), x)]
    ends.append(apply(rng.choice(("<", "<=")), x, literal(low + abs(random_number(rng)))))
    return [end for end in ends if rng.random() < 0.7]


def _unrelated(rng, left, names):
    return random_term(rng, names, rng.choice([0, 1, 2]))


def _its_value(rng, left, names):
    """The left side at some point, exactly or to many digits."""
    there = substitute(left, {name: literal(random_number(rng)) for name in names})
    with suppress(Undefined, Unsure):
        digits = mpmath.nstr(oracle.rounded(value(there, {})), rng.choice([3, 10, 25]))
        return rng.choice([there, literal(Fraction(digits))])
    return there


def _perturbed(rng, left, names):
    """The left side with one part changed a little, or not at all."""
    part = rng.choice([part for part in subterms(left) if part.sort == "real"])
    change = rng.choice([literal(Fraction(1, 10**30)), literal(Fraction(1, 100)), random_term(rng, names, 1) ** 2])
    changed = rng.choice([part + change, part * (1 + change), part - change + change])

    def rebuilt(term):
        if term is part:
            return changed
        return term if term.binds else node(term.op, tuple(map(rebuilt, term.args)), term.name)

    return rebuilt(left)


def complaint(decision, tries=150):
    """What the evaluator has against a decision, or None."""
    claim, rng = decision.claim, random.Random(0)
    if decision.verdict in ("refuted", "undefined"):
        with suppress(Unsure):
            point = {name: value(term, {}) for name, term in decision.witness.items()}
            found = _outcome(claim, point)
            return None if found == decision.verdict else f"at the witness it is {found}"
    if decision.verdict in ("proved", "vacuous"):
        for _ in range(tries):
            point = {name: random_number(rng) + rng.choice([0, 0, Fraction(1, 10**9)]) for name in claim.variables}
            with suppress(Unsure):
                if (found := _outcome(claim, point)) not in ("outside", "true")[: 1 + (decision.verdict == "proved")]:
                    return f"at {point} it is {found}"
    return None


def _outcome(claim, point):
    try:
        if not all(holds(given, point) for given in claim.hypotheses):
            return "outside"
    except Undefined:
        return "outside"
    try:
        return "true" if all(holds(link, point) for link in claim.links) else "refuted"
    except Undefined:
        return "undefined"
