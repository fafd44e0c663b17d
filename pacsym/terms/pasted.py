"""Characters that come with text pasted from a PDF or a word processor.

>>> ordinary("𝑥 ＜ ∣𝜀∣")
'x < |ε|'

Each becomes one character, so that a message counts columns as they were typed. Bold and script letters are left
alone: they name other things than the plain ones.
"""

import unicodedata
from functools import cache

_LOOK_ALIKES = {
    **dict(zip("∣∆’‐‑‒—〖〗ℎⅇ𝜖𝜗𝜙𝜚\N{OHM SIGN}", "|Δ'----()heϵϑϕϱΩ", strict=True)),
    **dict.fromkeys("\u200b\ufeff\N{FUNCTION APPLICATION}\N{INVISIBLE TIMES}\N{WORD JOINER}\u200e\u202a\u202c", " "),
}


def ordinary(text: str) -> str:
    return text if text.isascii() else "".join(map(_ordinary, text))


def is_italic(character: str) -> bool:
    return character == "ℎ" or unicodedata.name(character, "").startswith("MATHEMATICAL ITALIC")


@cache
def _ordinary(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    is_full_width = "！" <= character <= "～"
    return unicodedata.normalize("NFKC", character) if is_full_width or is_italic(character) else character
