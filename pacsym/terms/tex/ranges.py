r"""Ranges of integers, rewritten into the one form in which they are read.

| Written | Becomes |
|---|---|
| `t = 1, 2, \dots, T` | `t \in \{1, 2, \dots, T\}` |
| `\sum_{t \in [T]}` | `\sum_{1 \le t \le T}` |
"""

import re

from pacsym.terms.tex.glyphs import Glyph, group_end
from pacsym.terms.tex.punctuation import is_ellipsis

# Patterns over the `_letter` of each glyph.
_COUNTED = re.compile(r"x=0(?:,0)*,\.,([x0](?:\+[x0])?)(?![x0+(_=\[?])")
_SUMMED = re.compile(r"S_\(x∈\[")
_LETTERS = {"NAME": "x", "NUMERAL": "0", "SIGN": "+", "COMMA": ",", "SUB": "_"}
_LETTERS |= dict.fromkeys(("WIDE", "TAB", "ROW", "PROSE", "STOP", "CLOSE"), " ")


def with_ranges(found: list[Glyph]) -> list[Glyph]:
    if not any(glyph.type == "FAULT" or glyph.value == r"\in" for glyph in found):
        return found
    letters = "".join(map(_letter, found))
    changes: dict[int, list[Glyph]] = {}
    for match in _COUNTED.finditer(letters):
        sign, last = found[match.start() + 1], found[match.end() - 1]
        changes[match.start() + 1] = [_beside(sign, "RELATION", r"\in"), _beside(sign, "OPEN", r"\{")]
        changes[match.end() - 1] = [last, _beside(last, "CLOSE", r"\}")]
    for match in _SUMMED.finditer(letters):
        index, closing = found[match.start() + 3], group_end(found, match.start() + 2) - 2
        if found[closing].value == "]" and "[" not in letters[match.end() : closing]:
            at_most = _beside(index, "RELATION", "<=")
            changes[match.start() + 3] = [_beside(index, "NUMERAL", "1"), at_most, index, at_most]
            changes |= {match.start() + 4: [], match.start() + 5: [], closing: []}
    return [each for at, glyph in enumerate(found) for each in changes.get(at, [glyph])]


def _letter(glyph: Glyph) -> str:
    if is_ellipsis(glyph):
        return "."
    by_value = {"=": "=", r"\in": "∈", r"\sum": "S", "{": "(", "[": "["}
    return _LETTERS.get(glyph.type) or by_value.get(glyph.value, "?")


def _beside(glyph: Glyph, kind: str, value: str) -> Glyph:
    return Glyph(kind, value, glyph.start, glyph.end)
