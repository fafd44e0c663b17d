r"""Reading back what was printed with a notation, such as `c_{#1}` or `\Pr(#1 > #2)`.

Its templates are found among the glyphs and turned into names and calls. The LaTeX reader does the rest.
"""

import re
from functools import lru_cache
from typing import NamedTuple
from unittest.mock import patch

from pacsym.errors import InputError
from pacsym.terms.calls import base_of
from pacsym.terms.substitution import substitute
from pacsym.terms.tex import reading
from pacsym.terms.tex.glyphs import Glyph, glyphs
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tree import apply, function, variable

_BUILT_IN = {f"{op}/1": function(["x"], apply(op, variable("x"))) for op in ("harmonic", "lambert_lower")}
# A place for an argument is spelled as a command, so that the scanner gives it braces where TeX would.
_PLACE = re.compile(r"\\place([a-j])")
_ALL = "j"


class _Template(NamedTuple):
    kind: str  # NAME or CALL
    name: str
    pattern: tuple[str, ...]


def read_back(tex, notation, functions=(), parameters=()):
    """The relations that `tex` states, or else its term. `parameters` supply the arguments that a template omits."""
    base = base_of("2") if notation.log2_as_log else None
    setting = Setting(base, {**dict(functions), "harmonic": None, "lambert_lower": None}, frozenset(notation.names))
    templates = _templates(tuple(notation.names.items()), tuple(notation.functions.items()))
    found = list(_replaced(glyphs(tex), templates, dict(parameters)))
    with patch.object(reading, "glyphs", return_value=found), patch.object(reading, "refuse_collisions"):
        formulas = reading.Formulas(tex, setting)
    links = list(formulas.links())
    for link in links:
        if link.fault:
            raise link.fault
    return [substitute(each, _BUILT_IN) for each in [link.relation for link in links] or [formulas.term()]]


@lru_cache(maxsize=64)
def _templates(names, functions):
    entries = [*(("NAME", *each) for each in names), *(("CALL", *each) for each in functions)]
    entries += [("CALL", "lambert_lower", "W_{-1}(#1)")]
    entries += [("CALL", "harmonic", "H_{#1}")] * (not any(tex.startswith("H_") for _, tex in names))
    templates = [_Template(kind, name, _pattern(tex)) for kind, name, tex in entries]
    # The most specific first: eps_{ub} before eps_{#1}, and that before eps.
    return sorted(templates, key=lambda each: -sum(0.5 if _PLACE.fullmatch(part) else 1 for part in each.pattern))


def _pattern(tex):
    marked = re.sub(r"(?<!\\)#([1-9*])", lambda place: rf"\place{'abcdefghij'['123456789*'.index(place[1])]} ", tex)
    return tuple(glyph.value for glyph in glyphs(marked))


def _replaced(found, templates, omitted):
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
            yield Glyph("OPEN", "(", start, start)
            for position, argument in enumerate(_in_order(template.name, arguments, omitted, start)):
                yield from [Glyph("COMMA", ",", start, start)] * bool(position)
                yield from _replaced(argument, templates, omitted)
            yield Glyph("CLOSE", ")", end, end)


def _starts(template, found, index):
    """A place at a template's start, as in `{#2}_{#1}`, takes one letter."""
    if not template.pattern[0].startswith(r"\place"):
        return template.pattern[0] == found[index].value
    return (
        found[index].type == "LETTER" and tuple(each.value for each in found[index + 1 :][:1]) == template.pattern[1:2]
    )


def _match(pattern, found, index):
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


def _reach(found, start, following):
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


def _in_order(name, arguments, omitted, start):
    if _ALL in arguments:
        return [arguments[_ALL]]
    parameters = omitted.get(name, ())
    count = max([len(parameters), *(ord(place) - ord("a") + 1 for place in arguments)])
    ordered = []
    for position, place in enumerate("abcdefghi"[:count]):
        if place not in arguments and position >= len(parameters):
            raise InputError(f"the notation for {name} does not show its argument {position + 1}", position=start)
        ordered.append(arguments.get(place) or [Glyph("NAME", parameters[position], start, start)])
    return ordered
