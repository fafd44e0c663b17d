r"""A printed formula before it is cut into lines: LaTeX, brackets, and the places where a line may end.

>>> half = fenced("(", (r"\frac{1}{2}", Gap(" + ", PLUS, "+ "), "x"), ")")
>>> print(joined(half))
\left(\frac{1}{2} + x\right)
>>> print(*lines(half, first=3, rest=3), sep="\n")
\biggl(\frac{1}{2}
+ x\biggr)
"""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from pacsym.terms.widths import math_width

# The cost of ending a line: by the kind of place, plus so much for each bracket around it, plus the new line itself.
RELATION, COMMA, PLUS, TIMES, ANYWHERE = 0, 1, 2, 12, 30
_PER_BRACKET, _PER_LINE = 8, 8


class Gap(NamedTuple):
    """A place where a line may end."""

    tex: str
    cost: int
    opening: str = ""  # what starts the next line in place of `tex`


class Bracket(NamedTuple):
    tex: str
    opens: bool
    tall: bool


class Brace(NamedTuple):
    """A grouping that does not show, such as that of a*(b*c). It is written only if its partner is in the line."""

    opens: bool
    tex: str = ""


Piece = str | Gap | Bracket | Brace
Pieces = tuple[Piece, ...]

_TALL = re.compile(r"\\(?:d?frac|binom|sum|left)(?![A-Za-z])")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


def is_tall(pieces: Pieces) -> bool:
    return any(isinstance(piece, str) and _TALL.search(piece) for piece in pieces)


def fenced(opening: str, content: Pieces, closing: str) -> Pieces:
    tall = is_tall(content)
    return (Bracket(opening, True, tall), *content, Bracket(closing, False, tall))


def grouped(content: Pieces) -> Pieces:
    return (Brace(True), *content, Brace(False))


def joined(pieces: Sequence[Piece]) -> str:
    r"""One line of LaTeX. `\left` cannot span lines, so a tall bracket whose partner is elsewhere gets a fixed size."""
    written = [piece if isinstance(piece, str) else piece.tex for piece in pieces]
    unclosed: list[int] = []
    braces: list[int] = []
    for index, piece in enumerate(pieces):
        if isinstance(piece, Brace) and piece.opens:
            braces.append(index)
        elif isinstance(piece, Brace) and braces:
            written[braces.pop()], written[index] = "{", "}"
        elif isinstance(piece, Bracket) and piece.tall:
            if piece.opens:
                unclosed.append(index)
            elif unclosed:
                partner = unclosed.pop()
                written[partner], written[index] = rf"\left{written[partner]}", rf"\right{piece.tex}"
            else:
                written[index] = rf"\biggr{piece.tex}"
    for index in unclosed:
        written[index] = rf"\biggl{written[index]}"
    words = [word for word in written if word]
    return "".join(
        word + " " * bool(following[:1].isalnum() and _ENDS_IN_COMMAND.search(word))
        for word, following in pairwise([*words, ""])
    )


def width(pieces: Sequence[Piece]) -> float:
    return sum(map(_width, pieces))


def least_width(pieces: Sequence[Piece]) -> float:
    """The width of the widest stretch in which no line may end."""
    return max(width(list(stretch)) for _, stretch in groupby(pieces, key=lambda piece: isinstance(piece, Gap)))


def _width(piece: Piece) -> float:
    if isinstance(piece, str):
        return math_width(piece)
    return math_width(rf"\left {piece.tex}" if isinstance(piece, Bracket) and piece.tall else piece.tex)


def lines(pieces: Pieces, first: float, rest: float) -> list[str]:
    """The cheapest way to cut `pieces` into a line at most `first` ems wide and further ones at most `rest`."""
    edges = [0.0, *accumulate(map(_width, pieces))]
    depths = accumulate((piece.opens * 2 - 1 if isinstance(piece, Bracket) else 0) for piece in pieces)
    gaps = {-1: Gap("", 0)}
    for index, (piece, depth) in enumerate(zip(pieces, depths, strict=True)):
        if isinstance(piece, Gap):
            gaps[index] = piece._replace(cost=piece.cost + _PER_BRACKET * depth)
    gaps[len(pieces)] = Gap("", 0)

    best: dict[int, tuple[float, int]] = {-1: (0.0, -1)}  # for a line that ends here: the cost so far, and its start
    for end in list(gaps)[1:]:
        options: list[tuple[float, int]] = []
        for start in reversed(best):
            used = math_width(gaps[start].opening) + edges[end] - edges[start + 1]
            room = first if start < 0 else rest
            if options and used > max(first, rest):
                break
            unevenness = 2 * (1 - used / room) ** 2 if used <= room else 1000 * (1 + used - room)
            options.append((best[start][0] + _PER_LINE + gaps[end].cost + unevenness, start))
        best[end] = min(options)

    cuts = [len(pieces)]
    while cuts[-1] >= 0:
        cuts.append(best[cuts[-1]][1])
    return [joined([gaps[start].opening, *pieces[start + 1 : end]]) for start, end in pairwise(reversed(cuts))]
