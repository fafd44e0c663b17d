r"""Terms as LaTeX, in the author's form and order. Only amsmath and amssymb are needed.

>>> from pacsym.terms.reader import read_relations
>>> print(latex(*read_relations("2*(2*e*m/d)^d*2^(-eps*m/2) <= delta")))
2 \left(\frac{2 e m}{d}\right)^{d} \cdot 2^{-\epsilon m/2} \le \delta

`layout` makes whole displays, broken to fit the page.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.terms.depth import deep_recursion
from pacsym.terms.names import suggests_a_function
from pacsym.terms.notation import Notation, clash, look, names_in
from pacsym.terms.pieces import (
    ANYWHERE,
    COMMA,
    PLUS,
    RELATION,
    TIMES,
    Gap,
    Piece,
    Pieces,
    fenced,
    grouped,
    is_tall,
    joined,
    least_width,
    width,
)
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Term, apply, nodes, variable
from pacsym.terms.tree import term as as_term

RELATION_SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}

# How tightly a printed phrase holds together. Only an atom takes an exponent without brackets.
_STATEMENT, _SUM, _QUOTIENT, _PRODUCT, _FACTOR, _ATOM = range(6)
_OPERATORS = {name: f"\\{name}" for name in ("ln", "sinh", "cosh", "tanh", "sin", "cos", "tan")} | {"atan": r"\arctan"}
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_SHORT_EXPONENT = 6.0  # ems
_DIGITS_TOGETHER = 20
_WORD = re.compile(r"\\(?:math(?:rm|it|sf|tt)|text[a-z]*|operatorname)\b")
_PLACEHOLDER = re.compile(r"(?<!\\)#([1-9*])")
_LIKE_A_DERIVATIVE = re.compile(r"^\\frac\{d.*\}\{d (?=[A-Za-z]|\\(?!cdot))")
# Two factors, with a bar for the space between them, that would pass for an increment or a transpose.
_LIKE_ONE_SYMBOL = re.compile(r"\\Delta\|[txy]|(?<![A-Za-z\\])[A-Za-z](?:_\{\w+\})?'*\^\{T\}\|[A-Za-z\\]")
_COMMA: Pieces = (",", Gap(" ", COMMA))
_THIN: Pieces = (",", Gap(r"\, ", COMMA))


def latex(term: Term, notation: Notation | None = None) -> str:
    """`term` for math mode, on one line."""
    return joined(typeset([term], notation)[0])


@deep_recursion()
def typeset(terms: Sequence[Term], notation: Notation | None, room: float = inf) -> list[Pieces]:
    """Each term as pieces. A fraction, root or power wider than `room` ems takes a form that can be broken."""
    printer = _Printer((notation or Notation()).covering(*terms), names_in(terms)[0], room)
    return [printer.phrase(term).pieces for term in terms]


class _Phrase(NamedTuple):
    pieces: Pieces
    strength: int
    starts: str = ""  # "digit", "fraction", "word", "bracket" or "minus": what a neighbour must allow for
    ends: str = ""  # likewise, and "symbol" for a function printed without brackets
    closed: Pieces | None = None  # for a phrase that would swallow a following factor: \ln(x) for \ln x

    @property
    def before_a_factor(self) -> Pieces:
        return self.closed or self.pieces

    def bracketed(self) -> "_Phrase":
        return _Phrase(fenced("(", self.pieces, ")"), _ATOM, "bracket")

    def in_braces(self) -> "_Phrase":
        return self._replace(pieces=grouped(self.pieces), closed=self.closed and grouped(self.closed))

    def at_least(self, strength: int) -> "_Phrase":
        return self if self.strength >= strength else self.bracketed()

    def after_a_sign(self, strength: int) -> "_Phrase":
        return self.bracketed() if self.starts == "minus" else self.at_least(strength)

    def preceded_by(self, *pieces: Piece, strength: int, starts: str) -> "_Phrase":
        return _Phrase((*pieces, *self.pieces), strength, starts, self.ends, self.closed and (*pieces, *self.closed))


class _Printer:
    """Prints fractions stacked. Its twin `flat` prints them with a slash, for exponents and inside other fractions."""

    def __init__(self, notation: Notation, variables: set[str], room: float, is_flat: bool = False) -> None:
        self.notation, self.room = notation, room
        self.variables = {look(notation.names[name]): name for name in variables}
        self.flat: _Printer = self if is_flat else _Printer(notation, variables, room, is_flat=True)
        self.done: dict[Term, _Phrase] = {}

    def phrase(self, term: Term) -> _Phrase:
        if term not in self.done:
            self.done[term] = self.real(term) if term.sort == "real" else _Phrase(self.statement(term), _STATEMENT)
        return self.done[term]

    def small(self, term: Term) -> str:
        return joined(self.flat.phrase(term).pieces)

    def fits(self, *pieces: Piece) -> bool:
        return self.room == inf or least_width(pieces) <= self.room

    def real(self, term: Term) -> _Phrase:
        args = term.args
        match term.op:
            case "numeral":
                return _numeral(term.name)
            case "constant":
                return _Phrase(("e" if term.name == "e" else r"\pi",), _ATOM)
            case "variable":
                name = _symbol((self.notation.names[term.name],))
                is_like_a_function = term.name in self.notation.functions or suggests_a_function(term.name)
                return name._replace(ends=name.ends or "symbol") if is_like_a_function else name
            case "+" | "-":
                return self.sum(term)
            case "neg":
                operand = self.phrase(args[0])  # -(a*b) and (-a)*b look the same, and must not read back the same
                hides_grouping = args[0].op in ("*", "/") and operand.starts != "minus"
                return _negated(operand.in_braces() if hides_grouping else operand)
            case "*":
                return self.product(term)
            case "/":
                return self.quotient(*args)
            case "^":
                return self.power(*args)
            case "exp":
                exponent = self.small(args[0])
                if width([exponent]) <= _SHORT_EXPONENT and "e^" not in exponent and not is_tall((exponent,)):
                    return _Phrase((f"e^{{{exponent}}}",), _FACTOR)
                return self.applied(r"\exp", args)
            case "log2":
                return self.operator(r"\log" if self.notation.log2_as_log else r"\log_2", args[0])
            case "log":
                return self.unless_too_wide(self.operator(rf"\log_{{{self.small(args[1])}}}", args[0]), term)
            case "xlnx":
                return self.phrase(args[0] * apply("ln", args[0]))
            case "lambert_lower":
                return self.applied("W_{-1}", args)
            case "sqrt":
                root = rf"\sqrt{{{joined(self.phrase(args[0]).pieces)}}}"
                return (
                    _Phrase((root,), _FACTOR, ends="root") if self.fits(root) else self.power(args[0], as_term(1) / 2)
                )
            case "factorial":
                operand = self.phrase(args[0]).at_least(_ATOM)
                return _Phrase((*operand.pieces, "!"), _FACTOR, operand.starts, "factorial")
            case "harmonic":
                number = _Phrase((f"H_{{{self.small(args[0])}}}",), _ATOM, ends="symbol")
                taken = any(name.startswith("H_") for name in self.variables)
                return self.by_name(term) if taken else self.unless_too_wide(number, term)
            case "binomial":
                stacked = rf"\binom{{{self.small(args[0])}}}{{{self.small(args[1])}}}"
                return self.unless_too_wide(_Phrase((stacked,), _ATOM), term)
            case "max" | "min":
                return _Phrase((f"\\{term.op}", *fenced(r"\{", self.listed(args, _THIN), r"\}")), _FACTOR)
            case "abs" | "floor" | "ceil":
                opening, closing = _FENCES[term.op]
                return _Phrase(fenced(opening, self.phrase(args[0]).pieces, closing), _ATOM)
            case "sum":
                return self.summation(*args)
            case "opaque":
                return self.templated(term.name, args)
            case "call" if args[0].name:
                return self.templated(args[0].name, args[1:])
            case "call":
                callee = self.phrase(args[0]).bracketed().pieces
                return _Phrase((*callee, *fenced("(", self.listed(args[1:]), ")")), _FACTOR, "word", "word")
        return self.operator(_OPERATORS[term.op], args[0])

    def sum(self, term: Term) -> _Phrase:
        first, operations = _unchained(term, ("+", "-"))

        def ended(part: Term, phrase: _Phrase) -> Pieces:
            """A summation gets brackets if its index is also a free variable here."""
            sums = [each for each in nodes(part) if each.op == "sum"] if phrase.closed else []
            return phrase.before_a_factor if any(each.args[0].binds[0] in term.free for each in sums) else phrase.pieces

        pieces = list(ended(first, self.phrase(first)))
        for op, operand in operations:
            pieces += [Gap(f" {op} ", PLUS, f"{op} "), *ended(operand, self.phrase(operand).after_a_sign(_QUOTIENT))]
        return _Phrase(tuple(pieces), _SUM, self.phrase(first).starts)

    def product(self, term: Term) -> _Phrase:
        first, operations = _unchained(term, ("*",))
        factors = [self.phrase(first).at_least(_PRODUCT)]
        for _, operand in operations:
            factor = self.phrase(operand)
            hides_grouping = operand.op == "*" and factor.starts != "minus"
            factors.append((factor.in_braces() if hides_grouping else factor).after_a_sign(_PRODUCT))
        before = [piece for left, right in pairwise(factors) for piece in (*left.before_a_factor, _times(left, right))]
        return factors[-1].preceded_by(*before, strength=_PRODUCT, starts=factors[0].starts)

    def listed(self, terms: Iterable[Term], separator: Pieces = _COMMA) -> Pieces:
        return _separated((self.phrase(term).pieces for term in terms), separator)

    def applied(self, head: str, args: Sequence[Term]) -> _Phrase:
        return _Phrase((head, *fenced("(", self.listed(args), ")")), _FACTOR)

    def by_name(self, term: Term) -> _Phrase:
        return self.applied(rf"\operatorname{{{'pow' if term.op == '^' else term.op}}}", term.args)

    def unless_too_wide(self, phrase: _Phrase, term: Term) -> _Phrase:
        return phrase if self.fits(*phrase.pieces) else self.by_name(term)

    def operator(self, head: str, argument: Term) -> _Phrase:
        r"""`\ln(1 + x)`, but `\ln x` if no factor follows."""
        closed, inner = self.applied(head, [argument]), self.phrase(argument)
        if argument.args or inner.strength < _ATOM:
            return closed
        return _Phrase((f"{head} ", *inner.pieces), _FACTOR, closed=closed.pieces)

    def quotient(self, top: Term, bottom: Term) -> _Phrase:
        if self is not self.flat:
            negative = top.op == "neg"
            stacked = rf"\frac{{{self.small(top.args[0] if negative else top)}}}{{{self.small(bottom)}}}"
            stacked = _LIKE_A_DERIVATIVE.sub(r"\g<0>\\cdot ", stacked)
            if self.fits(stacked):
                fraction = _Phrase((stacked,), _FACTOR, "fraction", "fraction")
                return _negated(fraction) if negative else fraction
        above, below = self.phrase(top).at_least(_PRODUCT), self.phrase(bottom).after_a_sign(_FACTOR)
        slash = Gap("/", TIMES, r"\big/ ")
        return below.preceded_by(*above.before_a_factor, slash, strength=_QUOTIENT, starts=above.starts)

    def power(self, base: Term, exponent: Term) -> _Phrase:
        below, raised = self.phrase(base).at_least(_ATOM), f"^{{{self.small(exponent)}}}"
        if below.pieces in (("C_{m}",), ("C_{n}",), ("C_{N}",)) and exponent.op == "variable":  # not a binomial
            below = below.bracketed()
        if not self.fits(*below.pieces, raised):
            return self.applied(r"\operatorname{pow}", [base, exponent])
        return _Phrase((*below.pieces, raised), _FACTOR, below.starts)

    def summation(self, summand: Term, low: Term, high: Term) -> _Phrase:
        index, body = variable(summand.binds[0]), summand.args[0]
        sign = rf"\sum_{{{self.small(index)}={self.small(low)}}}^{{{self.small(high)}}} "
        if not self.fits(sign):
            return self.applied(r"\operatorname{sum}", [body, index, low, high])
        pieces = (sign, Gap("", ANYWHERE), *self.phrase(body).after_a_sign(_QUOTIENT).pieces)
        return _Phrase(pieces, _FACTOR, closed=fenced("(", pieces, ")"))

    def templated(self, name: str, args: Sequence[Term]) -> _Phrase:
        template = self.notation.functions[name]
        if template.endswith("(#*)"):
            head = template.removesuffix("(#*)")
            return self.applied(head, args)._replace(starts=_symbol((head,)).starts) if args else _symbol((head,))
        pieces: list[Piece] = []
        position = 0
        for place in _PLACEHOLDER.finditer(template):
            before, after = template[: place.start()], template[place.end() :]
            pieces += [template[position : place.start()], *self.argument(name, args, place[1], before, after)]
            position = place.end()
        pieces.append(template[position:])
        tex = joined(pieces)
        if look(tex) in self.variables:
            raise clash(self.variables[look(tex)], f"a value of {name}", tex)
        phrase = _symbol(tuple(pieces), outline=_PLACEHOLDER.sub("x", template))
        return phrase._replace(ends="" if tex.endswith(")") else phrase.ends or "symbol")

    def argument(self, name: str, args: Sequence[Term], number: str, before: str, after: str) -> Pieces:
        """An argument as it goes between the parts `before` and `after` of a template."""
        if number != "*" and int(number) > len(args):
            raise InputError(f"the notation for {name} uses #{number}, but {name} has only {len(args)} argument(s)")
        phrase = _Phrase(self.flat.listed(args), _ATOM) if number == "*" else self.flat.phrase(args[int(number) - 1])
        if before.endswith(("_", "^")):
            return (f"{{{joined(phrase.pieces)}}}",)
        if not (re.search(r"[({\[,;]\s*$", before) and re.match(r"\s*(?:[)}\],;]|\\right|\\\})", after)):
            runs_together = phrase.starts == "digit" and before.rstrip()[-1:].isalnum()
            phrase = phrase.bracketed() if runs_together else phrase.at_least(_ATOM)
        breakable = before.count("{") == before.count("}") and r"\left" not in before
        return phrase.pieces if breakable else (joined(phrase.pieces),)

    def statement(self, term: Term) -> Pieces:
        if term.op in RELATION_SIGNS:
            return self.listed(term.args, (_relation(RELATION_SIGNS[term.op]),))
        if term.op in ("integer", "defined"):
            return (*self.listed(term.args), r" \in \mathbb{Z}" if term.op == "integer" else r"\text{ is defined}")
        if term.op == "forall":
            return self.quantified(term)
        if term.op == "recursion":
            return self.recursion(term)
        parameters = [variable(name) for name in term.binds]
        if term.name:
            return self.statement(apply("==", term(*parameters), term.args[0]))
        head = self.listed(parameters) if len(parameters) == 1 else fenced("(", self.listed(parameters), ")")
        return (*head, _relation(r"\mapsto"), *self.listed(term.args))

    def quantified(self, statement: Term) -> Pieces:
        *premises, conclusion = (
            fenced("(", self.statement(part), ")") if part.op == "forall" else self.statement(part)
            for part in statement.args
        )
        names = [(self.bound_name(bound),) for bound in statement.binds]
        quantifier = (r"\forall ", *_separated(names, _COMMA), r"\colon", Gap(r"\; ", RELATION)) if names else ()
        both = Gap(r" \text{ and } ", RELATION - 7, r"\text{and } ")
        then = Gap(r" \implies ", RELATION - 8, r"\implies ")
        return (*quantifier, *_separated(premises, (both,)), *([then] if premises else []), *conclusion)

    def bound_name(self, bound: str) -> str:
        name, slash, _ = bound.partition("/")
        if not slash:
            return self.notation.names[name]
        return _PLACEHOLDER.sub(r"{\\cdot}", self.notation.functions[name].removesuffix("(#*)"))

    def recursion(self, sequence: Term) -> Pieces:
        start, *first, step = sequence.args
        index, previous, *parameters = map(variable, sequence.binds)
        step = substitute(step, {previous.name: sequence(index - 1, *parameters)})
        places = [*map(as_term, range(int(start.name), int(start.name) + len(first))), index]
        equations = [
            apply("==", sequence(place, *parameters), value)
            for place, value in zip(places, [*first, step], strict=True)
        ]
        scope = joined(self.statement(index >= int(start.name) + len(first)))
        apart = Gap(r" \quad ", RELATION - 8)
        return (*self.listed(equations, (",", apart)), apart, rf"\text{{for }} {scope}")


def _relation(sign: str) -> Gap:
    return Gap(f" {sign} ", RELATION, f"{sign} ")


def _separated(groups: Iterable[Pieces], separator: Pieces) -> Pieces:
    return tuple(piece for group in groups for piece in (*separator, *group))[len(separator) :]


def _numeral(spelling: str) -> _Phrase:
    digits, _, exponent = spelling.partition("e")
    groups = [(digits[at : at + _DIGITS_TOGETHER],) for at in range(0, len(digits), _DIGITS_TOGETHER)]
    pieces = _separated(groups, (Gap("", ANYWHERE),))
    if not exponent:
        return _Phrase(pieces, _ATOM, "digit", "unit" if digits in ("0", "1") else "digit")
    power = f"10^{{{int(exponent)}}}"
    if digits == "1":
        return _Phrase((power,), _FACTOR, "digit")
    return _Phrase((*pieces, rf" \times {power}"), _PRODUCT, "digit")


def _symbol(pieces: Pieces, outline: str | None = None) -> _Phrase:
    """A name or a filled template. It may be any LaTeX, so its outline decides where it needs brackets."""
    outline = (joined(pieces) if outline is None else outline).strip()
    starts = "word" if _WORD.match(outline) else "digit" if outline[:1].isdigit() else ""
    removed = 1
    while removed:
        outline, removed = re.subn(r"\{[^{}]*\}|\([^()]*\)|\[[^][]*\]", "•", outline)
    if re.search(r"(?<![_^])[-+/]|\\(?:cdot|times|ln|log|sum)(?![A-Za-z])", outline):
        return _Phrase(pieces, _ATOM).bracketed()
    is_atom = re.fullmatch(r"(?:\\[A-Za-z]+|.)(?:_(?:\\[A-Za-z]+|.)|[•']|\s)*", outline) and "frac" not in outline
    strength = _ATOM if is_atom else _PRODUCT if starts == "digit" else _FACTOR
    return _Phrase(pieces, strength, "fraction" if "frac" in outline else starts, "word" if starts == "word" else "")


def _negated(operand: _Phrase) -> _Phrase:
    operand = operand.after_a_sign(_QUOTIENT)
    return operand.preceded_by("-", strength=min(operand.strength, _PRODUCT), starts="minus")


def _unchained(term: Term, ops: tuple[str, ...]) -> tuple[Term, list[tuple[str, Term]]]:
    """The first operand of a long sum or product, and each later one with its sign."""
    operations = []
    while term.op in ops:
        operations.append((term.op, term.args[1]))
        term = term.args[0]
    return term, operations[::-1]


def _times(left: _Phrase, right: _Phrase) -> Gap:
    """A space between two factors, or a dot where a space would mislead."""
    misleads = (
        right.starts == "digit"
        or right.strength == _PRODUCT  # the author's grouping
        or left.ends in ("word", "unit")
        or right.starts == "word"
        or (right.starts == "fraction" and left.ends in ("digit", "fraction"))  # a mixed number; one long fraction
        or (right.starts == "bracket" and left.ends == "symbol")  # a function's argument
        or _LIKE_ONE_SYMBOL.search(f"{joined(left.pieces[-2:])}|{joined(right.pieces[:1])}")
    )
    space = r"\, " if left.ends in ("factorial", "root") or left.closed else " "
    return Gap(r" \cdot " if misleads else space, TIMES, r"\cdot ")
