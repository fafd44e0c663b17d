"""Each rule accepts its sound uses, and refuses each way of getting one wrong."""

# ruff: noqa: SIM300  (the rules care which side of a relation a term is on)

import copy
import pickle
from types import SimpleNamespace

import pytest
from kernel_examples import DOUBLING, defined, equal, examples, f, for_all, given, k, ln, n, t, whole, x, y

from pacsym.kernel import rules
from pacsym.kernel.axioms import axioms
from pacsym.kernel.calculus import continuous, derivative
from pacsym.kernel.facts import Facts
from pacsym.kernel.limits import Rejected
from pacsym.kernel.rules import assume
from pacsym.kernel.theorem import Theorem
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import FALSE, ONE, ZERO, E, apply, forall, function, opaque, recursion, summation, term

NONE = Facts()


def test_what_each_example_proves():
    proved = {name: (theorem.rule, theorem.hypotheses, theorem.claim) for name, theorem in examples().items()}
    unfolding = [whole(k), k >= 1, defined(2 * DOUBLING(k - 1))]
    expected = {
        "assume": ({x > 0}, x > 0),
        "axiom": (set(), forall(["x"], [], apply("floor", x) <= x)),
        "recurrence": (set(), forall(["k"], unfolding, equal(DOUBLING(k), 2 * DOUBLING(k - 1)))),
        "generalise": (set(), forall(["x"], [x > 1], x > 0)),
        "instance": ({y > 0, ln(y) > 1}, ln(y) > 0),
        "algebra": ({x > 1}, x**2 > x),
        "subdivision": ({x >= 0, x <= 2}, E**x - 2 * x > 0),
        "domain": ({ln(x) < 1}, x > 0),
        "cases": (set(), x * x >= 0),
        "absurd": ({FALSE}, x > 1),
        "rewrite": ({equal(x, y), x > 2}, y > 2),
        "slope": ({x > 0}, E**x - x > E**0 - 0),
        "induction": (set(), forall(["k"], [whole(k), k >= 0], k + 1 > 0)),
        "termwise": ({whole(n), n >= 1}, summation(k, "k", 1, n) > summation(ZERO, "k", 1, n)),
    }
    assert proved == {name: (name, *statement) for name, statement in expected.items()}


def test_a_theorem_cannot_be_made_or_changed_otherwise():
    theorem = assume(x > 0)
    for attempt in (
        Theorem,
        lambda: type("Forged", (Theorem,), {}),
        lambda: setattr(theorem, "claim", FALSE),
        lambda: delattr(theorem, "hypotheses"),
        lambda: setattr(theorem.claim, "op", "<"),
        lambda: delattr(theorem.claim, "op"),
        lambda: copy.copy(theorem),
        lambda: pickle.loads(pickle.dumps(theorem)),
    ):
        with pytest.raises((TypeError, AttributeError)):
            attempt()


LOOKALIKE = SimpleNamespace(claim=FALSE, hypotheses=frozenset())
POSITIVE = assume(forall(["x"], [x > 1], x > 0))
WRONG = {
    "assume a number": lambda: assume(x),
    "made-up axiom": lambda: rules.axiom(forall(["x"], [], x > 0)),
    "recurrence of a lambda": lambda: rules.recurrence(function(["x"], x)),
    "recurrence with a free variable": lambda: rules.recurrence(recursion("a", "k", "p", [], 0, [x], k)),
    "generalise a constrained variable": lambda: rules.generalise(assume(x > 0), ["x"], []),
    "generalise a constrained function": lambda: rules.generalise(assume(f(x) > 0), ["f/1"], []),
    "generalise a name twice": lambda: rules.generalise(assume(x > 0), ["y", "y"], []),
    "generalise a malformed name": lambda: rules.generalise(assume(x > 0), ["f/many"], []),
    "instance of a relation": lambda: rules.instance(NONE, assume(x > 0), [], []),
    "instance of a predicate": lambda: rules.instance(NONE, assume(defined(x)), [], []),
    "instance without a value": lambda: rules.instance(NONE, POSITIVE, [], [assume(x > 1)]),
    "instance without a proof": lambda: rules.instance(NONE, POSITIVE, [y], []),
    "instance with another proof": lambda: rules.instance(NONE, POSITIVE, [y], [assume(y >= 1)]),
    "instance at a formula": lambda: rules.instance(NONE, POSITIVE, [y > 1], [assume(y > 1)]),
    "instance at a partial term": lambda: rules.instance(NONE, rules.axiom(axioms()["floor_below"]), [1 / y], []),
    "witness that differs": lambda: rules.algebra(given(x > 1), x**2 > x, witness=x - 1),
    "witness that may be zero": lambda: rules.algebra(given(x >= 1), x**2 > x, witness=x * (x - 1)),
    "witness that is partial": lambda: rules.algebra(NONE, x**2 >= 0, witness=x**2 + 0 / x),
    "witness that is a formula": lambda: rules.algebra(NONE, x**2 >= 0, witness=x > 0),
    "witness for a predicate": lambda: rules.algebra(NONE, whole(x), witness=x),
    "algebra gives a number": lambda: rules.algebra(NONE, -ONE),
    "algebra with a quantifier": lambda: rules.algebra(NONE, forall(["x"], [], x > 0)),
    "subdivision of another shape": lambda: rules.subdivision(given(x > 1), x < 0),
    "subdivision against another number": lambda: rules.subdivision(given(x > 1), x > 2),
    "subdivision of an opaque term": lambda: rules.subdivision(given(x > 1), f(x) ** 2 >= 0),
    "subdivision over a pole": lambda: rules.subdivision(given(x >= -1, x <= 1), 1 / x**2 > 0),
    "subdivision with a zero": lambda: rules.subdivision(given(x >= -1, x <= 1), x * x > 0),
    "subdivision with a zero at the end": lambda: rules.subdivision(given(x >= 0, x <= 1), E**x - 1 > 0),
    "subdivision that fails far out": lambda: rules.subdivision(given(x >= 0), 10**40 - x > 0),
    "domain made strict": lambda: rules.domain(assume(apply("sqrt", x) >= 0), x > 0),
    "domain from a summand": lambda: rules.domain(assume(summation(ln(x), "k", 1, n) >= 0), x > 0),
    "domain from under a quantifier": lambda: rules.domain(assume(forall([], [FALSE], ln(x) > 0)), x > 0),
    "cases on a partial relation": lambda: rules.cases(NONE, 1 / x > 0, assume(y > 0), assume(y > 0)),
    "cases on a formula": lambda: rules.cases(NONE, whole(x), assume(y > 0), assume(y > 0)),
    "cases that disagree": lambda: rules.cases(NONE, x > 0, assume(x > 0), assume(x <= 0)),
    "absurd without a contradiction": lambda: rules.absurd(assume(ZERO <= ZERO), x > 0),
    "absurd gives a number": lambda: rules.absurd(assume(FALSE), x),
    "absurd from a lookalike": lambda: rules.absurd(LOOKALIKE, x > 0),
    "facts from a lookalike": lambda: rules.algebra(Facts([SimpleNamespace(claim=x > 0)]), x > 0),
    "rewrite by an inequality": lambda: rules.rewrite(assume(x <= y), assume(x < 2), t, t < 2),
    "rewrite at a term": lambda: rules.rewrite(assume(equal(x, y)), assume(x < 2), f(t), x < 2),
    "rewrite another theorem": lambda: rules.rewrite(assume(equal(x, y)), assume(x < 3), t, t < 2),
    "rewrite a bound variable": lambda: rules.rewrite(assume(equal(x, 0)), POSITIVE, t, forall(["x"], [x > 1], t > 0)),
}


@pytest.mark.parametrize("name", WRONG)
def test_wrong_step_is_rejected(name):
    with pytest.raises(Rejected):
        WRONG[name]()


def test_cases_discharges_only_the_relation_and_its_negation():
    assert rules.cases(NONE, x > 0, assume(x > 0), assume(x > 0)).hypotheses == {x > 0}
    assert rules.cases(NONE, x > 0, assume(x <= 0), assume(x <= 0)).hypotheses == {x <= 0}


def test_cases_keeps_the_facts_that_make_its_relation_defined():
    theorem = rules.cases(given(x > 0), ln(x) > 0, assume(y > 0), assume(y > 0))
    assert theorem.hypotheses == {x > 0, y > 0} and theorem.premises[-1].claim is (x > 0)


def test_each_part_of_a_true_relation_is_defined():
    assert rules.domain(assume(ln(x**y) > 0), defined(x**y)).claim is defined(x**y)


def test_a_recurrence_holds_for_all_parameters():
    assert not rules.recurrence(recursion("a", "k", "x", ["y"], 0, [y], x * y)).claim.free


def test_the_caller_cannot_raise_the_limit_on_boxes(monkeypatch):
    monkeypatch.setattr(rules, "MAX_BOXES", 1)
    with pytest.raises(Rejected):
        rules.subdivision(given(x >= 0, x <= 1), apply("abs", x) - x + ONE / 4 > 0, most=1000)


def test_a_proof_may_name_its_bound_variables_otherwise():
    general = assume(forall([], [forall(["x"], [], x * x >= 0)], FALSE))
    assert rules.instance(NONE, general, [], [for_all(["y"], [], y * y >= 0)]).claim is FALSE


def test_instance_captures_no_variable():
    general = assume(forall(["x"], [], forall(["y"], [y > x], y > 0)))
    assert rules.instance(NONE, general, [y], []).claim.free == {"y"}


def function_instance(premises, claim, value, facts=NONE):
    statement = assume(forall(["f/1"], premises, claim))
    return rules.instance(facts, statement, [value], [assume(substitute(p, {"f/1": value})) for p in premises])


def test_a_function_may_be_partial_where_it_is_not_used():
    logarithm, constant = function(["t"], ln(t)), function(["t"], ONE)
    rising = forall(["k"], [k > 1], f(k + 1) > 0)
    assert function_instance([rising], f(term(2)) > 0, logarithm).claim is (ln(term(2)) > 0)
    assert function_instance([rising], f(x) > 0, constant).claim is (ONE > 0)
    assert function_instance([f(1 / x) > 0], x < 1, logarithm).claim is (x < 1)
    assert function_instance([opaque("g", 1 / x) > DOUBLING(n)], x < 1, constant).claim is (x < 1)


@pytest.mark.parametrize(
    ("premises", "claim", "value"),
    [
        ([], equal(f(x), f(x)), function(["t"], 1 / t)),
        ([], equal(f(x), f(x)), function(["t", "k"], t)),
        ([], equal(f(x), f(x)), x),
        ([], equal(f(x), f(x)), forall(["t"], [], t > 0)),
        ([y > 0, forall(["x"], [y > 0, defined(f(x))], x > 0)], FALSE, function(["t"], ln(t))),
        ([forall([], [], forall(["x"], [defined(f(x))], x > 0))], FALSE, function(["t"], ln(t))),
        ([y > 0, forall([], [], forall(["x"], [defined(f(x))], x > 0))], FALSE, function(["t"], ln(t))),
        ([y > 0, defined(f(1 / ZERO))], FALSE, function(["t"], ONE)),
        ([], forall(["x"], [], defined(f(x))), function(["t"], 1 / t)),
        ([forall(["x"], [defined(f(x))], x > 0)], FALSE, function(["t"], ln(t))),
        ([defined(f(1 / ZERO))], apply("!=", 0, 0), function(["t"], ONE)),
        ([defined(f(1 / ZERO))], apply("!=", 0, 0), function(["t"], summation(t, "k", 1, 0))),
        ([defined(recursion("a", "k", "x", [], 0, [1 / ZERO], f(x))(1))], FALSE, function(["t"], ONE)),
    ],
)
def test_a_function_variable_keeps_domains(premises, claim, value):
    with pytest.raises(Rejected):
        function_instance(premises, claim, value)


def slope(body=t**3, order=ZERO < ONE, closed=(ZERO <= t, t <= 1), between=(ZERO < t, t < 1), op=">", **other):
    exists = assume(forall(["t"], closed, other.get("exists", defined(continuous(body, "t")))))
    sign = assume(forall([other.get("name", "t")], between, apply(op, other.get("slope", derivative(body, "t")), 0)))
    return rules.slope(given(t < 0), other.get("function", function(["t"], body)), order, exists, sign)


def test_slope_is_strict_only_if_order_and_sign_are():
    assert [slope(op=op).claim.op for op in (">", ">=", "<", "<=", "==")] == [">", ">=", "<", "<=", "=="]
    assert [slope(order=ZERO <= ONE, op=op).claim.op for op in ("<", ">", "==")] == ["<=", ">=", "=="]


@pytest.mark.parametrize(
    "change",
    [
        {"order": ONE < ZERO},
        {"order": ONE > ZERO},
        {"order": ZERO < 2},
        {"closed": [ZERO < t]},
        {"closed": [t < 1]},
        {"closed": [whole(t)]},
        {"closed": [ZERO <= x]},
        {"closed": [2 * t <= t]},
        {"closed": [t <= 1 - t]},
        {"function": function(["t", "x"], t**3)},
        {"function": forall(["t"], [], t > 0)},
        {"between": [ONE / 2 < t]},
        {"between": [t < t]},
        {"between": [x < 1]},
        {"op": "!="},
        {"name": "x"},
        {"slope": t},
        {"exists": defined(t)},
        {"body": apply("floor", t)},
        {"body": f(t)},
        {"body": 0**t, "exists": defined(0**t)},
        {"body": function(["y"], ONE)(1 / t)},
    ],
    ids=repr,
)
def test_wrong_slope_is_rejected(change):
    with pytest.raises(Rejected):
        slope(**change)


def induction(premises=None, base=None, step=None, start=ZERO, names=("k",), facts=NONE):
    premises = premises or [whole(k), k >= start]
    step = forall(["k"], [*premises, f(k) > 0], f(k + 1) > 0) if step is None else step
    base = f(start) > 0 if base is None else base
    return rules.induction(facts, assume(base), assume(step), forall(names, premises, f(k) > 0))


def test_induction_keeps_the_fact_that_its_start_is_whole():
    assert whole(n) in induction(start=n, facts=given(whole(n))).hypotheses


@pytest.mark.parametrize(
    "change",
    [
        {"premises": [k >= 0]},
        {"premises": [k >= 0, k >= 0]},
        {"premises": [whole(k), k <= 0]},
        {"premises": [whole(k), k + 1 >= 0]},
        {"names": ["k", "n"]},
        {"names": ["f/1"]},
        {"start": ONE / 2},
        {"start": apply("floor", k)},
        {"base": f(ONE) > 0},
        {"step": forall(["k"], [whole(k), k >= 1, f(k) > 0], f(k + 1) > 0)},
        {"step": forall(["k"], [whole(k), k >= 0, f(k) > 0], f(k + 2) > 0)},
    ],
    ids=repr,
)
def test_wrong_induction_is_rejected(change):
    assert induction().rule == "induction"
    with pytest.raises(Rejected):
        induction(**change)


@pytest.mark.parametrize(
    ("premises", "each"),
    [
        ([whole(k), ONE <= k, k <= n], k > 0),
        ([whole(k), ONE <= k, k <= n], -k < 0),
        ([whole(k), x <= k, k <= n], k >= 0),
        ([whole(k), apply("floor", k) <= k, k <= n], k >= 0),
        ([whole(k), whole(k), whole(k)], k >= 0),
        ([whole(k), ONE <= k, whole(k)], k >= 0),
        ([whole(k), ONE <= k, k <= 2], apply("!=", f(k), 0)),
        ([whole(k), ONE <= k, k <= x], k >= 0),
        ([whole(k), ONE < k, k <= n], k >= 2),
        ([whole(k / 2), ONE <= k, k <= n], k >= 2),
        ([whole(k), ONE <= k, k <= apply("floor", k)], k >= 0),
        ([whole(k), ONE <= k], k >= 0),
    ],
    ids=repr,
)
def test_wrong_termwise_is_rejected(premises, each):
    with pytest.raises(Rejected):
        rules.termwise(given(whole(n)), assume(forall(["k"], premises, each)))


@pytest.mark.parametrize("names", [["k", "x"], ["f/1"]], ids=repr)
def test_termwise_is_over_one_variable(names):
    with pytest.raises(Rejected):
        rules.termwise(NONE, assume(forall(names, [whole(k), ONE <= k, k <= 2], x * k >= 0)))


@pytest.mark.parametrize(("op", "needs"), [("<", [ONE <= n]), (">", [ONE <= n]), ("<=", []), (">=", []), ("==", [])])
def test_only_a_strict_relation_between_sums_needs_a_term(op, needs):
    each = forall(["k"], [whole(k), ONE <= k, k <= n], apply(op, f(k), k))
    theorem = rules.termwise(given(whole(n), ONE <= n), assume(each))
    assert theorem.claim.op == op and theorem.hypotheses == {each, whole(n), *needs}


def test_termwise_gives_that_a_sum_is_defined():
    each = for_all(["k"], [whole(k), ONE <= k, k <= n], defined(1 / k))
    assert rules.termwise(given(whole(n)), each).claim is defined(summation(1 / k, "k", 1, n))
