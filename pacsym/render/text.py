"""Sentences as plain text."""

from collections.abc import Iterable

from pacsym.render.sentences import Math, Sentence, Span, chains
from pacsym.terms.plain import plain
from pacsym.terms.tree import Formula

_MAX_INDENT = 6  # levels; deeper arguments would be squeezed against the margin


def text_line(sentence: Sentence) -> str:
    return "  " * min(sentence.depth, _MAX_INDENT) + printable("".join(map(_span, sentence.spans)))


def written(relations: Iterable[Formula]) -> list[str]:
    """The relations in the plain syntax, joined into chains where they can be."""
    return [_chain(math) for math in chains(relations)]


def printable(text: str) -> str:
    r"""`text` with nothing that a terminal would obey.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _span(span: Span) -> str:
    if isinstance(span, str):
        return span
    return (f"({span.number}) " if span.number else "") + _chain(span).replace(" == ", " = ")


def _chain(math: Math) -> str:
    first, *rest = map(plain, math.sides)
    return first + "".join(f" {sign} {side}" for sign, side in zip(math.signs, rest, strict=True))
