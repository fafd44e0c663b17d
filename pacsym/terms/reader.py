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

A formula has at most `MAX_LENGTH` characters, `MAX_NESTING` brackets inside one another, and `MAX_DEPTH` levels in
its tree, where each term of a long sum is a level.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Lark, Transformer, UnexpectedToken

from pacsym.errors import InputError
from pacsym.terms.clauses import Chain, relations_of
from pacsym.terms.names import NAME, is_one_letter, spelled_out
from pacsym.terms.plain import plain
from pacsym.terms.tokens import Token, ambiguous, tokenise
from pacsym.terms.tree import FUNCTIONS, PI, E, Formula, Term, node, opaque, summation, variable

MAX_DEPTH = 2_000

Functions = Mapping[str, Term | None]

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
_CONSTANTS = {"e": E, "pi": PI}
_BRACKET_FUNCTIONS = {"|": "abs", "⌊": "floor", "⌈": "ceil"}
_ONLY_WHEN_CALLED = ("xlnx", "lambert_lower")
_BUILT_IN = frozenset((*FUNCTIONS, "sum")).difference(_ONLY_WHEN_CALLED)
_LOG_WITH_BASE = re.compile("log(?:_([0-9]+|e)|(10))")
_GREEK_FUNCTIONS = frozenset(("gamma", "Gamma", "zeta", "Phi"))
_KNOWN_ELSEWHERE = {"arctan": "atan", "lg": "log2", "ld": "log2", "choose": "binomial", "comb": "binomial"}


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
    text: str, *, log_base: str | int | None = None, functions: Functions | None = None
) -> tuple[Formula, ...]:
    """One relation for each link of each chain in `text`. Chains are separated by commas or by `and`."""
    try:
        return tuple(link for chains in _parse(text, log_base, functions or {}) for link in relations_of(chains))
    except InputError as error:
        raise InputError(error.reason, text, error.position) from None


def read_name(text: str) -> str:
    """The variable that `text` names, spelled as in terms: `ε₁` is `epsilon_1`."""
    if not re.fullmatch(NAME, text):
        raise InputError(f"{text!r} is not the name of a variable; names look like x, x1, c_max, delta or δ")
    name = spelled_out(text)
    if name in _CONSTANTS or name in _BUILT_IN or name == "and":
        kind = "a constant" if name in _CONSTANTS else "a function" if name in _BUILT_IN else "a keyword"
        raise InputError(f"{name} is {kind}, so it cannot name a variable")
    return name


def _parse(text: str, log_base: str | int | None, functions: Functions) -> list[list[Chain]]:
    base = None if log_base is None else base_of(str(log_base))
    tokens = tokenise(text)
    if not tokens:
        raise InputError("the formula is empty")
    tokens.append(Token("$END", "", tokens[-1].end, tokens[-1].end))
    _mark_functions(tokens, base, functions)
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
    if not written:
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
class _Function(Token):
    """A function's name, with what the caller of the reader has declared about it."""

    declared: Functions
    base: Term | None


def _mark_functions(tokens: list[Token], base: Term | None, declared: Functions) -> None:
    """Decide which names are functions, and refuse those that look like one but are not known."""
    for index, token in enumerate(tokens):
        if token.type != "NAME":
            continue
        name, called = token.value, tokens[index + 1].type == "OPEN"
        written_base = _LOG_WITH_BASE.fullmatch(name) if called and name not in declared else None
        if written_base:
            subscript = base_of(written_base[1] or written_base[2])
            tokens[index] = _Function("FUNCTION", "log_", token.start, token.end, declared, subscript)
        elif name in _BUILT_IN or name in declared or (called and name in _ONLY_WHEN_CALLED):
            if not called:
                raise InputError(f"{name} is a function, so brackets must follow it: {name}(...)", position=token.end)
            tokens[index] = _Function("FUNCTION", name, token.start, token.end, declared, base)
        elif called and not is_one_letter(name):
            raise InputError(_unknown_function(name, declared), position=token.start)
    # gamma(1 - gamma) is a product, but gamma(n + 1) is likely Euler's function.
    for name in sorted(_GREEK_FUNCTIONS.intersection([token.value for token in tokens])):
        uses = [(token, after) for token, after in pairwise(tokens) if token.value == name and token.type == "NAME"]
        if uses and all(after.value == "(" for _, after in uses):
            raise InputError(_unknown_function(name, declared), position=uses[0][0].start)


def _unknown_function(name: str, declared: Functions) -> str:
    from difflib import get_close_matches

    known, lower = sorted({*_BUILT_IN, *declared}), name.lower()
    nearest = [_KNOWN_ELSEWHERE[lower]] if lower in _KNOWN_ELSEWHERE else get_close_matches(lower[:40], known)
    advice = f"did you mean {' or '.join(nearest)}?" if nearest else f"the functions are {', '.join(known)}."
    return f"unknown function {name}: {advice} For a product, write {name}*(...)"


@cache
def base_of(written: str) -> Term:
    if written.strip() in ("e", "E"):
        return E
    if re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,20})?", written.strip()):
        base = node("numeral", name=written.strip())
        if base.value not in (0, 1):
            return base
    raise InputError(f"the base of log must be e or a positive number other than 1, not {written!r}")


def logarithm(argument: Term, base: Term) -> Term:
    if base is E:
        return node("ln", (argument,))
    return node("log2", (argument,)) if base.value == 2 else node("log", (argument, base))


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
        if self.term.depth > MAX_DEPTH:
            reason = f"a formula may be at most {MAX_DEPTH:,} operations deep; write a long sum with sum(...)"
            raise InputError(reason, position=self.end - 1)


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
        meaning = _CONSTANTS[token.value] if token.value in _CONSTANTS else variable(token.value)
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
        size = node("numeral", name=exponent.value.lstrip("-"))
        power = base.term ** (-size if "-" in exponent.value else size)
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
        return _Phrase(inner.term, opening.start, closing.end, "bracketed")

    def call(self, parts: tuple[_Function, Token, list[_Phrase], Token]) -> _Phrase:
        function, opening, arguments, closing = parts
        args = [argument.term for argument in arguments]
        if opening.value in _BRACKET_FUNCTIONS:  # ln|x|
            args = [built_in(_BRACKET_FUNCTIONS[opening.value], args, opening.start)]
        return _Phrase(_called(function, args), function.start, closing.end, "call")


def _appended(parts: list[Any]) -> list[Any]:
    """The value of a rule `items: item | items SEPARATOR item`."""
    items: list[Any] = parts[0] if len(parts) > 1 else []
    items.append(parts[-1])
    return items


def _called(function: _Function, args: list[Term]) -> Term:
    name, position = function.value, function.start
    if name in function.declared:
        return called(name, function.declared[name], args, position)
    if name == "log_" or (name == "log" and len(args) == 1):
        _expect_arguments("a logarithm with its base in its name", 1, args, position)
        if function.base is None:
            raise InputError(
                "log could mean ln or log2: write ln(x), log2(x) or log(x, 10), "
                "or declare the base (--log-base 2 on the command line, log_base=2 in Python)",
                position=position,
            )
        return logarithm(args[0], function.base)
    if name == "sum":
        if len(args) != 4 or args[1].op != "variable":
            raise InputError("a sum is written sum(term, i, lo, hi), where i is a variable", position=position)
        return summation(args[0], args[1].name, args[2], args[3])
    return built_in(name, args, position)


def called(name: str, definition: Term | None, args: list[Term], position: int) -> Term:
    """A value of a declared function, which is opaque if it has no definition."""
    if definition is None:
        return opaque(name, *args)
    _expect_arguments(name, len(definition.binds) - (definition.op == "recursion"), args, position)
    return definition(*args)


def built_in(name: str, args: list[Term], position: int) -> Term:
    count = FUNCTIONS[name]
    if count is not None:
        _expect_arguments(name, count, args, position)
    elif len(args) < 2:
        raise InputError(f"{name} takes at least 2 arguments", position=position)
    return node(name, tuple(args))


def _expect_arguments(name: str, count: int, args: list[Term], position: int) -> None:
    if len(args) != count:
        raise InputError(f"{name} takes {count} argument{'s' * (count != 1)}, not {len(args)}", position=position)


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
            raise InputError(f"'{word}' is read as a variable, so a product with it needs *", position=neighbour.start)
    if after.form == "numeral" or (before.form == "numeral" and before.term.value == 0):
        raise InputError("an operator or a comma is missing here", position=after.start)
    if before.form == "name" and after.form == "bracketed" and not after.term.args:  # nobody writes f*x as f(x)
        name, argument = before.term.name, after.term.name
        raise InputError(f"unknown function {name}; for a product, write {name}*{argument}", position=before.start)
