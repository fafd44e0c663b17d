"""Each fact that Simon's results assume holds in exact models, and a slightly wrong version of it does not."""

import math
import operator
from fractions import Fraction as F
from itertools import product

import pytest
import simon_models as models

from pacsym.learning.votes import nested_vote
from pacsym.papers import verify
from pacsym.terms.substitution import replace
from pacsym.terms.tree import forall

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "^": operator.pow,
    "neg": operator.neg,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "max": max,
    "min": min,
    "binomial": math.comb,
    "ceil": math.ceil,
    "log2": math.log2,
    "/": lambda top, bottom: F(top) / F(bottom),
    "integer": lambda x: x == int(x),
}
CLASSES = [models.sparse(1), models.sparse(2)]
MASSES = sorted({models.mass(law, each) for law in models.DISTRIBUTIONS for each in models.SUBSETS})
LEVELS = [0, F(1, 6), F(1, 3), F(1, 2), 1]
CHANCES = [F(j, 16) for j in range(17)]
VARIABLES = [models.wait(4, 1), models.low(4, 2, 3), models.high(1, 2), models.finite([(0, F(1, 9)), (3, F(8, 9))])]
BOUND = {"n": range(5), "s": range(6), "p": MASSES}  # all that the quantified hypotheses can speak of here
VOTES = {"C": CLASSES, "K": [1, 2], "M": [3, 4], "t": LEVELS}
STAGES = {"C": CLASSES, "k": [2], "m": [1, 3], "t": LEVELS}

# The values to try, and a part of the fact with something wrong to put in its place.
FACTS = {
    "union bound over concepts": (
        {"N": [1, 2, 3], "m": [1, 3], "t": [F(3, 10), *LEVELS]},
        "max(0, 1 - t)",
        "max(0, 1 - 2*t)",
    ),
    "the VC bound": (
        {"C": CLASSES, "d": [1, 2], "m": [2, 40], "delta": [F(1, 4)], "t": LEVELS},
        "eps_vc(m, d, delta)",
        "1/(3*m)",
    ),
    "union bound over majorities": ({**VOTES, "m": [1], "s": LEVELS}, "binomial(2*K - 1, K)*s", "s/4"),
    "no error exceeds 1": (VOTES, "t >= 1", "t >= 1/2"),
    "separate blocks": (VOTES, "fails(C, K, M, t)", "fails(C, K, M + 3, t)"),
    "the first voter is consistent": ({"C": CLASSES, "m": [1, 3], "t": LEVELS}, "risk(C, m, t)", "risk(C, m + 1, t)"),
    "nesting": ({**STAGES, "p": MASSES}, "p <= t", "p <= 2*t"),
    "effective sample": (
        {**STAGES, "p": [F(1, 3), F(1, 2), F(2, 3)], "x": [F(1, 2), 2], "eta": CHANCES},
        "LT(p, m, x)",
        "LT(p, m, x - 1)",
    ),
    "total probability": (
        {**STAGES, "s": LEVELS, "eta": CHANCES[::2]},
        "common(C, k - 1, m, s) + eta",
        "common(C, k - 1, m, s) + eta/2",
    ),
    "few common error sets": (
        {"d": [1], "N": [1, 2, 3], "m": [1, 3], "t": LEVELS},
        "sum(binomial(2*d, i), i, 0, d)",
        "d",
    ),
    "geometric phases": ({"n": range(2, 7), "d": [1, 2, 3]}, "n - d", "n - d + 1"),
    "Chebyshev's inequality": ({"psi": VARIABLES, "t": [F(1, 4), 1, F(8, 3)], "x": [0, F(1, 4), 3]}, "t^2", "2*t^2"),
    "Markov's inequality": ({"psi": VARIABLES, "t": [F(1, 4), 1, F(29, 10)]}, "expectation(psi)", "expectation(psi)/2"),
    "collecting points": (
        {"n": [3, 4], "d": [1, 2], "m": [0, 2, 4], "epsilon": [F(1, 5), F(1, 4), F(1, 2)]},
        "min(d, n - s)/n > epsilon",
        "min(d, n - s)/n >= epsilon",
    ),
    "filling up beyond the sample": ({"d": [1, 2], "m": [1, 3], "x": CHANCES}, "d*x + 1/(m + 1)", "d*x/2"),
}


def value(formula, at):
    op, args = formula.op, formula.args
    if formula.value is not None:
        return whole(F(int(formula.value.p), int(formula.value.q)))
    if op in ("variable", "constant"):
        return {"e": math.e, **at}[formula.name]
    if op == "forall":
        inner = [{**at, formula.binds[0]: each} for each in BOUND[formula.binds[0]]]
        return all(value(args[-1], each) for each in inner if all(value(given, each) for given in args[:-1]))
    operands = [value(arg, at) for arg in args if arg.sort != "function"]
    if op == "sum":
        return sum(value(args[0].args[0], {**at, args[0].binds[0]: i}) for i in range(operands[0], operands[1] + 1))
    if op == "call":
        return value(args[0].args[0], dict(zip(args[0].binds, operands, strict=True)))
    return whole((models.MEANINGS[formula.name] if op == "opaque" else OPERATIONS[op])(*operands))


def whole(number):
    return int(number) if isinstance(number, F) and number.denominator == 1 else number


def outcomes(premises, conclusions, grid):
    """Whether the conclusions hold, at each point that meets the premises."""
    for point in product(*grid.values()):
        at = dict(zip(grid, point, strict=True))
        if all(value(each, at) for each in premises):
            yield all(value(each, at) for each in conclusions)


@pytest.fixture(scope="module")
def facts():
    return {fact.name: fact.statement for fact in verify("simon").relies_on}


def test_every_assumed_fact_has_a_model(facts):
    assert set(facts) == set(FACTS)


@pytest.mark.parametrize("name", FACTS)
def test_the_fact_holds(facts, name):
    assert set(outcomes(facts[name].premises, facts[name].conclusions, FACTS[name][0])) == {True}


@pytest.mark.parametrize("name", FACTS)
def test_a_misstated_fact_is_caught(facts, name):
    fact, (grid, right, wrong) = facts[name], FACTS[name]
    read = fact.vocabulary.relation if set(right) & set("<>") else fact.vocabulary.term

    def misstated(formula):
        if formula.op == "forall":
            return forall(formula.binds, [*map(misstated, formula.args[:-1])], misstated(formula.args[-1]))
        return replace(formula, {read(right): read(wrong)})

    assert not all(outcomes([*map(misstated, fact.premises)], [*map(misstated, fact.conclusions)], grid))


def test_the_supremum_over_voters_covers_simons_algorithm():
    pairs = [(models.algorithm_fails(nested_vote, *at), models.fails(*at)) for at in product(*VOTES.values())]
    assert all(actual <= supremum for actual, supremum in pairs) and any(actual for actual, _ in pairs)
