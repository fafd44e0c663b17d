"""`check`: every step of some papers, and every claim of some claims files."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from pacsym.claims import checking
from pacsym.claims.checking import Task
from pacsym.claims.claim_files import count_claims, require_readable
from pacsym.claims.entries import Entry, Report
from pacsym.claims.options import DEFAULT_TIMEOUT, seconds
from pacsym.errors import InputError
from pacsym.files import FileName
from pacsym.terms.depth import deep_recursion
from pacsym.terms.formulas import LogBase, as_term

Files = FileName | Iterable[FileName]

_MAX_JOBS = 256


def check(files: Files, jobs: int = 1, timeout: float = DEFAULT_TIMEOUT, log_base: LogBase = None) -> Report:
    """Decide the steps of .tex files and the claims of .jsonl files in `jobs` processes, `timeout` seconds for each.

    Ctrl-C returns what is finished. `check_each` gives the same entries one by one, without keeping them."""
    report = Report()
    with closing(check_each(files, jobs, timeout, log_base)) as entries:
        try:
            for entry in entries:
                report.entries.append(entry)
        except KeyboardInterrupt:
            report.interrupted = True
    return report


def check_each(
    files: Files, jobs: int = 1, timeout: float = DEFAULT_TIMEOUT, log_base: LogBase = None
) -> Generator[Entry, None, None]:
    """An entry for each claim, in order, as soon as it is decided. On Ctrl-C, those that were finished out of turn
    are yielded before KeyboardInterrupt is raised."""
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    if isinstance(jobs, bool) or not isinstance(jobs, int) or not 1 <= jobs <= _MAX_JOBS:
        raise InputError(f"the number of jobs must be a whole number from 1 to {_MAX_JOBS}, not {jobs!r}")
    if log_base is not None:
        as_term("1", log_base=log_base)  # a bad base is one error, not one for each line
    for path in paths:
        require_readable(path)
    options = {"timeout": seconds(timeout), "log_base": None if log_base is None else str(log_base)}
    return checking.decided((task for path in paths for task in _tasks(path, log_base)), jobs, options)


def count(paths: Sequence[FileName]) -> int | None:
    """How many entries there will be, if that is known without reading a paper twice."""
    return None if any(map(_is_paper, paths)) else count_claims(paths)


def _is_paper(path: FileName) -> bool:
    return Path(path).suffix.lower() in (".tex", ".ltx", ".latex")


def _tasks(path: FileName, log_base: LogBase) -> Iterator[Task]:
    if not _is_paper(path):
        yield from checking.tasks_of(path)
        return
    from pacsym.documents.report import tasks_of

    with deep_recursion():
        yield from tasks_of(Path(path), log_base)
