"""Bounds on size and time. FLINT aborts the interpreter on a huge number, so sizes are checked before the work."""

from pacsym.terms.deadline import OutOfTime as OutOfTime
from pacsym.terms.deadline import check_time as check_time
from pacsym.terms.deadline import time_limit as time_limit
from pacsym.terms.tree import Term, nodes

MAX_BITS = 1 << 16  # of a rational that is written out; larger ones stay powers, or are rounded outward
MAX_COEFFICIENT_BITS = 1 << 20  # of a product of such rationals in a normal form
MAX_MONOMIALS = 20_000  # of one normal form
MAX_SUMMANDS = 200_000  # of one sum that is added up numerically
_MAX_SHOWN = 2000  # nodes of a term in a message, and characters of a name or numeral in it


class Rejected(Exception):
    """The kernel does not accept a step."""


class TooLarge(Rejected):
    """A step would pass a limit of size."""


def shown(target: Term) -> str:
    """A term for a message. One with shared parts may be exponentially long when written out."""
    short = target.size <= _MAX_SHOWN and all(len(part.name) <= _MAX_SHOWN for part in nodes(target))
    return repr(target) if short else "a very long expression"
