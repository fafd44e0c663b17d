"""Give a reader damaged and random input: python tests/benchmarks/fuzz_readers.py READER COUNT [FIRST_SEED]

READER is plain, latex, documents or certificates. tests/fuzzing.py has the generators, and says what is checked.
"""

import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from fuzzing import TRIALS  # noqa: E402


def main(reader, count, first=0):
    outcomes, faults, slowest = Counter(), Counter(), (0.0, first)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            text, check = TRIALS[reader](random.Random(seed), Path(folder))
            start = time.process_time()
            try:
                outcomes[check()] += 1
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                kind = f"{type(error).__name__} in {Path(place.filename).name}:{place.lineno}"
                faults[kind] += 1
                if faults[kind] <= 3:
                    print(seed, kind, ascii(text) if len(text) < 300 else "", ascii(str(error)[:200]), flush=True)
            slowest = max(slowest, (time.process_time() - start, seed))
    print(dict(outcomes), dict(faults), f"slowest: {slowest[0]:.2f} s, at seed {slowest[1]}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
