"""An evaluator that shares no arithmetic with the kernel, and random terms to try it on.

A value is a Fraction for as long as it is known exactly, and after that an mpmath number. Where rounding could decide a
domain, a jump or a relation, the oracle raises `Unsure` instead of guessing.
"""

import math
import operator
import os
from fractions import Fraction

import mpmath
from flint import fmpq

from pacsym.terms.tree import PI, E, apply, function, node, summation, term, variable

# PACSYM_TRIALS=50 runs each property test on fifty times as many cases.
TRIALS = int(os.environ.get("PACSYM_TRIALS", "1"))

mp = mpmath.mp.clone()
mp.dps = 120
_NEGLIGIBLE, _HUGE = mp.mpf(10) ** -50, mp.mpf(10) ** 30
_SIGNS = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "==": {0}, "!=": {-1, 1}}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_AT_ZERO = {"exp": 1, "sin": 0, "cos": 1, "tan": 0, "atan": 0, "sinh": 0, "cosh": 1, "tanh": 0}


class Undefined(Exception):
    """The term has no real value."""


class Unsure(Exception):
    """The precision does not settle the question."""


def exact(number):
    return Fraction(int(number.p), int(number.q))


def literal(number):
    return term(fmpq(number.numerator, number.denominator))


def rounded(number):
    return mp.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else number


def compare(a, b=Fraction(0)):
    """The sign of a - b."""
    if not (isinstance(a, Fraction) and isinstance(b, Fraction)):
        a, b = rounded(a), rounded(b)
        if abs(a - b) < _NEGLIGIBLE * (1 + abs(a)):
            raise Unsure
    return (a > b) - (a < b)


def close(a, b):
    try:
        return compare(a, b) == 0
    except Unsure:
        return True


def inside(number, interval):
    """False only if `number` is certainly outside the interval."""
    try:
        if interval.low is not None and compare(number, exact(interval.low)) < interval.low_open:
            return False
        if interval.high is not None and -compare(number, exact(interval.high)) < interval.high_open:
            return False
        return not (interval.punctured and compare(number) == 0)
    except Unsure:
        return True


def holds(formula, point):
    """The truth of a formula without quantifiers. `point` gives numbers for variables, and callables for `f/1`."""
    values = [value(arg, point) for arg in formula.args]
    if formula.op == "defined":
        return True
    return _is_whole(*values) if formula.op == "integer" else compare(*values) in _SIGNS[formula.op]


def value(target, point):
    result = _value(target, point)
    if isinstance(result, Fraction) and result.numerator.bit_length() + result.denominator.bit_length() > 5000:
        raise Unsure
    if abs(rounded(result)) > _HUGE:
        raise Unsure
    return result


def _value(target, point):
    op, args = target.op, target.args
    if op == "numeral":
        return Fraction(target.name)
    if op == "variable":
        found = point[target.name]
        return found() if callable(found) else found
    if op == "constant":
        return +getattr(mp, target.name)
    values = [value(arg, point) for arg in args if arg.sort == "real"]
    if op == "opaque":
        return point[f"{target.name}/{len(args)}"](*values)
    if op == "call":
        return _call(args[0], values, point)
    if op == "sum":
        low, high = map(_whole, values)
        if high - low > 1000:
            raise Unsure
        total = Fraction(0)
        for index in range(low, high + 1):
            total = _apply("+", total, _call(args[0], [Fraction(index)], point))
        return total
    return _apply(op, *values)


def _call(callee, values, point):
    if callee.op == "lambda":
        return value(callee.args[0], point | dict(zip(callee.binds, values, strict=True)))
    (start, *first, step), (index, *parameters) = callee.args, values
    position = _whole(index) - int(start.name)
    _need(position >= 0)
    bound = [index, lambda: _call(callee, [index - 1, *parameters], point), *parameters]
    return value(
        first[position] if position < len(first) else step, point | dict(zip(callee.binds, bound, strict=True))
    )


def _apply(op, x, *rest):
    match op, rest:
        case (("+" | "-" | "*" | "/"), [y]):
            _need(op != "/" or compare(y) != 0)
            both_exact = isinstance(x, Fraction) and isinstance(y, Fraction)
            return _ARITHMETIC[op](*((x, y) if both_exact else map(rounded, (x, y))))
        case "^", [y]:
            return _power(x, y)
        case "sqrt", _:
            return _power(x, Fraction(1, 2))
        case "neg", _:
            return -x
        case "abs", _:
            return abs(x)
        case (("max" | "min"), _):
            for y in rest:
                x = y if compare(y, x) == (1 if op == "max" else -1) else x
            return x
        case (("floor" | "ceil"), _):
            _is_whole(x)
            return Fraction(getattr(math, op)(x) if isinstance(x, Fraction) else int(getattr(mp, op)(x)))
        case "ln", _:
            _need(compare(x) > 0)
            return Fraction(0) if isinstance(x, Fraction) and x == 1 else mp.log(rounded(x))
        case (("log" | "log2"), _):
            return _apply("/", _apply("ln", x), _apply("ln", rest[0] if rest else Fraction(2)))
        case "xlnx", _:
            return x if compare(x) == 0 else _apply("*", x, _apply("ln", x))
        case "lambert_lower", _:
            _need(compare(x) < 0 and compare(x, -1 / mp.e) > 0)
            return mp.lambertw(rounded(x), -1).real
        case (("factorial" | "harmonic" | "binomial"), _):
            n, *k = map(_whole, (x, *rest))
            _need(n >= 0)
            if n > 500:
                raise Unsure
            if op == "binomial":
                return Fraction(math.comb(n, *k) if k[0] >= 0 else 0)
            return Fraction(math.factorial(n) if op == "factorial" else sum(Fraction(1, j + 1) for j in range(n)))
    if isinstance(x, Fraction) and x == 0:
        return Fraction(_AT_ZERO[op])
    if op in ("exp", "sinh", "cosh", "tanh") and abs(x) > 60:
        raise Unsure
    _need(op != "tan" or compare(mp.cos(rounded(x))) != 0)
    return getattr(mp, op)(rounded(x))


def _power(base, exponent):
    if compare(base) == 0:
        _need(compare(exponent) >= 0)
        return Fraction(compare(exponent) == 0)
    _need(compare(base) > 0 or _is_whole(exponent))
    if abs(exponent) > 200:
        raise Unsure
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        return base ** int(exponent)
    result = rounded(base) ** rounded(exponent)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator <= 6 and result < _HUGE:
        guess = Fraction(float(result)).limit_denominator(1000)
        if guess**exponent.denominator == base**exponent.numerator:
            return guess
    return result


def _is_whole(number):
    if isinstance(number, Fraction):
        return number.denominator == 1
    return compare(number, mp.nint(number)) == 0


def _whole(number):
    _need(_is_whole(number))
    return int(number)


def _need(condition):
    if not condition:
        raise Undefined


def random_number(rng):
    """Mostly the numbers at which domains end and terms tie."""
    if rng.random() < 0.6:
        return Fraction(rng.choice([0, 0, 1, 1, -1, 2, -2, 3, 4]))
    return Fraction(rng.randint(-12, 12), rng.choice([2, 3, 4, 7]))


SMOOTH = ("exp", "ln", "sqrt", "abs", "sinh", "cosh", "tanh", "sin", "cos", "tan", "atan", "log2", "xlnx", "neg")
OTHER = ("floor", "ceil", "factorial", "harmonic", "binomial", "max", "min", "log", "sum", "call", "lambert_lower")
_EXPONENTS = [Fraction(n) for n in ("2", "2", "3", "-1", "-2", "0", "1/2", "1/2", "-1/2", "3/2", "1/3", "2/3", "50")]


def random_term(rng, names, depth, functions=SMOOTH + OTHER):
    def operand(more=()):
        return random_term(rng, [*names, *more], depth - 1, functions)

    draw = rng.random()
    if depth <= 0 or draw < 0.08:
        leaf = rng.random()
        if leaf < 0.65:
            return variable(rng.choice(names))
        return literal(random_number(rng)) if leaf < 0.94 else rng.choice([E, PI])
    if draw < 0.5:
        return node(rng.choice("+-**/"), (operand(), operand()))
    if draw < 0.67:
        return node("^", (operand(), literal(rng.choice(_EXPONENTS)) if draw < 0.62 else operand()))
    op, bound = rng.choice(functions), rng.choice([*names, "i"])
    if op == "sum":
        return summation(operand([bound]), bound, rng.randint(-1, 1), random_term(rng, names, 0))
    if op == "call":
        return function([bound], operand([bound]))(operand())
    return apply(op, operand(), operand()) if op in ("binomial", "max", "min", "log") else apply(op, operand())
