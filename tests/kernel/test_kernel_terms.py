"""What the kernel trusts of terms: which trees are well formed, which names are free, and substitution."""

import pytest
from kernel_examples import DOUBLING, equal, f, k, n, q, rational, t, x, y

from pacsym.terms.substitution import body_at, fresh, replace, standardised, substitute, unfolded
from pacsym.terms.tree import (
    FALSE,
    ONE,
    PI,
    RELATIONS,
    ZERO,
    E,
    apply,
    forall,
    function,
    negation,
    node,
    nodes,
    opaque,
    recursion,
    subterms,
    summation,
    term,
    variable,
)

TRUTH, IDENTITY, PAIR = x > 0, function(["x"], x), function(["x", "y"], x)
p = variable("p")


def numeral(spelling):
    return node("numeral", name=spelling)


MALFORMED = {
    "unknown operation": ("zeta", (x,)),
    "unknown operation with a numeral's name": ("zeta", (), "1"),
    "sum of one": ("+", (x,)),
    "sum of three": ("+", (x, x, x)),
    "formula on the left": ("+", (TRUTH, x)),
    "formula on the right": ("+", (x, TRUTH)),
    "two formulas": ("<", (TRUTH, TRUTH)),
    "named sum": ("+", (x, y), "f"),
    "sum that binds": ("+", (x, y), "", ("x",)),
    "logarithm of two": ("ln", (x, y)),
    "logarithm of a function": ("ln", (IDENTITY,)),
    "named logarithm": ("ln", (x,), "f"),
    "logarithm that binds": ("ln", (x,), "", ("x",)),
    "maximum of one": ("max", (x,)),
    "quantifier without a claim": ("forall", (), "", ("x",)),
    "quantified number": ("forall", (x,), "", ("x",)),
    "number as a premise": ("forall", (x, TRUTH), "", ("x",)),
    "named quantifier": ("forall", (TRUTH,), "f", ("x",)),
    "name bound twice": ("forall", (TRUTH,), "", ("x", "x")),
    "arity with a leading zero": ("forall", (TRUTH,), "", ("x", "f/01")),
    "empty bound name": ("lambda", (x,), "", ("",)),
    "function to formulas": ("lambda", (TRUTH,), "", ("x",)),
    "function of a function": ("lambda", (x,), "", ("x", "f/1")),
    "function with two bodies": ("lambda", (x, y), "", ("x",)),
    "recursion without a first value": ("recursion", (ZERO, p), "a", ("k", "p")),
    "recursion without a previous value": ("recursion", (ZERO, ONE, k), "a", ("k",)),
    "recursion from a fraction": ("recursion", (numeral("0.5"), ONE, p), "a", ("k", "p")),
    "recursion from a variable": ("recursion", (variable("1"), ONE, p), "a", ("k", "p")),
    "first value that uses the index": ("recursion", (ZERO, k, p), "a", ("k", "p")),
    "second value that uses the previous": ("recursion", (ZERO, ONE, p, p), "a", ("k", "p")),
    "call of a number": ("call", (x,)),
    "call at a formula": ("call", (IDENTITY, TRUTH)),
    "call with too few arguments": ("call", (PAIR, x)),
    "call with too many": ("call", (DOUBLING, x, y)),
    "named call": ("call", (IDENTITY, x), "f"),
    "call that binds": ("call", (IDENTITY, x), "", ("x",)),
    "sum with one limit": ("sum", (IDENTITY, x)),
    "sum over two indices": ("sum", (PAIR, x, y)),
    "sum of a recursion": ("sum", (DOUBLING, x, y)),
    "variable without a name": ("variable",),
    "variable named as a function": ("variable", (), "f/1"),
    "variable with an argument": ("variable", (x,), "f"),
    "variable that binds itself": ("variable", (), "x", ("x",)),
    "unknown function of a formula": ("opaque", (TRUTH,), "f"),
    "unknown constant": ("constant", (), "tau"),
    "constant with an argument": ("constant", (x,), "e"),
    "numeral with an argument": ("numeral", (x,), "1"),
    "numeral with a sign": ("numeral", (), "-1"),
    "numeral too large": ("numeral", (), "1e10001"),
    "numeral too small": ("numeral", (), "1e-10001"),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_malformed_node_is_refused(name):
    with pytest.raises(ValueError):
        node(*MALFORMED[name])


@pytest.mark.parametrize(
    ("literal", "number"),
    [
        (numeral("12.50"), "25/2"),
        (numeral("1.5e-3"), "3/2000"),
        (numeral("2e3"), "2000"),
        (term(-1), "-1"),
        (q("-3/4"), "-3/4"),
        (-(-ONE / 2), "1/2"),
        (ONE / 0, None),
        (ONE + 1, None),
        (apply("abs", -1), None),
        (-PI, None),
        (E / 2, None),
        (ONE / (ONE / 0), None),
    ],
    ids=repr,
)
def test_the_value_of_a_literal(literal, number):
    assert literal.value is None if number is None else literal.value == rational(number)


@pytest.mark.parametrize(
    ("target", "free"),
    [
        (E + PI, ""),
        (x + y * x, "x y"),
        (f(x) + opaque("f", 1, 2) + opaque("f"), "x f/0 f/1 f/2"),
        (summation(k * x, "k", 1, n), "x n"),
        (summation(k, "k", 1, k), "k"),
        (forall(["x", "f/1"], [x > y], f(x) > opaque("f")), "y f/0"),
        (recursion("a", "k", "p", ["y"], 0, [y + t], k * p * x), "t x"),
    ],
    ids=repr,
)
def test_free_names(target, free):
    assert target.free == set(free.split())


def test_size_and_depth_count_the_tree_as_written():
    square = (x + 1) * (x + 1)
    assert (square.size, square.depth, (x - square).depth, (square - x).depth) == (7, 3, 4, 4)


def test_exactly_one_of_a_relation_and_its_negation_holds():
    truth = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "==": {0}, "!=": {-1, 1}}
    for op in RELATIONS:
        assert truth[negation(apply(op, x, y)).op] == {-1, 0, 1} - truth[op]
    assert set(RELATIONS) == set(truth) and FALSE is apply("<", 0, 0)


@pytest.mark.parametrize(
    "binder", [function(["k"], x), forall(["k"], [], x > 0), recursion("a", "k", "p", [], 0, [x], p)]
)
def test_only_nodes_looks_under_a_binder(binder):
    assert list(subterms(binder)) == [binder] and x in set(nodes(binder))


k_1 = variable("k_1")


@pytest.mark.parametrize(
    ("target", "values", "result"),
    [
        (x - y, {"x": y, "y": x}, y - x),
        (summation(k, "k", 1, k), {"k": n}, summation(k, "k", 1, n)),
        (summation(k * x, "k", 1, k), {"k": n, "x": y}, summation(k * y, "k", 1, n)),
        (summation(k * x, "k", 1, n), {"x": k}, summation(t * k, "t", 1, n)),
        (summation(k * x * k_1, "k", 1, n), {"x": k}, summation(t * k * k_1, "t", 1, n)),
        (function(["k", "k_1"], k - k_1 + x), {"x": k}, function(["t", "n"], t - n + k)),
        (function(["k"], k + x), {"x": k + k_1}, function(["t"], t + (k + k_1))),
        (f(f(x)), {"f/1": function(["t"], t + y), "x": y}, y + y + y),
        (opaque("f", x, y), {"f/1": IDENTITY, "x": t}, opaque("f", t, y)),
        (function(["t"], x, "f")(y), {"x": n, "f/1": IDENTITY}, function(["t"], n, "f")(y)),
        (function([], x, "f")(), {"x": n, "f/1": IDENTITY}, function([], n, "f")()),
        (summation(f(k), "k", 1, n), {"f/1": function(["t"], t * k)}, summation(t * k, "t", 1, n)),
        (forall(["f/1"], [], equal(f(y), x)), {"x": f(1)}, forall(["g/1"], [], equal(opaque("g", y), f(1)))),
    ],
    ids=repr,
)
def test_substitution_is_simultaneous_and_captures_nothing(target, values, result):
    assert standardised(substitute(target, values)) is standardised(result)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (function(["x", "y"], x), function(["x", "y"], y)),
        (function(["x"], variable("i")), function(["x"], x)),
        (function(["x"], function(["y"], x)(1)), function(["x"], function(["y"], y)(1))),
        (forall(["f/2"], [], opaque("f", x, y) > 0), forall(["f/2"], [], opaque("f", y, x) > 0)),
        (forall(["f/1"], [], f(x) > 0), forall(["g/1"], [], f(x) > 0)),
        (f(x), opaque("g", x)),
    ],
    ids=repr,
)
def test_renaming_keeps_different_terms_apart(one, other):
    assert standardised(one) is not standardised(other)
    assert standardised(one).free == one.free and standardised(other).free == other.free


def test_a_fresh_name_keeps_its_arity():
    assert [fresh(name, {"x", "x_1", "f/2"}) for name in ("y", "x", "f/2")] == ["y", "x_2", "f_1/2"]


def test_replacement_stays_outside_binders():
    assert replace(f(x + 1) + summation(x + 1, "x", 1, x + 1), {x + 1: y}) is f(y) + summation(x + 1, "x", 1, y)


def test_a_definition_is_unfolded_once():
    assert unfolded(PAIR(y, t)) is y and unfolded(DOUBLING(3)) is 2 * DOUBLING(2)
    with pytest.raises(ValueError):
        body_at(PAIR, y)
