"""Reading a claims file: JSON Lines in UTF-8, with `claim` and optionally `id`, `given` and `integer`."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from pacsym.errors import InputError
from pacsym.files import FileName, accessing

_EXAMPLE = '{"claim": "ln(1 + x) <= x", "given": ["x > -1"]}'
_MAX_BRACKETS = 5000  # Python's JSON reader recurses on the C stack


@dataclass
class Line:
    """`arguments` are those of `prove`, unless there is a `problem`."""

    file: str
    number: int
    id: str | int | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None


def require_readable(path: FileName) -> None:
    with accessing(path, "read"):
        if not Path(path).is_fifo():  # opening a pipe twice would lose its contents
            _opened(path).close()


def count_claims(paths: Sequence[FileName]) -> int | None:
    """None if one of the files can be read only once."""
    if not all(Path(path).is_file() for path in paths):
        return None
    return sum(1 for path in paths for _ in lines_of(path))


def lines_of(path: FileName) -> Iterator[Line]:
    line = None
    with accessing(path, "read"), _opened(path) as file:
        for number, text in enumerate(file, 1):
            if line is None and text.strip() == "[":  # one message, rather than one for each line
                problem = f"this is one JSON array; write one object a line with no commas between, such as {_EXAMPLE}"
                yield Line(os.fspath(path), number, problem=problem)
                return
            if text.strip():
                line = Line(os.fspath(path), number)
                try:
                    _read(text, line)
                except InputError as error:
                    line.problem = error.reason
                yield line
    if line is None:
        yield Line(os.fspath(path), 1, problem=f"the file has no claims; a line looks like {_EXAMPLE}")


def _opened(path: FileName) -> TextIO:
    return open(path, encoding="utf-8-sig", errors="replace")


def _read(text: str, line: Line) -> None:
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise InputError("this is not UTF-8 text; save the file as UTF-8")
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise InputError("the line has too many brackets")
    try:
        # A number stays as it was written, so that an id such as 3.10 is not changed.
        content = json.loads(text.strip().lstrip("\ufeff"), parse_float=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        detail = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise InputError(f"this is not JSON ({detail}); each line is one object, such as {_EXAMPLE}") from None
    if not isinstance(content, dict):
        raise InputError(f"each line is one object, such as {_EXAMPLE}")
    if not isinstance(content.get("id"), str | int | None):
        raise InputError('"id" must be a string or a number')
    line.id = content.get("id")
    # Ignoring "Given" would silently change the claim.
    for key in content:
        if key != (meant := key.strip().lower()) and meant in ("claim", "given", "integer"):
            raise InputError(f'write the key "{key}" as "{meant}"')
    if not isinstance(content.get("claim"), str):
        raise InputError('the line needs a "claim", which is a string')
    line.arguments = {"claim": content["claim"], **{key: _strings(content, key) for key in ("given", "integer")}}


def _strings(content: dict[str, Any], key: str) -> list[str]:
    value = content.get(key)
    items = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f'"{key}" must be a string or a list of strings')
    return [item for item in items if item.strip()]
