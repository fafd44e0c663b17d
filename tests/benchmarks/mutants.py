"""Mutation testing of the kernel: the small changes to it that no test in tests/kernel notices.

python tests/benchmarks/mutants.py RESULTS.jsonl [TEST_FILE...]

Prints the survivors. A mutant that RESULTS.jsonl records as killed is not run again. No source file is written: each
mutant is compiled in a forked process, with capped time and memory, which runs the tests that reach the changed
expression until one fails. The tests are called directly, since starting pytest takes longer than most mutants live.
"""

import ast
import builtins
import gc
import importlib
import itertools
import json
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest
from mutations import mutants_of, with_probes

ROOT = Path(__file__).resolve().parents[2]
TARGETS = [
    *sorted(ROOT.glob("pacsym/kernel/*.py")),
    ROOT / "pacsym/terms/substitution.py",
    ROOT / "pacsym/terms/tree.py",
]
MAX_BYTES = 2 << 30
compiled, reached = {}, set()


def get_code(loader, name, original=SourceFileLoader.get_code):
    """Each file is read once, so an edit during the run changes nothing."""
    if loader.path not in compiled:
        compiled[loader.path] = original(loader, name)
    return compiled[loader.path]


def calls_of(module):
    """Each test of a module, with the arguments of each of its cases."""
    for name, test in vars(importlib.import_module(module)).items():
        if name.startswith("test_"):
            tables = []
            for names, rows in (mark.args for mark in getattr(test, "pytestmark", [])):
                single = isinstance(names, str)
                tables.append([{names: row} if single else dict(zip(names, row, strict=True)) for row in rows])
            for case in itertools.product(*tables):
                yield name, test, {key: value for part in case for key, value in part.items()}


def call(test, arguments):
    with pytest.MonkeyPatch.context() as patch:
        fixtures = {"monkeypatch": patch} if "monkeypatch" in test.__code__.co_varnames else {}
        test(**arguments, **fixtures)


def forked(job, *args):
    """What the generator `job` yields in a child process, up to its end or its death."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        with suppress(BaseException):
            for found in job(*args):
                os.write(writing, json.dumps(found).encode() + b"\n")
        os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        found = [json.loads(line) for line in pipe]
    os.waitpid(child, 0)
    return found


def measure(test, arguments):
    reached.clear()
    start = time.process_time()
    call(test, arguments)
    yield time.process_time() - start, list(reached)


def survey(module, probed):
    """For each case of a test module: its name, its cost, and the places that it reaches from cold caches."""
    compiled.update(probed)
    calls = list(calls_of(module))
    yield list(reached)
    for name, test, arguments in calls:
        yield name, forked(measure, test, arguments)


def trial(path, source, cases):
    """Yields each case before it is run, and None if all pass."""
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # FLINT prints before it aborts
    compiled[path], calls = compile(source, path, "exec"), {}
    for module, position, name, seconds in cases:
        yield f"{module}::{name}"
        signal.setitimer(signal.ITIMER_PROF, 0.6 + 2 * seconds)
        if module not in calls:
            calls[module] = list(calls_of(module))
        call(*calls[module][position][1:])
    yield None


def warm_up(modules):
    """Load the libraries and compile everything, then forget the project's modules, which each child runs afresh."""
    sys.path[:0] = map(str, (ROOT, ROOT / "tests", ROOT / "tests/kernel"))
    SourceFileLoader.get_code, time.monotonic = get_code, time.process_time
    for module in (*modules, "pacsym.terms.plain"):
        importlib.import_module(module)
    for name, module in list(sys.modules.items()):
        if name != "__main__" and Path(getattr(module, "__file__", None) or "/").is_relative_to(ROOT):
            del sys.modules[name]
    gc.collect()
    gc.disable()


def covering_cases(modules, probed):
    """The cases to try for each place. For a place that only imports reach, those are all of the module's cases."""
    covering = defaultdict(list)
    for module in modules:
        on_import, *found = forked(survey, module, probed)
        cases, in_tests = [], defaultdict(list)
        for position, (name, outcome) in enumerate(found):
            if not outcome:
                sys.exit(f"{module}::{name} fails without any mutation")
            [(seconds, places)] = outcome
            cases.append((module, position, name, seconds))
            for place in places:
                in_tests[place].append(cases[-1])
        for place in {*on_import, *in_tests}:
            covering[place] += in_tests.get(place, cases)
    return covering


def main(results, *test_files):
    modules = [Path(path).stem for path in test_files or sorted(ROOT.glob("tests/kernel/test_*.py"))]
    sources = {str(path): path.read_bytes() for path in TARGETS}
    warm_up(modules)
    mutants, probed = [], {}
    for path, source in sources.items():
        tree = ast.parse(source)
        mutants += (own := list(mutants_of(path, source, tree)))
        probed[path] = compile(with_probes(tree, own), path, "exec")
    builtins._probe = reached.add
    covering, kills = covering_cases(modules, probed), Counter()
    with open(results, "a+", buffering=1, encoding="utf-8") as log:
        log.seek(0)
        killers = {row["mutant"]: row["killer"] for row in map(json.loads, log)}
        for mutant in mutants:
            if killers.get(mutant.name):
                continue
            # Cheap tests first, and those that have killed the mutant's neighbours.
            cases = sorted(
                covering[mutant.place],
                key=lambda case: (case[3] + 0.002) / (1 + 30 * kills[mutant.scope, f"{case[0]}::{case[2]}"]),
            )
            killer = ["compiler", *forked(trial, mutant.path, mutant.applied(sources[mutant.path]), cases)][-1]
            killers[mutant.name] = killer
            kills[mutant.scope, killer] += 1
            print(json.dumps({"mutant": mutant.name, "line": mutant.line, "killer": killer}), file=log)
            if not killer:
                print(f"{mutant.line:4} {mutant.name}", flush=True)
    print(f"{sum(bool(killers[mutant.name]) for mutant in mutants)} of {len(mutants)} mutants killed")


if __name__ == "__main__":
    main(*sys.argv[1:])
