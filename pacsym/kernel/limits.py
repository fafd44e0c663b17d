"""Bounds on size and time. FLINT aborts the interpreter on a huge number, so sizes are checked before the work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

MAX_BITS = 1 << 16  # of a rational that is written out; larger ones stay powers, or are rounded outward
MAX_MONOMIALS = 20_000  # of one normal form
MAX_SUMMANDS = 200_000  # of one sum that is added up numerically
_STACK_DEPTH = 30_000

_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


class Rejected(Exception):
    """The kernel does not accept a step."""


class TooLarge(Rejected):
    """A step would pass a limit of size."""


class OutOfTime(Exception):
    """The time limit has passed."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Let `check_time` raise OutOfTime after `seconds`. It needs no signal, so it works in any thread."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_DEPTH))
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime
