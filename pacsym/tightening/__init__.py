"""A paper's result with better constants: they are found numerically, and the paper's own derivation is run with them.

| File | Job |
|---|---|
| `by_id` | Which results can be tightened |
| `lower_bound`, `iterated_log` | The search for the constants of EHKV's Theorem 1, and of Simon's Lemma 4 |
| `improvement` | The result, as text, JSON and LaTeX |

A claim goes to `pacsym.optimum` instead. Neither is imported until it is needed, so a claim does not wait for SymPy.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pacsym.claims.options import DEFAULT_TIMEOUT
from pacsym.errors import InputError

if TYPE_CHECKING:
    from pacsym.optimum.result import BestConstant
    from pacsym.terms.formulas import LogBase
    from pacsym.tightening.improvement import Improvement

__all__ = ["tighten"]

_ID = re.compile(r"[\w.-]*")


def tighten(
    subject: object,
    *,
    minimize: object = None,
    maximize: object = None,
    given: object = None,
    integer: object = None,
    log_base: LogBase = None,
    digits: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Improvement | BestConstant:
    """A paper's result with better constants, if `subject` is an id such as "ehkv.thm1". If it is a claim, the least
    value of the variable `minimize`, or the greatest of `maximize`, with which it holds; see `prove` for the rest."""
    if isinstance(subject, str) and _ID.fullmatch(subject):
        if any(option is not None for option in (minimize, maximize, given, integer, log_base)):
            raise InputError(f"{subject!r} is not a claim, so it takes no constant to optimise and no hypotheses")
        from pacsym.tightening.by_id import improve

        return improve(subject, digits, timeout)
    from pacsym.optimum.best import DEFAULT_DIGITS, best_constant

    return best_constant(
        subject,
        minimize=minimize,
        maximize=maximize,
        given=given,
        integer=integer,
        log_base=log_base,
        digits=DEFAULT_DIGITS if digits is None else digits,
        timeout=timeout,
    )
