"""A time limit that long computations check for themselves. It needs no signal, so it works in any thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from pacsym.terms.depth import deep_recursion

_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


class OutOfTime(Exception):
    """The time limit has passed."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Let `check_time` raise OutOfTime after `seconds`. Long work may also go deep."""
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        with deep_recursion():
            yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime
