"""What the kernel says about the claim with a given value of its constant."""

from collections.abc import Iterable
from contextlib import suppress
from time import monotonic

from flint import arb

from pacsym.claims.result import Result
from pacsym.kernel import rules
from pacsym.kernel.facts import gap, parts
from pacsym.kernel.functions import domain
from pacsym.kernel.limits import OutOfTime, Rejected, time_limit
from pacsym.kernel.theorem import Theorem
from pacsym.optimum.estimate import Obstacle
from pacsym.optimum.problem import Problem
from pacsym.search.context import Context
from pacsym.search.decide import Decision, decide
from pacsym.search.goal import Search
from pacsym.search.points import Points
from pacsym.search.refute import Hunt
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
        try:
            decision = decide(claim, limit) if rounds is None else decide(claim, limit, rounds)
        except Exception as error:  # a fault with one value need not stop the work with others
            return Result(Decision(claim), monotonic() - start, limit, f"{type(error).__name__}: {error}"[:200])
        return Result(decision, monotonic() - start, limit)

    def prove(self, value: Term, share: float, rounds: int | None = None) -> Result:
        """A value that the hypotheses are not shown to allow is never safe: with it the claim may be true but empty."""
        problem = self.problem
        result = self.decide(problem.at(value), share, rounds)
        if result.verdict == "proved" and result.example is None and (problem.allowed or problem.coupled):
            return Result(Decision(result.claim), result.seconds, 0)
        return result

    def refute(self, value: Term, obstacle: Obstacle | None, level: arb) -> Result:
        """Start from the point that the numerical search found; hunt afresh only if that fails."""
        claim, start, limit = self.problem.at(value), monotonic(), self.seconds_left / 5
        if obstacle is not None:
            with suppress(OutOfTime, Rejected), time_limit(limit):
                if (decision := _refutation(claim, value, obstacle, level)) is not None:
                    return Result(decision, monotonic() - start, limit)
        return self.decide(claim, 0.1, rounds=3)

    def follows(self, links: Iterable[Formula], *given: Formula) -> bool:
        """Whether these relations in the constant alone are proved from those."""
        claim = self.problem.about_constant(links, *given)
        return not claim.links or self.decide(claim, 0.2, BRIEFLY).verdict == "proved"

    def fails_throughout(self, failure: Result, value: Term, *where: Formula, moved: Point | None = None) -> bool:
        """Whether this failure with `value` is proved to recur for each allowed value `where`, at the same point.

        The `moved` variables take other values, which may depend on the constant. Whole ones must stay whole."""
        problem, culprit, links = self.problem, failure.decision.culprit, self.problem.claim.links
        assert failure.witness is not None and culprit is not None
        point, changed = failure.witness | (moved or {}), {problem.name, *(moved or {})}
        given = [each for each in problem.claim.given if each.free & changed and each not in problem.allowed]

        def holds(*faults: Formula) -> bool:
            return self.follows([substitute(each, point) for each in (*faults, *given)], *problem.allowed, *where)

        if failure.verdict == "refuted":
            return holds(negation(links[failure.claim.links.index(culprit)]))
        origins = [part for link in links for part in parts(link) if substitute(part, {problem.name: value}) is culprit]
        if any(part.free.isdisjoint(changed) for part in origins):
            return holds()
        return any(holds(negation(need)) for part in origins for need in domain(part) if need.op != "integer")

    def transfer(self, proved: Result, value: Term) -> Result | None:
        """The claim with `value`, from the claim `proved` with another: the gap of each link only widens.

        A sharp constant often has the easier proof, since terms cancel."""
        claim, start, limit = self.problem.at(value), monotonic(), self.seconds_left / 3
        with suppress(OutOfTime, Rejected), time_limit(limit):
            context = Context(Search(STRATEGY), claim.variables, [rules.assume(given) for given in claim.hypotheses])
            if proved.example is None or _hypotheses_at(Context(context.search, []), claim, proved.example) is None:
                return None
            theorems = []
            for link, sharp in zip(claim.links, proved.decision.theorems, strict=True):
                known = context.use(sharp) if sharp.claim.op == "forall" else sharp
                change = gap(link) - gap(known.claim)
                wider = context.show(change >= 0 if link.op[0] == ">" else change <= 0, work=_TRANSFER_WORK)
                theorem = context.algebra(link, change + gap(known.claim), known, wider)
                theorems.append(rules.generalise(theorem, claim.variables, claim.hypotheses))
            return Result(Decision(claim, "proved", theorems, proved.example), monotonic() - start, limit)
        return None


def _hypotheses_at(closed: Context, claim: Claim, point: Point) -> list[Theorem] | None:
    met = [theorem for given in claim.hypotheses if (theorem := holds_at(closed, given, point)) is not None]
    return met if len(met) == len(claim.hypotheses) else None


def _refutation(claim: Claim, value: Term, obstacle: Obstacle, level: arb) -> Decision | None:
    landscape = obstacle.landscape
    closed, region = Context(landscape.context.search, []), landscape.region_at(value)
    fixed = {landscape.problem.name: value}
    wanted = [Hunt(closed, substitute(each, fixed)) for each in (obstacle.demand, *landscape.exits)]

    def failing(points: Points) -> list[int]:
        return sorted(set.intersection(*(set(hunt.failing(points)) for hunt in wanted)))

    point = exact_point(closed, region, obstacle.row, landscape.precision([level], [obstacle.row]), failing)
    if point is None or (hypotheses := _hypotheses_at(closed, claim, point)) is None:
        return None
    for link in claim.links:
        if (denial := holds_at(closed, negation(link), point)) is not None:
            return Decision(claim, "refuted", [*hypotheses, denial], point, link)
    return None
