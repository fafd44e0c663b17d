"""Which names in plain text are functions, in pacsym's spelling or in that of Python, SymPy or Mathematica."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise

from pacsym.errors import InputError
from pacsym.terms.calls import Functions, base_of, built_in, called, logarithm
from pacsym.terms.names import NAME, is_one_letter, spelled_out, suggests_a_function
from pacsym.terms.tokens import Token, ambiguous
from pacsym.terms.tree import CONSTANTS, FUNCTIONS, E, Term, node, variable

_ONLY_WHEN_CALLED = ("xlnx", "lambert_lower", "pow", "log1p", "expm1")
_BUILT_IN = frozenset((*FUNCTIONS, "sum")).difference(_ONLY_WHEN_CALLED)
_OTHER_SPELLINGS = {
    **{name.capitalize(): name for name in _BUILT_IN - {"sum", "harmonic"}},
    **dict.fromkeys(("arctan", "ArcTan"), "atan"),
    **dict.fromkeys(("ceiling", "Ceiling"), "ceil"),
    **dict.fromkeys(("comb", "choose", "binom"), "binomial"),
    "fabs": "abs",
    "maximum": "max",
    "minimum": "min",
    "power": "pow",
    "HarmonicNumber": "harmonic",
}
_LOG_WITH_BASE = re.compile("log(?:_([0-9]+|[a-z])|(10))")
_NEED_NO_BRACKETS = ("ln", "log", "log_", "log2", "sin", "cos", "tan", "sinh", "cosh", "tanh")
_ENDS_AN_ARGUMENT = ("SIGN", "RELATION", "COMMA", "AND", "CLOSE", "FUNCTION", "$END")


@dataclass(slots=True)
class Function(Token):
    """A function's name, with all else that decides its value."""

    declared: Functions
    base: Term | None = None
    is_mathematica: bool = False  # where Log[2, n] has its base first, and E and Pi are constants
    exponent: Term | None = None  # as in sin^2(x)

    def of(self, args: list[Term]) -> Term:
        name = self.value
        if name in self.declared:
            value = called(name, self.declared[name], args, self.start)
        elif name == "log_" or (name == "log" and len(args) == 1):
            if self.base is None:
                raise InputError(
                    "log could mean ln or log2: write ln(x), log2(x) or log(x, 10), "
                    "or declare the base (--log-base 2 on the command line, log_base=2 in Python)",
                    position=self.start,
                )
            value = logarithm(args, self.base, self.start)
        else:
            value = built_in(name, args[::-1] if self.is_mathematica and name == "log" else args, self.start)
        if name == "sum":
            _refuse_sequence(args[0], args[1].name, self.start)
        return value if self.exponent is None else value**self.exponent


def read_name(text: str) -> str:
    """The variable that `text` names, spelled as in terms: `ε₁` is `epsilon_1`."""
    if not re.fullmatch(NAME, text):
        raise InputError(f"{text!r} is not the name of a variable; names look like x, x1, c_max, delta or δ")
    name = spelled_out(text)
    if name in CONSTANTS or name in _BUILT_IN or name == "and":
        kind = "a constant" if name in CONSTANTS else "a function" if name in _BUILT_IN else "a keyword"
        raise InputError(f"{name} is {kind}, so it cannot name a variable")
    return name


def with_functions(tokens: list[Token], base: Term | None, declared: Functions, numbers: Container[str]) -> list[Token]:
    """The tokens with each function's name as a `Function`, and brackets after it. `numbers` are known variables."""
    ahead: list[Token] = []  # last first, since what a name is depends on what follows it
    for token in reversed(tokens):
        if token.type == "NAME" and (function := _function(token, ahead[-1], base, declared)):
            _take_argument(function, ahead)
            token = function
        ahead.append(token)
    marked = ahead[::-1]
    _refuse_unknown_functions(marked, declared, numbers)
    if any(isinstance(token, Function) and token.is_mathematica for token in marked):
        for token in marked:
            if token.type == "NAME" and token.value in ("E", "Pi"):
                raise ambiguous(f"the constant {token.value.lower()}", "a variable", token.start)
    return marked


def _function(token: Token, following: Token, base: Term | None, declared: Functions) -> Function | None:
    module, _, name = token.value.rpartition(".")
    is_called = following.type == "OPEN"
    is_mathematica = following.value == "[" and name[0].isupper()
    if name in declared and not module:
        return Function("FUNCTION", name, token.start, token.end, declared)
    if following.type in ("OPEN", "NAME", "NUMERAL") and (written := _LOG_WITH_BASE.fullmatch(name)):
        letter = written[1] if written[1] and written[1].isalpha() and written[1] != "e" else None
        base = variable(letter) if letter else _base_at(written[1] or written[2], token.start)
        return Function("FUNCTION", "log_", token.start, token.end, {}, base)
    name = _OTHER_SPELLINGS.get(name, name) if is_called else name
    if name in _BUILT_IN or (is_called and name in _ONLY_WHEN_CALLED):
        base = E if module or is_mathematica else base
        return Function("FUNCTION", name, token.start, token.end, {}, base, is_mathematica)
    if module and name in CONSTANTS:
        token.value = name
    elif module:
        raise InputError(f"{token.value} is not a function or a constant that pacsym knows", position=token.start)
    return None


def _base_at(written: str, position: int) -> Term:
    try:
        return base_of(written)
    except InputError as error:
        raise InputError(error.reason, position=position) from None


def _take_argument(function: Function, ahead: list[Token]) -> None:
    """Leave brackets next in `ahead`: `ln^2(x)` gives its exponent to the function, and `ln x` becomes `ln(x)`."""
    if function.value in _NEED_NO_BRACKETS and function.value not in function.declared:
        length = {"SUPERSCRIPT": 1, "POWER": 2}.get(ahead[-1].type)
        if length and ahead[-length].value.isdigit():
            function.exponent = node("numeral", name=ahead[-length].value)
            del ahead[-length:]
        if (argument := ahead[-1]).type in ("NAME", "NUMERAL") and ahead[-2].type in _ENDS_AN_ARGUMENT:
            start, end = argument.start, argument.end
            ahead[-1:] = [Token("CLOSE", ")", end, end), argument, Token("OPEN", "(", start, start)]
    if ahead[-1].type != "OPEN":
        name = function.value.replace("log_", "log_b")
        raise InputError(f"{name} is a function, so brackets must follow it: {name}(...)", position=function.end)


def _refuse_unknown_functions(tokens: list[Token], declared: Functions, numbers: Container[str]) -> None:
    """`gamma(1 - gamma)` is a product, but `gamma(n + 1)` is likely Euler's function, and `f(1 + x)` is no product."""
    names = [(token, after) for token, after in pairwise(tokens) if token.type == "NAME"]
    bare = {token.value for token, after in names if after.type != "OPEN"}
    for token, after in names:
        name = token.value
        is_doubtful = after.value == "(" and name not in bare and name not in numbers
        if after.type == "OPEN" and not is_one_letter(name):
            raise InputError(_unknown_function(name, declared), position=token.start)
        if is_doubtful and (name == "gamma" or suggests_a_function(name)):
            raise InputError(f"unknown function {name}; for a product, write {name}*(...)", position=token.start)


def _unknown_function(name: str, declared: Functions) -> str:
    from difflib import get_close_matches

    known, lower = sorted({*_BUILT_IN, *declared}), name.lower()
    nearest = ["log2"] if lower in ("lg", "ld") else get_close_matches(lower[:40], known)
    advice = f"did you mean {' or '.join(nearest)}?" if nearest else f"the functions are {', '.join(known)}."
    return f"unknown function {name}: {advice} For a product, write {name}*(...)"


def _refuse_sequence(body: Term, index: str, position: int) -> None:
    """As one variable, x_i would be the same in every term of a sum over i."""
    for name in sorted(body.free):
        if index in name.rstrip("'").split("_")[1:]:
            raise InputError(f"the sum runs over a sequence, {name}, that is not defined", position=position)
