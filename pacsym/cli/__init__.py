"""The `pacsym` command. A module's `register` adds its commands, each with a function `run` that gives the exit code.

Modules here import the mathematics only inside `run`, so that a command pays for nothing but its own job.
"""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence

from pacsym import __version__
from pacsym.cli import bounds, claims, papers, simulate, tighten
from pacsym.errors import InputError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
_OPTION = re.compile(r"-|--|-[A-Za-z][0-9]*|--[a-z][-a-z]*(=.*)?", re.DOTALL)


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        options = _parsed(sys.argv[1:] if arguments is None else arguments)
        code: int = options.run(options)
        sys.stdout.flush()
    except InputError as error:
        return _complain(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        return _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return code


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the shell; `print` would send messages for a missing stderr to stdout
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pacsym",
        description="Prove, typeset and tighten the inequalities in learning-theory papers.",
        epilog="Exit codes: 0 all holds; 1 something is refuted, undefined, vacuous or failed; 2 bad input; "
        "3 nothing wrong found, but something is unknown.",
    )
    parser.add_argument("--version", action="version", version=f"pacsym {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    papers.register(commands)
    claims.register(commands)
    bounds.register(commands)
    simulate.register(commands)
    tighten.register(commands)
    return parser


def _parsed(arguments: Sequence[str]) -> argparse.Namespace:
    """argparse would take a formula such as `-1<x` for an option, so meanwhile a space stands before it."""
    parser = _parser()
    shielded = [f" {word}" if word.startswith("-") and not _OPTION.fullmatch(word) else word for word in arguments]
    options, extra = parser.parse_known_args(shielded or ["--help"])
    if extra:
        words = " ".join(repr(word.strip()) for word in extra)
        parser.error(f"unrecognized arguments: {words} (a formula needs quotes, and each hypothesis its own --given)")
    return argparse.Namespace(**{name: _unshielded(value) for name, value in vars(options).items()})


def _unshielded(value: object) -> object:
    if isinstance(value, list):
        return [_unshielded(item) for item in value]
    return value[1:] if isinstance(value, str) and value.startswith(" -") else value


def _complain(message: str) -> int:
    from pacsym.render.text import printable

    print("pacsym:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return BAD_INPUT
