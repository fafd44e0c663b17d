"""Each fact that the new proofs assume, read from its own statement, in small models that are enumerated in full.

Probabilities are exact fractions. Only a comparison with an exponential or a root is made in floating point.
"""

import math
import operator
from collections import Counter, defaultdict
from fractions import Fraction as F
from functools import cache
from itertools import combinations, product

import pytest

from pacsym import tighten
from pacsym.terms.substitution import unfolded

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow}
OPERATIONS |= {"neg": operator.neg, "exp": math.exp, "sqrt": math.sqrt, "log2": math.log2, "min": min}
OPERATIONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq}
OPERATIONS |= {"binomial": lambda n, k: F(math.comb(int(n), int(k))), "integer": lambda x: x == int(x)}
UNIT_INTERVAL = [F(i, 120) for i in range(121)]


@cache
def facts(id, route="best"):
    return {fact.name: fact for fact in tighten(id, route=route).reports.relies_on}


def evaluated(term, model):
    """`model` has the variables and the quantities. A quantified variable runs through `model["all x"]`."""
    if term.value is not None:
        return F(int(term.value.p), int(term.value.q))
    if term.op in ("variable", "constant"):
        return {"e": math.e, "pi": math.pi, **model}[term.name]
    if term.op == "forall":
        *premises, conclusion = term.args
        ranges = product(*(model.get(f"all {name}", UNIT_INTERVAL) for name in term.binds))
        inner = (model | dict(zip(term.binds, values, strict=True)) for values in ranges)
        return all(evaluated(conclusion, at) for at in inner if all(evaluated(each, at) for each in premises))
    if term.op == "sum":
        body, low, high = term.args
        indices = range(int(evaluated(low, model)), int(evaluated(high, model)) + 1)
        return sum(evaluated(body.args[0], model | {body.binds[0]: i}) for i in indices)
    if term.op == "call":
        return evaluated(unfolded(term), model)
    return (model[term.name] if term.op == "opaque" else OPERATIONS[term.op])(*(evaluated(x, model) for x in term.args))


def assert_holds(fact, model, **ranges):
    """Wherever its hypotheses are met, and they must be met somewhere."""
    points = [model | dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]
    met = [at for at in points if all(evaluated(each, at) for each in fact.statement.premises)]
    assert met, fact
    for at, conclusion in product(met, fact.statement.conclusions):
        assert evaluated(conclusion, at), (fact, {name: at[name] for name in ranges})


@cache
def seen_sets(masses, m):
    """The law of the set of points among m draws."""
    law = defaultdict(F)
    for draws in product(range(len(masses)), repeat=m):
        law[frozenset(draws)] += math.prod(masses[x] for x in draws)
    return tuple(law.items())


def subsets(points, most):
    return [frozenset(each) for size in range(most + 1) for each in combinations(points, size)]


# A law is a list of pairs of a value and its chance.
def mean(law):
    return sum(value * chance for value, chance in law)


LAWS = {
    "mean": mean,
    "variance": lambda law: mean([(value**2, chance) for value, chance in law]) - mean(law) ** 2,
    "exceeds": lambda law, t: sum(chance for value, chance in law if value > t),
    "heads": lambda n, t: F(sum(math.comb(n, j) for j in range(n + 1) if j > t), 2**n),
}


def guessing_error(masses, m, unlabelled):
    """The error if each unseen point of `unlabelled` is wrong by a fair coin."""
    return [
        (sum(masses[x] for x in wrong), chance / 2 ** len(unlabelled - seen))
        for seen, chance in seen_sets(masses, m)
        for wrong in subsets(unlabelled - seen, len(masses))
    ]


def least_failure(masses, m, epsilon):
    """Of the best learner on a uniformly random target: for each sample, the best of all hypotheses."""
    total, points = F(0), frozenset(range(len(masses)))
    for seen, chance in seen_sets(masses, m):
        labellings = subsets(points - seen, len(masses))
        bad = [sum(sum(masses[x] for x in f ^ h) > epsilon for f in labellings) for h in labellings]
        total += chance * F(min(bad), len(labellings))
    return total


@pytest.mark.parametrize(("d", "m", "x"), [(1, 3, F(1, 5)), (2, 2, F(1, 4)), (3, 3, F(1, 8)), (3, 4, F(1, 3))])
def test_the_facts_behind_the_lower_bound(d, m, x):
    known, masses = facts("ehkv.thm1"), (*[x] * d, 1 - d * x)
    unseen = [(len(set(range(d)) - seen), chance) for seen, chance in seen_sets(masses, m)]
    model = {**LAWS, "C": None, "vc": lambda _: d + 1, "U": lambda *_: unseen, "d": d, "m": m, "x": x, "psi": unseen}
    halves, errors = [F(i, 2) for i in range(7)], [x / 2, x, 2 * x]
    hard = {"fail": cache(lambda _, m, epsilon: least_failure(masses, m, epsilon))}
    assert_holds(known["unseen labels are coins"], model | hard, u=halves, n=[1, 2, 3], t=halves, epsilon=errors)
    pair = {"fail": lambda _, m, epsilon: least_failure((x, 1 - x), m, epsilon)}
    assert_holds(known["one rare point"], model | pair, epsilon=errors)
    assert_holds(known["moments of a sum of indicators"], model)
    least = {"mu": mean(unseen), "v": LAWS["variance"](unseen)}
    assert_holds(known["Cantelli's inequality"], model | least, s=halves)
    assert_holds(known["Chebyshev's inequality"], model | least, s=halves, t=halves)


def test_the_middle_of_fair_tosses():
    quarters = [F(i, 4) for i in range(10)]
    for n in range(1, 30):
        tails = [F(n, 2) + r for r in quarters]
        assert_holds(facts("ehkv.thm1")["the middle of fair tosses"], LAWS, n=[n], r=quarters, t=tails)


@pytest.mark.parametrize("m", [1, 2, 3])
@pytest.mark.parametrize("masses", [(F(1, 4),) * 4, (F(1, 2), F(1, 3), F(1, 6)), (F(1, 2),) * 2])
def test_the_guessers_moments(masses, m):
    error = guessing_error(masses, m, frozenset(range(len(masses))))
    a, b = (max(p**j * (1 - p) ** m for p in UNIT_INTERVAL) for j in (1, 2))
    model = {**LAWS, "P": None, "guess": lambda *_: error, "n": len(masses), "m": m, "a": a, "b": b}
    assert_holds(facts("ehkv.thm1")["the guesser's moments"], model)


def test_markovs_inequality_on_the_rare_draws():
    attempt = tighten("ehkv.thm1", route="markov").chosen
    rare, share = (F(attempt.route.choices[name]) for name in ("rare", "seen"))

    def few_seen(m, d, epsilon):
        masses = (*[rare * epsilon / d] * d, 1 - rare * epsilon)
        return sum(chance for seen, chance in seen_sets(masses, m) if len(seen - {d}) <= share * d)

    [fact] = [fact for fact in attempt.reports.relies_on if fact.name == "Markov's inequality"]
    assert_holds(fact, {"P_S": few_seen}, m=[1, 2, 3], d=[1, 2, 3], epsilon=[F(1, 8), F(1, 100)])


def worst_vote(masses, d, m, loss):
    """The largest mean loss of three nested voters, over all targets and all ways to choose them."""
    concepts, blocks = subsets(range(len(masses)), d), seen_sets(masses, m)

    @cache
    def onward(target, seen, errors):
        if len(errors) == 3:
            wrong = Counter(x for each in errors for x in each)
            return loss(sum(masses[x] for x in wrong if wrong[x] >= 2))
        return sum(
            chance * max(onward(target, now, (*errors, h ^ target)) for h in concepts if not (h ^ target) & now)
            for now, chance in ((seen | block, chance) for block, chance in blocks)
        )

    return max(onward(target, frozenset(), ()) for target in concepts)


def missed(masses, i, j, m):
    blocks, points = seen_sets(masses, m), frozenset(range(len(masses)))

    def second(chosen):
        return sum(chance * math.exp(m * sum(masses[x] for x in chosen - block)) for block, chance in blocks)

    return max(
        sum(
            chance * max(second(given - block | other) for other in subsets(points - given, j))
            for block, chance in blocks
        )
        for given in subsets(points, i)
    )


@pytest.mark.parametrize(("d", "m"), [(1, 1), (1, 3), (2, 2)])
@pytest.mark.parametrize("masses", [(F(1, 3),) * 3, (F(1, 2), F(1, 3), F(1, 6))])
def test_the_facts_behind_theorem_7(masses, d, m):
    known = facts("simon.thm7")
    model = {
        "missed": cache(lambda i, j, m: missed(masses, int(i), int(j), m)),
        "moment": cache(lambda d, m: worst_vote(masses, d, m, lambda error: math.exp(m * error))),
        "nested_fails": lambda d, M, t: worst_vote(masses, d, M // 3, lambda error: error > t),
        "d": d,
        "m": m,
        "M": 3 * m,
    }
    assert_holds(known["where nested voters err"], model, a=[missed(masses, d, d, m)], b=[missed(masses, 0, d, m)])
    assert_holds(known["the missed mass"], model, i=[0, 1, 2], j=[0, 1, 2], a=[F(5, 4)], b=[2])
    assert_holds(known["Markov's inequality"], model, t=[F(1, 5), F(1, 3)])
    assert_holds(known["no error exceeds 1"], model, t=[1])


@pytest.mark.parametrize(("d", "points"), [(1, 3), (2, 4), (2, 6)])
def test_the_ghost_sample(d, points):
    """The concepts have at most d points, so some error set of up to 2d equally likely points is missed."""

    def stage(_, k, m, p, t):
        needed = math.floor(t / p * points) + 1
        return needed <= 2 * d and sum(
            (-1) ** (j - needed) * math.comb(j - 1, needed - 1) * math.comb(points, j) * (1 - j * p / points) ** m
            for j in range(needed, points + 1)
        )

    masses = (*[F(1, 2 * points)] * points, F(1, 2))
    enumerated = sum(chance for seen, chance in seen_sets(masses, 3) if len(set(range(points)) - seen) >= 2)
    assert stage(None, 1, 3, F(1, 2), F(1, 2 * points)) == enumerated
    fact, model = facts("simon.thm5")["a ghost sample on the common error set"], {"stage": stage, "vc": lambda _: d}
    sizes, levels = [1, 5, 40, 300], [F(1, 50), F(1, 7), F(1, 3)]
    assert_holds(fact, model, C=[None], d=[d], k=[1], m=sizes, p=[F(1, 10), F(1, 2), F(1)], t=levels)


@pytest.mark.parametrize("K", range(1, 7))
def test_the_number_of_prefixes(K):
    prefixes = {voters[:k] for voters in combinations(range(2 * K - 1), K) for k in range(1, K + 1)}
    [conclusion] = facts("simon.thm5")["union bound over prefixes"].statement.conclusions
    assert evaluated(conclusion.args[1], {"K": K, "eta": 1}) == len(prefixes)


@pytest.mark.parametrize("levels", [(F(1, 3), F(0)), (F(1, 3), F(1, 6)), (F(1, 2), F(1, 3))])
def test_a_failing_vote_has_a_first_failing_prefix(levels):
    masses, levels = (F(1, 2), F(1, 3), F(1, 6)), (1, *levels)

    def mass(errors, voters):
        return sum(masses[x] for x in range(3) if all(x in errors[j] for j in voters))

    for errors in product(subsets(range(3), 3), repeat=3):
        vote = sum(masses[x] for x in range(3) if sum(x in each for each in errors) >= 2)
        assert vote <= 3 * levels[2] or any(
            mass(errors, pair[: k - 1]) <= levels[k - 1] and mass(errors, pair[:k]) > levels[k]
            for pair in combinations(range(3), 2)
            for k in (1, 2)
        )
