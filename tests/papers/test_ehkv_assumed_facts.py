"""EHKV's assumed facts hold in exact models that are built without them, and a misstated one does not."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest
import sympy
from sympy import Rational

from pacsym import learning
from pacsym.derivation import Assumed, Derivation
from pacsym.papers import ehkv, verify
from pacsym.papers.ehkv import small_cases

WITHOUT_A_FINITE_MODEL = {
    "consistent learners",
    "dimension of half-spaces",
    "dimension of rectangles",
}
FACTS = {fact.name: fact for fact in verify("ehkv").relies_on}
POINTS = range(3)
CLASSES = [
    learning.ConceptClass.of(POINTS, concepts)
    for size in (1, 2, 4)
    for concepts in combinations([{x for x in POINTS if bits[x]} for bits in learning.cube(3)], size)
]


@cache
def parts(fact):
    statement = fact.statement
    return [[statement.sympy(each) for each in group] for group in (statement.given, statement.conclusions)]


def holds(fact, values, meanings):
    """Whether the fact is true at these values; None if they do not meet its hypotheses."""

    def evaluated(expression):
        if expression.is_Symbol:
            return values[expression.name]
        args = [evaluated(arg) for arg in expression.args]
        return meanings.get(expression.func.__name__, expression.func)(*args) if args else expression

    given, conclusions = parts(fact)
    return all(map(evaluated, conclusions)) if all(map(evaluated, given)) else None


def grid(meanings, **ranges):
    return [(dict(zip(ranges, values, strict=True)), meanings) for values in product(*ranges.values())]


# Section 3. A random variable is its law: a list of values with their probabilities.


def law(pairs):
    weights = Counter()
    for value, weight in pairs:
        weights[Rational(value)] += weight
    return [(value, Rational(weight, weights.total())) for value, weight in weights.items()]


def mean(pairs):
    return sum(value * chance for value, chance in pairs)


def exceeds(pairs, t):
    return sum(chance for value, chance in pairs if value > t)


def hard_instance(trial, m, eps):
    d = trial.d
    target = max(trial.draws, key=lambda each: sum(n * weight for n, weight, few in trial.outcomes(each) if few))
    outcomes, draws = trial.outcomes(target), trial.draws[target]
    laws = {
        "e_A": law((8 * eps * n / d, weight) for n, weight, _ in outcomes),
        "e_S": law((8 * eps * n / d, weight) for n, weight, few in outcomes if few),
        "w_S": law((n, weight) for n, weight, few in outcomes if few),
        "l_S": law((len({x for x, _ in sample} - {0}), weight) for sample, weight, few in draws if few),
        "P_S": mean(law((int(few), weight) for _, weight, few in draws)),
    }
    meanings = {name: lambda *_, value=value: value for name, value in laws.items()} | {
        "GE": lambda p, m, t: Rational(learning.binomial_at_least(str(p), m, str(t))),
        "mean": mean,
        "largest": lambda pairs: max(pairs)[0],
        "exceeds": exceeds,
        "reaches": lambda pairs, t: 1 - exceeds([(-value, chance) for value, chance in pairs], -t),
    }
    return grid(meanings, d=[sympy.Integer(d)], m=[m], epsilon=[eps], psi=[laws["e_A"]], t=[eps, 8 * eps])


@cache
def section3():
    """Every learner for one rare point and one example, and some of those for larger sizes."""
    sizes = [(1, 1, Rational(1, 16), 1), (1, 2, Rational(1, 20), 17), (2, 1, Rational(1, 8), 101)]
    trials = [
        (trial, m, eps)
        for d, m, eps, stride in sizes
        for trial in list(small_cases.trials(d, m, Fraction(eps.p, eps.q)))[::stride]
    ]
    for d, m in ((2, 3), (3, 2), (4, 3)):
        first = next(small_cases.trials(d, m, Fraction(1, 10)))
        remembering = {seen: (1, *(dict(seen).get(x, 0) for x in range(1, d + 1))) for seen in first.learner}
        trials.append((small_cases.Trial(d, first.draws, remembering), m, Rational(1, 10)))
    return [model for each in trials for model in hard_instance(*each)]


# Any class. The least risk is at least that against a random target, which is what the facts are tested with.


def bayes(concepts, masses, m, loss):
    """The least mean loss of any learner against a uniformly random target."""
    points, total = list(masses), 0
    hypotheses = [{x for x, bit in zip(points, bits, strict=True) if bit} for bits in learning.cube(len(points))]
    for draw, chance in learning.Distribution(masses).samples(m):
        for seen in {target & set(draw) for target in concepts}:
            rivals = [target for target in concepts if target & set(draw) == seen]
            losses = [sum(loss(sum(masses.get(x, 0) for x in h ^ c)) for c in rivals) for h in hypotheses]
            total += chance * min(losses)
    return Rational(total / len(concepts))


def agree_and_differ(concepts):
    return [(a, b, x, y) for a, b in combinations(concepts, 2) for x in a ^ b for y in set(POINTS) - (a ^ b)]


def any_class():
    p = Fraction(1, 3)

    def best(concepts, m, eps):
        a, b, x, y = agree_and_differ(concepts)[0]
        return bayes([a, b], {x: p, y: 1 - p}, m, lambda error: error > Fraction(eps.p, eps.q))

    def worst(concepts, m, eps):
        """On one distribution: the chance that some concept is consistent and has a large error."""
        uniform = learning.uniform(POINTS)
        far = [[a ^ b for b in concepts if Rational(len(a ^ b), 3) > eps] for a in concepts]
        chances = [sum(w for draw, w in uniform.samples(m) if any(x.isdisjoint(draw) for x in each)) for each in far]
        return Rational(max(chances))

    meanings = {
        "vc": lambda concepts: concepts.vc_dimension,
        "card": len,
        "nontrivial": lambda concepts: int(bool(agree_and_differ(concepts))),
        "best": best,
        "worst": worst,
    }
    return grid(meanings, C=CLASSES[::3], m=[1, 3], epsilon=[Rational(1, 4)], p=[Rational(p)])


def subsets(d):
    return [frozenset([0, *(x for x, bit in enumerate(bits, 1) if bit)]) for bits in learning.cube(d)]


def unseen_points():
    def mean_loss(m, d):
        return bayes(subsets(d), dict(learning.hard_distribution(d, Fraction(d, 32)).masses), m, lambda error: error)

    return grid({"mean_loss": mean_loss}, m=[1, 2, 3], d=[1, 2], p=[Rational(1, 4)])


def restriction():
    """The best deterministic learner on the hard instance, against the best for a class that shatters its points."""
    eps = Fraction(1, 16)

    def least_failure(m, d, _):
        failures = (
            max(mean(law((int(8 * n > d), w) for n, w, _ in trial.outcomes(target))) for target in trial.draws)
            for trial in small_cases.trials(d, m, eps)
        )
        return min(failures)

    def best(concepts, m, _):
        hard = learning.hard_distribution(1, eps)
        samples = sorted({tuple(learning.labelled(x, c.__contains__)) for x, _ in hard.samples(m) for c in concepts})

        def risk(answers):
            learner = dict(zip(samples, answers, strict=True))
            laws = [hard.error_law(lambda seen: learner[tuple(seen)].__contains__, c.__contains__, m) for c in concepts]
            return max(sum(chance for error, chance in each.items() if error > eps) for each in laws)

        return Rational(min(map(risk, product(list(concepts), repeat=len(samples)))))

    meanings = {"e_A": least_failure, "exceeds": lambda x, _: x, "best": best, "vc": lambda each: each.vc_dimension}
    everything = learning.ConceptClass.of([0, 1], [[], [0], [1], [0, 1]])
    return grid(meanings, C=[everything], m=[1], d=[1], epsilon=[Rational(eps)])


# Section 4 and the appendix


def boolean_classes():
    meanings = {
        "vc": lambda concepts: concepts if isinstance(concepts, int) else concepts.vc_dimension,
        "card": len,
        "monomials": lambda n: learning.monomials(n, contradiction=True),
        "symmetric": learning.symmetric,
        "kdnf": learning.k_dnf,
        "kterm": learning.k_term_dnf,
        "lterm": lambda n, k, terms: learning.l_term_k_dnf(n, terms, k),
        "kdl": learning.decision_lists,
        "halfspaces": lambda p: p + 1,  # cited
    }
    meanings = {name: cache(meaning) for name, meaning in meanings.items()}
    models = grid(meanings, n=[1, 2, 3], k=[1, 2], l=[1, 2], r=[0, 1]) + grid(meanings, n=[4], k=[1], l=[1, 2], r=[1])
    return [({**values, "p": (2 * values["n"] + 1) ** values["k"]}, meanings) for values, meanings in models]


def one_list(items, point):
    """The paper's rules I to IV, by sums over the later items. They are not the recurrences that the facts state."""

    def last(j):
        return items[len(items) - j :]

    def weights(j):
        found = []
        for place in range(j):
            found.insert(0, tau(place, found) if last(place + 1)[0][1] else 1 + sum(found))
        return found

    def tau(j, found):
        return sum(found[: [label for _, label in last(j)].index(True) + 1]) if j else 1

    return {
        "b": lambda j: int(last(j)[0][1]),
        "x": lambda j: int(last(j)[0][0](point)),
        "L": lambda j: int(learning.DecisionList(last(j))(point)),
        "W": lambda j: sum(weights(j)),
        "P": lambda j: sum(a for a, (test, label) in zip(weights(j), last(j), strict=True) if test(point) == label),
        "tau": lambda j: tau(j, weights(j)),
    }


def lists():
    chosen = [each.items for each in learning.all_lists(1, 3) if each.items and each.items[-1][1]]
    return [({"j": len(items)}, one_list(items, point)) for items in chosen for point in learning.cube(1)]


def models_of(fact):
    special = {"unseen points": unseen_points, "restriction": restriction}
    names = {name.partition("/")[0] for formula in fact.formulas for name in formula.free}
    if fact.name in special:
        return special[fact.name]()
    if names & {"monomials", "symmetric", "kdnf", "kterm", "lterm", "kdl"}:
        return boolean_classes()
    return any_class() if names & {"vc", "card", "best"} else lists() if names & {"x", "tau"} else section3()


def outcomes(fact):
    return {holds(fact, *model) for model in models_of(fact)} - {None}


@pytest.mark.parametrize("name", sorted(FACTS.keys() - WITHOUT_A_FINITE_MODEL))
def test_the_fact_holds_wherever_it_applies(name):
    assert outcomes(FACTS[name]) == {True}


def test_only_cited_facts_are_left_out():
    assert {FACTS[name].kind for name in WITHOUT_A_FINITE_MODEL} == {"cited"}


@pytest.mark.parametrize(
    ("name", "misstated"),
    [
        ("guessing", "mean(w_S(m, d, epsilon)) >= d - mean(l_S(m, d, epsilon))/2"),
        ("rare draws", "P_S(m, d, epsilon) >= 1 - GE(4*epsilon, m, d/2)"),
        ("unseen points", "mean_loss(m, d) >= d*p*(1 - p)^(m - 1)/2"),
        ("two concepts", "best(C, m, epsilon) >= (1 - p)^m"),
        ("union bound", "worst(C, m, epsilon) <= (1 - epsilon)^m"),
        ("counting monomials", "card(monomials(n)) <= 3^n"),
        ("blocks of variables", "vc(lterm(n, k, l)) >= l*n"),
        ("the rule for the label 0", "tau(j) == tau(j - 1) + W(j - 1)"),
    ],
)
def test_a_misstated_fact_is_caught(name, misstated):
    statement = FACTS[name].statement
    wrong = Assumed(name, misstated, kind="textbook", given=statement.given, vocabulary=statement.vocabulary)
    assert False in outcomes(wrong)


def test_lemma2_with_too_large_a_chance_fails_for_some_learner():
    assert not all(
        small_cases.fails_often(trial, Fraction(9, 10)) for trial in small_cases.trials(2, 1, Fraction(1, 16))
    )


def test_the_counterexample_to_the_mean_error_really_occurs():
    """Remembering and tossing a coin is the average of remembering and guessing 0, and guessing 1."""
    flaw = ehkv.paper()["ehkv.remark.expected"]
    formula = ehkv.paper()["ehkv.remark.guessing"].conclusion.lhs
    guessers = [lambda seen, bit=bit: lambda x: dict(seen).get(x, bit) for bit in (False, True)]
    for p, target in product([Fraction(j, 10) for j in range(11)], learning.cube(2)):
        two = learning.Distribution({0: p, 1: 1 - p})
        error = sum(mean(two.error_law(each, target.__getitem__, 4).items()) for each in guessers) / 2
        assert Rational(error) == formula.subs("p", Rational(p)) <= Rational(1, 24)
    assert flaw.check().status == "flawed"


@pytest.mark.parametrize(("p", "m", "t"), [*product(["0", "1/3", "1"], [0, 6], ["0", "5/2", "6"])])
def test_the_tails_are_the_binomial_probabilities(p, m, t):
    words = FACTS["rare draws"].statement.vocabulary
    for name, exact in (("GE", learning.binomial_at_least), ("LT", learning.binomial_below)):
        if name == "GE" or Fraction(t) <= m:
            claim = f"{name}({p}, {m}, {t}) == {exact(p, m, t)}"
            assert Derivation("tail", claim, vocabulary=words).check().status == "proved"
