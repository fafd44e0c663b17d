r"""A paper's own notation, such as `c_{#1}` or `\Pr(#1 > #2)`, found among glyphs and turned into names and calls."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.terms.tex.glyphs import Glyph, glyphs
from pacsym.terms.tex.setting import Setting

# A place for an argument is spelled as a command, so that the scanner gives it braces where TeX would.
_PLACE = re.compile(r"\\place([a-j])")
_ALL = "j"


class _Template(NamedTuple):
    kind: str  # NAME, CALL, or OPERATOR for the printer's spellings of built-in functions
    name: str
    pattern: tuple[str, ...]


def with_notation(found: list[Glyph], setting: Setting) -> list[Glyph]:
    if setting.notation is None:
        return found
    names, functions = tuple(setting.notation.names.items()), tuple(setting.notation.functions.items())
    return list(_replaced(found, _templates(names, functions, setting.printed), setting))


@lru_cache(maxsize=64)
def _templates(
    names: tuple[tuple[str, str], ...], functions: tuple[tuple[str, str], ...], printed: bool
) -> list[_Template]:
    entries = [*(("NAME", *each) for each in names), *(("CALL", *each) for each in functions)]
    if printed:
        entries += [("OPERATOR", "lambert_lower", "W_{-1}(#1)")]
        entries += [("OPERATOR", "harmonic", "H_{#1}")] * (not any(tex.startswith("H_") for _, tex in names))
    templates = [_Template(kind, name, _pattern(tex)) for kind, name, tex in entries]
    # The most specific first: eps_{ub} before eps_{#1}, and that before eps.
    return sorted(templates, key=lambda each: -sum(0.5 if _PLACE.fullmatch(part) else 1 for part in each.pattern))


def _pattern(tex: str) -> tuple[str, ...]:
    marked = re.sub(r"(?<!\\)#([1-9*])", lambda place: rf"\place{'abcdefghij'['123456789*'.index(place[1])]} ", tex)
    return tuple(glyph.value for glyph in glyphs(marked))


def _replaced(found: list[Glyph], templates: list[_Template], setting: Setting) -> Iterator[Glyph]:
    index = 0
    while index < len(found):
        first = found[index]
        matches = ((each, _match(each.pattern, found, index)) for each in templates if _starts(each, found, index))
        template, match = next(((each, match) for each, match in matches if match), (None, None))
        if template is None or match is None:
            # A subscript that no template claims is part of a name, whatever letters it has.
            stop = index + 1
            if first.type == "SUB" and index and found[index - 1].type in ("LETTER", "WORD"):
                stop = _reach(found, index + 2, "}") or stop
            yield from found[index:stop]
            index = stop
            continue
        index, arguments = match
        start, end = first.start, found[index - 1].end
        yield Glyph(template.kind, template.name, start, end, first.spaced)
        if template.kind != "NAME":
            yield Glyph("OPEN", "(", start, start, meaning="template")
            for position, argument in enumerate(_in_order(template.name, arguments, setting, start)):
                yield from [Glyph("COMMA", ",", start, start)] * bool(position)
                yield from _replaced(argument, templates, setting)
            yield Glyph("CLOSE", ")", end, end)


def _starts(template: _Template, found: list[Glyph], index: int) -> bool:
    """A place at a template's start, as in `{#2}_{#1}`, takes one letter."""
    if not template.pattern[0].startswith(r"\place"):
        return template.pattern[0] == found[index].value
    return (
        found[index].type == "LETTER" and tuple(each.value for each in found[index + 1 :][:1]) == template.pattern[1:2]
    )


def _match(pattern: tuple[str, ...], found: list[Glyph], index: int) -> tuple[int, dict[str, list[Glyph]]] | None:
    """Where the match ends, and the glyphs of each argument."""
    arguments = {}
    for part, following in zip(pattern, [*pattern[1:], None], strict=True):
        if place := _PLACE.fullmatch(part):
            stop = _reach(found, index, following)
            if stop is None or stop == index:
                return None
            arguments[place[1]], index = found[index:stop], stop
        elif index < len(found) and found[index].value == part:
            index += 1
        else:
            return None
    goes_on = index < len(found) and found[index].type in ("SUB", "PRIME")
    return None if goes_on else (index, arguments)


def _reach(found: list[Glyph], start: int, following: str | None) -> int | None:
    """The index of the next `following` outside brackets. A place at a template's end takes one atom."""
    depth = 0
    for index in range(start, len(found)):
        glyph = found[index]
        if depth == 0 and glyph.value == following:
            return index
        depth += (glyph.type == "OPEN" and glyph.value != "|") - (glyph.type == "CLOSE")
        if depth < 0:
            return None
        if depth == 0 and following is None:
            return index + 1
    return None


def _in_order(name: str, arguments: dict[str, list[Glyph]], setting: Setting, start: int) -> list[list[Glyph]]:
    if _ALL in arguments:
        return [arguments[_ALL]]
    parameters = setting.parameters.get(name, ())
    count = max([len(parameters), *(ord(place) - ord("a") + 1 for place in arguments)])
    ordered = []
    for position, place in enumerate("abcdefghi"[:count]):
        if place not in arguments and position >= len(parameters):
            raise InputError(f"the notation for {name} does not show its argument {position + 1}", position=start)
        ordered.append(arguments.get(place) or [Glyph("NAME", parameters[position], start, start)])
    return ordered
