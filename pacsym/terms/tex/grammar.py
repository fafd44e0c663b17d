"""One side of a relation, from its glyphs to its term."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from lark import Lark, Transformer, UnexpectedToken

from pacsym.errors import InputError
from pacsym.terms.calls import called
from pacsym.terms.names import is_one_letter, parts, suggests_a_function
from pacsym.terms.plain import plain
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic, group_end
from pacsym.terms.tex.naming import is_increment
from pacsym.terms.tex.phrases import Group, Item, Operator, Phrase
from pacsym.terms.tex.products import factor, product, raised
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tex.symbols import CLOSING
from pacsym.terms.tokens import ambiguous, pair_brackets
from pacsym.terms.tree import CONSTANTS, Term, apply, node, variable

# Within a run, what binds to what depends on how the factors are written: `products` decides that.
_GRAMMAR = """
    side: members
    members: sum | members (COMMA | RELATION | OVER) sum
    sum: run                            -> first
        | SIGN run                      -> first
        | sum SIGN run                  -> added
        | sum SIGN SIGN run             -> added
        | sum LATTICE run               -> lattice
    run: item | run item | run SCALE item | run SCALE SIGN item
    ?item: factor | operator
    operator: OPERATOR | operator (SUB | POWER) group
    ?factor: group
        | NUMERAL                       -> numeral
        | NAME                          -> name
        | CALL group                    -> call
        | SQRT group                    -> root
        | PAIR group group              -> pair
        | factor POWER group            -> power
        | factor BANG                   -> factorial
        | factor PART                   -> part
    group: OPEN members CLOSE | OPEN CLOSE

    %declare NUMERAL NAME CALL OPERATOR SIGN SCALE LATTICE SQRT PAIR POWER SUB BANG PART OPEN CLOSE COMMA RELATION OVER
"""
_OPEN_TO_DOUBT = frozenset(("NAME", "CALL", "OPERATOR", "PAIR", "POWER"))
_LATTICE = {r"\vee": "max", r"\wedge": "min"}


def term_of(side: list[Glyph], setting: Setting) -> Term:
    """`side` is not empty, and has been through `named`."""
    faults = [glyph.meaning for glyph in side if glyph.type == "FAULT"]
    if faults:  # that a side is about a probability matters more than a doubt inside it
        raise next((fault for fault in faults if isinstance(fault, NotArithmetic)), faults[0])
    side = [_understood(side, at, setting) if each.type in _OPEN_TO_DOUBT else each for at, each in enumerate(side)]
    pair_brackets(side, CLOSING)
    feed: Callable[[Any], Any] = _parser().parse_interactive("").feed_token
    for index, glyph in enumerate([*side, Glyph("$END", "", side[-1].end, side[-1].end)]):
        try:
            term: Term = feed(glyph)
        except UnexpectedToken:
            raise _complaint(side[index - 1] if index else None, glyph) from None
    return term


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="side", parser="lalr", lexer="basic", transformer=_Builder())


def _understood(side: list[Glyph], index: int, setting: Setting) -> Glyph:
    """The glyph with what the setting says about it, since the builder sees nothing but glyphs."""
    glyph = side[index]
    kind, name = glyph.type, glyph.value
    if kind == "NAME":
        if name not in setting.variables and is_increment(side, index):
            after = side[index + 1].value
            raise ambiguous(f"Delta*{after}", f"one variable, Delta_{after}", glyph.start)
        return Glyph(kind, name, glyph.start, glyph.end, glyph.spaced, _role(glyph, setting))
    if kind == "CALL":
        if index + 1 == len(side) or side[index + 1].value not in ("(", "["):
            raise InputError(f"{name} is a function, so brackets must follow it", position=glyph.start)
        glyph.meaning = setting.functions
    elif kind == "OPERATOR":
        glyph.meaning = setting.meanings if name == r"\sum" else setting.base
    elif kind == "PAIR":
        _refuse_derivative(side, index)
    elif kind == "POWER":
        _refuse_label(side, index)
    return glyph


def _role(name: Glyph, setting: Setting) -> str:
    """What the name would be taken for before brackets: a number, a function, or a mere letter."""
    if name.value in setting.variables or name.value in CONSTANTS:
        return "number"
    is_word = not is_one_letter(name.value) or name.meaning in ("WORD", "text")
    return "function" if is_word or name.value in setting.called or suggests_a_function(name.value) else "letter"


def _refuse_derivative(side: list[Glyph], index: int) -> None:
    if side[index].value != "/" or [glyph.value for glyph in side[index + 2 : index + 3]] != ["d"]:
        return
    below = side[(start := group_end(side, index + 1)) + 1 : group_end(side, start) - 1]
    if [glyph.type for glyph in below[:3]] in (["NAME"] * 2, ["NAME", "NAME", "POWER"]) and below[0].value == "d":
        name = below[1].value
        raise ambiguous(f"a quotient by d*{name}", f"a derivative in {name}", side[index].start)


def _refuse_label(side: list[Glyph], index: int) -> None:
    r"""The superscripts of `w^T x` and `x^{\mathrm{opt}}` are hardly exponents."""
    if not index or side[index - 1].type != "NAME" or side[index - 1].value == "e":
        return
    script = side[index + 2 : index + 5]
    if len(script) < 2 or script[0].type != "NAME" or script[1].value != "}":
        return
    is_latin = len(parts(side[index - 1].value)[0]) == 1
    if script[0].value == "T" and is_latin and script[-1].type == "NAME":
        raise NotArithmetic("this could mean a power or a transpose", position=side[index].start)
    if re.fullmatch("C_[mnN]", side[index - 1].value):
        raise NotArithmetic("this could mean a power or a binomial coefficient", position=side[index].start)
    if script[0].value.endswith("_under"):
        raise NotArithmetic("this could mean a power or a falling factorial", position=side[index].start)
    if script[0].meaning in ("WORD", "text") and script[0].value != "e":
        raise NotArithmetic("this could mean a power or a part of the name", position=side[index].start)


def _complaint(before: Glyph | None, glyph: Glyph) -> InputError:
    if glyph.type == "$END":
        return InputError("the formula ends too soon", position=glyph.start)
    foreign = {
        "INFINITY": "infinity is not a real number",
        "PROSE": "words stand inside this formula",
        "SUB": "a subscript is read only on a name",
        "STAR": "a star is read only on a name",
        "PRIME": "a prime is read only on a name",
    }
    if glyph.type in foreign or glyph.value in (":", "*") and before and before.value == "{" or glyph.value == ":":
        return NotArithmetic(foreign.get(glyph.type, f"'{glyph.value}' is not arithmetic here"), position=glyph.start)
    return InputError(f"did not expect '{glyph.value}' here", position=glyph.start)


class _Builder(Transformer[Any, Any]):
    """One method for each rule of the grammar. Lark calls them as it parses."""

    def side(self, parts: tuple[Group]) -> Term:
        return _fraction_or(parts[0]).only().term

    def members(self, parts: list[Any]) -> Group:
        if len(parts) == 1:
            return Group(parts[0].first, parts)
        group: Group = parts[0]
        group.separators.append(parts[1])
        group.members.append(parts[2])
        return group

    def group(self, parts: list[Any]) -> Group:
        group = _fraction_or(parts[1]) if len(parts) == 3 else Group(parts[0])
        group.first = parts[0]
        return group

    def run(self, parts: list[Any]) -> list[Item]:
        if len(parts) == 1:
            return parts
        items: list[Item] = parts[0]
        items += parts[1:]
        return items

    def first(self, parts: list[Any]) -> Phrase:
        minus = parts[0] if len(parts) == 2 and parts[0].value == "-" else None
        phrase = product(parts[-1], minus)
        if minus and len(parts[-1]) == 1 and isinstance(parts[-1][0], Group):
            _refuse_braces_after_minus(factor(parts[-1][0]))
        return phrase

    def added(self, parts: list[Any]) -> Phrase:
        left, sign = parts[:2]
        right = self.first(parts[2:])
        term = node(sign.value, (left.term, right.term))
        if sign.value == "-":
            _refuse_braces_after_minus(right)
        if left.form == "lattice":
            inside = node(left.term.op, (*left.term.args[:-1], node(sign.value, (left.term.args[-1], right.term))))
            raise ambiguous(plain(term), plain(inside), sign.start)
        if stray := sorted(left.indices & right.term.free):
            raise ambiguous(plain(term), f"a sum over {stray[0]} that takes in this term too", right.first.start)
        return Phrase(term, "sum", left.first, None, left.indices | right.indices)

    def lattice(self, parts: tuple[Phrase, Glyph, list[Item]]) -> Phrase:
        left, sign, right = parts[0], parts[1], product(parts[2])
        op, before = _LATTICE[sign.value], left.term
        if left.form == "lattice" and before.op == op:
            return Phrase(apply(op, *before.args, right.term), "lattice", left.first)
        whole = apply(op, before, right.term)
        if left.form in ("sum", "lattice", "signed", "applied") or (left.inner and left.inner.form == "applied"):
            inside = node(before.op, (*before.args[:-1], apply(op, before.args[-1], right.term)))
            raise ambiguous(plain(whole), plain(inside), sign.start)
        return Phrase(whole, "lattice", left.first)

    def operator(self, parts: list[Any]) -> Operator:
        if len(parts) == 1:
            return Operator(parts[0])
        operator: Operator = parts[0]
        place = "below" if parts[1].type == "SUB" else "above"
        if getattr(operator, place):
            raise InputError("a function has one script of each kind", position=parts[1].start)
        setattr(operator, place, parts[2])
        return operator

    def numeral(self, parts: tuple[Glyph]) -> Phrase:
        return Phrase(node("numeral", (), parts[0].value), "numeral", parts[0])

    def name(self, parts: tuple[Glyph]) -> Phrase:
        name = parts[0].value
        return Phrase(CONSTANTS[name] if name in CONSTANTS else variable(name), "name", parts[0])

    def call(self, parts: tuple[Glyph, Group]) -> Phrase:
        name, arguments = parts
        return Phrase(called(name.value, name.meaning.get(name.value), arguments.listed(), name.start), "closed", name)

    def root(self, parts: tuple[Glyph, Group]) -> Phrase:
        return Phrase(node("sqrt", (parts[1].only().term,)), "closed", parts[0])

    def pair(self, parts: tuple[Glyph, Group, Group]) -> Phrase:
        return _paired(parts[0], parts[0].value, parts[1].only().term, parts[2].only().term)

    def power(self, parts: tuple[Phrase | Group, Glyph, Group]) -> Phrase | Group:
        base, _, script = parts
        if isinstance(base, Group):  # the brackets may yet turn out to hold a function's arguments
            base.scripts.append(script)
            return base
        return raised(base, script)

    def factorial(self, parts: tuple[Phrase | Group, Glyph]) -> Phrase:
        operand = factor(parts[0])
        if operand.form in ("factorial", "braces"):
            raise ambiguous(f"({plain(operand.term)})!", "something else, such as a double factorial", parts[1].start)
        return Phrase(apply("factorial", operand.term), "factorial", operand.first, operand)

    def part(self, parts: tuple[Phrase | Group, Glyph]) -> Phrase:
        brackets, script = parts
        if not isinstance(brackets, Group) or brackets.first.value not in ("(", "[", r"\{") or brackets.scripts:
            raise InputError("a positive part is read only on brackets, as in (x)_+", position=script.start)
        operand = brackets.only()
        if script.value == "negative":
            raise ambiguous(plain(apply("max", -operand.term, 0)), plain(apply("min", operand.term, 0)), script.start)
        return Phrase(apply("max", operand.term, 0), "closed", brackets.first)


def _paired(first: Glyph, kind: str, one: Term, other: Term) -> Phrase:
    if kind == "/":
        return Phrase(one / other, "fraction", first)
    return Phrase(other ** (1 / one) if kind == "root" else apply("binomial", one, other), "closed", first)


def _fraction_or(group: Group) -> Group:
    r"""The group with `a \over b` or `a \choose b` as its one member, if that is what it holds."""
    if len(group.separators) != 1 or group.separators[0].type != "OVER":
        return group
    kind = "/" if group.separators[0].value == r"\over" else "binomial"
    return Group(group.first, [_paired(group.first, kind, group.members[0].term, group.members[1].term)])


def _refuse_braces_after_minus(phrase: Phrase) -> None:
    if phrase.form == "braces" and phrase.inner and phrase.inner.form in ("sum", "lattice"):
        raise ambiguous(plain(-phrase.term), "the same without brackets, as it prints", phrase.first.start)
