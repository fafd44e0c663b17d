"""Validation of the options that several functions share."""

from math import inf
from numbers import Real

from pacsym.errors import InputError

DEFAULT_TIMEOUT = 10.0
REPLAY_TIMEOUT = 60.0


def seconds(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not 0 < float(timeout) < inf:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    return float(timeout)
