"""Notation for the kernel's tests, and one sound use of each rule."""

from fractions import Fraction
from functools import partial

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.axioms import axioms
from pacsym.kernel.calculus import derivative
from pacsym.kernel.facts import Facts
from pacsym.kernel.interval import Interval
from pacsym.terms.tree import FALSE, E, apply, forall, function, opaque, recursion, term, variable

x, y, t, k, n = map(variable, "xytkn")
DOUBLING = recursion("a", "k", "p", [], 0, [term(1)], 2 * variable("p"))
exp, ln, sqrt, sin, cos, atan = (partial(apply, name) for name in ("exp", "ln", "sqrt", "sin", "cos", "atan"))
absolute, larger, smaller, floor, ceil = (partial(apply, name) for name in ("abs", "max", "min", "floor", "ceil"))
factorial, harmonic, binomial = (partial(apply, name) for name in ("factorial", "harmonic", "binomial"))
whole, defined, equal, unequal = (partial(apply, name) for name in ("integer", "defined", "==", "!="))
f = partial(opaque, "f")


def q(text):
    """A rational as a term: `q("-1/2")`."""
    return term(rational(text))


def rational(text):
    return fmpq(*Fraction(text).as_integer_ratio())


def interval(text):
    """`"[0, 1/2)"`, `"(-inf, 1]"`; `"[-1, 1]*"` leaves zero out."""
    ends = text.removesuffix("*")
    low, high = (None if "inf" in end else rational(end) for end in ends[1:-1].split(","))
    return Interval(low, ends[0] == "(", high, ends[-1] == ")", ends != text)


def given(*claims):
    return Facts(map(rules.assume, claims))


def for_all(names, premises, claim):
    return rules.generalise(rules.algebra(given(*premises), claim), names, premises)


def examples():
    rise, natural = function(["t"], E**t - t), [whole(k), k >= 0]
    exists = for_all(["t"], [], defined(rise.args[0]))
    rising = for_all(["t"], [term(0) < t], derivative(rise.args[0], "t") > 0)
    step = for_all(["k"], [*natural, k + 1 > 0], k + 1 + 1 > 0)
    square = x * x >= 0
    return {
        "assume": rules.assume(x > 0),
        "axiom": rules.axiom(axioms()["floor_below"]),
        "recurrence": rules.recurrence(DOUBLING),
        "generalise": for_all(["x"], [x > 1], x > 0),
        "instance": rules.instance(given(y > 0), for_all(["x"], [x > 1], x > 0), [ln(y)], [rules.assume(ln(y) > 1)]),
        "algebra": rules.algebra(given(x > 1), x**2 > x, witness=x * (x - 1)),
        "subdivision": rules.subdivision(given(x >= 0, x <= 2), E**x - 2 * x > 0),
        "domain": rules.domain(rules.assume(ln(x) < 1), x > 0),
        "cases": rules.cases(Facts(), x > 0, rules.algebra(given(x > 0), square), rules.algebra(given(x <= 0), square)),
        "absurd": rules.absurd(rules.assume(FALSE), x > 1),
        "rewrite": rules.rewrite(rules.assume(equal(x, y)), rules.assume(x > 2), t, t > 2),
        "slope": rules.slope(given(x > 0), rise, term(0) < x, exists, rising),
        "induction": rules.induction(
            Facts(), rules.algebra(Facts(), term(0) + 1 > 0), step, forall(["k"], natural, k + 1 > 0)
        ),
        "termwise": rules.termwise(given(whole(n), n >= 1), for_all(["k"], [whole(k), term(1) <= k, k <= n], k > 0)),
    }
