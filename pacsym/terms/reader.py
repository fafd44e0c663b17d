"""The reader of plain text. It keeps the written form, evaluates nothing, and refuses what has two readings.

>>> read_term("2x² − e^-ε")
2*x^2 - exp(-epsilon)
>>> read_relations("0 < p(1-p) ≤ 1/4")
(0 < p*(1 - p), p*(1 - p) <= 1/4)
>>> read_term("1/2x")
Traceback (most recent call last):
pacsym.errors.InputError: this could mean (1/2)*x or 1/(2*x); write the one you mean (column 4)
  1/2x
     ^
"""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Transformer, UnexpectedToken

from pacsym.errors import InputError
from pacsym.terms.calls import Functions, base_of, built_in
from pacsym.terms.clauses import Chain, relations_of
from pacsym.terms.limits import require_shallow
from pacsym.terms.names import is_one_letter
from pacsym.terms.plain import plain
from pacsym.terms.tokens import Token, ambiguous, tokenise
from pacsym.terms.tree import CONSTANTS, Formula, Term, node, variable
from pacsym.terms.words import Function, with_functions

_GRAMMAR = """
    clauses: chains | clauses AND chains
    chains: chain | chains COMMA chain
    chain: sum | chain RELATION sum

    ?sum: product
        | sum SIGN product                  -> operation
    ?product: factor
        | product TIMES factor              -> operation
        | product power                     -> juxtaposition
    ?factor: power
        | SIGN factor                       -> signed
    ?power: atom
        | atom POWER factor                 -> raised
        | atom SUPERSCRIPT                  -> superscript
        | ROOT atom                         -> root
    ?atom: NUMERAL                          -> numeral
        | NAME                              -> name
        | atom BANG                         -> factorial
        | OPEN sum CLOSE                    -> bracketed
        | FUNCTION OPEN arguments CLOSE     -> call
    arguments: sum | arguments COMMA sum

    %declare NUMERAL NAME FUNCTION SIGN TIMES POWER SUPERSCRIPT BANG ROOT OPEN CLOSE RELATION COMMA AND
"""
_BRACKET_FUNCTIONS = {"|": "abs", "⌊": "floor", "⌈": "ceil"}
_CONDITIONAL = ("for", "if", "when", "where", "whenever", "given")


def read_term(text: str, *, log_base: str | int | None = None, functions: Functions | None = None) -> Term:
    """The term that `text` spells. `functions` maps further names to definitions, or to None if they are opaque."""
    try:
        (first, *more_chains), *more_clauses = _parse(text, log_base, functions or {})
        if first.signs or more_chains or more_clauses:
            raise InputError("expected a single term, not a relation or a list", position=first.start)
    except InputError as error:
        raise InputError(error.reason, text, error.position) from None
    return first.sides[0]


def read_relations(
    text: str, *, log_base: str | int | None = None, functions: Functions | None = None, variables: Container[str] = ()
) -> tuple[Formula, ...]:
    """One relation for each link of each chain in `text`. Chains are separated by commas or by `and`.

    `variables` are known to be numbers, so with f among them `f(1 + x)` is a product."""
    try:
        clauses = _parse(text, log_base, functions or {}, variables)
        return tuple(link for chains in clauses for link in relations_of(chains))
    except InputError as error:
        raise InputError(error.reason, text, error.position) from None


def _parse(
    text: str, log_base: str | int | None, functions: Functions, variables: Container[str] = ()
) -> list[list[Chain]]:
    base = None if log_base is None else base_of(str(log_base))
    tokens = tokenise(text)
    if not tokens:
        raise InputError("the formula is empty", position=0)
    tokens.append(Token("$END", "", tokens[-1].end, tokens[-1].end))
    tokens = with_functions(tokens, base, functions, variables)
    feed: Callable[[Any], Any] = _parser().parse_interactive("").feed_token
    for index, token in enumerate(tokens):
        try:
            clauses: list[list[Chain]] = feed(token)
        except UnexpectedToken:
            raise InputError(_complaint(text, tokens[:index], token), position=token.start) from None
    return clauses


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="clauses", parser="lalr", lexer="basic", transformer=_Builder())


def _complaint(text: str, before: list[Token], token: Token) -> str:
    written = text[token.start : token.end]
    if token.type == "$END":
        return "the formula ends too soon"
    if token.type in ("POWER", "SUPERSCRIPT") and before:
        if before[-1].type == "SUPERSCRIPT":
            return "this could mean (a^b)^c or a^(b^c); add brackets"
        if before[-1].type in ("NAME", "NUMERAL", "CLOSE", "BANG"):
            return "this could mean sqrt(a)^b or sqrt(a^b); write the one you mean"
    if before and before[-1].type in ("NAME", "NUMERAL", "CLOSE", "BANG", "SUPERSCRIPT"):
        if token.type == "COMMA":
            return "a comma inside brackets separates arguments, but these brackets follow no known function"
        if token.type in ("RELATION", "AND"):
            return f"'{written}' cannot stand inside brackets"
        return f"did not expect '{written}' here; add brackets"
    return f"expected a term before '{written}'"


@dataclass(slots=True)
class _Phrase:
    """A term, where it stands, and how it was written, which decides whether a factor may follow without `*`."""

    term: Term
    start: int
    end: int
    form: str  # the grammar's name for it, or the sign of an operation
    last: _Phrase | None = None  # the operand that it ends with, if no bracket closes it
    base: _Phrase | None = None  # what a power or a factorial applies to

    def __post_init__(self) -> None:
        require_shallow(self.term, self.end - 1)


class _Builder(Transformer[Any, Any]):
    """One method for each rule of the grammar. Lark calls them as it parses, so nothing recurses."""

    def clauses(self, parts: list[Any]) -> list[list[Chain]]:
        return _appended(parts)

    def chains(self, parts: list[Any]) -> list[Chain]:
        return _appended(parts)

    def arguments(self, parts: list[Any]) -> list[_Phrase]:
        return _appended(parts)

    def chain(self, parts: list[Any]) -> Chain:
        if len(parts) == 1:
            return Chain([parts[0].term], [], parts[0].start)
        chain: Chain = parts[0]
        chain.signs.append(parts[1].value)
        chain.sides.append(parts[2].term)
        return chain

    def numeral(self, parts: tuple[Token]) -> _Phrase:
        (token,) = parts
        return _Phrase(node("numeral", (), token.value), token.start, token.end, "numeral")

    def name(self, parts: tuple[Token]) -> _Phrase:
        (token,) = parts
        meaning = CONSTANTS[token.value] if token.value in CONSTANTS else variable(token.value)
        return _Phrase(meaning, token.start, token.end, "name")

    def operation(self, parts: tuple[_Phrase, Token, _Phrase]) -> _Phrase:
        left, sign, right = parts
        return _Phrase(node(sign.value, (left.term, right.term)), left.start, right.end, sign.value, right)

    def juxtaposition(self, parts: tuple[_Phrase, _Phrase]) -> _Phrase:
        left, right = parts
        _refuse_doubtful_product(left, right)
        return _Phrase(left.term * right.term, left.start, right.end, "*", right)

    def signed(self, parts: tuple[Token, _Phrase]) -> _Phrase:
        sign, operand = parts
        return _Phrase(-operand.term if sign.value == "-" else operand.term, sign.start, operand.end, "signed", operand)

    def raised(self, parts: tuple[_Phrase, Token, _Phrase]) -> _Phrase:
        base, _, exponent = parts
        return _Phrase(base.term**exponent.term, base.start, exponent.end, "raised", exponent, base)

    def superscript(self, parts: tuple[_Phrase, Token]) -> _Phrase:
        base, exponent = parts
        try:
            power = base.term ** read_term(exponent.value)
        except InputError:
            raise InputError("cannot read this exponent; write it with ^", position=exponent.start) from None
        return _Phrase(power, base.start, exponent.end, "superscript", base=base)

    def root(self, parts: tuple[Token, _Phrase]) -> _Phrase:
        sign, operand = parts
        if operand.form == "factorial":
            inner = plain(operand.term.args[0])
            raise ambiguous(f"sqrt(factorial({inner}))", f"factorial(sqrt({inner}))", sign.start)
        return _Phrase(node("sqrt", (operand.term,)), sign.start, operand.end, "root", operand)

    def factorial(self, parts: tuple[_Phrase, Token]) -> _Phrase:
        operand, sign = parts
        return _Phrase(node("factorial", (operand.term,)), operand.start, sign.end, "factorial", base=operand)

    def bracketed(self, parts: tuple[Token, _Phrase, Token]) -> _Phrase:
        opening, inner, closing = parts
        if opening.value in _BRACKET_FUNCTIONS:
            return _Phrase(node(_BRACKET_FUNCTIONS[opening.value], (inner.term,)), opening.start, closing.end, "call")
        if opening.value == "[" and inner.form == "name":
            raise ambiguous(inner.term.name, f"floor({inner.term.name})", opening.start)
        return _Phrase(inner.term, opening.start, closing.end, "bracketed")

    def call(self, parts: tuple[Function, Token, list[_Phrase], Token]) -> _Phrase:
        function, opening, arguments, closing = parts
        args = [argument.term for argument in arguments]
        if opening.value in _BRACKET_FUNCTIONS:  # ln|x|
            args = [built_in(_BRACKET_FUNCTIONS[opening.value], args, opening.start)]
        return _Phrase(function.of(args), function.start, closing.end, "call")


def _appended(parts: list[Any]) -> list[Any]:
    """The value of a rule `items: item | items SEPARATOR item`."""
    items: list[Any] = parts[0] if len(parts) > 1 else []
    items.append(parts[-1])
    return items


def _refuse_doubtful_product(left: _Phrase, right: _Phrase) -> None:
    """Two phrases side by side are a product only where nobody would read them otherwise."""
    after = right
    while after.base:
        after = after.base
    unfinished, before = [], left
    while before.last:
        unfinished.append((before, before.last))
        before = before.last
    _refuse_doubtful_neighbours(before, after)

    # Could the new factor belong to a divisor, an exponent or a root? A bracket or a space ends the last two.
    for phrase, operand in unfinished:
        runs_on = before.form not in ("bracketed", "call") and (left.end == right.start or operand.form == "signed")
        if phrase.form == "/" or (phrase.form in ("raised", "root") and runs_on):
            outside = plain(right.term) if right.form != "bracketed" else f"({plain(right.term)})"
            inside = node(phrase.term.op, (*phrase.term.args[:-1], operand.term * right.term))
            whole = f"({plain(phrase.term)})" if phrase.form == "/" else plain(phrase.term)
            raise ambiguous(f"{whole}*{outside}", plain(inside), right.start)


def _refuse_doubtful_neighbours(before: _Phrase, after: _Phrase) -> None:
    for neighbour in (before, after):
        word = neighbour.term.name
        if neighbour.form == "name" and not is_one_letter(word):  # 2em, or prose such as "x > 1 or y > 1"
            if before.form == "numeral" and before.end == after.start and word.isalpha():
                raise ambiguous(f"{before.term.name}*{word}", "*".join([before.term.name, *word]), after.start)
            if word in _CONDITIONAL:
                reason = "a condition is given apart (--given on the command line, given= in Python)"
                raise InputError(reason, position=neighbour.start)
            raise InputError(f"'{word}' is read as a variable, so a product with it needs *", position=neighbour.start)
    if after.form == "numeral" or (before.form == "numeral" and before.term.value == 0):
        raise InputError("an operator or a comma is missing here", position=after.start)
    if after.form == "bracketed" and after.term.op == "numeral" and before.end < after.start:
        raise ambiguous(f"a factor {after.term.name}", "the number of an equation", after.start)
    if before.form == "name" and after.form == "bracketed" and not after.term.args:  # nobody writes f*x as f(x)
        name, argument = before.term.name, after.term.name
        raise InputError(f"unknown function {name}; for a product, write {name}*{argument}", position=before.start)
