"""What each tactic earns: the claims that are lost, and the time that is added, when it alone is switched off.

python tests/benchmarks/tactics.py FILE.jsonl...

A claim is tried again without a tactic only if one of that tactic's moves led to a theorem in its search.
"""

import json
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from pacsym.search import decide
from pacsym.search.strategy import STRATEGY
from pacsym.terms.formulas import read_claim

ROUNDS = 4  # of the search: a limit on counted work, so that a busy machine loses no claim
ENOUGH = 4  # lost claims, after which a tactic has earned its place and is not tried again
TACTICS = [tactic for _, tactic in (*STRATEGY.for_statements[1:], *STRATEGY.for_inequalities)]


def watched(tactic, used):
    def noting(conclude):
        def concluded(*theorems):
            theorem = conclude(*theorems)
            used.add(tactic)
            return theorem

        return concluded

    def moves(goal):
        for move in tactic(goal):
            move.conclude = noting(move.conclude)
            yield move

    return moves


def attempt(claim, without=None):
    """Whether the claim is decided, the process time, and the tactics that led to a theorem."""
    used = set()
    lists = {
        name: [(weight, watched(tactic, used)) for weight, tactic in getattr(STRATEGY, name) if tactic is not without]
        for name in ("for_statements", "for_inequalities")
    }
    decide.STRATEGY, start = replace(STRATEGY, **lists), time.process_time()
    verdict = decide.decide(claim, 60, ROUNDS).verdict
    return verdict != "unknown", time.process_time() - start, used


def main(paths):
    uses, lost, added = defaultdict(int), defaultdict(list), defaultdict(float)
    for line in (line for path in paths for line in Path(path).read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        claim = read_claim(row["claim"], row["given"], row["integer"])
        if not attempt(claim)[0]:
            continue
        _, seconds, used = attempt(claim)  # with warm caches, as in the runs that it is compared with
        for tactic in (each for each in TACTICS if each in used and len(lost[each]) < ENOUGH):
            decided, longer, _ = attempt(claim, without=tactic)
            uses[tactic] += 1
            added[tactic] += longer - seconds if decided else 0
            lost[tactic] += [] if decided else [row["id"]]
    print("| Tactic | Claims tried | Lost without it | Seconds added to the others | First lost |")
    print("|---|---:|---:|---:|---|")
    for tactic in sorted(TACTICS, key=lambda tactic: (-len(lost[tactic]), -added[tactic])):
        name = f"{tactic.__module__.rpartition('.')[2]}.{tactic.__name__}"
        first = " ".join(lost[tactic][:ENOUGH])
        print(f"| {name} | {uses[tactic]} | {len(lost[tactic])} | {added[tactic]:.2f} | {first} |")


if __name__ == "__main__":
    main(sys.argv[1:])
