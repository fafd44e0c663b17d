"""From terms to SymPy expressions.

>>> from pacsym.terms.reader import read_relations
>>> to_sympy(*read_relations("log2(x) <= x^2/(2*n) - sqrt(x)"))
log(x)/log(2) <= -sqrt(x) + x**2/(2*n)
"""

import operator
from collections.abc import Callable, Mapping

import sympy

from pacsym.errors import InputError
from pacsym.terms.notation import printed_subterms
from pacsym.terms.plain import plain
from pacsym.terms.substitution import body_at
from pacsym.terms.sympy_bridge import HEADS, Expression, never_reversed
from pacsym.terms.tree import RELATIONS, E, Term


def to_sympy(source: Term, symbols: Mapping[str, Expression] | None = None) -> Expression:
    """The SymPy expression with the same value wherever the term is defined.

    Arithmetic is SymPy's own, which reorders and cancels. Relations, and functions that SymPy would evaluate by
    comparing numerically, are left unevaluated. A variable becomes its entry in `symbols`, or else a plain Symbol.
    """
    if source.sort == "function" or source.op in ("forall", "defined"):
        raise InputError(f"SymPy has no expression for {plain(source)}")
    done: dict[Term, Expression] = {}
    for current in printed_subterms(source):
        if current.op == "variable":
            done[current] = (symbols or {}).get(current.name, sympy.Symbol(current.name))
        elif current.sort != "function":
            done[current] = _exported(current, done, symbols or {})
    return done[source]


_ARITHMETIC: dict[str, Callable[..., Expression]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
    "log2": lambda x: _natural_log(x) / sympy.log(2),
    "log": lambda x, base: _natural_log(x) / _natural_log(base),
    "ln": lambda x: _natural_log(x),
    "xlnx": lambda x: sympy.Piecewise((0, sympy.Eq(x, 0, evaluate=False)), (x * _natural_log(x), True), evaluate=False),
    "lambert_lower": lambda x: sympy.LambertW(x, -1, evaluate=False),
    "integer": lambda x: sympy.Contains(x, sympy.S.Integers, evaluate=False),
}
_COMPARING = ("max", "min", "abs", "floor", "ceil")
_LARGEST_EXACT = 1000  # SymPy stalls on 10^10^10 and on harmonic(10^6)


def _exported(current: Term, done: Mapping[Term, Expression], symbols: Mapping[str, Expression]) -> Expression:
    op = current.op
    if current.value is not None:
        return sympy.Rational(int(current.value.p), int(current.value.q))
    if op == "constant":
        return sympy.E if current is E else sympy.pi
    args = [done[arg] for arg in current.args if arg.sort == "real"]
    if op in RELATIONS:
        return sympy.Rel(*args, op, evaluate=False)
    if op == "sum":
        (name,), (body,) = current.args[0].binds, current.args[0].args
        low, high = args
        last = high if never_reversed(low, high, {}) else sympy.Max(high, low - 1, evaluate=False)
        return sympy.Sum(done[body], (symbols.get(name, sympy.Symbol(name)), low, last))
    if op == "call" and not current.args[0].name:
        return to_sympy(body_at(*current.args), symbols)
    if op in ("opaque", "call"):
        return sympy.Function(current.name or current.args[0].name)(*args)
    if op in _ARITHMETIC:
        return _ARITHMETIC[op](*args)
    if op == "^":
        return sympy.Pow(*args, evaluate=not (args[0].is_number and _is_large(args[1])))
    return HEADS[op](*args, evaluate=op not in _COMPARING and not any(map(_is_large, args)))


def _natural_log(argument: Expression) -> Expression:
    return sympy.log(argument, evaluate=bool(argument.is_Atom))  # for anything more, SymPy would test the sign


def _is_large(number: Expression) -> bool:
    return bool(number.is_Rational and abs(number.p) > _LARGEST_EXACT)
