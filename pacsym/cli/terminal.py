"""Printing for people: wrapped and coloured on a terminal, and left as it is for a pipe."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

_COLOURS = {"proved": 32, "accepted": 32, "unknown": 33, "unchecked": 33, "skipped": 36}
_COLOURS |= dict.fromkeys(("refuted", "undefined", "vacuous", "rejected", "error"), 31)
_VERDICT = re.compile(rf"(?:.*?:[0-9]+: )??({'|'.join(_COLOURS)})\b")
_NARROWEST = 40


def show(text: str) -> None:
    """Print a result that starts with its verdict, or with a file, a line and the verdict."""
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
    from pacsym.render.lines import wrapped

    lines: list[str] = []
    for line in text.split("\n"):
        if line.lstrip().startswith(("| ", "% pacsym:")):  # to be compared or pasted as it is
            lines.append(line)
            continue
        hanging = len(line) - len(line.lstrip()) + 4
        lines.append(wrapped(line, indent=hanging, width=width))
    return "\n".join(lines)


def _coloured(text: str) -> str:
    verdict = _VERDICT.match(text)
    return text if verdict is None else text[: verdict.start(1)] + _bold(verdict[1]) + text[verdict.end() :]


def _bold(verdict: str) -> str:
    return f"\x1b[1;{_COLOURS[verdict]}m{verdict}\x1b[0m"
