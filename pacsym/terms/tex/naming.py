r"""Letters, with their accents, subscripts, stars and primes, as names.

>>> from pacsym.terms.tex.glyphs import glyphs
>>> print(*(glyph.value for glyph in named(glyphs(r"\hat p_{t+1} \varepsilon_{\max}' x^*_{i,j}"), Setting())))
p_hat_t_plus_1 epsilon_max' x_star_i_j
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.terms.names import IN_A_SUBSCRIPT, LETTER_NAMES, is_one_letter, parts
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic, group_end
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tokens import ambiguous
from pacsym.terms.tree import CONSTANTS
from pacsym.terms.words import read_name

_STARTS_NAME = ("LETTER", "WORD", "ACCENT")
_SCRIPTS = ("SUB", "POWER", "PRIME")
_IN_SUBSCRIPT = IN_A_SUBSCRIPT | {"_": "_", "*": "_star_", r"\star": "_star_"}
_SIGNED_PARTS = {"+": "positive", "-": "negative"}
_BARS = (("|", "|"), (r"\lvert", r"\rvert"))
_VARIANT = re.compile("varepsilon|[εφϑϱ]")
_CALLIGRAPHIC = re.compile(r"\\mathcal\{([A-Z])\}")


class Evidence(NamedTuple):
    """The names that stand somewhere as numbers, and those that stand before brackets as only a function does."""

    variables: frozenset[str]
    called: frozenset[str]


def named(found: list[Glyph], setting: Setting) -> list[Glyph]:
    """The glyphs with each name as one, of type NAME or CALL. One that cannot be read is a FAULT."""
    result: list[Glyph] = []
    index, count = 0, len(found)
    while index < count:
        glyph = found[index]
        if glyph.type == "LETTER" and (index + 1 == count or found[index + 1].type not in _SCRIPTS):
            result.append(_name(glyph.value, glyph, glyph.end, setting))
            index += 1
        elif glyph.type in _STARTS_NAME:
            index = _decorated(found, index, setting, result)
        elif glyph.type == "OPEN" and (size := _size_of_a_set(found[index : index + 3])):
            result.append(_name(size, glyph, found[index + 2].end, setting))
            index += 3
        elif glyph.type in ("SUB", "POWER") and (part := _signed_part(found, index)) and result:
            result.append(Glyph("PART", part, glyph.start, found[index + 3].end))
            index += 4
        else:
            result.append(glyph)
            index += 1
    return result


def evidence(found: list[Glyph]) -> Evidence:
    variables, called = set(), set()
    for index, glyph in enumerate(found):
        if glyph.type == "NAME":
            after = found[index + 1 : index + 4]
            if after and after[0].type == "POWER":
                end = group_end(found, index + 2)
                after = found[end : end + 3]
            if is_increment(found, index):
                continue
            if not after or after[0].value not in ("(", "["):
                variables.add(glyph.value)
            elif len(after) == 3 and after[1].type in ("NAME", "NUMERAL") and after[2].type in ("CLOSE", "COMMA"):
                called.add(glyph.value)
    return Evidence(frozenset(variables), frozenset(called))


def is_increment(found: list[Glyph], index: int) -> bool:
    r"""Whether something like `\Delta t`, which may be one quantity, starts at `index`."""
    following = found[index + 1 : index + 2] if found[index].value == "Delta" else []
    return any(glyph.value in ("x", "y", "t") and not glyph.spaced for glyph in following)


def refuse_collisions(found: list[Glyph], text: str) -> None:
    r"""Symbols that differ on the page, such as `\epsilon` and `\varepsilon`, may not share a name."""
    firsts: dict[str, tuple[object, str]] = {}
    for glyph in found:
        if glyph.type == "NAME" and glyph.value not in CONSTANTS:
            typed = text[glyph.start : glyph.end]
            is_upright = glyph.meaning in ("WORD", "text") and is_one_letter(glyph.value)
            look = (bool(_VARIANT.search(typed)), is_upright, typed.count("_") > 1)
            first_look, first = firsts.setdefault(glyph.value, (look, typed))
            if look != first_look:
                same = "the same variable as " + "".join(filter(str.isprintable, first))
                glyph.type, glyph.meaning = "FAULT", ambiguous(same, "another one", glyph.start)


def is_indexed_by(name: str, index: str) -> bool:
    """Whether the variable `name`, such as x_i or a_ij, is really a term of a sequence in `index`."""
    subscripts = [each.rstrip("'") for each in name.split("_")[1:]]
    words = {"hat", "bar", "max", "min", *LETTER_NAMES}
    runs = [each for each in subscripts if len(each) <= 3 or not each.isalpha() or each in "ijklmn"]
    stem = parts(index)[0]
    return stem in subscripts or any(stem in run for run in runs if run not in words)


def _name(name: str, first: Glyph, end: int, setting: Setting) -> Glyph:
    name = name.replace("varepsilon", "epsilon")
    kind = "CALL" if name in setting.functions else "NAME"
    return Glyph(kind, name, first.start, end, first.spaced, first.meaning or first.type)


def _size_of_a_set(three: list[Glyph]) -> str | None:
    r"""`|\mathcal{H}|` is a number, card_H, although what stands between its bars is none."""
    if len(three) < 3 or (three[0].value, three[2].value) not in _BARS:
        return None
    letter = _CALLIGRAPHIC.fullmatch(three[1].value)
    return f"card_{letter[1]}" if letter else None


def _signed_part(found: list[Glyph], index: int) -> str | None:
    """For the script of `(x)_+`."""
    script = [glyph.value for glyph in found[index + 2 : index + 4]]
    return _SIGNED_PARTS.get(script[0]) if script[1:] == ["}"] else None


def _decorated(found: list[Glyph], index: int, setting: Setting, result: list[Glyph]) -> int:
    """Adds the name that starts at `index`, and any exponent among its scripts. Returns where they end."""
    first = found[index]
    index = group_end(found, start := index + 1) if first.type == "ACCENT" else index + 1
    stem = found[start + 1 : index - 1] if first.type == "ACCENT" else [first]
    scripts: list[list[Glyph]] = []
    while index < len(found) and found[index].type in _SCRIPTS:
        end = index + 1 if found[index].type == "PRIME" else group_end(found, index + 1)
        scripts.append(found[index:end])
        index = end
    try:
        name, exponents = _spelled(first, stem, scripts, setting)
    except InputError as error:
        result.append(Glyph("FAULT", first.value, first.start, found[index - 1].end, first.spaced, error))
        return index
    result.append(_name(name, first, found[index - 1].end, setting))
    result += named(exponents, setting)
    return index


def _spelled(first: Glyph, stem: list[Glyph], scripts: list[list[Glyph]], setting: Setting) -> tuple[str, list[Glyph]]:
    name = _accented(first, stem, setting) if first.type == "ACCENT" else first.value
    marks, subscript, primes, exponents = "", "", "", []
    for script in scripts:
        kind, inner = script[0].type, script[2:-1]
        if kind == "PRIME" or (inner and all(glyph.type == "PRIME" for glyph in inner)):
            primes += "'" * (len(inner) or 1)
        elif len(inner) == 1 and inner[0].value in ("*", r"\star"):
            marks += "_star" if kind == "POWER" else "_sub_star"
        elif len(inner) == 1 and inner[0].type == "SIGN":
            part = f"max({name}, 0)" if inner[0].value == "+" else f"max(-{name}, 0)"
            raise ambiguous(part, "a variable with a sign in its name", script[0].start)
        elif kind == "SUB":
            if subscript:
                raise InputError("a name has one subscript", position=script[0].start)
            subscript = "_" + _subscript(inner, script[0].start)
        else:
            exponents += script
    whole = name + marks + subscript + primes
    if whole not in setting.functions and whole not in setting.variables:
        if name in setting.functions and subscript:
            raise InputError(f"{name} is a function, so write {name}(...) for its values", position=first.start)
        if name == "H" and whole == name + subscript and not subscript[1:2].isdigit() and subscript:
            raise ambiguous(rf"\operatorname{{harmonic}}({subscript[1:]})", f"a variable {whole}", first.start)
    if first.type == "WORD" and whole == "d":
        raise NotArithmetic("an upright d is a differential, which is not real arithmetic", position=first.start)
    if first.type == "WORD" and whole not in CONSTANTS:
        try:
            read_name(whole)
        except InputError as error:
            raise InputError(error.reason, position=first.start) from None
    return whole, exponents


def _accented(accent: Glyph, stem: list[Glyph], setting: Setting) -> str:
    inner = named(stem, Setting(variables=setting.variables))
    if len(inner) != 1 or inner[0].type != "NAME":
        raise NotArithmetic("an accent is read only on a single letter", position=accent.start)
    letters, subscript, primes = parts(inner[0].value)
    return f"{letters}_{accent.value}{subscript}{primes}"


def _subscript(inner: list[Glyph], position: int) -> str:
    spelled = re.sub("_+", "_", "".join(_subscript_parts(inner, position))).strip("_")
    if not spelled:
        raise InputError("this subscript is empty", position=position)
    return spelled


def _subscript_parts(inner: list[Glyph], position: int) -> Iterator[str]:
    for glyph in inner:
        if glyph.value in _IN_SUBSCRIPT:
            yield _IN_SUBSCRIPT[glyph.value]
        elif glyph.type == "PRIME":
            yield "_prime_"
        elif glyph.type in ("LETTER", "NUMERAL", "WORD", "OPERATOR", "FAULT") and re.fullmatch(
            "[A-Za-z0-9]+", glyph.value
        ):
            is_word = glyph.type != "NUMERAL" and len(glyph.value) > 1
            yield f"_{glyph.value}_" if is_word else glyph.value
        else:
            raise NotArithmetic("a subscript is read only if it has letters, digits, + and -", position=position)
