"""The routes to the constants of Simon's Theorems 5 and 7, on majority votes."""

from dataclasses import replace

from pacsym.papers import simon
from pacsym.papers.paper import exact
from pacsym.terms.formulas import as_term
from pacsym.terms.tree import term
from pacsym.tightening.ghost_sample import GhostSample
from pacsym.tightening.nested_voters import NestedVoters
from pacsym.tightening.subject import BEST, PRINTED, Ceiling, Route, Settings, Subject


def _theorem5(settings: Settings, digits: int) -> Route:
    constants = replace(simon.PRINTED, **settings)
    theorem = simon.paper(constants)["simon.thm5"]
    factor = simon.Argument(constants).factor
    how = "the paper's proof, which counts on a share of the expected effective sample"
    return Route(as_term(factor), how, (theorem,), {"share": str(constants.share)})


def _ghost_sample(digits: int) -> Route:
    argument = GhostSample(simon.Argument(simon.PRINTED))
    how = """a ghost sample on the common error set. It has log2(4/delta) for log2(2/delta), smaller constants c(k), and
    the risk (2*B - 1)*delta for B*(2*K - 1)*delta, where B = binomial(2*K - 1, K)"""
    return Route(term(2), how, (argument.theorem, argument.vote), preliminaries=argument.borrowed)


def _theorem7(settings: Settings, digits: int) -> Route:
    constants = replace(simon.PRINTED, **settings)
    value = as_term(exact("eighteen", constants.eighteen, above=0))
    how = "a union bound over the common error sets of two voters"
    return Route(value, how, (simon.paper(constants)["simon.eq15"],))


def _nested_voters(digits: int) -> Route:
    how = "an exponential moment of the error, for voters that have each seen all earlier blocks"
    return Route(term(3), how, (NestedVoters().theorem,))


def _first_unseen(digits: int) -> Ceiling:
    why = """take d = 1, the empty target, N equally likely points, blocks of N*ln(N) examples, and the learner that
    returns the first unseen point. For large N the error is 1/N with probability above 1/(3*N)"""
    return Ceiling(term(3), why)


THEOREM5 = Subject(
    "the leading factor of the vote's error",
    larger_is_better=False,
    routes={PRINTED: lambda digits: _theorem5({}, digits), BEST: _ghost_sample},
    ceiling=None,
    settable=("share",),
    explore={PRINTED: _theorem5},
    point={"K": 2, "m": 10**5, "d": 10, "delta": "1/1000"},
)
THEOREM7 = Subject(
    "the c in the error c*(2*d + ln(9/delta))/M",
    larger_is_better=False,
    routes={
        PRINTED: lambda digits: _theorem7({}, digits),
        "union": lambda digits: _theorem7({"eighteen": 9}, digits),
        BEST: _nested_voters,
    },
    ceiling=_first_unseen,
    settable=("eighteen",),
    explore={PRINTED: _theorem7},
    point={"M": 3000, "d": 10, "delta": "1/100"},
)
