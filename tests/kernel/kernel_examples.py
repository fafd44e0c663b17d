"""One sound use of each rule."""

from pacsym.kernel import rules
from pacsym.kernel.axioms import axioms
from pacsym.kernel.calculus import derivative
from pacsym.kernel.facts import Facts
from pacsym.terms.tree import FALSE, E, apply, forall, function, recursion, term, variable

x, y, t, k, n = map(variable, "xytkn")
DOUBLING = recursion("a", "k", "p", [], 0, [term(1)], 2 * variable("p"))


def given(*claims):
    return Facts(map(rules.assume, claims))


def whole(target):
    return apply("integer", target)


def equal(left, right):
    return apply("==", left, right)


def for_all(names, premises, claim):
    return rules.generalise(rules.algebra(given(*premises), claim), names, premises)


def examples():
    f, natural = function(["t"], E**t - t), [whole(k), k >= 0]
    defined = for_all(["t"], [], apply("defined", f.args[0]))
    rising = for_all(["t"], [term(0) < t], derivative(f.args[0], "t") > 0)
    step = for_all(["k"], [*natural, k + 1 > 0], k + 1 + 1 > 0)
    square = x * x >= 0
    return {
        "assume": rules.assume(x > 0),
        "axiom": rules.axiom(axioms()["floor_below"]),
        "recurrence": rules.recurrence(DOUBLING),
        "generalise": for_all(["x"], [x > 1], x > 0),
        "instance": rules.instance(
            given(y > 0), for_all(["x"], [x > 1], x > 0), [apply("ln", y)], [rules.assume(apply("ln", y) > 1)]
        ),
        "algebra": rules.algebra(given(x > 1), x**2 > x, witness=x * (x - 1)),
        "subdivision": rules.subdivision(given(x >= 0, x <= 2), E**x - 2 * x > 0),
        "domain": rules.domain(rules.assume(apply("ln", x) < 1), x > 0),
        "cases": rules.cases(Facts(), x > 0, rules.algebra(given(x > 0), square), rules.algebra(given(x <= 0), square)),
        "absurd": rules.absurd(rules.assume(FALSE), x > 1),
        "rewrite": rules.rewrite(rules.assume(equal(x, y)), rules.assume(x > 2), t, t > 2),
        "slope": rules.slope(given(x > 0), f, term(0) < x, defined, rising),
        "induction": rules.induction(
            Facts(), rules.algebra(Facts(), term(0) + 1 > 0), step, forall(["k"], natural, k + 1 > 0)
        ),
        "termwise": rules.termwise(given(whole(n), n >= 1), for_all(["k"], [whole(k), term(1) <= k, k <= n], k > 0)),
    }
