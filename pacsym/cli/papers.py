"""The commands about the papers: verify, constants and latex."""

from __future__ import annotations

import argparse
import gc
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

HOLDS, FAILED = 0, 1


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    verify = command("verify", "check the papers")
    constants = command("constants", "the papers' constants, to any number of digits")
    latex = command("latex", "the papers' checked derivations as LaTeX")
    for parser, run in ((verify, _verify), (constants, _constants), (latex, _latex)):
        parser.set_defaults(run=run)

    for parser in (verify, constants, latex):
        parser.add_argument("ids", nargs="*", metavar="ID", help="a prefix such as ehkv or simon.lemma4 (default: all)")
    constants.add_argument("--digits", type=int, metavar="N", help="significant digits (default: 20)")
    for parser in (verify, constants):
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print JSON Lines")
        if parser is not verify:
            output.add_argument("--latex", action="store_true", help="print LaTeX")
    latex.add_argument("--standalone", action="store_true", help="a whole LaTeX document, not a fragment")
    latex.add_argument("--errata", action="store_true", help="only what does not hold as printed, with the repairs")
    for parser in (verify, latex):
        parser.add_argument("--timeout", type=float, metavar="SECONDS", help="for each result (default: 10)")


def _verify(options: argparse.Namespace) -> int:
    with _collector_paused():
        from pacsym.papers import verify

        verification = verify(options.ids, **_given(options, "timeout"))
    print(_lines(verification.json()) if options.json else verification)
    return HOLDS if verification.ok else FAILED


def _constants(options: argparse.Namespace) -> int:
    from pacsym.papers import constants

    values = constants(options.ids, **_given(options, "digits"))
    print(_lines(values.json()) if options.json else values.latex() if options.latex else values)
    return HOLDS


def _latex(options: argparse.Namespace) -> int:
    from pacsym.papers import latex

    source = latex(options.ids, standalone=options.standalone, errata=options.errata, **_given(options, "timeout"))
    print(source, end="")
    return HOLDS if source.verification.ok else FAILED


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Checking the papers makes many objects and little garbage, and scanning them would take a sixth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _given(options: argparse.Namespace, *names: str) -> dict[str, Any]:
    """The options that the user set. The others keep the defaults of the Python functions."""
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _lines(rows: Iterable[object]) -> str:
    return "\n".join(map(json.dumps, rows))
