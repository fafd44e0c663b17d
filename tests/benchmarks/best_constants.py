"""Run `best_constant` on files of problems whose answers are known, and compare its cost with that of one proof.

A line has `claim`, `given`, `integer`, `constant`, `goal` ("min" or "max") and the true `value`, which only the scoring
reads. Where no value is best, the true `outcome` stands in its place. Each measurement runs in a fresh fork of one
warmed process, so that none gains from another's caches.
"""

import argparse
import json
import multiprocessing
from fractions import Fraction
from pathlib import Path
from statistics import median
from time import process_time

from pacsym.claims.proving import prove
from pacsym.optimum.best import best_constant
from pacsym.optimum.problem import Problem
from pacsym.terms.formulas import as_term, read_claim

WIDTH = Fraction(1, 10**6)
ROUNDING = Fraction(1, 10**17)  # of the values in the files


def optimise(row, timeout):
    goal = {"minimize" if row["goal"] == "min" else "maximize": row["constant"]}
    start = process_time()
    best = best_constant(row["claim"], given=row["given"], integer=row["integer"], timeout=timeout, **goal)
    return best.row() | {"seconds": process_time() - start, "text": str(best)}


def one_proof(row, safe, timeout):
    start = process_time()
    problem = Problem(read_claim(row["claim"], row["given"], row["integer"]), row["constant"], 1, 9)
    claim = problem.at(as_term(safe))
    verdict = prove(claim.links, claim.given, claim.integers, timeout=timeout).verdict
    return process_time() - start if verdict == "proved" else None


def forked(function, *arguments):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(function, arguments)


def score(row, found):
    """A whole number is bracketed by itself and its neighbour."""
    if "value" not in row:
        if found["outcome"] == row["outcome"]:
            return "solved"
        return "open" if found["outcome"] in ("partial", "unknown") else "MISSED"
    if found["outcome"] in ("any", "unbounded", "none", "vacuous"):
        return "MISSED"
    sign, value = 1 if row["goal"] == "min" else -1, Fraction(row["value"])
    safe, unsafe = (None if found[end] is None else Fraction(found[end]) for end in ("safe", "unsafe"))
    slack = abs(value) * ROUNDING
    if safe is not None and sign * (value - safe) > slack or unsafe is not None and sign * (unsafe - value) > slack:
        return "MISSED"
    if safe is None or unsafe is None:
        return "open"
    width = 1 if row["constant"] in row["integer"] else WIDTH * (abs(value) or 1)
    return "solved" if abs(safe - unsafe) <= width else "wide"


def measure(path, options):
    scores, ratios, times, closed, certain = [], [], [], 0, 0
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        if options.only and row["id"] not in options.only:
            continue
        found = forked(optimise, row, options.timeout)
        proof = found["safe"] and forked(one_proof, row, found["safe"], options.timeout)
        scores.append(score(row, found))
        times.append(found["seconds"])
        certain += found["outcome"] == "bracketed" and found["nothing_better"]
        ratios += [found["seconds"] / proof] if proof else []
        closed += found["exact"] is not None
        cost = f"{found['seconds']:5.2f} s" + (f" {ratios[-1]:5.1f}x" if proof else " " * 7)
        print(f"{row['id']:24}{scores[-1]:10}{cost}  {found['safe']}  {found['exact']}  {found['tight']}", flush=True)
        if options.only or scores[-1] != "solved":
            print(found["text"])
    print(f"{path.name}: {scores.count('solved')} of {len(scores)} solved, {scores.count('MISSED')} missed,")
    print(f"  {closed} exact, {certain} with nothing better proved;")
    print(f"  median {median(times):.2f} s, {median(ratios or [0]):.1f} times one proof")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.jsonl")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each problem (default: 10)")
    parser.add_argument("--only", nargs="+", metavar="ID", help="run these problems, and print each result in full")
    options = parser.parse_args()
    best_constant("exp(x) >= c*x", maximize="c", given="x > 0")
    for path in options.files:
        measure(path, options)


if __name__ == "__main__":
    main()
