"""A paper's constants to any number of digits. mpmath computes them, and an Arb enclosure confirms every digit.

>>> from pacsym.terms.reader import read_term
>>> decimal(read_term("log2(4*e)"), 12)
'3.44269504089'
"""

from dataclasses import dataclass
from functools import lru_cache

import mpmath
import sympy
from flint import arb, ctx, fmpq

from pacsym.derivation.vocabulary import Vocabulary
from pacsym.errors import InputError
from pacsym.kernel.ball import Balls
from pacsym.terms.decimals import decimal_text
from pacsym.terms.formulas import as_term
from pacsym.terms.substitution import unfolded
from pacsym.terms.sympy_export import to_sympy
from pacsym.terms.tree import Term, node, term

MAX_DIGITS = 10_000
_GUARD_DIGITS = (20, 200, 2000)


@dataclass(frozen=True)
class Constant:
    vocabulary: Vocabulary
    id: str
    meaning: str
    form: Term
    printed: Term | None = None  # the number that the paper gives in its place


def written_out(form: Term, sequences: bool = True) -> Term:
    """`form` without any defined name, or with none but those of sequences."""
    args = tuple([arg if arg.sort == "function" else written_out(arg, sequences) for arg in form.args])
    if form.op == "-" and args[0].value is not None and args[1].value is not None:
        return term(args[0].value - args[1].value)  # the index of a sequence
    form = node(form.op, args, form.name)
    body = unfolded(form) if form.op == "call" and (sequences or args[0].op == "lambda") else None
    return form if body is None else written_out(body, sequences)


def decimal(form: Term, digits: int, direction: int = 0) -> str:
    """The nearest decimal with this many significant digits; with `direction` 1 or -1, the value rounded up or down."""
    if isinstance(digits, bool) or not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"the number of digits must be a whole number from 1 to {MAX_DIGITS:,}, not {digits!r}")
    form = written_out(form)
    if form.value == 0:
        return "0"
    if direction and form.value is not None and as_term(nearest := decimal(form, digits)).value == form.value:
        return nearest
    for guard in _GUARD_DIGITS:
        with mpmath.workdps(digits + guard):
            value = _evaluated(to_sympy(form), digits + guard)
            if not value:
                continue
            places = digits - 1 - int(mpmath.floor(_magnitude(value)))
            scaled = int(mpmath.nint(value * mpmath.mpf(10) ** places + direction / 2))
        if abs(scaled) == 10**digits:
            scaled, places = scaled // 10, places - 1
        if _confirmed(form, scaled - fmpq(direction, 2), places, digits + guard):
            return decimal_text(scaled, places)
    raise InputError(f"{digits} digits of {form} could not be confirmed; it may be zero or undefined")


def _magnitude(value: mpmath.mpf) -> mpmath.mpf:
    """Its decimal logarithm, which needs all the digits only beside a power of ten."""
    with mpmath.workdps(30):
        rough = mpmath.log10(abs(value))
        if abs(rough - mpmath.nint(rough)) > 1e-10:
            return rough
    return mpmath.log10(abs(value))


@lru_cache(maxsize=256)  # the terms of a sequence contain one another
def _evaluated(expression: sympy.Expr, digits: int) -> mpmath.mpf:
    """By mpmath alone, whose working precision is `digits`."""
    if expression.is_Rational:
        return mpmath.mpf(int(expression.p)) / int(expression.q)
    if expression.is_Atom:
        return +{sympy.E: mpmath.e, sympy.pi: mpmath.pi}[expression]
    args = [_evaluated(arg, digits) for arg in expression.args]
    if expression.is_Add or expression.is_Mul:
        return (mpmath.fsum if expression.is_Add else mpmath.fprod)(args)
    if expression.func is sympy.LambertW:
        return mpmath.lambertw(args[0], int(args[1])).real
    return getattr(mpmath, {"Pow": "power", "Abs": "fabs"}.get(name := expression.func.__name__, name))(*args)


def _confirmed(form: Term, centre: fmpq, places: int, digits: int) -> bool:
    """Whether the value, in units of the last place, is certainly within a half of `centre`."""
    if form.value is not None:
        return bool(abs(form.value * fmpq(10) ** places - centre) <= fmpq(1, 2))
    with ctx.workprec(int(digits * 3.33) + 20):
        [ball] = Balls({}, 1).of(form)
        return bool(abs(ball * arb(10) ** places - centre) < 0.5)
