"""Signs that usually end a formula, where they turn out to stand inside one.

To cut the formula there would silently drop a part of it: `x < 0,5` would be read as `x < 0`.
"""

import re

from pacsym.errors import InputError
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic

LAYOUT = ("TAB", "WIDE")
INFIX = ("RELATION", "SIGN", "SCALE", "LATTICE")

_STARTS_A_FACTOR = ("NAME", "CALL", "NUMERAL", "OPEN", "OPERATOR", "PAIR", "SQRT")
LABEL = re.compile(r"\s*\((?:[A-Za-z]|[ivxIVX]+|[0-9]+)\)\s*")
_ARITHMETIC = re.compile(
    r"\s*(?:[-+*/0-9]|\\%|(?:times|plus|minus|over|divided|choose|mod|squared|percent|thousand|[mb]illion)\b)"
)
_NOTHING = Glyph("", "", 0, 0)


def clarify(line: list[Glyph], index: int) -> None:
    """Make the comma, stop, word or reference at `index` a FAULT if it is part of a term."""
    glyph = line[index]
    before = line[index - 1] if index else _NOTHING
    after = line[index + 1] if index + 1 < len(line) else _NOTHING
    if glyph.value == "," and is_ellipsis(after):
        glyph.type, glyph.meaning = "FAULT", after.meaning
    elif glyph.value == "," and before.type == after.type == "NUMERAL" and before.end + 1 == after.start:
        reason = "this comma could be part of a number or of a list; write 0.5, 1000 or 1, 2"
        glyph.type, glyph.meaning = "FAULT", InputError(reason, position=glyph.start)
    elif glyph.value == "." and glyph.type == "STOP" and not after.spaced and _is_inside(before, after):
        reason = r"this dot could be a full stop, a product or part of a number; for a product, write \cdot"
        glyph.type, glyph.meaning = "FAULT", InputError(reason, position=glyph.start)
    elif (glyph.type == "PROSE" and glyph.value.strip()) or glyph.meaning == "reference":
        is_label = glyph.meaning == "reference" or LABEL.fullmatch(glyph.value)
        shown = (each for each in line if each is glyph or each.type not in LAYOUT)
        first, second = next(shown), next(shown, _NOTHING)
        is_left_side = first is glyph and second.type == "RELATION"
        is_attached = index > 0 and before.type not in LAYOUT and _ARITHMETIC.match(glyph.value)
        goes_on = goes_on_after(line, index) or (is_label and after.value == "-")
        if is_left_side or is_attached or before.type in INFIX or goes_on:
            fault = NotArithmetic("words or a label stand for a term here", position=glyph.start)
            glyph.type, glyph.meaning = "FAULT", fault


def goes_on_after(line: list[Glyph], index: int) -> bool:
    """Whether the next sign is one with which no formula starts."""
    following = next((line[at] for at in range(index + 1, len(line)) if line[at].type != "WIDE"), _NOTHING)
    return following.type == "SCALE" or following.value == "+"


def is_ellipsis(glyph: Glyph) -> bool:
    return glyph.type == "FAULT" and ("dots" in glyph.value or glyph.value == "...")


def _is_inside(before: Glyph, after: Glyph) -> bool:
    """Whether a dot stands between two factors, or before the bar of a repeating decimal."""
    return after.type in _STARTS_A_FACTOR or (before.type == "NUMERAL" and after.value == "bar")
