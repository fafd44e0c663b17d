"""What the kernel says about the claim with a given value of its constant."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic

from flint import arb

from pacsym.claims.result import Result
from pacsym.kernel import rules
from pacsym.kernel.limits import OutOfTime, Rejected, time_limit
from pacsym.optimum.estimate import Obstacle
from pacsym.optimum.problem import Problem
from pacsym.render.story import tell
from pacsym.search.context import Context
from pacsym.search.decide import Decision, decide
from pacsym.search.goal import Search
from pacsym.search.refute import Hunt
from pacsym.search.region import Points
from pacsym.search.strategy import STRATEGY
from pacsym.search.witness import Point, exact_point, holds_at
from pacsym.terms.claim import Claim
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Formula, Term, negation

BRIEFLY = 2  # rounds of the search, for what is only a bonus
_TRANSFER_WORK = 1000


class Certifier:
    """All its searches together end by the deadline. Each takes at most its `share` of the time that is left."""

    def __init__(self, problem: Problem, deadline: float) -> None:
        self.problem, self._deadline = problem, deadline

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - monotonic())

    def decide(self, claim: Claim, share: float, rounds: int | None = None) -> Result:
        start, limit = monotonic(), share * self.seconds_left
        decision = decide(claim, limit) if rounds is None else decide(claim, limit, rounds)
        return Result(decision, monotonic() - start, limit)

    def refute(self, value: Term, obstacle: Obstacle | None, level: arb) -> Result:
        """Start from the point that the numerical search found; hunt afresh only if that fails."""
        claim, start, limit = self.problem.at(value), monotonic(), self.seconds_left / 5
        if obstacle is not None:
            with suppress(OutOfTime, Rejected), time_limit(limit):
                if (decision := _refutation(claim, value, obstacle, level)) is not None:
                    return Result(decision, monotonic() - start, limit)
        return self.decide(claim, 0.1, rounds=3)

    def fails_throughout(self, point: Point, link: Formula, beyond: Term | None) -> bool:
        """Whether the point is proved to refute `link` for every allowed value `beyond` this one, or for all."""
        problem, c = self.problem, self.problem.constant
        side = () if beyond is None else (c <= beyond if problem.sign > 0 else c >= beyond,)
        integers = (problem.name,) * problem.whole
        links = tuple(substitute(each, point) for each in (negation(link), *problem.coupled))
        return self.decide(Claim(links, (*problem.allowed, *side), integers), 0.2, BRIEFLY).verdict == "proved"

    def transfer(self, proved: Result, value: Term) -> Result | None:
        """The claim with `value`, from the claim `proved` with another: the gap of each link only widens.

        A sharp constant often has the easier proof, since terms cancel."""
        claim, start, limit = self.problem.at(value), monotonic(), self.seconds_left / 3
        with suppress(OutOfTime, Rejected), time_limit(limit):
            context = Context(Search(STRATEGY), claim.variables, [rules.assume(given) for given in claim.hypotheses])
            theorems = []
            for link, sharp in zip(claim.links, proved.decision.theorems, strict=True):
                known = context.use(sharp) if sharp.claim.op == "forall" else sharp
                if link.op not in ("<", "<=", ">", ">="):
                    return None
                new, old = (_excess(each) for each in (link, known.claim))
                wider = context.show(new - old >= 0, work=_TRANSFER_WORK)
                theorem = context.algebra(link, (new - old + old) * (1 if link.op[0] == ">" else -1), known, wider)
                theorems.append(tell(rules.generalise(theorem, claim.variables, claim.hypotheses), "", theorem))
            example = None if self.problem.coupled else proved.example
            return Result(
                replace(proved.decision, claim=claim, theorems=theorems, witness=example), monotonic() - start, limit
            )
        return None


def _excess(relation: Formula) -> Term:
    left, right = relation.args
    return left - right if relation.op[0] == ">" else right - left


def _refutation(claim: Claim, value: Term, obstacle: Obstacle, level: arb) -> Decision | None:
    landscape = obstacle.landscape
    closed, region = Context(landscape.context.search, []), landscape.region_at(value)
    fixed = {landscape.problem.name: value}
    wanted = [Hunt(closed, substitute(each, fixed)) for each in (obstacle.demand, *landscape.exits)]

    def failing(points: Points) -> list[int]:
        return sorted(set.intersection(*(set(hunt.failing(points)) for hunt in wanted)))

    point = exact_point(closed, region, obstacle.row, landscape.precision([level], [obstacle.row]), failing)
    if point is None:
        return None
    hypotheses = [theorem for given in claim.hypotheses if (theorem := holds_at(closed, given, point)) is not None]
    for link in claim.links if len(hypotheses) == len(claim.hypotheses) else ():
        if (denial := holds_at(closed, negation(link), point)) is not None:
            return Decision(claim, "refuted", [*hypotheses, denial], point, link)
    return None
