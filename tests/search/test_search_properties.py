"""No verdict is wrong, and verdicts repeat."""

import json
import os
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
import z3
from oracle import literal
from random_claims import complaint, near_tie, random_claim

from pacsym.search.decide import decide
from pacsym.search.goal import Search
from pacsym.search.lemmas import lemma, statement, statements
from pacsym.search.strategy import STRATEGY
from pacsym.terms.claim import Claim
from pacsym.terms.formulas import read_claim
from pacsym.terms.tree import apply, variable

CLAIMS = Path(__file__).parents[1] / "benchmarks" / "claims"
RIGHT = {"true": {"proved"}, "vacuous": {"vacuous"}, "false": {"refuted", "undefined"}}
RIGHT["undefined"] = RIGHT["false"]


@pytest.mark.parametrize("name", statements())
def test_each_lemma_is_proved(name):
    theorem = lemma(Search(STRATEGY), name)
    assert theorem.claim is statement(name)
    assert not theorem.hypotheses


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_random_claims_agree_with_the_independent_evaluator(first):
    decisions = [decide(random_claim(random.Random(seed)), 60, rounds=1) for seed in range(first, first + 100)]
    assert [(decision.claim, fault) for decision in decisions if (fault := complaint(decision, 40))] == []
    assert {decision.verdict for decision in decisions} >= {"proved", "refuted", "undefined", "vacuous"}


def test_near_ties_agree_with_the_independent_evaluator():
    ties = [near_tie(random.Random(seed)) for seed in range(40)]
    decisions = [(decide(claim, 60, rounds=2), point) for claim, point in ties]
    assert [(each.claim, fault) for each, point in decisions if (fault := complaint(each, 10, [point]))] == []
    assert min([each.verdict for each, _ in decisions].count(verdict) for verdict in ("proved", "refuted")) >= 8


def random_polynomial_claim(rng):
    """The same claim as terms and for Z3. Sums of squares make about half of them true."""
    names = ["x", "y", "z"][: rng.randint(1, 3)]

    def both(build, seed):
        number = (literal, lambda n: z3.Q(n.numerator, n.denominator))
        return [
            build(random.Random(seed), [make(name) for name in names], number[side])
            for side, make in enumerate((variable, z3.Real))
        ]

    def linear(rng, unknowns, number):
        return sum((number(Fraction(rng.randint(-2, 2))) * x for x in unknowns), number(Fraction(rng.randint(-2, 2))))

    def polynomial(rng, unknowns, number):
        a, b, c, d = (linear(rng, unknowns, number) for _ in range(4))
        return a * a + b * b * rng.choice([c * c, 1]) + number(Fraction(rng.randint(-1, 1), 8)) * d

    (goal, peer_goal), (given, peer_given) = both(polynomial, rng.random()), both(linear, rng.random())
    strict = rng.random() < 0.4
    solver = z3.Solver()
    solver.add(peer_given >= 0, peer_goal <= 0 if strict else peer_goal < 0)
    return Claim((apply(">" if strict else ">=", goal, 0),), (given >= 0,)), solver


def test_polynomial_claims_agree_with_z3():
    verdicts = []
    for seed in range(60):
        claim, solver = random_polynomial_claim(random.Random(seed))
        verdicts.append(decide(claim, 60, rounds=2).verdict)
        if verdicts[-1] != "unknown":
            assert solver.check() == (z3.sat if verdicts[-1] == "refuted" else z3.unsat), claim
    assert min(verdicts.count("proved"), verdicts.count("refuted")) >= 10


@pytest.mark.parametrize("name", ["field", "traps", "papers"])
def test_a_short_search_gives_no_wrong_verdict_and_decides_most_claims(name):
    rows = [json.loads(line) for line in (CLAIMS / f"{name}.jsonl").read_text("utf-8").splitlines()]
    verdicts = [decide(read_claim(row["claim"], row["given"], row["integer"]), 60, rounds=2).verdict for row in rows]
    pairs = zip(rows, verdicts, strict=True)
    assert [row["id"] for row, verdict in pairs if verdict not in {"unknown", *RIGHT[row["truth"]]}] == []
    assert verdicts.count("unknown") <= len(rows) / 5


def test_the_same_proof_is_found_in_every_process_whatever_came_before():
    script = (
        "import pacsym, sys\n"
        "if sys.argv[1] == '1': pacsym.prove('p*ln(p/q) >= p - q', given='p > 0, q > 0')\n"
        "print(pacsym.prove('1 - p + p*exp(t) <= exp(t*p + t^2/8)', given='0 <= p <= 1', timeout=100).certificate())"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", script, seed], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert b"slope" in runs[0]
    assert runs[0] == runs[1]
