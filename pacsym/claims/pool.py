"""Worker processes that decide claims, one at a time each, so that a crash or a hang costs a single claim.

They are plain subprocesses. multiprocessing would re-run a script that lacks a `__main__` guard, or fork a notebook's
threads, and its pools cannot stop one task.
"""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from math import inf
from queue import LifoQueue
from time import perf_counter, sleep
from typing import Any

Answer = tuple[dict[str, Any], list[str]]

COMMAND = (sys.executable, "-P", "-m", "pacsym.claims.worker")
_LIFETIME = 2000  # claims; a fresh worker gives back the memory that caches have taken
_GRACE = 0.9  # seconds beyond the timeout, after which a worker is killed
_GLANCE = 0.05  # seconds between a watchdog's looks at the clock


class Pool:
    """A thread waits on each worker. Workers start when they are first needed."""

    def __init__(self, jobs: int) -> None:
        self._threads = ThreadPoolExecutor(jobs)
        self._workers = [_Worker() for _ in range(jobs)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, arguments: dict[str, Any]) -> Future[Answer]:
        return self._threads.submit(self._answer, arguments)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()
        for worker in self._workers:
            worker.discard()

    def _answer(self, arguments: dict[str, Any]) -> Answer:
        worker = self._idle.get()
        try:
            return worker.ask(arguments)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._asked = 0
        self._deadline = inf

    def ask(self, arguments: dict[str, Any]) -> Answer:
        self._asked += 1
        if self._asked % _LIFETIME == 0:
            self.discard()
        process = self._process or self._start()
        assert process.stdin and process.stdout
        start, timeout = perf_counter(), arguments["timeout"]
        self._deadline = start + timeout + _GRACE
        try:
            process.stdin.write(json.dumps(arguments).encode() + b"\n")
            process.stdin.flush()
            row, details = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self.discard()
            spent = perf_counter() - start
            reason = f"the time limit of {timeout:g} s passed" if spent > timeout else "the worker process died"
            return {"verdict": "unknown", "reason": reason, "seconds": round(spent, 6)}, [f"Undecided: {reason}."]
        finally:
            deadline, self._deadline = self._deadline, inf
        if perf_counter() > deadline:  # the watchdog may be about to strike, which must not cost the next claim
            self.discard()
        return row, details

    def retire(self) -> None:
        """Called from another thread, to end `ask` at once."""
        self._retired = True
        if process := self._process:
            process.kill()

    def discard(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        process = self._process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which must not mistake it for a crash
        )
        if self._retired:
            process.kill()
        assert process.stdout
        process.stdout.readline()  # its imports do not count against a claim's time
        threading.Thread(target=self._watch, args=(process,), daemon=True).start()
        return process

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        """One thread for the life of the process, since a timer for each claim would start a thread each time."""
        while self._process is process:
            if perf_counter() > self._deadline:
                process.kill()
            sleep(_GLANCE)
