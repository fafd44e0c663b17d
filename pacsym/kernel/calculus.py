"""Derivatives, written without simplification so that where one is defined, the function is differentiable.

>>> from pacsym.terms.tree import variable
>>> derivative(apply("abs", variable("x")), "x")
x/abs(x)
"""

from functools import lru_cache

from pacsym.kernel.facts import loses_domain
from pacsym.kernel.functions import TABLE
from pacsym.kernel.limits import Rejected, check_time, shown
from pacsym.terms.substitution import body_at
from pacsym.terms.tree import ONE, ZERO, E, Term, apply, node


@lru_cache(maxsize=4096)
def continuous(target: Term, name: str) -> Term:
    """A term that, on any interval on which it is defined, is continuous in `name` and equal to `target`."""
    op, args = target.op, target.args
    if name not in target.free or op == "variable":
        return target
    check_time()
    row = TABLE.get(op)
    if row is not None and row.definition is not None:
        return continuous(row.definition(*args), name)
    if op == "call" and args[0].op == "lambda" and not loses_domain(args[0], args[1:]):
        return continuous(body_at(*args), name)
    if op == "^" and name in args[1].free:
        # 0^x jumps at 0, so a varying exponent needs a positive base.
        return continuous(E ** (args[1] * apply("ln", args[0])), name)
    if op in ("+", "-", "*", "/", "^", "neg") or row is not None and row.derivative is not None:
        return node(op, tuple([continuous(arg, name) for arg in args]))
    raise Rejected(f"{shown(target)} is not known to be continuous in {name}")


def derivative(target: Term, name: str) -> Term:
    return _derivative(continuous(target, name), name)


@lru_cache(maxsize=4096)
def _derivative(target: Term, name: str) -> Term:
    op, args = target.op, target.args
    if name not in target.free or op == "variable":
        return ONE if name in target.free else ZERO
    check_time()
    u, du = args[0], _derivative(args[0], name)
    if op == "neg":
        return -du
    if op in TABLE:
        outer = TABLE[op].derivative
        assert outer is not None
        return _times(outer(u), du)
    v, dv = args[1], _derivative(args[1], name)
    if op == "^":
        return _times(v * u ** (v - 1 if v.value is None else v.value - 1), du)
    if name not in v.free:
        return du if op in "+-" else _times(v, du) if op == "*" else du / v
    if op in "+-":
        return node(op, (du, dv))
    second = _times(u, dv) if op == "*" else -_times(u, dv) / v**2
    return second if name not in u.free else (_times(v, du) if op == "*" else du / v) + second


def _times(factor: Term, slope: Term) -> Term:
    return factor if slope is ONE else factor * slope
