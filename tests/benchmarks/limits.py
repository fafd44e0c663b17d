"""Run `prove`, `check` and `tighten` on claims too large to work out, under a cap of 4 GB.

    python tests/benchmarks/limits.py [NAME...]

Each run must end in a right answer, `unknown` or a refusal, soon after its timeout.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from huge_claims import CLAIMS, FAILS, HOLDS, fault, run  # noqa: E402

TIMEOUT, GRACE = 1, 2  # seconds of process time; the grace is for the start of Python and the printing


def claims_file(folder, claim, options):
    row = {name.removeprefix("--"): value for name, value in zip(options[::2], options[1::2], strict=True)}
    path = Path(folder, "claims.jsonl")
    path.write_text(json.dumps({"claim": claim, **row}))
    return path


def main(names, folder):
    codes, slowest, faults = Counter(), 0, 0
    for name in names or CLAIMS:
        is_true, claim, *options = CLAIMS[name]
        runs = {
            "prove": ["prove", claim, *options, "--certificate", os.devnull],
            "prove --latex": ["prove", claim, *options, "--latex"],
            "prove --json": ["prove", claim, *options, "--json"],
            "check": ["check", claims_file(folder, claim, options)],
            "tighten": ["tighten", f"c*{claim}", *options, "--minimize", "c"],
        }
        for label, arguments in runs.items():
            code, output, seconds = run(*arguments, "--timeout", str(TIMEOUT))
            problem = fault(code == HOLDS if label == "tighten" else is_true, code, output)
            if problem or seconds > TIMEOUT + GRACE:
                print(f"{name}, {label}: {seconds:.1f} s", problem or "", flush=True)
                faults += 1
            codes[code] += label == "prove"
            slowest = max(slowest, seconds)
    print(f"{codes[HOLDS] + codes[FAILS]} of {codes.total()} decided; {faults} faults; at most {slowest:.1f} s")
    return bool(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(sys.argv[1:], scratch))
