"""Run pacsym, SymPy, Z3 and cvc5 on files of claims, and print a Markdown table for each file.

Times include reading the claim, but not imports or the start of a process. The peers need the extra `peers`.
"""

import argparse
import json
import os
from pathlib import Path
from statistics import median

from workers import Worker

PROVERS = ("pacsym", "sympy", "z3", "cvc5")
FAILS = {"refuted", "undefined"}
DECIDED = {"proved", "vacuous", *FAILS}
RIGHT = {"true": {"proved"}, "vacuous": {"vacuous", "proved"}, "false": FAILS, "undefined": FAILS}
SPRINT = {"pacsym": 0.1, "z3": 1.0}  # the limits in seconds of the two extra runs
SHORT_PROOF = 12


def measure(path, runs, log):
    """The results of each (prover, limit), in the file's order. The runs take turns, to meet the same machine load."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    workers = {run: Worker(run[0]) for run in runs}  # one each, so that no run gains from another's caches
    results = {run: [] for run in workers}
    try:
        for row in rows:
            for (prover, limit), worker in workers.items():
                result = {"file": path.name, "id": row.get("id"), "truth": row.get("truth")}
                result |= {"prover": prover, "timeout": limit} | worker.run(row, limit)
                results[prover, limit].append(result)
                print(json.dumps(result), file=log, flush=True)
    finally:
        for worker in workers.values():
            worker.stop()
    return results


def decided(results):
    return [result for result in results if result["verdict"] in DECIDED]


def report(name, results, timeout):
    main = {prover: rows for (prover, limit), rows in results.items() if limit == timeout}
    yield f"### {name}, {timeout:g} s a claim\n"
    yield "| Prover | Decided | Wrong | Errors | Median time when decided |\n|---|---:|---:|---:|---:|"
    for prover, rows in main.items():
        done = decided(rows)
        wrong = sum(row["verdict"] not in RIGHT.get(row["truth"], DECIDED) for row in done)
        errors = sum(row["verdict"] == "error" or row.get("reason") == "crashed" for row in rows)
        typical = f"{1000 * median(row['seconds'] for row in done):.1f} ms" if done else "-"
        yield f"| {prover} | {len(done)} of {len(rows)} | {wrong} | {errors} | {typical} |"
    yield ""
    ours = main.get("pacsym", [])
    if ours and "z3" in main:
        pairs = [pair for pair in zip(ours, main["z3"], strict=True) if len(decided(pair)) == 2]
        if pairs:
            ratio = median(mine["seconds"] / theirs["seconds"] for mine, theirs in pairs)
            yield f"- pacsym's time over Z3's, median of the {len(pairs)} claims that both decide: {ratio:.2f}"
        counts = (f"{prover} {len(decided(results[prover, limit]))} in {limit:g} s" for prover, limit in SPRINT.items())
        yield f"- Decided under a short limit: {', '.join(counts)}"
    if lengths := [row["lines"] for row in ours if row["verdict"] == "proved"]:
        short = sum(length <= SHORT_PROOF for length in lengths)
        yield f"- Proofs of at most {SHORT_PROOF} lines: {short} of {len(lengths)} ({short / len(lengths):.0%})"
    if ours:
        yield f"- pacsym's peak memory: {max(row.get('megabytes', 0) for row in ours)} MB\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.jsonl")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for each claim (default: 5)")
    parser.add_argument("--provers", default=",".join(PROVERS), help="default: %(default)s")
    parser.add_argument("--rows", default=os.devnull, metavar="OUT.jsonl", help="also write every single result")
    options = parser.parse_args()
    provers = options.provers.split(",")
    if unknown := [prover for prover in provers if prover not in PROVERS]:
        parser.error(f"no prover is called {unknown[0]!r}; choose from {', '.join(PROVERS)}")
    if missing := [path for path in options.files if not path.is_file()]:
        parser.error(f"no such file: {missing[0]}")
    runs = [(prover, options.timeout) for prover in provers]
    if set(SPRINT) <= set(provers):
        runs += SPRINT.items()
    with open(options.rows, "w", encoding="utf-8") as log:
        for path in options.files:
            print(*report(path.name, measure(path, runs, log), options.timeout), sep="\n", flush=True)


if __name__ == "__main__":
    main()
