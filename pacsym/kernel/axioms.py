"""The facts taken on trust. Most define a function or say how finite sums behave; the rest are textbook formulas."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from pacsym.terms.tree import PI, E, Formula, Term, apply, forall, opaque, summation, variable


@cache
def axioms() -> Mapping[str, Formula]:
    x, y, a, b, c, n, k, i = map(variable, "xyabcnki")

    def whole(*terms: Term) -> list[Formula]:
        return [apply("integer", term) for term in terms]

    def equal(left: Term, right: Term) -> Formula:
        return apply("==", left, right)

    def f(at: Term) -> Term:
        return opaque("f", at)

    def total(body: Term, low: Term | int = a, high: Term = b) -> Term:
        return summation(body, "i", low, high)

    def factorial(at: Term) -> Term:
        return apply("factorial", at)

    def binomial(top: Term, bottom: Term) -> Term:
        return apply("binomial", top, bottom)

    lambert, g = apply("lambert_lower", x), opaque("g", i)
    stirling = n * apply("ln", n) - n + apply("ln", 2 * PI * n) / 2
    sin_x, sin_y, cos_x, cos_y = (apply(name, angle) for name in ("sin", "cos") for angle in (x, y))
    natural, on_branch = [*whole(n), n >= 0], [E * x + 1 >= 0, x < 0]
    statements = {
        "integer_gap": ([*whole(a, b), a < b], a + 1 <= b),
        "integer_power": ([*whole(a), *natural], apply("integer", a**n)),
        "power_step": (natural, equal(x ** (n + 1), x * x**n)),
        "even_power": ([*whole(k), x < 0], equal(x ** (2 * k), (-x) ** (2 * k))),
        "odd_power": ([*whole(k), x < 0], equal(x ** (2 * k + 1), -((-x) ** (2 * k + 1)))),
        "floor_below": ([], apply("floor", x) <= x),
        "floor_above": ([], x < apply("floor", x) + 1),
        "ceil_above": ([], x <= apply("ceil", x)),
        "ceil_below": ([], apply("ceil", x) < x + 1),
        "factorial_step": (natural, equal(factorial(n + 1), (n + 1) * factorial(n))),
        "harmonic_step": (natural, equal(apply("harmonic", n + 1), apply("harmonic", n) + 1 / (n + 1))),
        "binomial_factorials": (
            [*whole(n, k), k >= 0, k <= n],
            equal(binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k))),
        ),
        "pascal": ([*natural, *whole(k)], equal(binomial(n + 1, k), binomial(n, k) + binomial(n, k - 1))),
        "sin_of_sum": ([], equal(apply("sin", x + y), sin_x * cos_y + cos_x * sin_y)),
        "cos_of_sum": ([], equal(apply("cos", x + y), cos_x * cos_y - sin_x * sin_y)),
        "lambert_branch": (on_branch, lambert <= -1),
        "lambert_equation": (on_branch, equal(lambert + apply("ln", -lambert), apply("ln", -x))),
        "sum_split": (
            [*whole(a, b, c), a <= c + 1, c <= b],
            equal(total(f(i)), total(f(i), high=c) + total(f(i), low=c + 1)),
        ),
        "sum_linear": (whole(a, b), equal(total(c * f(i) + g), c * total(f(i)) + total(g))),
        "sum_shift": (whole(a, b, c), equal(total(f(i + c)), total(f(i), a + c, b + c))),
        "sum_reflect": (whole(a, b, c), equal(total(f(c - i)), total(f(i), c - b, c - a))),
        "sum_telescope": ([*whole(a, b), a <= b + 1], equal(total(f(i) - f(i - 1)), f(b) - f(a - 1))),
        "binomial_theorem": (natural, equal(total(binomial(n, i) * x**i * y ** (n - i), 0, n), (x + y) ** n)),
        "exponential_series": ([*natural, x >= 0], total(x**i / factorial(i), 0, n) <= E**x),
        # Euler's sum, whose tail lies between two integrals of 1/x^2.
        "basel_below": ([*whole(n), n >= 1], PI**2 / 6 - 1 / n < total(1 / i**2, 1, n)),
        "basel_above": ([*whole(n), n >= 1], total(1 / i**2, 1, n) < PI**2 / 6 - 1 / (n + 1)),
        # Stirling's formula with Robbins's error terms.
        "stirling_below": ([*whole(n), n >= 1], stirling + 1 / (12 * n + 1) < apply("ln", factorial(n))),
        "stirling_above": ([*whole(n), n >= 1], apply("ln", factorial(n)) < stirling + 1 / (12 * n)),
    }
    closed = {name: forall(sorted(claim.free), premises, claim) for name, (premises, claim) in statements.items()}
    return MappingProxyType(closed)
