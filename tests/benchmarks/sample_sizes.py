"""The whole process of `pacsym bounds`, against merely importing SymPy, in processor time.

    python tests/benchmarks/sample_sizes.py

Exits 1 if it takes more than 5 times as long at VC dimension 100.
"""

import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

RUNS, TARGET = 5, 5
SETTINGS = [(vc, eps) for vc in (100, 1000, 3000, 10_000) for eps in ("0.01", "1e-9", "1e-100")]
PACSYM = Path(sys.executable).with_name("pacsym")
COMMANDS = [
    [sys.executable, "-c", "import sympy"],
    *([PACSYM, "bounds", "--vc", str(vc), "--eps", eps, "--delta", "0.001"] for vc, eps in SETTINGS),
]


def cost(command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    rounds = [list(map(cost, COMMANDS)) for _ in range(RUNS)]
    sympy, *ours = (median(times) for times in zip(*rounds, strict=True))
    print(f"import sympy: {sympy:.2f} s, the median of {RUNS} runs")
    for (vc, eps), seconds in zip(SETTINGS, ours, strict=True):
        print(f"VC dimension {vc:>6}, epsilon {eps}: {seconds:.2f} s, ratio {seconds / sympy:.1f}")
    return int(max(ours[:3]) > TARGET * sympy)


if __name__ == "__main__":
    sys.exit(main())
