"""Re-evaluate a peer's counterexample with exact rationals and Arb, using none of pacsym's numerics."""

import operator

from flint import arb, ctx, fmpq, fmpz

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "neg": operator.neg}
SIGNS = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "==": {0}, "!=": {-1, 1}}
MAX_EXACT = 10_000  # FLINT aborts the process when an exact result is too large


class Undefined(ArithmeticError):
    """A term certainly has no real value. Any other ArithmeticError means that nothing is certain."""


def judge(claim, point):
    """Return "refuted" or "undefined" if the point certainly shows it. Integer variables are rounded both ways."""
    for rounded in (fmpq.floor, fmpq.ceil):
        at = {name: fmpq(rounded(x)) if name in claim.integers else x for name, x in point.items()}
        admissible = False
        try:
            with ctx.workprec(1024):
                admissible = all(holds(hypothesis, at) for hypothesis in claim.given)
                if admissible and not all(holds(link, at) for link in claim.links):
                    return "refuted"
        except ArithmeticError as error:
            if admissible and isinstance(error, Undefined):
                return "undefined"
    return None


def holds(relation, at):
    return sign(value(relation.args[0], at) - value(relation.args[1], at)) in SIGNS[relation.op]


def sign(x):
    if not (x > 0 or x < 0 or x == 0):
        raise ArithmeticError("the ball contains zero")
    return (x > 0) - (x < 0)


def is_small_integer(x):
    return isinstance(x, fmpq) and x.q == 1 and abs(x) <= MAX_EXACT


def value(term, at):
    if term.value is not None:
        return term.value
    if term.op == "variable":
        return at[term.name]
    if term.op == "constant":
        return arb.pi() if term.name == "pi" else arb.const_e()
    if term.op == "sum":
        body, low, high = term.args[0], value(term.args[1], at), value(term.args[2], at)
        if not (is_small_integer(low) and is_small_integer(high)):
            raise ArithmeticError("the sum is too long")
        indices = range(int(low), int(high) + 1)
        return sum((value(body.args[0], at | {body.binds[0]: fmpq(i)}) for i in indices), fmpq(0))
    result = apply(term.op, *(value(arg, at) for arg in term.args))
    if isinstance(result, arb) and not result.is_finite():
        raise ArithmeticError("no finite enclosure")
    return result


def apply(op, *args):
    x, y = args[0], args[-1]
    if (op == "/" and sign(y) == 0) or (op in ("ln", "log2") and sign(x) <= 0) or (op == "sqrt" and sign(x) < 0):
        raise Undefined
    if op in ARITHMETIC:
        return ARITHMETIC[op](*args)
    if op == "^":
        if (x == 0 and y < 0) or (x < 0 and isinstance(y, fmpq) and y.q != 1):
            raise Undefined
        return x ** int(y) if is_small_integer(y) else arb(x) ** y
    if op in ("max", "min"):
        if all(isinstance(arg, fmpq) for arg in args):
            return max(args) if op == "max" else min(args)
        return x if len(args) == 1 else getattr(arb(x), op)(apply(op, *args[1:]))
    if op == "abs":
        return abs(x)
    if op in ("floor", "ceil") and isinstance(x, fmpq):
        return fmpq(getattr(x, op)())
    if op in ("ln", "log2", "log"):
        return arb(x).log() / (1 if op == "ln" else arb(2 if op == "log2" else y).log())
    if op in ("factorial", "harmonic", "binomial") and all(is_small_integer(arg) and arg >= 0 for arg in args):
        exact = {"factorial": fmpz.fac_ui, "harmonic": fmpq.harmonic, "binomial": fmpz.bin_uiui}[op]
        return fmpq(exact(*map(int, args)))
    if not hasattr(arb, op):
        raise ArithmeticError(f"cannot evaluate {op}")
    return getattr(arb(x), op)()
