"""Deciding one claim."""

from time import perf_counter

from pacsym.claims.options import DEFAULT_TIMEOUT, seconds
from pacsym.claims.result import Result
from pacsym.search.decide import Decision, decide
from pacsym.terms.formulas import LogBase, read_claim


def prove(
    claim: object, given: object = (), integer: object = (), log_base: LogBase = None, timeout: float = DEFAULT_TIMEOUT
) -> Result:
    """Decide whether `claim` holds for all real values of its variables that meet the hypotheses `given`.

    Formulas are plain text or SymPy relations. `integer` names the variables that are whole numbers, and `log_base`
    is the base of a bare `log` in text. Bad input raises InputError.

    >>> prove("ln(1 + x) <= x", given="x > -1").verdict
    'proved'
    >>> prove("ln(1 + x) < x", given="x > -1").witness
    {'x': 0}
    """
    limit, start = seconds(timeout), perf_counter()
    stated, fault = read_claim(claim, given, integer, log_base), None
    try:
        decision = decide(stated, limit)
    except Exception as error:  # the search is not trusted: its failure leaves the claim open, and is reported
        decision, fault = Decision(stated), f"{type(error).__name__}: {error}"[:200]
    return Result(decision, perf_counter() - start, limit, fault)
