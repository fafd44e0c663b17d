"""The text that is being read: a stack of files and of macros' expansions, each of which knows its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pylatexenc.latexwalker import LatexToken, LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from pacsym.errors import InputError
from pacsym.files import NOT_UTF8, accessing, opened

MAX_FILE_BYTES = 20_000_000
MAX_RUNAWAYS = 5

_NO_PACKAGES = LatexContextDb()
_BLANK = re.compile(r"(?:[ \t]|%.*\n|\n(?![ \t]*\n))*+")  # up to a paragraph's end
COMMAND = re.compile(r"\\(?:[A-Za-z@]+|.)")  # pylatexenc ends a name at the @ of a style file
_COMMAND_OR_COMMENT = re.compile(f"%.*|{COMMAND.pattern}")
_ORDINARY = re.compile(r"(?:[^\\%{}\]]|\\[A-Za-z]+|\{(?:[^{}\\%]|\\[A-Za-z]+)*+\})*+")


class Abandoned(InputError):
    """The rest of a file is not read."""


@dataclass
class File:
    path: Path
    text: str

    @staticmethod
    def read(path: Path) -> "File":
        """A byte that is not UTF-8, as in a Latin-1 name, is replaced: formulas do not have such bytes."""
        with accessing(path, "read"):
            if path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes")
            with opened(path) as file:
                text = file.read()
        if "\0" in text:  # in UTF-16 no display would be found, and so no mistake
            raise InputError(f"{path}: {NOT_UTF8}")
        return File(path, text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


class Place(NamedTuple):
    file: File
    line: int

    @property
    def source(self) -> str:
        return self.file.lines[self.line - 1].strip()


class Source:
    """A macro's body has no line ends and its arguments keep theirs, so lines are counted in expansions too."""

    def __init__(self, text: str, start: Place, last_line: int | None = None, closer: str = "") -> None:
        self.text, self.at, self.file = text, 0, start.file
        self.is_file, self.closer = last_line is None, closer
        self._last_line = last_line or len(text) + 1
        self._line, self._counted = start.line, 0
        self._runaways = 0

    def place(self, position: int) -> Place:
        """`position` is not before that of the previous call."""
        self._line += self.text.count("\n", self._counted, position)
        self._counted = max(position, self._counted)
        return Place(self.file, min(self._line, self._last_line))

    def take(self, pattern: re.Pattern[str]) -> str | None:
        """What the pattern matches next, after any spaces and comments."""
        match = pattern.match(self.text, self._after_blank())
        self.at = match.end() if match else self.at
        return match[0] if match else None

    def is_spent(self) -> bool:
        return self._after_blank() == len(self.text)

    def argument(self) -> str:
        """One token, or what a pair of braces holds."""
        if command := self.take(COMMAND):
            return command
        self.at = self._after_blank()
        token = self._token()
        if token.tok == "brace_close" or token.arg == "\n\n":
            self.at = token.pos
            raise InputError("an argument is missing")
        return self._until("}") if token.tok == "brace_open" else str(self.text[token.pos : self.at])

    def option(self) -> str | None:
        if not self.text.startswith("[", start := self._after_blank()):
            return None
        self.at = start + 1
        return self._until("]")

    def up_to(self, command: str) -> str:
        """The text before the next `command`, which is passed too."""
        for match in self.commands():
            if match[0] == command:
                start, self.at = self.at, match.end()
                return self.text[start : match.start()]
        raise self.runaway(f"the {command} that should close this is missing")

    def commands(self) -> Iterator[re.Match[str]]:
        """Those that are still to come, outside comments."""
        return (match for match in _COMMAND_OR_COMMENT.finditer(self.text, self.at) if match[0][0] != "%")

    def runaway(self, reason: str) -> InputError:
        """For a search that came to the end of the text. After many, the text is given up, as each takes long."""
        self._runaways += 1
        if self._runaways <= MAX_RUNAWAYS:
            return InputError(reason)
        self.at = len(self.text)
        return Abandoned(f"{reason}; after {MAX_RUNAWAYS} such faults, the rest of the file was not checked")

    def _after_blank(self) -> int:
        match = _BLANK.match(self.text, self.at)
        return match.end() if match else self.at

    @cached_property
    def _walker(self) -> LatexWalker:
        return LatexWalker(self.text, _NO_PACKAGES)

    def _token(self) -> LatexToken:
        try:
            token = self._walker.get_token(self.at, environments=False)
        except LatexWalkerEndOfStream:
            raise InputError("an argument is never closed") from None
        self.at = token.pos + token.len
        return token

    def _until(self, closing: str) -> str:
        start, depth = self.at, 0
        try:
            while True:
                self.take(_ORDINARY)
                token = self._token()
                if depth == 0 and token.arg == closing and token.tok in ("brace_close", "char"):
                    return self.text[start : token.pos]
                depth += (token.tok == "brace_open") - (token.tok == "brace_close")
        except InputError as error:
            self.at = start
            raise self.runaway(error.reason) from None
