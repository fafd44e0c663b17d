"""EHKV's Theorem 1 by the paper's own proof, with the rare mass and the share of points seen set free."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import ceil

from sympy import exp, lambdify, symbols

from pacsym.papers import ehkv
from pacsym.papers.digits import decimal
from pacsym.papers.verification import Verification
from pacsym.terms.formulas import as_term
from pacsym.tightening.improvement import Improvement

_GOLDEN = (5**0.5 - 1) / 2


def improve(digits: int, timeout: float) -> Improvement:
    printed, search = ehkv.PRINTED, _Search()
    least = search.least_divisor(printed.divisor)
    divisor = ceil(least)
    rare, seen = search.simple_parameters(divisor)
    paper = ehkv.paper(replace(printed, rare=rare, seen=seen, divisor=divisor))
    improved = 1 / as_term(divisor)
    return Improvement(
        "ehkv.thm1",
        "the c for which every learner needs c*d/epsilon examples",
        printed=1 / as_term(printed.divisor),
        improved=improved,
        factor=as_term(Fraction(printed.divisor, divisor)),
        rounded=decimal(improved, digits, direction=-1),
        choices={"rare": str(rare), "seen": str(seen)},
        remark=f"The rare points have mass rare*epsilon, and a sample in S shows at most seen*d of them. "
        f"Numerically, no choice takes this proof beyond 1/{least:.4f}.",
        reports=Verification.of([paper["ehkv.thm1"]], timeout),
    )


class _Search:
    """In floating point. Nothing here is trusted."""

    def __init__(self) -> None:
        rare, seen, divisor = parameters = symbols("rare seen divisor")
        exponent = ehkv.tail_parameters(rare, seen, divisor)[1]
        largest_delta = ehkv.chance_of_error(rare, seen) * (1 - exp(-exponent))
        self.room: Callable[[float, float, float], float] = lambdify(
            parameters, largest_delta - float(Fraction(ehkv.PRINTED.delta)), "math"
        )

    def best_seen(self, rare: float, divisor: float) -> float:
        # The tail is small only above the mean, and the mean error must stay above epsilon.
        return _highest(lambda seen: self.room(rare, seen, divisor), rare / divisor, 1 - 2 / rare)

    def best(self, divisor: float) -> tuple[float, float]:
        rare = _highest(lambda rare: self.room(rare, self.best_seen(rare, divisor), divisor), 3, ehkv.LARGEST_RARE)
        return rare, self.best_seen(rare, divisor)

    def least_divisor(self, works: float) -> float:
        fails = works / 2
        while works - fails > 1e-6:
            middle = (works + fails) / 2
            works, fails = (middle, fails) if self.room(*self.best(middle), middle) > 0 else (works, middle)
        return works

    def simple_parameters(self, divisor: int) -> tuple[Fraction, Fraction]:
        """Fractions near the optimum that are as short as will do."""
        optimum = Fraction(self.best(divisor)[0])
        for denominator in count(1):
            rare = optimum.limit_denominator(denominator)
            seen = Fraction(self.best_seen(float(rare), divisor)).limit_denominator(denominator * divisor)
            if self.room(float(rare), float(seen), divisor) > 0:
                break
        return rare, seen


def _highest(height: Callable[[float], float], low: float, high: float) -> float:
    """Where a function with one peak has it, by golden-section search."""
    for _ in range(40):
        left, right = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
        low, high = (left, high) if height(left) < height(right) else (low, right)
    return (low + high) / 2
