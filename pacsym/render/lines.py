"""Text that fits a terminal: the one place where lines are broken."""

from collections.abc import Sequence
from textwrap import fill

from pacsym.render.sentences import listed
from pacsym.render.text import printable

WIDTH = 79
LABEL_WIDTH = 10
_GLUE = "\N{NO-BREAK SPACE}"


def glued(phrase: str) -> str:
    """A phrase that `wrapped` keeps on one line, if it is short enough."""
    return phrase.replace(" ", _GLUE) if len(phrase) < WIDTH - LABEL_WIDTH else phrase


def wrapped(text: str, first: str = "", indent: int = 0, width: int = WIDTH) -> str:
    """`first` opens the first line, and the others are indented. A long number or name is never cut."""
    lines = fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
        break_long_words=False,
    )
    return lines.replace(_GLUE, " ")


def field(label: str, text: str) -> str:
    lines = wrapped(text, f"  {label}".ljust(LABEL_WIDTH), LABEL_WIDTH)
    return "\n".join(map(printable, lines.split("\n")))


def heading(left: str, right: str) -> str:
    left = printable(left)
    return f"{left}  {right.rjust(WIDTH - len(left) - 2)}"


def enumerated(phrases: Sequence[str]) -> str:
    """a, b and c."""
    return "".join(map(str, listed(phrases)))
