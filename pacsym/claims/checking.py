"""Deciding many claims in worker processes, with the results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from pacsym.claims.claim_files import Line, lines_of
from pacsym.claims.entries import Entry
from pacsym.claims.pool import Answer, Pool
from pacsym.files import FileName

_READ_AHEAD = 2000  # tasks; the other workers go on this far past a slow claim


class Task(NamedTuple):
    """`work` is a request for a worker, or else the answer itself. Tasks with one `key` share one answer."""

    entry: Callable[[Answer], Entry]
    work: dict[str, Any] | Answer
    key: str | None = None


def tasks_of(path: FileName) -> Iterator[Task]:
    for line in lines_of(path):
        refusal = ({"verdict": "error", "reason": line.problem}, [line.problem]) if line.problem else None
        yield Task(partial(_entry, line), refusal or line.arguments)


def decided(tasks: Iterable[Task], jobs: int, options: Mapping[str, object]) -> Generator[Entry, None, None]:
    waiting: deque[tuple[Task, Future[Answer]]] = deque()
    shared: dict[str, Future[Answer]] = {}

    def started(task: Task) -> Future[Answer]:
        if not isinstance(task.work, dict):
            answer: Future[Answer] = Future()
            answer.set_result(task.work)
            return answer
        if task.key is None:
            return pool.submit({**task.work, **options})
        if task.key not in shared:
            shared[task.key] = pool.submit({**task.work, **options})
        return shared[task.key]

    def next_entry() -> Entry:
        task, answer = waiting[0]
        entry = task.entry(answer.result())
        waiting.popleft()
        return entry

    with closing(Pool(jobs)) as pool:
        try:
            for task in tasks:
                waiting.append((task, started(task)))
                while waiting and (len(waiting) >= _READ_AHEAD or waiting[0][1].done()):
                    yield next_entry()
            while waiting:
                yield next_entry()
        except KeyboardInterrupt:
            yield from [task.entry(answer.result()) for task, answer in waiting if answer.done()]
            raise


def _entry(line: Line, answer: Answer) -> Entry:
    row, details = answer
    place = {"file": line.file, "line": line.number}
    return Entry({"id": line.id, "claim": line.arguments.get("claim"), **row, **place}, details)
