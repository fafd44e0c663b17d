"""Cutting a file into JSON objects, a line at a time, so that a broken one costs only itself.

Objects may span lines or share one. The brackets and commas of an array around them are passed over, as are comments
and Markdown fences.

>>> [(record.line, record.content()) for record in records(['[{"a": 1}, // first\\n', ' {"b":\\n', '2,}]'])]
[(1, {'a': 1}), (2, {'b': 2})]
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pacsym.errors import InputError
from pacsym.files import NOT_UTF8, REPLACED, is_garbled

EXAMPLE = '{"claim": "ln(1 + x) <= x", "given": ["x > -1"]}'
ASIDE = r"(?:#|//|```|~~~).*"  # a comment or a fence, to the end of its line
_MAX_BRACKETS = 5000  # Python's JSON reader recurses on the C stack

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|[{{}}]|#|//")
_BETWEEN = re.compile(rf"[\s\ufeff,\[\]]*+(?:{ASIDE}\n?)?")
_NEXT = re.compile(rf"{_BETWEEN.pattern}(?:\{{|\Z)")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[]}}])")


class Members(dict[str, Any]):
    """A JSON object. Of a key that it `repeats`, only the last value is kept."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.written = [key for key, _ in pairs]

    def repeats(self, key: str) -> bool:
        return self.written.count(key) > 1


@dataclass
class Record:
    """What should be one object, and where it starts. Columns count from 0."""

    line: int
    column: int
    parts: list[str] = field(default_factory=list)
    depth: int = 0

    def take(self, text: str, start: int) -> int:
        """Add what belongs to this record of a line, and say where that ends."""
        end = len(text)
        for token in _TOKEN.finditer(text, start) if self.depth or text[start] == "{" else ():
            if token[0] in ("#", "//"):
                self.parts.append(text[start : token.start()] + "\n")
                return end
            self.depth += (token[0] == "{") - (token[0] == "}")
            if self.depth == 0:
                # Anything else that follows may be a hypothesis after a stray brace, so it spoils this object.
                end = token.end() if _NEXT.match(text, token.end()) else end
                break
        self.parts.append(text[start:end])
        return end

    def content(self) -> Members:
        text = "".join(self.parts).rstrip()
        if is_garbled(text):
            raise InputError(NOT_UTF8)
        if not text.startswith("{"):
            raise InputError(f"expected an object such as {EXAMPLE}, not {text[:40]!r}")
        if text.count("[") + text.count("{") > _MAX_BRACKETS:
            raise InputError("the object has too many brackets")
        text = _LAST_COMMA.sub(lambda match: match[1] or " ", text)
        try:
            # A number stays as it was written, so that an id such as 3.10 is not changed.
            content: Members = json.loads(text, object_pairs_hook=Members, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            raise InputError(self._fault(error)) from None
        except (ValueError, RecursionError):
            raise InputError("this is not JSON (it is too large)") from None
        return content

    def _fault(self, error: json.JSONDecodeError) -> str:
        line, column = self.line + error.lineno - 1, error.colno + self.column * (error.lineno == 1)
        cause, advice = error.msg.removesuffix(" at"), f"a claim looks like {EXAMPLE}"
        if error.pos == len(error.doc):
            cause = "The object is never closed"
        elif "escape" in cause:
            advice = r"in JSON each backslash is doubled, as in \\le"
        return f"this is not JSON ({cause}: line {line}, column {column}); {advice}"


def records(lines: Iterable[str]) -> Iterator[Record]:
    record = None
    for number, text in enumerate(lines, 1):
        # An object inside this one would be indented further, so this one was left open.
        if record and text[: record.column + 1].lstrip().startswith("{"):
            yield record
            record = None
        at = 0
        while (at := at if record else _after_gap(text, at)) < len(text):
            record = record or Record(number, at)
            at = record.take(text, at)
            if record.depth == 0:
                yield record
                record = None
        if number == 1 and text.startswith(2 * REPLACED):  # UTF-16: one message, rather than one for each line
            break
    if record:
        yield record


def _after_gap(text: str, start: int) -> int:
    gap = _BETWEEN.match(text, start)
    return gap.end() if gap else start
