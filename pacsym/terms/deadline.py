"""A time limit that long computations check for themselves. It needs no signal, so it works in any thread."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

_STACK_DEPTH = 30_000

_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


class OutOfTime(Exception):
    """The time limit has passed."""


def allow_deep_recursion() -> None:
    """A term within the limits may be deeper than Python lets a function recurse by default."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_DEPTH))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Let `check_time` raise OutOfTime after `seconds`."""
    allow_deep_recursion()
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime
