r"""How far a slash, a function without brackets and a sum reach, in a run of factors between two + or - signs.

| Written | Read |
|---|---|
| `t^2/2\sigma^2` | Juxtaposition binds before a slash, but `1/2x` and `d/\epsilon \ln n` are refused |
| `\ln 2a`, `\ln p \ln q` | A function takes the plain product after it, up to the next function |
| `\ln 1/\delta`, `\ln n/n` | Of two readings, one that is trivial is dropped; `\ln m/d` is refused |
| `\sum_{i=1}^n i/n + 1` | A sum reaches to the next + or - |
"""

from collections.abc import Sequence
from functools import reduce
from operator import mul

from pacsym.errors import InputError
from pacsym.terms.limits import MAX_BRACES
from pacsym.terms.names import ASYMPTOTIC
from pacsym.terms.plain import plain
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tex.operators import applied, summed
from pacsym.terms.tex.phrases import Group, Item, Operator, Phrase
from pacsym.terms.tokens import ambiguous
from pacsym.terms.tree import Term, apply

_FENCES = {"|": "abs", r"\lvert": "abs", "⌊": "floor", "⌈": "ceil"}
_BRACKETS = ("(", "[", r"\{")
_LOOSE = ("sum", "lattice", "signed", "quotient")


def product(items: Sequence[Item], minus: Glyph | None = None) -> Phrase:
    """A leading `minus` goes with the first factor, as it does in plain text."""
    if len(items) == 1 and minus is None and not isinstance(items[0], Operator | Glyph):
        return factor(items[0])
    return _Run(items).product(minus)


def factor(item: Phrase | Group) -> Phrase:
    if isinstance(item, Phrase):
        return item
    inner, opening = item.only(), item.first
    if opening.value == "⟨":
        raise NotArithmetic("angle brackets are not real arithmetic", position=opening.start)
    is_a_share = inner.form in ("fraction", "quotient") and inner.term.args[-1].op == "numeral" and not item.scripts
    if opening.value in ("[", r"\{") and (inner.form == "name" or is_a_share):  # [x], or [n/2]
        raise NotArithmetic("these brackets could be a set, or an integer or fractional part", position=opening.start)
    if opening.value in _FENCES:
        if opening.value == inner.first.value == "|" and inner.form == "bars":
            raise NotArithmetic("double bars are a norm, which is not real arithmetic", position=opening.start)
        phrase = Phrase(apply(_FENCES[opening.value], inner.term), "bars", opening)
    elif opening.value != "{" or opening.meaning == "drawn":
        phrase = Phrase(inner.term, "bracket", opening, inner)
    elif inner.form in (*_LOOSE, "product", "applied"):
        phrase = Phrase(inner.term, "braces", opening, inner, inner.indices)
    else:
        phrase = inner
    return reduce(raised, item.scripts, phrase)


def raised(base: Phrase, script: Group) -> Phrase:
    exponent = script.only()
    if base.form in ("power", "braces", "fraction"):
        shown = f"({plain(base.term)})^{_tight(exponent.term)}"
        raise ambiguous(shown, "the same with the exponent on the last symbol alone", script.first.start)
    is_index = exponent.form == "bracket" and exponent.term.op != "/"
    if is_index and base.form == "name" and base.term.op == "variable":
        raise NotArithmetic(
            f"this could mean a power or the term {plain(exponent.term)} of a sequence", position=script.first.start
        )
    return Phrase(base.term**exponent.term, "power", base.first, base)


def _tight(term: Term) -> str:
    return f"({plain(term)})" if term.op in ("+", "-", "*", "/", "neg") else plain(term)


def _multiplied(factors: Sequence[Phrase]) -> Term:
    return reduce(mul, [each.term for each in factors])


def _negated(phrase: Phrase) -> Term:
    term = phrase.term
    return -term.args[0] / term.args[1] if phrase.form == "fraction" else -term


class _Run:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items, self.at, self.depth = items, 0, 0
        self.indices: frozenset[str] = frozenset()

    def peek(self, ahead: int = 0) -> Item | None:
        return self.items[self.at + ahead] if self.at + ahead < len(self.items) else None

    def product(self, minus: Glyph | None = None) -> Phrase:
        factors = self.juxtaposed()
        first, term = factors[0], factors[0].term
        if minus:
            term = -term if isinstance(self.items[0], Group) else _negated(first)
        form = first.form if len(factors) == 1 else "product"
        term = reduce(mul, [each.term for each in factors[1:]], term)
        divided = False
        while isinstance(sign := self.peek(), Glyph):
            self.at += 1
            before, factors = factors, self.signed()
            self.refuse_hidden_grouping([before[-1], factors[0]], sign.value == "/")
            if divided and (sign.value == "/" or factors[0].core.form in ("name", "numeral")):
                other = apply(sign.value, term.args[1], _multiplied(factors))
                whole = f"({plain(term)}){sign.value}{_tight(_multiplied(factors))}"
                raise ambiguous(whole, plain(term.args[0] / other), sign.start)
            divided = sign.value == "/" and (term / _multiplied(factors)).value is None  # 1/2 is one number
            if sign.value == "*":
                term, form = reduce(mul, [each.term for each in factors], term), form if form in _LOOSE else "product"
            else:
                _refuse_doubtful_divisor(term, before, factors)
                term, form = term / _multiplied(factors), "quotient"
        if form == first.form and not minus and term is first.term and not self.indices:
            return first
        form = "signed" if minus and form != "quotient" else form
        return Phrase(term, form, minus or first.first, factors[-1], self.indices)

    def signed(self) -> list[Phrase]:
        sign = self.peek()
        if not isinstance(sign, Glyph):
            return self.juxtaposed()
        self.at += 1
        first, *rest = self.juxtaposed()
        return [Phrase(_negated(first), "closed", sign) if sign.value == "-" else first, *rest]

    def juxtaposed(self, up_to_operator: bool = False) -> list[Phrase]:
        factors = [self.factor()]
        while (item := self.peek()) is not None and not isinstance(item, Glyph):
            if up_to_operator and isinstance(item, Operator):
                break
            if isinstance(item, Group):
                _refuse_call(factors[-1], item)
            factors.append(self.factor())
            _refuse_doubtful_neighbours(factors[-2], factors[-1])
            self.refuse_hidden_grouping(factors[-2:], False)
        return factors

    def refuse_hidden_grouping(self, neighbours: list[Phrase], divides: bool) -> None:
        """Braces do not show on the page, so they may not change what a neighbour applies to."""
        for each in neighbours:
            if each.form == "braces" and each.inner and each.inner.form in (*_LOOSE, *["applied"] * divides):
                raise ambiguous(f"({plain(each.term)})", "the same without brackets, as it prints", each.first.start)

    def factor(self) -> Phrase:
        item = self.items[self.at]
        self.at += 1
        assert not isinstance(item, Glyph)
        if not isinstance(item, Operator):
            return factor(item)
        if self.peek() is None or isinstance(self.peek(), Glyph):
            raise InputError("this function has no argument", position=item.first.start)
        self.depth += 1
        if self.depth > MAX_BRACES:
            raise InputError(f"functions may be nested at most {MAX_BRACES} deep", position=item.first.start)
        phrase = self.summation(item) if item.first.value == r"\sum" else self.application(item)
        self.depth -= 1
        return phrase

    def summation(self, sign: Operator) -> Phrase:
        body = self.product()
        self.refuse_hidden_grouping([body] if body.inner and body.inner.form == "sum" else [], False)
        term = summed(sign, body.term)
        self.indices |= set(term.args[0].binds)
        return Phrase(term, "applied", sign.first)

    def application(self, function: Operator) -> Phrase:
        argument = self.peek()
        if isinstance(argument, Group) and (
            argument.first.value in _BRACKETS or argument.separators or _is_raised_braces(argument)
        ):
            self.at += 1
            phrase = Phrase(applied(function, argument.listed()), "closed", function.first)
            if argument.scripts and not argument.separators:
                inside = applied(function, [factor(argument).term])
                raise ambiguous(plain(raised(phrase, argument.scripts[0]).term), plain(inside), argument.first.start)
            return reduce(raised, argument.scripts, phrase)
        if isinstance(argument, Phrase) and argument.core.form == "bracket" and argument.core is not argument:
            outside = _reapplied(argument, Phrase(applied(function, [argument.core.term]), "closed", function.first))
            raise ambiguous(plain(outside.term), plain(applied(function, [argument.term])), argument.first.start)
        return self.without_brackets(function)

    def without_brackets(self, function: Operator) -> Phrase:
        def of(term: Term) -> Term:
            return applied(function, [term])

        first, *rest = factors = self.juxtaposed(up_to_operator=True) if not self.bracketed() else [self.factor()]
        argument = _multiplied(factors)
        if first.form == "bracket":
            return Phrase(of(argument), "closed", function.first)
        if first.form == "braces" and first.inner and first.inner.form in ("sum", "lattice"):
            raise ambiguous(plain(of(argument)), "the same without brackets, as it prints", first.first.start)
        if not _holds_together(factors):
            raise ambiguous(plain(of(first.term) * _multiplied(rest)), plain(of(argument)), rest[0].first.start)

        sign, following = self.peek(), self.peek(1)
        if isinstance(sign, Glyph) and self.goes_on():
            start, self.at = self.at, self.at + 1
            further = self.signed() if isinstance(following, Glyph) else self.juxtaposed(up_to_operator=True)
            beyond, is_logarithm = _multiplied(further), function.first.value in ("ln", "log", "lg")
            if sign.value == "/" and is_logarithm and argument.value == 1:
                if not _holds_together(further) or self.goes_on():
                    raise ambiguous(f"{plain(of(argument / further[0].term))} alone", "a longer argument", sign.start)
                return Phrase(of(argument / beyond), "applied", function.first)
            if sign.value == "*" or beyond is not argument:
                outside, inside = apply(sign.value, of(argument), beyond), of(apply(sign.value, argument, beyond))
                raise ambiguous(plain(outside), plain(inside), sign.start)
            self.at = start
        return Phrase(of(argument), "applied", function.first)

    def goes_on(self) -> bool:
        """Whether a dot or a slash comes next, with more after it than another function."""
        return isinstance(self.peek(), Glyph) and not isinstance(self.peek(1), Operator)

    def bracketed(self) -> bool:
        r"""Whether brackets come next, inside braces as in `\ln{(x)}`."""
        item = self.peek()
        return isinstance(item, Group) and factor(item).form == "bracket"


def _is_raised_braces(group: Group) -> bool:
    r"""SymPy prints the square of a logarithm as `\log{(x)}^2`."""
    return group.first.value == "{" and bool(group.scripts)


def _holds_together(factors: list[Phrase]) -> bool:
    """Whether they are one factor, or letters and numbers with no space between them."""
    is_plain = all(each.core.form in ("numeral", "name", "bars") for each in factors)
    return len(factors) == 1 or (is_plain and not any(each.first.spaced for each in factors[1:]))


def _reapplied(decorated: Phrase, core: Phrase) -> Phrase:
    """`core` with the exponent and factorial signs of `decorated`."""
    if decorated.core is decorated or decorated.inner is None:
        return core
    inner = _reapplied(decorated.inner, core)
    term = apply("factorial", inner.term) if decorated.form == "factorial" else inner.term ** decorated.term.args[-1]
    return Phrase(term, decorated.form, core.first, inner)


def _refuse_call(before: Phrase, brackets: Group) -> None:
    """A name before brackets is a factor only where it cannot well be a function."""
    head = before.core
    if head.form != "name" or brackets.first.value not in _BRACKETS:
        return
    name, role = head.first.value, head.first.meaning
    if name in ASYMPTOTIC and role != "number" and (name != "omega" or len(brackets.members) == 1):
        raise NotArithmetic(f"{name}(...) hides a constant, so it is not real arithmetic", position=head.first.start)
    inner = brackets.members[0] if len(brackets.members) == 1 else None
    # In a product, brackets around one symbol or one product would have no purpose.
    if inner is not None and inner.form not in ("name", "numeral"):
        has_purpose = inner.form in ("sum", "lattice", "applied") or bool(brackets.scripts) or brackets.first.spaced
        if role == "number" or (role == "letter" and has_purpose):
            return
    if inner is None:
        reason = f"{name}(...) is a function that is not defined, and cannot be a product"
    else:
        shown = plain(inner.term)
        reason = f"this could mean {name}*({shown}) or a function {name}({shown}), which is not defined"
    raise NotArithmetic(reason, position=head.first.start)


def _is_whole(term: Term) -> bool:
    return term.op == "numeral" and term.name.isdigit()


def _refuse_doubtful_neighbours(left: Phrase, right: Phrase) -> None:
    position = right.first.start
    if right.core.form == "numeral" and (left.form == "numeral" or (left.form == "name" and right.form == "numeral")):
        if left.form == "name":
            raise ambiguous(plain(left.term * right.term), f"{plain(left.term)}_{plain(right.term)}", position)
        raise InputError("an operator is missing between these numbers", position=position)
    if right.form == "bracket" and right.term.op == "numeral" and right.first.spaced:
        raise ambiguous(f"a factor {right.term.name}", "the number of an equation", position)
    if left.form == "numeral" and right.form == "fraction" and all(map(_is_whole, (left.term, *right.term.args))):
        raise ambiguous(plain(left.term + right.term), plain(left.term * right.term), position)


def _refuse_doubtful_divisor(dividend: Term, before: list[Phrase], divisor: list[Phrase]) -> None:
    first, *rest = divisor
    if not rest:
        return
    numbers = first.form == "numeral" and len(before) == 1 and before[0].form == "numeral"
    apart = [each for each in rest if each.first.spaced or each.first.type == "OPERATOR" or each.form == "fraction"]
    if numbers or apart:
        cut = 1 if numbers else next(index for index, each in enumerate(divisor) if each is apart[0])
        early = f"({plain(dividend / _multiplied(divisor[:cut]))})*{_tight(_multiplied(divisor[cut:]))}"
        raise ambiguous(early, plain(dividend / _multiplied(divisor)), divisor[cut].first.start)
