"""The routes to the 13 in Simon's Theorem 2, where Blumer's error bound is solved for the sample size.

The term in delta may take half of epsilon. So what is needed is exactly 16e epsilon log(c/epsilon) <= c^2, and that is
hardest at the largest epsilon. Its larger root is a value of Lambert's function.
"""

from dataclasses import replace
from fractions import Fraction

from pacsym.derivation import Derivation, at_most, calc, definition, equals, have
from pacsym.errors import InputError
from pacsym.papers import simon
from pacsym.papers.digits import decimal
from pacsym.papers.paper import exact
from pacsym.papers.section import Section
from pacsym.papers.simon import CONFIDENCE, RANGES, Z
from pacsym.papers.simon.consistent import MAIN, SHARP, ConsistentLearners
from pacsym.terms.formulas import as_term
from pacsym.terms.tree import Term
from pacsym.tightening.subject import BEST, PRINTED, Ceiling, Route, Settings, Subject


def _root(largest: object) -> Term:
    return as_term(f"({largest})*e^(-lambert_lower(-ln(2)*({largest})/(8*e))/2)")


def _explore(settings: Settings, digits: int) -> Route:
    largest = exact("epsilon", settings.get("epsilon", 1), above=0, at_most=1)
    c = settings.get("thirteen") or decimal(_root(largest), digits, direction=1)
    if exact("thirteen", c, above=0) <= largest:
        raise InputError(f"thirteen must be above the largest epsilon, which is {largest}")
    if largest < 1:
        theorem = _for_small_errors(f"({as_term(c)})", f"({largest})")
        how = f"the same inversion, for epsilon <= {largest} only"
        return Route(as_term(c), how, (theorem,), point={"epsilon": str(largest)})
    consistent = ConsistentLearners(replace(simon.PRINTED, thirteen=c))
    theorems = [result for result in consistent.results if result.id == "simon.thm2.samples"]
    return Route(as_term(c), "the inversion, which needs 16*e*log2(c) <= c^2", tuple(theorems))


def _section(consistent: ConsistentLearners, title: str) -> Section:
    return Section("simon", consistent.words.section(title=f"After Simon (2015): {title}"))


def _for_small_errors(c: str, largest: str) -> Derivation:
    consistent, level = ConsistentLearners(simon.PRINTED), f"log({c}/epsilon)"
    falls, least = consistent.falls, f"16*e*{level}/epsilon"
    return _section(consistent, "Theorem 2 for small errors").prove(
        "thm2.small",
        "the sample size of Theorem 2, for small errors",
        f"{SHARP} <= epsilon",
        [RANGES, f"0 < epsilon <= {largest}", f"m >= 8*d/epsilon*{level}, m >= 4/epsilon*{CONFIDENCE}"],
        heading="theorem",
        proof=[
            calc(
                f"16*e*epsilon*{level}",
                at_most(f"16*e*{largest}*log({c}/{largest})", by=falls.at(x=f"{c}/{largest}", y=f"{c}/epsilon")),
                at_most(f"{c}^2"),
            ),
            have(f"{level} >= 1"),
            have(f"e <= {least}"),
            calc(f"log({least})", at_most(f"log(({c}/epsilon)^2)"), equals(f"2*{level}")),
            calc(
                f"2/m*({MAIN})",
                at_most(f"epsilon*log({least})/(4*{level})", by=falls.at(x=least, y=Z)),
                at_most("epsilon/2", because="the last display"),
            ),
            calc(SHARP, equals(f"2/m*({MAIN}) + 2/m*{CONFIDENCE}", by=definition(SHARP)), at_most("epsilon")),
        ],
    )


def _ceiling(digits: int) -> Ceiling:
    """At d = 1 and delta = 2 (epsilon/c)^2, the two bounds on m are equal."""
    c = decimal(_root(1), digits, direction=-1)
    gap = Fraction(decimal(_root(1), digits + 20)) - Fraction(c)
    epsilon = f"(1 - 10^(-{len(str(int(100 / gap)))}))"
    counterexample = _section(ConsistentLearners(simon.PRINTED), "the limit of Theorem 2").prove(
        "thm2.ceiling",
        "no smaller constant is true",
        f"eps_vc(8/{epsilon}*log({c}/{epsilon}), 1, 2*({epsilon}/{c})^2) > {epsilon}",
        note=f"With `{c}` for `13` and `epsilon == {epsilon}`, this sample size equals both of its lower bounds.",
    )
    return Ceiling(as_term(c), "the inversion is false with it, for real m and epsilon near 1", (counterexample,))


THEOREM2 = Subject(
    "the c in the sample size (8*d/epsilon)*log2(c/epsilon)",
    larger_is_better=False,
    routes={
        PRINTED: lambda digits: _explore({"thirteen": simon.PRINTED.thirteen}, digits),
        BEST: lambda digits: _explore({}, digits),
        "eighth": lambda digits: _explore({"epsilon": "1/8"}, digits),
    },
    ceiling=_ceiling,
    settable=("thirteen", "epsilon"),
    explore={PRINTED: _explore},
    point={"d": 10, "epsilon": "1/20", "delta": "1/100"},
)
