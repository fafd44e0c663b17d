"""A paper's result with better constants, from its own derivation with other parameters or from a better argument.

| File | Job |
|---|---|
| `by_id`, `subject` | Which results can be tightened, and what is known about each |
| `lower_bound` | EHKV's Theorem 1: its routes, and the search for the parameters of the paper's proof |
| `unseen_points`, `guessing` | The proof of 1/(2e), and of its ceiling |
| `iterated_log`, `towers` | Simon's Lemma 4: its routes, and the proof of the optimum |
| `inversion` | Simon's Theorem 2 |
| `votes`, `ghost_sample`, `nested_voters` | Simon's Theorems 5 and 7: their routes, and the new proof of each |
| `slack` | Both sides of each step at a point |
| `improvement` | The result, as text, JSON and LaTeX |

A claim goes to `pacsym.optimum` instead. Neither is imported until it is needed, so a claim does not wait for SymPy.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pacsym.claims.options import DEFAULT_TIMEOUT
from pacsym.errors import InputError
from pacsym.terms.depth import deep_recursion

if TYPE_CHECKING:
    from pacsym.optimum.result import BestConstant
    from pacsym.terms.formulas import LogBase
    from pacsym.tightening.improvement import Improvement

__all__ = ["tighten"]

_ID = re.compile(r"[\w.-]*")


@deep_recursion()
def tighten(
    subject: object,
    *,
    minimize: object = None,
    maximize: object = None,
    given: object = None,
    integer: object = None,
    log_base: LogBase = None,
    route: str | None = None,
    constants: object = None,
    slack: bool = False,
    at: object = None,
    digits: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Improvement | BestConstant:
    """A paper's result with better constants, if `subject` is an id such as "ehkv.thm1". If it is a claim, the least
    value of the variable `minimize`, or the greatest of `maximize`, with which it holds; see `prove` for the rest.

    For an id, `route` chooses one proof, and `constants`, such as {"delta": "1/80"} or "delta=1/80", reruns the paper's
    with those. `slack` measures each step, at a usual point or with the values `at`."""
    if isinstance(subject, str) and _ID.fullmatch(subject):
        if any(option is not None for option in (minimize, maximize, given, integer, log_base)):
            raise InputError(f"{subject!r} is not a claim, so it takes no constant to optimise and no hypotheses")
        from pacsym.tightening.by_id import improve

        return improve(subject, route, constants, slack, at, digits, timeout)
    if slack or any(option is not None for option in (route, constants, at)):
        raise InputError("a route, other constants and the slack belong to an id such as ehkv.thm1, not to a claim")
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
