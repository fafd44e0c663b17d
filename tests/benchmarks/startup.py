"""The whole process of `pacsym prove` on an easy claim, against merely importing SymPy.

    python tests/benchmarks/startup.py

Exits 1 if pacsym is the slower.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS = 15
COMMANDS = {
    "pacsym prove": [Path(sys.executable).with_name("pacsym"), "prove", "ln(1+x) <= x", "--given", "x > -1"],
    "import sympy": [sys.executable, "-c", "import sympy"],
}


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main():
    # The commands take turns, so that a busy machine slows both. The first round only fills the caches.
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(RUNS + 1)][1:]
    ours, theirs = medians = [median(times) for times in zip(*rounds, strict=True)]
    for name, value in zip(COMMANDS, medians, strict=True):
        print(f"{name}: {value:.3f} s, the median of {RUNS} runs")
    print(f"ratio: {ours / theirs:.2f} (target: at most 1)")
    return int(ours > theirs)


if __name__ == "__main__":
    sys.exit(main())
