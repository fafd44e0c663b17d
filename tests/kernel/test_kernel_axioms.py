"""Each axiom, tried by the oracle at points that meet its premises."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest
from oracle import TRIALS, Undefined, Unsure, close, holds, random_number, value

from pacsym.kernel.axioms import axioms
from pacsym.terms.substitution import replace
from pacsym.terms.tree import apply, forall, negation, node, term, variable


def random_point(rng, names):
    def choice(name):
        if "/" in name:
            seed = rng.random()
            return lambda at: Fraction(random.Random(f"{seed} {at}").randint(-999, 999))
        return rng.choice([random_number(rng), Fraction(rng.randint(-3, 9)), Fraction(-rng.randint(1, 40), 100)])

    return {name: choice(name) for name in names}


def outcomes(statement, count=400):
    """Whether the claim holds, at each sampled point that meets the premises."""
    rng, (*premises, claim) = random.Random(0), statement.args
    for _ in range(count * TRIALS):
        point = random_point(rng, statement.binds)
        with suppress(Unsure):
            if all(holds(premise, point) for premise in premises):
                try:
                    equation = claim.op == "=="
                    yield close(*[value(side, point) for side in claim.args]) if equation else holds(claim, point)
                except Undefined:
                    yield False


@pytest.mark.parametrize("name", axioms())
def test_axiom_is_closed_and_true(name):
    results = list(outcomes(axioms()[name]))
    assert not axioms()[name].free and len(results) >= 10 and all(results)


@pytest.mark.parametrize("name", axioms())
def test_the_sample_would_expose_a_mistake(name):
    names, (*premises, claim) = axioms()[name].binds, axioms()[name].args
    shifted = node(claim.op, (claim.args[0] + node("numeral", name="0.001"), *claim.args[1:]))
    wrong = shifted if claim.op in ("==", "integer") else negation(claim)
    assert not all(outcomes(forall(names, premises, wrong)))
    assert not premises or not all(outcomes(forall(names, [], claim)))


@pytest.mark.parametrize("name", [name for name, statement in axioms().items() if statement.binds == ("n",)])
def test_an_axiom_about_a_sequence_holds_far_out(name):
    *premises, claim = axioms()[name].args
    assert all(holds(formula, {"n": Fraction(25)}) for formula in (*premises, claim))


def test_the_lower_branch_of_lambert_includes_its_end():
    # No sample hits x = -1/e, where W is -1.
    claim = axioms()["lambert_branch"].args[-1]
    assert holds(replace(claim, {apply("lambert_lower", variable("x")): term(-1)}), {})


def test_the_axioms_cannot_be_added_to():
    with pytest.raises(TypeError):
        axioms()["mine"] = axioms()["pascal"]
