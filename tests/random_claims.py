"""Random claims, many of them near a tie, and a check of their verdicts against the independent evaluator."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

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


def near_tie(rng):
    """A bound on a function over a box that is right or wrong by a hair, and the point where it is tightest."""
    names = ["x", "y"][: rng.choice([1, 1, 1, 2])]
    while True:
        box = {name: sorted({random_number(rng), random_number(rng)}) for name in names}
        left = random_term(rng, names, 3, oracle.SMOOTH) + random_term(rng, names, 2, oracle.SMOOTH)
        if left.free == set(names) and all(len(ends) == 2 for ends in box.values()):
            with suppress(Undefined, Unsure):
                least, point = _least(left, box)
                break
    places = rng.choice([2, 4, 8, 14])
    bound = Fraction(int(mpmath.nint(least * 10**places)), 10**places)
    given = [
        end for x, (low, high) in box.items() for end in (literal(low) <= variable(x), variable(x) <= literal(high))
    ]
    return Claim((apply(rng.choice((">", ">=")), left, literal(bound)),), tuple(given), ()), point


def _least(target, box):
    """The least value on a grid, improved by ever shorter steps along the axes."""

    def height(point):
        return oracle.rounded(value(target, point))

    sides = [[low + (high - low) * k / 4 for k in range(5)] for low, high in box.values()]
    point = min((dict(zip(box, row, strict=True)) for row in product(*sides)), key=height)
    least = height(point)
    for halvings, (name, (low, high)), sign in product(range(3, 28), box.items(), (1, -1)):
        moved = point | {name: point[name] + sign * (high - low) / 2**halvings}
        if low <= moved[name] <= high and (lower := height(moved)) < least:
            point, least = moved, lower
    return least, point


def complaint(decision, tries=150, suspects=()):
    """What the evaluator has against a decision, or None. A proof is tried at `suspects`, and at random points."""
    claim, rng = decision.claim, random.Random(0)
    if decision.verdict in ("refuted", "undefined"):
        with suppress(Unsure):
            point = {name: value(term, {}) for name, term in decision.witness.items()}
            found = _outcome(claim, point)
            return None if found == decision.verdict else f"at the witness it is {found}"
    if decision.verdict in ("proved", "vacuous"):
        for point in (*suspects, *(_random_point(rng, claim.variables) for _ in range(tries))):
            with suppress(Unsure):
                if (found := _outcome(claim, point)) not in ("outside", "true")[: 1 + (decision.verdict == "proved")]:
                    return f"at {point} it is {found}"
    return None


def _random_point(rng, names):
    return {name: random_number(rng) + rng.choice([0, 0, Fraction(1, 10**9)]) for name in names}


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
