"""The commands that define macros. Each function reads what follows the command."""

import re
from collections.abc import Callable
from functools import partial

from pacsym.documents.macros import Macro, Macros
from pacsym.documents.sources import COMMAND, Source
from pacsym.errors import InputError
from pacsym.terms.tex.symbols import SYMBOLS, UNREADABLE

_STAR, _EQUALS = re.compile(r"\*"), re.compile("=")
_CHARACTER, _DEF = re.compile("[A-Za-z0-9]"), re.compile(r"\\e?def(?![A-Za-z])")
_PARAMETER_TEXT = re.compile(r"[^{\n]*")
_SPECIFICATION = re.compile(r"\s*\+?(?:m|O\{([^{}]*)\})")


def _signature(source: Source) -> tuple[str | None, ...]:
    count = (source.option() or "0").strip()
    if not re.fullmatch("[0-9]", count):
        raise InputError("a macro has from 0 to 9 arguments")
    return (source.option(), *[None] * 8)[: int(count)]


def _command(source: Source, macros: Macros, replaces: bool = True) -> None:
    source.take(_STAR)
    name, defaults, body = source.argument().strip(), _signature(source), source.argument()
    if replaces or not (name in macros.known or name in SYMBOLS):
        macros.define(name, body, defaults)


def _def(source: Source, macros: Macros, everywhere: bool = False) -> None:
    name, parameters = source.argument(), (source.take(_PARAMETER_TEXT) or "").strip()
    body, count = source.argument(), parameters.count("#")
    if parameters == "".join(f"#{number + 1}" for number in range(count)):
        macros.define(name, body, (None,) * count)
    elif parameters.startswith("#1") and COMMAND.fullmatch(parameters[2:]):
        macros.define(name, body, (None,), until=parameters[2:])
    else:  # its arguments end at other delimiters
        macros.define(name, UNREADABLE)
    if everywhere:
        macros.make_global(name)


def _let(source: Source, macros: Macros) -> None:
    name = source.argument()
    source.take(_EQUALS)
    if meaning := source.take(COMMAND):
        macros.assign(name, macros.known.get(meaning) or Macro(meaning, final=True))
    elif character := source.take(_CHARACTER):
        macros.define(name, character)


def _global(source: Source, macros: Macros) -> None:
    if source.take(_DEF):
        _def(source, macros, everywhere=True)


def _operator(source: Source, macros: Macros) -> None:
    source.take(_STAR)
    macros.define(source.argument().strip(), rf"\operatorname{{{source.argument()}}}")


def _delimiters(source: Source, macros: Macros) -> None:
    name, opening, closing = (source.argument().strip() for _ in range(3))
    macros.define(name, rf"\left{opening} #2 \right{closing}\phantom{{#1}}", ("", None), starred=True)


def _document_command(source: Source, macros: Macros) -> None:
    name, specification, body = source.argument().strip(), source.argument(), source.argument()
    if _SPECIFICATION.sub("", specification).strip():
        macros.define(name, UNREADABLE)
    else:
        macros.define(name, body, tuple(each[1] for each in _SPECIFICATION.finditer(specification)))


def _environment(source: Source, macros: Macros) -> None:
    source.take(_STAR)
    name, defaults = source.argument().strip(), _signature(source)
    macros.define(rf"\begin{{{name}}}", source.argument(), defaults)
    macros.define(rf"\end{{{name}}}", source.argument())


DEFINERS: dict[str, Callable[[Source, Macros], None]] = {
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\DeclareRobustCommand"), _command),
    **dict.fromkeys((r"\def", r"\edef"), _def),
    **dict.fromkeys((r"\gdef", r"\xdef"), partial(_def, everywhere=True)),
    **dict.fromkeys((r"\NewDocumentCommand", r"\RenewDocumentCommand", r"\DeclareDocumentCommand"), _document_command),
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), _environment),
    r"\providecommand": partial(_command, replaces=False),
    r"\let": _let,
    r"\global": _global,
    r"\excludecomment": lambda source, macros: macros.comments.add(source.argument().strip()),
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiters,
}
