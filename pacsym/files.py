"""Users' files: text in UTF-8, errors that name them, and output that is written whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from pacsym.errors import InputError

FileName = str | os.PathLike[str]
NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"
REPLACED = "\N{REPLACEMENT CHARACTER}"


@contextmanager
def accessing(path: FileName, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {os.fspath(path)}: {error.strerror or error}") from None


def opened(path: FileName) -> TextIO:
    return open(path, encoding="utf-8-sig", errors="replace")


def is_garbled(text: str) -> bool:
    """Whether what `opened` gave was not UTF-8."""
    return REPLACED in text or "\0" in text


def write_whole(path: FileName, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with accessing(path, "write"):
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
            Path(path).write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".pacsym-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():  # before the content, which may be private
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
