"""The terms that named functions and summation signs make of their arguments."""

from collections.abc import Mapping

from pacsym.errors import InputError
from pacsym.terms.calls import built_in, logarithm
from pacsym.terms.plain import plain
from pacsym.terms.substitution import substitute
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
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
    value = _logarithm(function, args) if name in ("log", "lg") else built_in(name, args, position)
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
    if base is None:
        raise InputError(
            r"\log could mean ln or log2: write \ln or \log_2, or declare the base "
            "(% pacsym: log = 2 in a paper, --log-base 2 on the command line, log_base=2 in Python)",
            position=position,
        )
    return logarithm(args, base, position)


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
    return summation(_summand(body, index.name, sign.first), index.name, low, high)


def _summand(body: Term, index: str, sign: Glyph) -> Term:
    r"""The body with each defined term of a sequence, such as `\eta_t = 1/t`, written out so that the sum binds t."""
    meanings: Mapping[str, Term] = {} if index in sign.meaning else sign.meaning
    terms = {name: meanings[name] for name in body.free if name in meanings and index in name.split("_")[1:]}
    body = substitute(body, terms)
    for name in sorted(body.free - {index}):
        hidden = meanings[name].free if name in meanings else frozenset()
        if index in hidden:
            reason = f"{name.partition('/')[0]} is defined by {index}, so it could vary in this sum or be fixed"
            raise NotArithmetic(reason, position=sign.start)
        for each in (name, *sorted(hidden)):
            if "/" not in each and is_indexed_by(each, index):
                raise NotArithmetic(f"the sum runs over a sequence, {each}, that is not defined", position=sign.start)
    return body
