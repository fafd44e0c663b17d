"""The assumed facts hold together, in exact models that are built without them."""

import math

import pytest
import sympy
from sympy import Rational

from pacsym.papers import verify
from pacsym.papers.finite import HardInstance, Law, remembering

LEARNERS = [remembering, lambda seen, point: 1, lambda seen, point: seen.get(point, sum(seen.values()) % 2)]


def tail(p, m, t):
    return sum(math.comb(m, j) * p**j * (1 - p) ** (m - j) for j in range(m + 1) if j >= t)


def holds(fact, values, laws, chance_of_few):
    """Whether the fact is true at these values; None if they do not meet its hypotheses."""

    def evaluated(expression):
        if expression.is_Symbol:
            return values[expression.name]
        args, name = [evaluated(arg) for arg in expression.args], expression.func.__name__
        meanings = {
            **{variable: lambda *_, law=law: law for variable, law in laws.items()},
            "P_S": lambda *_: chance_of_few,
            "GE": tail,
            "mean": lambda law: law.mean,
            "largest": lambda law: law.largest,
            "exceeds": Law.exceeds,
            "reaches": lambda law, t: law.exceeds(t) + law.chances.get(t, 0),
        }
        return meanings.get(name, expression.func)(*args) if args else expression

    statement = fact.statement
    if all(evaluated(statement.sympy(each)) for each in statement.given):
        return all(evaluated(statement.sympy(each)) for each in statement.conclusions)
    return None


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize(("d", "m", "eps"), [(1, 2, Rational(1, 16)), (2, 2, Rational(1, 8)), (3, 3, Rational(1, 20))])
def test_the_facts_hold_for_small_learners(learner, d, m, eps):
    hard = HardInstance(d, 8 * eps, m, Rational(d, 2), learner)
    worst = max(hard.targets, key=lambda target: hard.errors(target, given_few=True).mean)
    laws = {
        "e_A": hard.errors(worst),
        "e_S": hard.errors(worst, given_few=True),
        "w_S": hard.mistakes(worst, given_few=True),
        "l_S": Law.of((sympy.Integer(len(seen)), chance) for seen, chance in hard.samples(given_few=True)),
    }
    shared = {"d": sympy.Integer(d), "m": m, "epsilon": eps, "p": 8 * eps, "psi": laws["e_A"], "lambda": Rational(1, 2)}
    for fact in verify("ehkv").relies_on:
        outcomes = [holds(fact, {**shared, "t": t}, laws, hard.chance_of_few) for t in (0, eps, 8 * eps / d, 2)]
        assert True in outcomes and False not in outcomes, fact
