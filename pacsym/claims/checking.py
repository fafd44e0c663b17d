"""Deciding every claim of some files."""

import os
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from contextlib import closing

from pacsym.claims.claim_files import Line, lines_of, require_readable
from pacsym.claims.entries import Entry, Report
from pacsym.claims.files import FileName
from pacsym.claims.options import DEFAULT_TIMEOUT, seconds
from pacsym.claims.pool import Answer, Pool
from pacsym.errors import InputError
from pacsym.terms.formulas import LogBase, as_term

Files = FileName | Iterable[FileName]

_MAX_JOBS = 256
_READ_AHEAD = 2000  # lines; the other workers go on this far past a slow claim


def check(files: Files, jobs: int = 1, timeout: float = DEFAULT_TIMEOUT, log_base: LogBase = None) -> Report:
    """Decide the claims of one or more .jsonl files in `jobs` processes, with `timeout` seconds for each claim.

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
    return _decided((line for path in paths for line in lines_of(path)), jobs, options)


def _decided(lines: Iterable[Line], jobs: int, options: dict[str, float | str | None]) -> Generator[Entry, None, None]:
    waiting: deque[tuple[Line, Future[Answer]]] = deque()

    def next_entry() -> Entry:
        entry = _entry(*waiting[0])
        waiting.popleft()
        return entry

    with closing(Pool(jobs)) as pool:
        try:
            for line in lines:
                waiting.append(
                    (line, _refusal(line.problem) if line.problem else pool.submit(line.arguments | options))
                )
                while waiting and (len(waiting) >= _READ_AHEAD or waiting[0][1].done()):
                    yield next_entry()
            while waiting:
                yield next_entry()
        except KeyboardInterrupt:
            yield from [_entry(line, answer) for line, answer in waiting if answer.done()]
            raise


def _refusal(reason: str) -> Future[Answer]:
    answer: Future[Answer] = Future()
    answer.set_result(({"verdict": "error", "reason": reason}, [reason]))
    return answer


def _entry(line: Line, answer: Future[Answer]) -> Entry:
    row, details = answer.result()
    place = {"file": line.file, "line": line.number}
    return Entry({"id": line.id, "claim": line.arguments.get("claim"), **row, **place}, details)
