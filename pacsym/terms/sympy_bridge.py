"""From SymPy expressions to terms.

>>> x, n = sympy.Symbol("x", positive=True), sympy.Symbol("n", integer=True)
>>> claim = sympy.log(x, 2) <= x**2 / (2 * n) - sympy.sqrt(x)
>>> from_sympy(claim)
log2(x) <= x^2/(2*n) - sqrt(x)
>>> assumptions(claim)
((x > 0,), ('n',))

SymPy has already reordered and cancelled, so the term is a natural way to write what is left: `x/x` arrives as 1.
"""

import operator
import re
import sys
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

import sympy
from flint import fmpq
from sympy.codegen import cfunctions
from sympy.core.function import AppliedUndef
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom

from pacsym.errors import InputError
from pacsym.terms.calls import Functions, called
from pacsym.terms.depth import deep_recursion
from pacsym.terms.limits import MAX_LENGTH, MAX_NESTING, require_shallow
from pacsym.terms.plain import plain, starts_with_minus
from pacsym.terms.reader import read_term
from pacsym.terms.tree import ONE, PI, E, Formula, Term, apply, summation, term, variable
from pacsym.terms.words import read_name

Expression = Any  # SymPy has no type annotations to speak of

HEADS: dict[str, Any] = {
    "exp": sympy.exp,
    "ln": sympy.log,
    "abs": sympy.Abs,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "max": sympy.Max,
    "min": sympy.Min,
    **{name: getattr(sympy, name) for name in ("sinh", "cosh", "tanh", "sin", "cos", "tan", "atan")},
    **{name: getattr(sympy, name) for name in ("binomial", "factorial", "harmonic")},
}
_OPS = {head: op for op, head in HEADS.items()} | {cfunctions.log2: "log2"}
# By whether a symbol may be negative, zero and positive.
_SIGNS = {"001": ">", "100": "<", "011": ">=", "110": "<=", "101": "!=", "010": "=="}
_WITHOUT_A_FORMULA = ("prime", "composite", "irrational", "transcendental", "noninteger")
_TWO = term(2)


@deep_recursion()
def from_sympy(expression: Expression, functions: Functions | None = None, *, given: Iterable[Formula] = ()) -> Term:
    """A term for an expression or a relation. An undefined function is opaque, unless `functions` defines it.

    SymPy's Sum from lo to hi < lo - 1 is minus the sum over the integers between them, where ours is empty. So a
    second sum is subtracted, unless the symbols' signs or bounds such as `n >= 1` in `given` rule that case out."""
    if isinstance(expression, bool | BooleanAtom):
        raise InputError(
            f"this relation was already collapsed to {expression}, which may be wrong, since SymPy compares "
            "numerically; give it as text, or build it with sympy.Le(a, b, evaluate=False) or the like"
        )
    if not isinstance(expression, sympy.Basic):
        raise InputError(f"expected a SymPy expression, not {type(expression).__name__}")
    _require_small(expression)
    convert = _Importer(functions or {}, _lower_bounds(given, expression)).convert
    is_relation = isinstance(expression, Relational)
    sides = [convert(side) for side in (expression.args if is_relation else [expression])]
    for side in sides:
        require_shallow(side)
    return apply(expression.rel_op, *sides) if is_relation else sides[0]


def _require_small(expression: Expression) -> None:
    """SymPy's own walks recurse, and visit a shared part each time that it occurs."""
    pending = [(expression, 0)]
    for _ in range(MAX_LENGTH):
        part, level = pending.pop()
        if level > MAX_NESTING:
            raise InputError(f"a SymPy expression may be nested at most {MAX_NESTING} deep")
        pending += [(arg, level + 1) for arg in getattr(part, "args", ())]
        if not pending:
            return
    raise InputError(f"a SymPy expression may have at most {MAX_LENGTH:,} parts when it is written out")


def assumptions(*expressions: Expression) -> tuple[tuple[Formula, ...], tuple[str, ...]]:
    """What the free symbols' assumptions say: hypotheses such as `x > 0`, and the names of the integers."""
    hypotheses, integers = [], []
    free = set().union(*(expression.free_symbols for expression in expressions))
    for name, symbol in sorted(_symbols_by_name(*expressions).items()):
        if symbol not in free:
            continue
        unknown = variable(name)
        if symbol.is_real is False or (symbol.is_complex and not symbol.is_real):
            raise InputError(f"{name} is declared complex or not real, but every variable is a real number")
        facts = (symbol.is_negative, symbol.is_zero, symbol.is_positive)
        possible = "".join(str(int(fact is not False)) for fact in facts)
        if possible in _SIGNS:
            hypotheses.append(apply(_SIGNS[possible], unknown, 0))
        if symbol.is_integer:
            integers.append(name)
        if (symbol.is_even or symbol.is_odd) and not symbol.is_zero:
            half = 2 * apply("floor", unknown / 2)
            hypotheses.append(apply("==", unknown, half if symbol.is_even else half + 1))
        for kind in _WITHOUT_A_FORMULA:
            if getattr(symbol, f"is_{kind}"):
                raise InputError(f"{name} is declared {kind}, which cannot be stated as a hypothesis")
    return tuple(hypotheses), tuple(integers)


def name_of(symbol: Expression) -> str:
    r"""The plain name of a symbol: `\varepsilon` and `ε` are `epsilon`, and `c_{1}` is `c_1`."""
    return read_name(symbol.name.replace(r"\varepsilon", "epsilon").replace("\\", ""))


def _symbols_by_name(*expressions: Expression) -> dict[str, Expression]:
    found: dict[str, Expression] = {}
    for expression in expressions:
        for symbol in expression.atoms(sympy.Symbol):
            if found.setdefault(name := name_of(symbol), symbol) != symbol:
                raise InputError(f"two different SymPy symbols are both called {name}; create the symbol once")
    return found


class _Importer:
    def __init__(self, functions: Functions, least: Mapping[Expression, Expression]) -> None:
        self.functions, self.least = functions, least
        self.done: dict[Expression, Term] = {}

    def convert(self, expression: Expression) -> Term:
        if expression.is_Atom:
            return _atom(expression)
        if expression not in self.done:
            self.done[expression] = self.compound(expression)
        return self.done[expression]

    def compound(self, expression: Expression) -> Term:
        head = expression.func
        if head is sympy.Add:
            return self.sum_of_terms(expression)
        if head is sympy.Mul or head is sympy.Pow:
            return self.product(expression)
        if head is sympy.Sum:
            return self.summation(expression)
        if head is sympy.UnevaluatedExpr:
            return self.convert(expression.args[0])
        if head is sympy.LambertW and expression.args[1:] == (-1,):
            return apply("lambert_lower", self.convert(expression.args[0]))
        if head not in _OPS and not isinstance(expression, AppliedUndef):
            raise InputError(f"SymPy's {head.__name__} is not supported in a term: {_excerpt(expression)}")
        args = [self.convert(arg) for arg in expression.args]
        if isinstance(expression, AppliedUndef):
            return self.call(head.__name__, args)
        if head is sympy.log and len(args) == 2:
            return apply("log2", args[0]) if args[1] is _TWO else apply("log", *args)
        if head is sympy.harmonic and len(args) == 2:
            raise InputError("a harmonic number of higher order is not supported; write it as a Sum")
        return args[0] if head in (sympy.Max, sympy.Min) and len(args) == 1 else apply(_OPS[head], *args)

    def call(self, name: str, args: list[Term]) -> Term:
        return called(name if name in self.functions else read_name(name), self.functions.get(name), args)

    def sum_of_terms(self, expression: Expression) -> Term:
        """Highest degree first and constants last, but starting with a term that has no minus sign: `1 - x`."""
        parts = sorted(map(self.convert, expression.args), key=lambda part: (not part.free, -part.size, plain(part)))
        parts.insert(0, parts.pop(next((k for k, part in enumerate(parts) if not starts_with_minus(part)), 0)))
        return reduce(lambda total, part: total - _negated(part) if starts_with_minus(part) else total + part, parts)

    def product(self, expression: Expression) -> Term:
        above: list[Term] = []
        below: list[Term] = []
        negative = False
        for factor in sorted(sympy.Mul.make_args(expression), key=_factor_order):
            if factor.is_Rational or factor.is_Float:
                if factor.is_negative:
                    negative, factor = not negative, -factor
                above += [self.convert(factor)] if factor.is_Float else [term(int(factor.p))]
                below += [] if factor.is_Float else [term(int(factor.q))]
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0:
                below.append(self.power(factor.base, -factor.exp))
            else:
                above.append(self.power(*factor.args) if factor.is_Pow else self.convert(factor))
        _gather_binary_logarithms(above, below)
        top, bottom = ([factor for factor in side if factor is not ONE] for side in (above, below))
        whole = reduce(operator.mul, top) if top else ONE
        whole = whole / reduce(operator.mul, bottom) if bottom else whole
        return _negated(whole) if negative else whole

    def power(self, base: Expression, exponent: Expression) -> Term:
        if exponent is sympy.S.One:
            return self.convert(base)
        if exponent is sympy.S.Half:
            return apply("sqrt", self.convert(base))
        return self.convert(base) ** self.convert(exponent)

    def summation(self, expression: Expression) -> Term:
        total = self.convert(expression.function)
        for index, first, last in expression.limits:
            name, low, high = name_of(index), self.convert(first), self.convert(last)
            forwards = summation(total, name, low, high)
            in_order = never_reversed(first, last, self.least)
            total = forwards if in_order else forwards - summation(total, name, high + 1, low - 1)
        return total


def _atom(atom: Expression) -> Term:
    if atom.is_Symbol:
        return variable(name_of(atom))
    if atom.is_Rational:
        return term(fmpq(int(atom.p), int(atom.q)))
    if atom.is_Float:
        return read_term(_decimal(atom))
    if atom is sympy.E or atom is sympy.pi:
        return E if atom is sympy.E else PI
    if atom.is_infinite or atom is sympy.nan or atom is sympy.I:
        raise InputError(f"{atom} is not a real number")
    raise InputError(f"SymPy's {_excerpt(atom)} is not supported in a term")


def _decimal(number: Expression) -> str:
    """Of a Python float, SymPy prints too few digits: 2.718281828459045 would become more than e."""
    is_pythons = number._prec == sys.float_info.mant_dig and sympy.Float(float(number)) == number
    return re.sub(r"\.0*(?![0-9])|(\.[0-9]*?)0+(?![0-9])", r"\1", repr(float(number)) if is_pythons else str(number))


def _excerpt(expression: Expression) -> str:
    text = str(expression)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _factor_order(factor: Expression) -> tuple[bool, bool, bool, Any]:
    """Numbers, then e and pi, then letters, then the rest: 2*e*m*ln(m)."""
    base = factor.base if factor.is_Pow and factor.exp.is_Rational else factor
    return not base.is_Number, not (base.is_Atom and base.is_number), not base.is_Atom, sympy.default_sort_key(base)


def _negated(part: Term) -> Term:
    """The sign goes on the first factor, where the reader puts it: `-a*b/c`."""
    if part.op in ("*", "/"):
        require_shallow(part)
        return apply(part.op, _negated(part.args[0]), part.args[1])
    return part.args[0] if part.op == "neg" else -part


def _gather_binary_logarithms(above: list[Term], below: list[Term]) -> None:
    """SymPy stores log2(x)^k as ln(x)^k/ln(2)^k. Put it together again, in a numerator or in a divisor."""
    for logarithms, divisors in ((above, below), (below, above)):
        for index, factor in enumerate(logarithms):
            base, *exponent = factor.args if factor.op == "^" else (factor,)
            if base.op != "ln" or base.args[0] is _TWO or any(power.op != "numeral" for power in exponent):
                continue
            divisor = reduce(operator.pow, exponent, apply("ln", 2))
            if any(other is divisor for other in divisors):
                divisors.remove(divisor)
                logarithms[index] = reduce(operator.pow, exponent, apply("log2", base.args[0]))


def _lower_bounds(given: Iterable[Formula], expression: Expression) -> dict[Expression, Expression]:
    """The best numeric lower bound that `given` states for each symbol, unless a sum binds that symbol."""
    indices = {index for total in expression.atoms(sympy.Sum) for index in total.variables}
    symbols = {name: symbol for name, symbol in _symbols_by_name(expression).items() if symbol not in indices}
    least: dict[Expression, Expression] = {}
    for relation in given:
        if relation.op in ("<", "<=", ">", ">="):
            low, high = relation.args if relation.op[0] == "<" else reversed(relation.args)
            if low.value is not None and high.op == "variable" and high.name in symbols:
                symbol, bound = symbols[high.name], sympy.Rational(int(low.value.p), int(low.value.q))
                if symbol not in least or bound > least[symbol]:
                    least[symbol] = bound
    return least


def never_reversed(low: Expression, high: Expression, least: Mapping[Expression, Expression]) -> bool:
    """Whether high >= low - 1 follows from lower bounds on the symbols, by rational arithmetic alone."""
    count = sympy.S.Zero  # a lower bound on the number of terms
    for part, weight in (high - low + 1).as_coefficients_dict().items():
        if part is sympy.S.One and weight.is_Rational:
            count += weight
            continue
        if not (part.is_Symbol and weight.is_Rational and weight > 0):
            return False
        bounds = [least[part]] if part in least else []
        if part.is_nonnegative:
            bounds.append(1 if part.is_positive and part.is_integer else 0)
        if not bounds:
            return False
        count += weight * max(bounds)
    return bool(count >= 0)
