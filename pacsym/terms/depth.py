"""Room to recurse through a deep term, for as long as it is needed.

A term within the limits may be deeper than Python lets a function recurse. The higher limit must not outlast our work:
under it, a runaway recursion in the user's own code would crash the interpreter, where it should raise an error.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_DEEP = 30_000

_lock = Lock()
_limits: list[int] = []  # as each current user found it, in any thread; the first is the one to go back to


@contextmanager
def deep_recursion() -> Iterator[None]:
    with _lock:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_limits[0], _DEEP))
    try:
        yield
    finally:
        with _lock:
            usual = _limits.pop()
            if not _limits:
                sys.setrecursionlimit(usual)
