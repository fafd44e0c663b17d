"""What the commas between relations mean.

>>> from pacsym.terms.reader import read_relations
>>> read_relations("a, b > 0, 0 < x <= 1")
(a > 0, b > 0, 0 < x, x <= 1)

A comma separates two chains, or two variables that share a side. `0 < a, b < 1` can be either, and is refused.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.terms.plain import plain
from pacsym.terms.tree import Formula, Term, node


class Chain(NamedTuple):
    """What stands between two commas: terms with relation signs between them, or a single term."""

    sides: list[Term]
    signs: list[str]
    start: int


def relations_of(chains: Sequence[Chain]) -> list[Formula]:
    """The relations that a comma-separated list states."""
    found: list[Formula] = []
    before: Chain | None = None
    loose: list[Chain] = []  # single terms, waiting for a chain to share
    for chain in chains:
        if not chain.signs:
            loose.append(chain)
            continue
        if before and _could_share_a_side(before, loose, chain):
            raise _two_readings(before, loose, chain)
        if loose and before and chain.sides[0].op != "variable":
            found += _shared(loose, before, -1)
        else:
            found += _shared(loose, chain, 0)
        found += _links(chain)
        before, loose = chain, []
    if before is None:
        raise InputError("expected a relation: one of < <= > >= == != between two terms", position=chains[0].start)
    return found + _shared(loose, before, -1)


def _links(chain: Chain) -> list[Formula]:
    if ("!=", "!=") in pairwise(chain.signs):
        raise InputError("a != b != c may or may not say that a != c; write each relation", position=chain.start)
    return [node(sign, sides) for sign, sides in zip(chain.signs, pairwise(chain.sides), strict=True)]


def _shared(loose: Sequence[Chain], chain: Chain, end: int) -> list[Formula]:
    """The first link of `chain` (`end` is 0) or its last (-1), with each loose variable at that end."""
    found = []
    for single in loose:
        (side,) = single.sides
        if side.op != "variable" or chain.sides[end].op != "variable":
            raise InputError(
                f"{plain(side)} is not a relation; only variables can share one, as in a, b > 0", position=single.start
            )
        if end == -1 and chain.signs[end] == "==":
            raise InputError("x = a, b could mean that x is a or b; write each relation", position=single.start)
        found.append(node(chain.signs[end], (side, chain.sides[1]) if end == 0 else (chain.sides[-2], side)))
    return found


def _could_share_a_side(before: Chain, loose: Sequence[Chain], after: Chain) -> bool:
    last, first = before.sides[-1], after.sides[0]
    if last.op != "variable" or first.op != "variable":
        return False
    if loose:
        return True
    same_way = before.signs[-1][0] == after.signs[0][0] and after.signs[0][0] in "<>"
    return same_way and len({before.sides[-2], last, first, after.sides[1]}) == 4


def _two_readings(before: Chain, loose: Sequence[Chain], after: Chain) -> InputError:
    low, high = f"{plain(before.sides[-2])} {before.signs[-1]}", f"{after.signs[0]} {plain(after.sides[1])}"
    first, *others = map(plain, [before.sides[-1], *(single.sides[0] for single in loose), after.sides[0]])
    together = " and ".join(f"{low} {name} {high}" for name in (first, *others))
    apart = " and ".join([f"{low} {first}", *(f"{name} {high}" for name in others)])
    return InputError(f"this could mean '{together}' or '{apart}'; write the one you mean", position=after.start)
