"""The terms that named functions make of their arguments, for every reader."""

import re
from collections.abc import Mapping
from functools import cache

from pacsym.errors import InputError
from pacsym.terms.tree import FUNCTIONS, E, Term, node, opaque, summation

# A caller's own functions: a definition, or None for one that is opaque.
Functions = Mapping[str, Term | None]

_ABBREVIATIONS = {"pow": 2, "log1p": 1, "expm1": 1}


@cache
def base_of(written: str) -> Term:
    if written.strip() in ("e", "E"):
        return E
    if re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,20})?", written.strip()):
        base = node("numeral", name=written.strip())
        if base.value not in (0, 1):
            return base
    raise InputError(f"the base of log must be e or a positive number other than 1, not {written!r}")


def logarithm(args: list[Term], base: Term, position: int) -> Term:
    _expect_arguments("a logarithm to a given base", 1, args, position)
    if base is E:
        return node("ln", (args[0],))
    return node("log2", (args[0],)) if base.value == 2 else node("log", (args[0], base))


def called(name: str, definition: Term | None, args: list[Term], position: int | None = None) -> Term:
    """A value of a declared function."""
    if definition is None:
        return opaque(name, *args)
    _expect_arguments(name, len(definition.binds) - (definition.op == "recursion"), args, position)
    return definition(*args)


def built_in(name: str, args: list[Term], position: int) -> Term:
    if name == "sum":
        if len(args) != 4 or args[1].op != "variable":
            raise InputError("a sum is written sum(term, i, lo, hi), where i is a variable", position=position)
        return summation(args[0], args[1].name, args[2], args[3])
    count = _ABBREVIATIONS.get(name) or FUNCTIONS[name]
    if count is not None:
        _expect_arguments(name, count, args, position)
    elif len(args) < 2:
        raise InputError(f"{name} takes at least 2 arguments", position=position)
    match name:
        case "pow":
            return args[0] ** args[1]
        case "log1p":
            return node("ln", (1 + args[0],))
        case "expm1":
            return E ** args[0] - 1
    return node(name, tuple(args))


def _expect_arguments(name: str, count: int, args: list[Term], position: int | None) -> None:
    if len(args) != count:
        raise InputError(f"{name} takes {count} argument{'s' * (count != 1)}, not {len(args)}", position=position)
