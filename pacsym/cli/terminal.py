"""Printing for people: wrapped and coloured on a terminal, and left as it is for a pipe."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

_COLOURS = {"proved": 32, "accepted": 32, "unknown": 33}
_COLOURS |= dict.fromkeys(("refuted", "undefined", "vacuous", "rejected", "error"), 31)
_VERDICT = re.compile("|".join(_COLOURS))
_NARROWEST = 40


def show(text: str) -> None:
    """Print a result that starts with its verdict."""
    on_terminal = sys.stdout.isatty()
    if on_terminal or "COLUMNS" in os.environ:
        text = _wrapped(text, max(_NARROWEST, shutil.get_terminal_size().columns))
    if on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _coloured(text)
    print(text, flush=True)


def show_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row), flush=True)


@contextmanager
def progress(count: Callable[[], int | None]) -> Iterator[Callable[[Callable[[], None]], None]]:
    """A bar on stderr, if that is a terminal. Gives a function that runs a printing action and advances the bar."""
    if not sys.stderr.isatty():
        yield lambda action: action()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=count())

        def advance(action: Callable[[], None]) -> None:
            bar.advance(task)
            if sys.stdout.isatty():  # the bar steps aside, or the result would be printed into it
                bar.stop()
            action()
            bar.start()

        yield advance


def _wrapped(text: str, width: int) -> str:
    lines: list[str] = []
    for line in text.split("\n"):
        hanging = " " * (len(line) - len(line.lstrip()) + 4)
        lines += textwrap.wrap(line, width, subsequent_indent=hanging, break_on_hyphens=False)
    return "\n".join(lines)


def _coloured(text: str) -> str:
    verdict = _VERDICT.match(text)
    return f"\x1b[1;{_COLOURS[verdict[0]]}m{verdict[0]}\x1b[0m{text[verdict.end() :]}" if verdict else text
