"""The routes to the constant of EHKV's Theorem 1. The paper's own proof has its parameters set free."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil, inf

from sympy import exp, lambdify, symbols

from pacsym.derivation import Derivation, above, at_least
from pacsym.papers import ehkv
from pacsym.papers.paper import exact
from pacsym.terms.formulas import as_term
from pacsym.terms.sympy_bridge import Expression
from pacsym.tightening import guessing, unseen_points
from pacsym.tightening.subject import BEST, PRINTED, Ceiling, Route, Settings, Subject

_GOLDEN = (5**0.5 - 1) / 2
_LARGEST_DIVISOR, _LARGEST_DENOMINATOR = 2**20, 200
_MEANING = "The rare points have mass rare*epsilon, and a sample in S shows at most seen*d of them"
Tail = Callable[[Expression, Expression, Expression], Expression]  # a bound on the chance of missing S


def _chernoff_tail(rare: Expression, seen: Expression, divisor: Expression) -> Expression:
    return exp(-ehkv.tail_parameters(rare, seen, divisor)[1])


def _markov_tail(rare: Expression, seen: Expression, divisor: Expression) -> Expression:
    return rare / (seen * divisor)


def _with_chernoff(settings: Settings, digits: int) -> Route:
    constants, remark = _Search(_chernoff_tail, settings).constants()
    return _route(constants, f"the paper's proof{remark}. {_MEANING}", ehkv.paper(constants)["ehkv.thm1"])


def _with_markov(settings: Settings, digits: int) -> Route:
    constants, remark = _Search(_markov_tail, settings).constants()
    argument = ehkv.Argument(constants)
    share = f"({argument.mass})*m/({argument.few})"
    markov = argument.assumed(
        "Markov's inequality",
        "textbook",
        f"{argument.pr_S} >= 1 - {share}",
        *argument.ranges,
        note=f"A sample outside `S` has at least `{argument.few}` rare draws, whose mean is `({argument.mass})*m`.",
    )
    given = [*argument.ranges, argument.few_examples, *argument.confidence]
    delta = symbols("delta")
    needed = delta / argument.chance
    lemma3 = argument.result("lemma3.markov", argument.pr_S > needed, "EHKV Lemma 3, by Markov", *given).calc(
        argument.pr_S,
        at_least(f"1 - {share}", by=markov),
        at_least(1 - _markov_tail(argument.rare, argument.seen, argument.divisor), by=argument.few_examples),
        above(needed, by=delta <= argument.delta),
    )
    theorem = argument.theorem1(argument.lemma2()[-1], lemma3)[1]
    return _route(constants, f"the paper's proof with Markov's inequality for Chernoff's{remark}", theorem)


def _route(constants: ehkv.Constants, how: str, theorem: object) -> Route:
    assert isinstance(theorem, Derivation)
    choices = {name: str(getattr(constants, name)) for name in ("rare", "seen", "delta")}
    divisor = exact("divisor", constants.divisor, above=0)
    point = {"d": ceil(2 * divisor), "delta": constants.delta}
    return Route(as_term(1 / divisor), how, (theorem,), choices, point=point)


class _Search:
    """For the constants that `settings` leaves free, in floating point. Nothing here is trusted."""

    def __init__(self, tail: Tail, settings: Settings) -> None:
        self.given = replace(ehkv.PRINTED, **settings)
        self.fixed = {name: float(exact(name, value, above=0)) for name, value in settings.items()}
        self.delta = float(exact("delta", self.given.delta, above=0, at_most=1))
        rare, seen, _ = parameters = symbols("rare seen divisor")
        self.largest_delta = lambdify(parameters, ehkv.chance_of_error(rare, seen) * (1 - tail(*parameters)), "math")

    def constants(self) -> tuple[ehkv.Constants, str]:
        """With a remark. If nothing works, the free constants stay as printed, and checking shows what breaks."""
        least = self.fixed.get("divisor") or self.least_divisor()
        divisor = least if "divisor" in self.fixed or least == inf else ceil(least)
        found = None if least == inf else self.simple_parameters(divisor)
        if found is None:
            return self.given, ", for which the search found no parameters that work"
        free = {name: value for name, value in {**found, "divisor": divisor}.items() if name not in self.fixed}
        remark = f", which numerically ends at 1/{least:.4f}" if "divisor" in free else ""
        return replace(self.given, **free), remark

    def room(self, rare: float, seen: float, divisor: float) -> float:
        # The tail is small only above the mean, and the mean error must stay above epsilon.
        if not rare / divisor < seen < 1 - 2 / rare:
            return -inf
        return float(self.largest_delta(rare, seen, divisor)) - self.delta

    def best_seen(self, rare: float, divisor: float) -> float:
        return self.fixed.get("seen") or _peak(
            lambda seen: self.room(rare, seen, divisor), rare / divisor, 1 - 2 / rare
        )

    def best_rare(self, divisor: float) -> float:
        # Both ends keep some room for `seen`, as far as that is possible.
        low = 2 / (1 - self.fixed["seen"]) if self.fixed.get("seen", 1) < 1 else 2
        high = min(ehkv.LARGEST_RARE, divisor * self.fixed.get("seen", 3 / 4))
        return self.fixed.get("rare") or _peak(
            lambda rare: self.room(rare, self.best_seen(rare, divisor), divisor), low, high
        )

    def works(self, divisor: float) -> bool:
        rare = self.best_rare(divisor)
        return self.room(rare, self.best_seen(rare, divisor), divisor) > 0

    def least_divisor(self) -> float:
        fails, works = 1.0, 2.0
        while not self.works(works):
            if works >= _LARGEST_DIVISOR:
                return inf
            fails, works = works, 2 * works
        while works - fails > 1e-6:
            middle = (works + fails) / 2
            works, fails = (middle, fails) if self.works(middle) else (works, middle)
        return works

    def simple_parameters(self, divisor: float) -> dict[str, Fraction] | None:
        """Fractions near the optimum that are as short as will do."""
        optimum = Fraction(self.best_rare(divisor))
        for denominator in range(1, _LARGEST_DENOMINATOR if self.works(divisor) else 0):
            rare = optimum if "rare" in self.fixed else optimum.limit_denominator(denominator)
            seen = Fraction(self.best_seen(float(rare), divisor))
            seen = seen if "seen" in self.fixed else seen.limit_denominator(denominator * ceil(divisor))
            if self.room(float(rare), float(seen), divisor) > 0:
                return {"rare": rare, "seen": seen}
        return None


def _peak(height: Callable[[float], float], low: float, high: float) -> float:
    """Where a function with one peak has it, by golden-section search."""
    for _ in range(32):
        left, right = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
        low, high = (left, high) if height(left) < height(right) else (low, right)
    return (low + high) / 2


def _best(digits: int) -> Route:
    how = "the mean and variance of the number of unseen points, with one rare point for d < 16"
    return Route(as_term("1/(2*e)"), how, (unseen_points.theorem(),))


def _ceiling(digits: int) -> Ceiling:
    why = "for large d, a learner that guesses the unseen labels needs no more on the class of all subsets"
    return Ceiling(as_term("1/(2*e)"), why, (guessing.ceiling(),))


THEOREM1 = Subject(
    "the c for which every learner needs c*d/epsilon examples",
    larger_is_better=True,
    routes={
        PRINTED: lambda digits: _route(ehkv.PRINTED, f"the paper's proof. {_MEANING}", ehkv.paper()["ehkv.thm1"]),
        "chernoff": lambda digits: _with_chernoff({}, digits),
        "markov": lambda digits: _with_markov({}, digits),
        BEST: _best,
    },
    ceiling=_ceiling,
    settable=("rare", "seen", "divisor", "delta"),
    explore={"chernoff": _with_chernoff, "markov": _with_markov},
    point={"d": 64, "epsilon": "1/10", "delta": "1/100"},
)
