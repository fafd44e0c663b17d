r"""Displays that stay inside the text width.

>>> from pacsym.terms.reader import read_term
>>> print(align(read_term("ln(1 + x)"), [("<=", read_term("x"), "concavity"), ("<", read_term("e^x"), None)]))
\begin{align*}
\ln(1 + x) &\le x && \text{concavity} \\
&< e^{x}
\end{align*}

Lines are broken at relations, then at + and -, then inside brackets and products. A chain longer than a page needs
`\allowdisplaybreaks` in the document.
"""

from collections.abc import Iterable, Sequence

from pacsym.terms.latex import RELATION_SIGNS, typeset
from pacsym.terms.notation import Notation
from pacsym.terms.pieces import Pieces, joined, lines
from pacsym.terms.pieces import width as width_of
from pacsym.terms.tree import Term
from pacsym.terms.widths import math_width, text_width

TEXT_WIDTH = 32.5  # ems; an article has 34.5 at 10pt, 32.9 at 11pt and 33.2 at 12pt

Row = tuple[str, Term, str | None]

_QUAD, _QQUAD = 1.0, 2.0
_MARGIN = 9.0  # what an indent, a sign and a few brackets take from the room for something unbreakable


def display(formula: Term, notation: Notation | None = None, *, width: float = TEXT_WIDTH) -> str:
    """A displayed formula, term or definition, at most `width` ems wide."""
    (whole,) = typeset([formula], notation, room=width)
    if width_of(whole) <= width:
        return f"\\[\n{joined(whole)}\n\\]"
    if formula.op in RELATION_SIGNS:
        return align(formula.args[0], [(formula.op, formula.args[1], None)], notation, width=width)
    (whole,) = typeset([formula], notation, room=width - _MARGIN)
    return _environment(_hanging(whole, width, indent=""))


def align(first: Term, rows: Iterable[Row], notation: Notation | None = None, *, width: float = TEXT_WIDTH) -> str:
    """The chain that starts at `first`. A row is a relation such as `<=`, the next term, and a reason or None.

    A reason is LaTeX for text mode, so its mathematics stands between `$` signs."""
    rows = list(rows)
    if not rows:
        return display(first, notation, width=width)
    head, *sides = typeset([first, *(term for _, term, _ in rows)], notation, room=width - _MARGIN)
    steps = [(f"{RELATION_SIGNS[op]} ", *side) for (op, _, _), side in zip(rows, sides, strict=True)]
    reasons = [reason for _, _, reason in rows]

    # The first term stands to the left of the chain, unless it would crowd the steps: then it has its own line.
    left, widest = width_of(head), max(map(width_of, steps))
    if left <= 3 * _QUAD or (left + widest <= width and (left <= width / 3 or len(rows) == 1)):
        top, *rest = _steps(steps, reasons, width - left, indent="")
        return _environment([f"{joined(head)} {top}", *rest])
    above = _hanging(head, width, indent="")
    closing = f"{above[-1]} {joined(steps[0])}"
    if len(above) > 1 and reasons == [None] and math_width(closing) <= width:
        return _environment([*above[:-1], closing])
    return _environment([*above, *_steps(steps, reasons, width, indent=r"\quad ", above=above)])


def _steps(
    steps: Sequence[Pieces], reasons: Sequence[str | None], room: float, indent: str, above: Sequence[str] = ()
) -> list[str]:
    """The rows of the steps, with their reasons. The rows `above` them share their column."""
    blocks = [_hanging(step, room, indent) for step in steps]
    widest_line = max(math_width(line) for block in (above, *blocks) for line in block)
    in_a_column = widest_line + _QQUAD + max(text_width(reason or "") for reason in reasons) <= room
    below = rf"&{indent}\qquad "
    for block, reason in zip(blocks, reasons, strict=True):
        if not reason:
            continue
        if in_a_column:
            block[-1] += rf" && \text{{{reason}}}"
        elif math_width(block[-1]) + _QQUAD + text_width(reason) <= room:
            block[-1] += rf" \qquad \text{{{reason}}}"
        elif math_width(below) + text_width(reason) <= room:
            block.append(rf"{below}\text{{{reason}}}")
        else:
            block.append(rf"{below}\parbox[t]{{{room - math_width(below) - 0.1:.1f}em}}{{\raggedright {reason}}}")
    return [line for block in blocks for line in block]


def _hanging(pieces: Pieces, room: float, indent: str) -> list[str]:
    """Rows of an `align*`, those after the first indented further."""
    room -= math_width(indent)
    first, *rest = lines(pieces, room, room - _QQUAD)
    return [f"&{indent}{first}", *(rf"&{indent}\qquad {line}" for line in rest)]


def _environment(rows: Sequence[str]) -> str:
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"
