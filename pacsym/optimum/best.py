"""The best constant of a claim."""

from time import monotonic

from pacsym.claims.options import DEFAULT_TIMEOUT, seconds
from pacsym.errors import InputError
from pacsym.kernel.limits import OutOfTime
from pacsym.optimum.bracket import Bracketing, Findings
from pacsym.optimum.problem import Problem
from pacsym.optimum.result import BestConstant
from pacsym.terms.formulas import LogBase, as_term, read_claim

DEFAULT_DIGITS, MAX_DIGITS = 9, 50


def best_constant(
    claim: object,
    *,
    minimize: object = None,
    maximize: object = None,
    given: object = (),
    integer: object = (),
    log_base: LogBase = None,
    digits: int = DEFAULT_DIGITS,
    timeout: float = DEFAULT_TIMEOUT,
) -> BestConstant:
    """The least value of the variable `minimize`, or the greatest of `maximize`, with which `claim` holds.

    The claim is proved with `safe` and refuted with `unsafe`, which have `digits` significant digits. The other
    arguments are those of `prove`. Bad input raises InputError.

    >>> best = best_constant("ln(x) <= c*sqrt(x)", minimize="c", given="x > 0")
    >>> best.unsafe, best.safe, best.exact
    (Decimal('0.735758882'), Decimal('0.735758883'), 2/e)
    """
    limit, start = seconds(timeout), monotonic()
    if (minimize is None) == (maximize is None):
        raise InputError("name the constant with exactly one of --minimize and --maximize (minimize= or maximize=)")
    if isinstance(digits, bool) or not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"the number of digits must be a whole number from 1 to {MAX_DIGITS}, not {digits!r}")
    stated = read_claim(claim, given, integer, log_base)
    constant = as_term(maximize if minimize is None else minimize)
    if constant.op != "variable":
        raise InputError(f"only a variable can be optimised, and {constant} is not one")
    if constant.name not in stated.variables:
        others = f"its variables are {', '.join(stated.variables)}" if stated.variables else "it has no variables"
        raise InputError(f"{constant} does not occur in the claim; {others}")
    problem = Problem(stated, constant.name, -1 if minimize is None else 1, digits)
    findings, trouble = Findings(), None
    try:
        Bracketing(problem, start + limit, findings).run()
    except OutOfTime:
        trouble = f"the time limit of {limit:g} s passed"
    except Exception as error:  # the search is not trusted: its failure loses nothing that was certified
        trouble = f"the search stopped on an internal error ({type(error).__name__}: {error})"[:250]
    return BestConstant(problem, findings, monotonic() - start, trouble)
