"""Decide random claims, check each verdict with the independent evaluator, and replay each certificate.

python tests/benchmarks/fuzz.py COUNT [FIRST_SEED]

Every tenth claim is a bound that is right or wrong by a hair. Of the others, two thirds have sides that nearly agree.
"""

import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from random_claims import complaint, near_tie, random_claim  # noqa: E402

from pacsym.kernel import certificate  # noqa: E402
from pacsym.search.decide import decide  # noqa: E402

TIMEOUT = 0.5


def main(count, first=0):
    outcomes = Counter()
    for seed in range(first, first + count):
        rng, is_tie = random.Random(seed), seed % 10 == 0
        claim, *suspects = near_tie(rng) if is_tie else [random_claim(rng)]
        start = time.process_time()
        try:
            decision = decide(claim, TIMEOUT, rounds=3)
            overrun = time.process_time() - start > TIMEOUT + 1
            if decision.theorems:
                certificate.loads(certificate.dumps(decision.theorems))
            fault = complaint(decision, 60, suspects) or (overrun and "the timeout was overrun")
            outcomes["near tie" if is_tie else "random", decision.verdict] += 1
        except Exception:
            fault = " ".join(traceback.format_exc().replace("^", "").split())[-300:]
        if fault:
            outcomes["faults", ""] += 1
            print(seed, claim, fault, sep="\n  ", flush=True)
    for key, number in sorted(outcomes.items()):
        print(*key, number)
    return 1 if outcomes["faults", ""] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
