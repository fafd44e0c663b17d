"""Reading a claims file: JSON objects in UTF-8, with `claim` and optionally `id`, `given` and `integer`."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pacsym.claims.records import EXAMPLE, Members, records
from pacsym.errors import InputError
from pacsym.files import FileName, accessing, opened

_KEYS = ("claim", "given", "integer")
# LaTeX commands that are valid JSON with a single backslash: "\rho" is a carriage return and the product h*o.
# A tab or a line end before any other word is only a space, and so is one before the constant in "x <\ne^x".
_SWALLOWED = re.compile(
    r"[\b\f][A-Za-z]+|(?:\t(?:au|heta|imes|frac|binom|anh?|ilde|ext[a-z]*)|\r(?:ho|ight|floor|ceil|vert)"
    r"|\n(?:eq|abla|ot|leq?|geq?))(?![A-Za-z])"
    r"|\n[eu](?=[^$]*\$\s*\Z)(?![A-Za-z^])"
)


@dataclass
class Line:
    """A claim, by the line that it starts on. `arguments` are those of `prove`, unless there is a `problem`."""

    file: str
    number: int
    id: str | int | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None


def require_readable(path: FileName) -> None:
    with accessing(path, "read"):
        if not Path(path).is_fifo():  # opening a pipe twice would lose its contents
            opened(path).close()


def count_claims(paths: Sequence[FileName]) -> int | None:
    """None if one of the files can be read only once."""
    if not all(Path(path).is_file() for path in paths):
        return None
    return sum(1 for path in paths for _ in lines_of(path))


def lines_of(path: FileName) -> Iterator[Line]:
    line = None
    with accessing(path, "read"), opened(path) as file:
        for record in records(file):
            line = Line(os.fspath(path), record.line)
            try:
                _read(record.content(), line)
            except InputError as error:
                line.problem = error.reason
            yield line
    if line is None:
        yield Line(os.fspath(path), 1, problem=f"the file has no claims; a line looks like {EXAMPLE}")


def _read(content: Members, line: Line) -> None:
    if not isinstance(content.get("id"), str | int | None):
        raise InputError('"id" must be a string or a number')
    line.id = content.get("id")
    # Ignoring "Given", or the first of two, would silently change the claim.
    for key in content:
        if key != (meant := key.strip().lower()) and meant in _KEYS:
            raise InputError(f'write the key "{key}" as "{meant}"')
        if key in _KEYS and content.repeats(key):
            raise InputError(f'the key "{key}" occurs twice; write it once' + ", with a list" * (key != "claim"))
    if not isinstance(claim := content.get("claim"), str):
        is_certificate = "sha256" in content and "steps" in content
        raise InputError(
            "this is a certificate; check it with pacsym replay"
            if is_certificate
            else 'the object needs a "claim", which is a string'
        )
    given = _strings(content, "given")
    for formula in (claim, *given):
        if swallowed := _SWALLOWED.search(formula):
            command = json.dumps(swallowed[0]).strip('"')
            raise InputError(f"JSON reads {command[:2]} as a control character, so write {command} as \\{command}")
    line.arguments = {"claim": claim, "given": given, "integer": _strings(content, "integer")}


def _strings(content: dict[str, Any], key: str) -> list[str]:
    value = content.get(key)
    items = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f'"{key}" must be a string or a list of strings')
    return [item for item in items if item.strip()]
