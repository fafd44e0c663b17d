"""Memory and throughput of `check` on many distinct claims, with one job and with two. Needs Linux.

    python tests/benchmarks/throughput.py [COUNT]

Exits 1 if two jobs give less than 1.7 times the throughput of one, which takes two idle cores.
"""

import json
import random
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from pacsym import check_each

TARGET = 1.7
FORMS = [
    ("x^2 + {a}^2 >= 2*{a}*x - {b}", []),
    ("ln(1 + {a}*x) <= {a}*x + {b}", ["x > 0"]),
    ("{a}*x/(x + {b}) < {a}", ["x > 0"]),
    ("exp({a}*x) > {b}*x^2", []),
]


def claims(count):
    generator = random.Random(0)
    for a in range(2, count + 2):
        form, given = generator.choice(FORMS)
        yield {"claim": form.format(a=a, b=generator.randrange(2, 100)), "given": given}


def megabytes(process):
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * resource.getpagesize() >> 20


def workers():
    return [child for path in Path("/proc/self/task").glob("*/children") for child in path.read_text().split()]


def worker_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(path, count, jobs):
    start, parent, children = time.perf_counter(), time.process_time(), worker_seconds()
    verdicts, memory = Counter(), []
    for done, entry in enumerate(check_each(path, jobs=jobs), 1):
        verdicts[str(entry.verdict)] += 1
        if done % max(1, count // 10) == 0:
            try:
                memory.append(f"{megabytes('self')}+{max(map(megabytes, workers()), default=0)}")
            except OSError:  # a thread or a worker ended while it was being read
                memory.append("?")
    elapsed = time.perf_counter() - start
    print(f"--jobs {jobs}: {count / elapsed:.0f} claims a second; {dict(verdicts)}")
    print(f"  process time: parent {time.process_time() - parent:.1f} s, workers {worker_seconds() - children:.1f} s")
    print("  MB after each tenth (parent+largest worker):", *memory, flush=True)
    return elapsed


def main(count=10_000):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "claims.jsonl")
        with path.open("w") as file:
            file.writelines(json.dumps(row) + "\n" for row in claims(count))
        ratio = measure(path, count, 1) / measure(path, count, 2)
    print(f"ratio: {ratio:.2f} (target: at least {TARGET})")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
