r"""The files that a paper reads with `\input` and its kin, and how much text a paper may come to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pacsym.documents.sources import File, Place, Source
from pacsym.errors import InputError

MAX_INPUTS = 2_000
MAX_CHARACTERS = 50_000_000  # of all files and all expansions of macros
MAX_ALL_EXPANSIONS = 250_000

TEXT_COMMANDS = (r"\input", r"\include", r"\subfile", r"\import", r"\subimport", r"\InputIfFileExists")
STYLE_COMMANDS = (r"\usepackage", r"\RequirePackage", r"\documentclass")

_FILE_NAME = re.compile(r"[^\s{}\\%]+")
_STAR = re.compile(r"\*")


class Inputs:
    def __init__(self, root: Path) -> None:
        self.folder = root.parent
        self.styles: set[Path] = set()
        self._files = self._expansions = self._characters = 0

    def text(self, command: str, stack: Sequence[Source], in_preamble: bool) -> list[Source]:
        """The file that is named next, if there is one to read."""
        source = stack[-1]
        if command.endswith("import"):
            source.take(_STAR)
            name = str(Path(source.argument().strip(), source.argument().strip()))
        else:
            name = (source.take(_FILE_NAME) or source.argument()).strip().strip('"')
        folders = [self.folder, source.file.path.parent][:: -1 if command == r"\subimport" else 1]
        path = next(filter(_is_file, (folder / (name + end) for folder in folders for end in (".tex", ""))), None)
        if path is None:
            if in_preamble or command == r"\InputIfFileExists":  # in the preamble it is likely one of TeX's own files
                return []
            raise InputError(f"cannot find the file {name}, so it was not checked")
        if any(each.is_file and each.file.path.samefile(path) for each in stack):
            raise InputError(f"{name} is already being read: the files include one another in a cycle")
        return [self.read(path)]

    def style(self, command: str, source: Source) -> list[Source]:
        """The style files that are named next and lie beside the paper, the first one last."""
        source.option()
        suffix = "cls" if command.endswith("class") else "sty"
        paths = dict.fromkeys(self.folder / f"{name.strip()}.{suffix}" for name in source.argument().split(","))
        new = [path for path in reversed(paths) if path not in self.styles and _is_file(path)]
        self.styles.update(new)
        return list(map(self.read, new))

    def read(self, path: Path) -> Source:
        self._files += 1
        file = File.read(path)
        self._characters += len(file.text)
        return Source(file.text, Place(file, 1))

    def count_expansion(self, text: str) -> None:
        self._expansions += 1
        self._characters += len(text)

    @property
    def excess(self) -> str | None:
        """The limit that the paper has passed."""
        if self._files > MAX_INPUTS + 1:
            return f"a paper may have at most {MAX_INPUTS:,} inputs"
        if self._expansions > MAX_ALL_EXPANSIONS:
            return f"a paper's macros may be expanded at most {MAX_ALL_EXPANSIONS:,} times"
        if self._characters > MAX_CHARACTERS:
            return f"a paper may have at most {MAX_CHARACTERS:,} characters, with its inputs and its macros written out"
        return None


def _is_file(path: Path) -> bool:
    with suppress(OSError, ValueError):  # a name that is too long, or has a null in it
        return path.is_file()
    return False
