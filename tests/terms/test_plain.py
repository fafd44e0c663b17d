import random

import pytest
from random_terms import random_term

from pacsym.terms.plain import plain
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.tree import RELATIONS, apply, forall, function, opaque, recursion, term, variable

x, k = variable("x"), variable("k")


@pytest.mark.parametrize(
    "text",
    ["a - (b - c)", "a*(b*c)", "a/b/c", "-a*b", "-(a*b)", "(-a)^b", "a^b^c", "(a^b)^c", "2^(-x)", "a + (-a - b)*c"],
)
def test_brackets_are_only_where_needed(text):
    assert plain(read_term(text)) == text


def test_reading_undoes_printing():
    rng = random.Random(1)
    for _ in range(1000):
        relation = apply(rng.choice(RELATIONS), random_term(rng, 5), random_term(rng, 2))
        assert read_relations(plain(relation)) == (relation,)


def test_statements_and_definitions():
    square = function(["x"], x**2, "f")
    doubling = recursion("c", "k", "p", [], 1, [term(3)], 2 * variable("p") + k)
    assert plain(square) == "f(x) = x^2"
    assert plain(square(k + 1) + opaque("g", x, k) + doubling(k)) == "f(k + 1) + g(x, k) + c(k)"
    assert plain(doubling) == "c(1) = 3; c(k) = 2*p + k for k >= 2, where p = c(k - 1)"
    statement = forall(["k"], [apply("integer", k), k > 0], apply("defined", 1 / k))
    assert plain(statement) == "for all k: if integer(k) and k > 0, then defined(1/k)"


def test_a_deep_term_prints():
    text = " + ".join(["x"] * 1900)
    assert plain(read_term(text)) == text
