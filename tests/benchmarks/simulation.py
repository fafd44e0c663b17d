"""Processor time and peak memory of a simulation as trials and examples grow tenfold.

    python tests/benchmarks/simulation.py

Exits 1 if the time for each example doubles, or if more trials take a tenth more memory.
"""

import sys
import tracemalloc
from time import process_time

from pacsym import simulate


def measured(examples, trials):
    tracemalloc.start()
    start = process_time()
    simulate(examples=examples, trials=trials)
    seconds, peak = process_time() - start, tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"{examples:>6} examples, {trials:>6} trials: {seconds:.2f} s, {peak:.1f} MB")
    return seconds, peak


if __name__ == "__main__":
    simulate(trials=1)
    base, more_trials, more_examples = measured(1000, 2000), measured(1000, 20_000), measured(10_000, 2000)
    sys.exit(max(more_trials[0], more_examples[0]) > 20 * base[0] or more_trials[1] > 1.1 * base[1])
