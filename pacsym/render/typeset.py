"""Sentences as LaTeX, for a paper (amsmath, amssymb and amsthm suffice) or for a notebook."""

import re
from collections.abc import Sequence
from math import inf

from pacsym.render.sentences import Math, Sentence
from pacsym.terms.latex import RELATION_SIGNS, typeset
from pacsym.terms.layout import TEXT_WIDTH
from pacsym.terms.notation import Notation, escape, names_in
from pacsym.terms.pieces import RELATION, Gap, Piece, Pieces, joined, lines, width

_INLINE = 17.0  # ems; a wider formula is displayed
_TAG, _INDENT = 3.0, 2.0  # what a number, and a continued line, take from the width
_UNBREAKABLE = TEXT_WIDTH - 12  # the widest fraction or root, leaving room for these and for brackets
_TURN = re.compile(r"If |For |For \([0-9]+\): ")
_PUNCTUATION = re.compile("[.,;:]?")


def notation_of(sentences: Sequence[Sentence]) -> Notation:
    """One notation for all the sentences, so that a name prints the same in each."""
    terms = [side for each in sentences for span in each.spans if isinstance(span, Math) for side in span.sides]
    described = {name: rf"\text{{{escape(name)}}}" for name in names_in(terms)[0] if " " in name}
    return Notation(described).covering(*terms)


def paragraph(sentence: Sentence, notation: Notation) -> str:
    """Text-mode LaTeX. Long and numbered formulas are displayed, with the punctuation that follows them."""
    tex, spans = "", list(sentence.spans)
    while spans:
        span = spans.pop(0)
        if isinstance(span, str):
            tex += escape(span.lstrip() if tex.endswith("\n") else span)
        elif span.number is None and width(pieces := _pieces(span, notation, inf)) <= _INLINE:
            tex += f"${joined(pieces)}$"
        else:
            after = spans.pop(0) if spans and isinstance(spans[0], str) else ""
            assert isinstance(after, str)
            mark = after[:1] if _PUNCTUATION.fullmatch(after[:1]) else ""
            tex = f"{tex.rstrip()}\n{_display(span, mark, notation)}\n{escape(after.removeprefix(mark).lstrip())}"
    return tex.strip()


def environment(name: str, body: Sequence[str]) -> str:
    r"""`\sloppy` lets TeX stretch a line rather than let an inline formula stick out of it."""
    return "\n".join([rf"\begin{{{name}}}\sloppy\allowdisplaybreaks", *body, rf"\end{{{name}}}"])


def item(heading: str, sentences: Sequence[Sentence], notation: Notation) -> str:
    """A paragraph under a bold run-in heading, like a theorem, but needing nothing in the preamble."""
    opening = rf"\item\relax\textbf{{{escape(heading)}}}"
    return environment("trivlist", [opening, *(paragraph(each, notation) for each in sentences)])


def proof(sentences: Sequence[Sentence], notation: Notation) -> str:
    """A new paragraph starts wherever the argument turns to another claim."""
    body: list[str] = []
    for each in sentences:
        turns = isinstance(each.spans[0], str) and _TURN.fullmatch(each.spans[0])
        body += [""] * bool(body and turns) + [paragraph(each, notation)]
    return environment("proof", body)


def notebook(sentences: Sequence[Sentence]) -> str:
    """One line for each sentence, all in math mode, since MathJax knows no text environments."""
    notation = notation_of(sentences)

    def line(sentence: Sentence) -> str:
        return r"\quad " * sentence.depth + "".join(
            _words(span) if isinstance(span, str) else _numbered(span, notation) for span in sentence.spans
        )

    return "$\\displaystyle\\begin{array}{l}\n" + " \\\\\n".join(map(line, sentences)) + "\n\\end{array}$"


def _words(text: str) -> str:
    # MathJax and TeX disagree on escapes inside \text, so whatever would need one is left out.
    return r"\text{" + re.sub(r"[^\w .,;:()\[\]'/*+=!?-]|_", " ", text, flags=re.ASCII) + "}"


def _numbered(math: Math, notation: Notation) -> str:
    return (rf"({math.number})\;\; " if math.number else "") + joined(_pieces(math, notation, inf))


def _pieces(math: Math, notation: Notation, room: float) -> Pieces:
    first, *rest = typeset(math.sides, notation, room)
    pieces: list[Piece] = list(first)
    for sign, side in zip(map(RELATION_SIGNS.__getitem__, math.signs), rest, strict=True):
        # A line should not start with a mere ">= 0".
        cost = RELATION if width(side) > _INDENT else RELATION + 20
        pieces += [Gap(f" {sign} ", cost, f"{sign} "), *side]
    return tuple(pieces)


def _display(math: Math, mark: str, notation: Notation) -> str:
    room = TEXT_WIDTH - (_TAG if math.number else 0.5)
    ending = mark + (rf" \tag{{{math.number}}}" if math.number else "")
    if width(whole := _pieces(math, notation, room)) <= room:
        return f"\\[\n{joined(whole)}{ending}\n\\]"
    rows = lines(_pieces(math, notation, _UNBREAKABLE), room, room - _INDENT)
    rows[0] = re.sub("^-", "{-}", rows[0])  # after &, TeX would space it as a subtraction
    return "\\begin{align*}\n&" + " \\\\\n&\\qquad ".join(rows) + ending + "\n\\end{align*}"
