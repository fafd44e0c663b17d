"""The terms that named functions and summation signs make of their arguments."""

from pacsym.errors import InputError
from pacsym.terms.plain import plain
from pacsym.terms.reader import built_in, logarithm
from pacsym.terms.tex.glyphs import NotArithmetic
from pacsym.terms.tex.naming import is_indexed_by
from pacsym.terms.tex.phrases import Operator
from pacsym.terms.tokens import ambiguous
from pacsym.terms.tree import Term, summation


def applied(function: Operator, args: list[Term]) -> Term:
    name, position = function.first.value, function.first.start
    if function.below and name != "log":
        raise NotArithmetic(f"{name} with a subscript is not real arithmetic", position=position)
    if name in ("max", "min") and len(args) == 1:
        raise NotArithmetic(f"{name} over a set is not real arithmetic", position=position)
    if name == "lg" and (function.first.meaning is None or function.first.meaning.value != 2):
        raise ambiguous(r"\log_2", r"\log_{10}", position)
    if name in ("log", "lg"):
        value = _logarithm(function, args)
    elif name == "pow" and len(args) == 2:
        value = args[0] ** args[1]
    elif name == "sum" and len(args) == 4 and args[1].op == "variable":
        value = summation(args[0], args[1].name, args[2], args[3])
    elif name in ("pow", "sum"):
        raise InputError(f"these are not the arguments of {name}", position=position)
    else:
        value = built_in(name, args, position)
    if function.above is None:
        return value
    exponent = function.above.only()
    if exponent.term.value == -1 or exponent.form == "bracket":
        other = "the inverse function" if exponent.term.value == -1 else "the function applied repeatedly"
        raise ambiguous(plain(value**exponent.term), other, exponent.first.start)
    return value**exponent.term


def _logarithm(function: Operator, args: list[Term]) -> Term:
    position = function.first.start
    base: Term | None = function.below.only().term if function.below else function.first.meaning
    if len(args) != 1:
        raise InputError(f"log takes 1 argument, not {len(args)}", position=position)
    if base is None:
        raise InputError(
            r"\log could mean ln or log2: write \ln or \log_2, or declare the base "
            "(% pacsym: log = 2 in a paper, --log-base 2 on the command line, log_base=2 in Python)",
            position=position,
        )
    return logarithm(args[0], base)


def summed(sign: Operator, body: Term) -> Term:
    r"""Limits are written `_{i=a}^b` or `_{a \le i \le b}`."""
    below = [each.term for each in sign.below.members] if sign.below else []
    signs = [each.value for each in sign.below.separators] if sign.below else []
    if signs == ["="] and sign.above:
        index, low, high = below[0], below[1], sign.above.only().term
    elif len(signs) == 2 and set(signs) <= {"<", "<="} and not sign.above:
        index, low, high = below[1], below[0] + 1 if signs[0] == "<" else below[0], below[2]
        high = high - 1 if signs[1] == "<" else high
    else:
        raise NotArithmetic("a sum is read only with both of its limits", position=sign.first.start)
    if index.op != "variable":
        raise InputError(f"{plain(index)} cannot be the index of a sum", position=sign.first.start)
    for name in sorted(body.free):
        if name != index.name and "/" not in name and is_indexed_by(name, index.name):
            raise NotArithmetic(f"the sum runs over a sequence, {name}, that is not defined", position=sign.first.start)
    return summation(body, index.name, low, high)
