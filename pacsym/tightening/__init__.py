"""A paper's result with better constants: they are found numerically, and the paper's own derivation is run with them.

| File | Job |
|---|---|
| `lower_bound`, `iterated_log` | The search for the constants of EHKV's Theorem 1, and of Simon's Lemma 4 |
| `improvement` | The result, as text, JSON and LaTeX |
"""

from pacsym.errors import InputError
from pacsym.papers.ids import unknown_id
from pacsym.search.decide import DEFAULT_TIMEOUT
from pacsym.tightening import iterated_log, lower_bound
from pacsym.tightening.improvement import Improvement

__all__ = ["tighten"]

DEFAULT_DIGITS = 5
_IMPROVERS = {"ehkv.thm1": lower_bound.improve, "simon.lemma4": iterated_log.improve}


def tighten(
    id: object, *, digits: int = DEFAULT_DIGITS, timeout: float = DEFAULT_TIMEOUT, **claim: object
) -> Improvement:
    """`id` is "ehkv.thm1" or "simon.lemma4". The safe value has this many digits, rounded the safe way."""
    if any(claim.values()) or not isinstance(id, str) or any(sign in id for sign in "<>=≤≥"):
        raise InputError(f"tighten does not take a claim; it supports only the ids {' and '.join(_IMPROVERS)}")
    if id not in _IMPROVERS:
        raise unknown_id(id, _IMPROVERS, "tightening of", whole=True)
    return _IMPROVERS[id](digits, timeout)
