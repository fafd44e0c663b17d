"""Plain text cut into tokens, with brackets and bars paired.

>>> [(token.type, token.value) for token in tokenise("2|ε| ≤ .5")]
[('NUMERAL', '2'), ('OPEN', '|'), ('NAME', 'epsilon'), ('CLOSE', '|'), ('RELATION', '<='), ('NUMERAL', '0.5')]
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pacsym.errors import InputError
from pacsym.terms.decimals import hundredth
from pacsym.terms.limits import MAX_NESTING, require_short
from pacsym.terms.names import NAME, spelled_out
from pacsym.terms.pasted import is_italic, ordinary
from pacsym.terms.tree import FUNCTIONS, MAX_DECIMAL_EXPONENT


@dataclass(slots=True)
class Token:
    type: str  # a terminal of the reader's grammar
    value: str  # in ASCII, except for brackets
    start: int
    end: int


_CLOSING = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
_SIGNS = {
    spelling: (kind, spellings.split()[0])
    for kind, signs in {
        "RELATION": ["< ≱", "> ≰", "<= ≤ ⩽ ≦ ≯", ">= ≥ ⩾ ≧ ≮", "== =", "!= ≠ =/="],
        "SIGN": ["+", "- − –"],
        "TIMES": ["* × · ⋅ ∙ ∗ • .*", "/ ÷ ∕ ⁄ ./"],
        "POWER": ["^ ** .^"],
        "BANG": ["!"],
        "ROOT": ["√"],
        "COMMA": [","],
        "AND": ["and ; && & ∧"],
        "OPEN": list(_CLOSING),
        "CLOSE": list(")]}⌋⌉"),
    }.items()
    for spellings in signs
    for spelling in spellings.split()
}
_ADVICE = {
    **dict.fromkeys(("=<", "=>", "<>", "<<", ">>", "==="), "the relations are < <= > >= == !="),
    "!==": "write '! ==' for a factorial, or '!=' for 'is not equal to'",
    "!!": "there is no double factorial; the factorial of a factorial is (n!)!",
    "//": "write floor(a/b)",
    "$": "a LaTeX formula has one $ at its start and one at its end",
    "\\": "LaTeX goes between $ signs, and in a shell between single quotes: '$\\ln x < x$'",
    "∞": "every term is a real number; leave out a bound that is infinite",
    "∈": "write an interval as a chain, such as 0 < x <= 1",
    "%": "a percentage follows a number, and a remainder is written with floor",
    ".": "a decimal point needs digits, and a product is written with *",
    "_": "a subscript is made of letters and digits, and follows a name",
}
_SEVERAL_CHARACTERS = "|".join(
    re.escape(sign) for sign in sorted((*_SIGNS, *_ADVICE), key=len, reverse=True) if len(sign) > 1
)
_MODULES = "math|numpy|np|jnp|torch|sympy|sp|mpmath|mp"
_TOKEN = re.compile(
    rf"""(?P<NAME>(?:(?:{_MODULES})\.(?=[A-Za-z]))?{NAME})
    | (?P<PERCENTAGE>[0-9]+(?:\.[0-9]+)?\s?%(?!\s*(?!and\b)[\w(]))
    | (?P<NUMERAL>(?:[0-9]+(?:_[0-9]{{3}}(?![0-9]))*\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    | (?P<SUPERSCRIPT>[⁻⁺⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉⁱʲᵏᵐⁿᵖʳˢᵗˣʸᶻ]+)
    | (?P<FRACTION>[¼-¾⅐-⅞])
    | {_SEVERAL_CHARACTERS} | \S""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"""\s*(?:`+([^`]*)`+|"([^"]*)"|“([^”]*)”)\s*""")
_TWO_FORMS = {"ε": "ϵ", "θ": "ϑ", "φ": "ϕ", "ρ": "ϱ"}
_FUNCTION_NAME = re.compile("|".join(FUNCTIONS))
_ENDS_OPERAND = ("NAME", "NUMERAL", "SUPERSCRIPT", "BANG", "CLOSE")
_STARTS_OPERAND = ("NAME", "NUMERAL", "ROOT", "OPEN")


def ambiguous(first: str, second: str, position: int) -> InputError:
    return InputError(f"this could mean {first} or {second}; write the one you mean", position=position)


def tokenise(text: str) -> list[Token]:
    """The tokens of `text`. An error carries its position, and the caller adds the text."""
    require_short(text)
    typed, text = text, ordinary(text)
    for one, other in _TWO_FORMS.items():
        if one in text and other in text:
            raise ambiguous(f"the same variable as {one}", "another one", text.index(other))
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, *_formula_in(text)):
        for token in _tokens_of(match, typed):
            if token.type == "AND" and tokens and tokens[-1].type == "COMMA":  # ", and"
                tokens.pop()
            tokens.append(token)
    pair_brackets(tokens, _CLOSING)
    if "!=" in text:
        _refuse_factorial_equations(text, tokens)
    if "," in text and (thousands := re.search(r"[0-9],0[0-9]{2}", text)):
        raise InputError("write a number without commas", position=thousands.start() + 1)
    return tokens


def _formula_in(text: str) -> tuple[int, int]:
    """Where the formula starts and ends, without the quotes and the punctuation of a sentence."""
    quoted = _QUOTED.fullmatch(text)
    start, end = quoted.span(quoted.lastindex or 0) if quoted else (0, len(text))
    end = len(text[:end].rstrip())
    return start, end - text.endswith((".", ",", ";"), start, end)


def _tokens_of(match: re.Match[str], typed: str) -> Iterator[Token]:
    written, kind, (start, end) = match[0], match.lastgroup, match.span()
    following = match.string[end : end + 1]
    if written in _SIGNS:
        yield Token(*_SIGNS[written], start, end)
    elif kind == "NAME":
        if written == "Δ" and following.isalpha():
            raise ambiguous(f"Delta*{following}", f"one variable, Delta_{following}", start)
        first = start  # of the last letter, since an equation editor's italic letters are each a variable
        if not typed[start].isascii() and not _FUNCTION_NAME.search(written):
            while first + 1 < end and is_italic(typed[first]) and is_italic(typed[first + 1]):
                yield Token(kind, written[first - start], first, first + 1)
                first += 1
        yield Token(kind, spelled_out(written[first - start :]), first, end)
    elif kind == "NUMERAL":
        yield Token(kind, written if written.isdigit() else _decimal(written, following, start), start, end)
    elif kind == "PERCENTAGE":
        yield Token("NUMERAL", hundredth(written[:-1].strip()), start, end)
    elif kind == "SUPERSCRIPT":
        lowered = unicodedata.normalize("NFKC", written).replace("−", "-")
        yield Token(kind, re.sub("[a-z]", r" \g<0> ", lowered), start, end)
    elif kind == "FRACTION":
        if match.string[max(0, start - 2) : start].rstrip()[-1:].isdigit():
            raise ambiguous("a sum", "a product", start)
        top, bottom = unicodedata.normalize("NFKC", written).split("⁄")
        parts = [("OPEN", "("), ("NUMERAL", top), ("TIMES", "/"), ("NUMERAL", bottom), ("CLOSE", ")")]
        yield from (Token(*part, start, end) for part in parts)
    else:
        advice = f": {_ADVICE[written]}" if written in _ADVICE else ""
        shown = f"'{written}'" if written.isprintable() else repr(written)
        raise InputError(f"cannot read {shown}{advice}", position=start)


def _decimal(written: str, following: str, position: int) -> str:
    """The numeral as the tree spells it: `.5` is `0.5`, `2.` is `2`, `1E3` is `1e3`."""
    digits, e, exponent = written.lower().replace("−", "-").replace("_", "").partition("e")
    digits = ("0" if digits[0] == "." else "") + digits.rstrip(".")
    if exponent:
        size = exponent.lstrip("+-")
        if len(size) > 9 or int(size) > MAX_DECIMAL_EXPONENT:
            raise InputError(f"a decimal exponent may be at most {MAX_DECIMAL_EXPONENT:,}", position=position)
        if following.isalpha() or following in ("(", "√"):
            sign = f" {exponent[0]} " if exponent[0] in "+-" else "*"
            factor = "(...)" if following == "(" else following
            raise ambiguous(f"{written}*{factor}", f"{digits}*e{sign}{size}*{factor}", position)
    return digits + e + exponent


def pair_brackets(tokens: Sequence[Token], closing: Mapping[str, str]) -> None:
    """Check that brackets match. A bar closes where it can, that is, after an operand inside an open bar."""
    unclosed: list[Token] = []
    could_have_opened: set[int] = set()  # the depths at which a closing bar had a factor right after it
    for index, token in enumerate(tokens):
        if token.value == "|" and index and tokens[index - 1].type in _ENDS_OPERAND:
            if unclosed and unclosed[-1].value == "|":
                token.type = "CLOSE"
                if any(after.type in _STARTS_OPERAND and after.value != "|" for after in tokens[index + 1 : index + 2]):
                    could_have_opened.add(len(unclosed) - 1)
            elif len(unclosed) in could_have_opened:
                raise InputError(
                    "bars as in |a|b|c| could mean abs(a)*b*abs(c) or abs(a*abs(b)*c); write abs", position=token.start
                )
        if token.type == "OPEN":
            unclosed.append(token)
            if len(unclosed) > MAX_NESTING:
                raise InputError(f"brackets may be nested at most {MAX_NESTING} deep", position=token.start)
        elif token.type == "CLOSE":
            if not unclosed:
                raise InputError(f"this '{token.value}' closes nothing", position=token.start)
            if token.value != (expected := closing[unclosed.pop().value]):
                raise InputError(f"expected '{expected}' before '{token.value}'", position=token.start)
        elif token.type in ("RELATION", "COMMA", "AND"):
            could_have_opened.clear()
    if unclosed:
        advice = "; write abs(...) for nested bars" if unclosed[-1].value == "|" else ""
        raise InputError(f"this '{unclosed[-1].value}' is never closed{advice}", position=unclosed[-1].start)


def _refuse_factorial_equations(text: str, tokens: list[Token]) -> None:
    """`x!=0` is 'not equal'. The same sign is refused where an equation about a factorial is as likely: `n!=6`."""
    has_factorial = any(token.type == "BANG" for token in tokens)
    for left, sign, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if text[sign.start : sign.end] != "!=" or left.end != sign.start or right.value == "0":
            continue
        counts = left.type == "NUMERAL" or left.value in tuple("ijkmnN")
        if has_factorial or counts or sign.end != right.start:
            raise ambiguous(f"{left.value} != ...", f"{left.value}! == ...", sign.start)
