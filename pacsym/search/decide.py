"""A claim's verdict. The search for a proof and the hunt for a counterexample take turns, each longer than the last.

>>> from pacsym.terms.formulas import read_claim
>>> decide(read_claim("ln(1 + x) < x", ["x > -1"])).witness
{'x': 0}
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from pacsym.kernel import rules
from pacsym.kernel.limits import OutOfTime, Rejected, time_limit
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import tell
from pacsym.search.context import Context
from pacsym.search.goal import Goal, Search
from pacsym.search.refute import Hunt, examples
from pacsym.search.strategy import STRATEGY
from pacsym.search.witness import Point, domain_relations, holds_at, undefined_at
from pacsym.terms.claim import Claim
from pacsym.terms.tree import FALSE, Formula, Term, negation

Verdict = Literal["proved", "refuted", "undefined", "vacuous", "unknown"]
DEFAULT_TIMEOUT = 10.0
_WORK = (20, 150, 700, 2500, 6000, 15_000, 40_000)  # of the proof search, before each round of the hunt
_YOUNG_OBJECTS = 10_000


@dataclass
class Decision:
    """`theorems` are the kernel's. If proved: each link, for all values that meet the hypotheses. If vacuous: that the
    hypotheses give 0 < 0. Otherwise: each hypothesis at the witness, and then what goes wrong there."""

    claim: Claim
    verdict: Verdict = "unknown"
    theorems: list[Theorem] = field(default_factory=list)
    witness: Point | None = None  # for a proved claim, a point that meets the hypotheses
    culprit: Term | None = None  # the link that fails, or the subterm that is undefined
    open_goal: Formula | None = None
    open_hypotheses: tuple[Formula, ...] = ()
    points_tried: int = 0
    timed_out: bool = False


def decide(claim: Claim, timeout: float = DEFAULT_TIMEOUT, rounds: int = len(_WORK)) -> Decision:
    """With fewer `rounds` the search gives up sooner, whatever the time."""
    attempt = _Attempt(claim)
    with _fewer_collections():
        try:
            with time_limit(timeout):
                attempt.run(rounds)
        except OutOfTime:
            attempt.decision.timed_out = True
        except (Rejected, RecursionError):
            pass
        return attempt.finished()


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Nearly all that a search makes lives until it ends. Scanning it for garbage would take a quarter of the time."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _YOUNG_OBJECTS:  # the user's choice, or a search in another thread
        yield
        return
    gc.set_threshold(_YOUNG_OBJECTS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _Attempt:
    def __init__(self, claim: Claim) -> None:
        self.claim, self.decision = claim, Decision(claim)
        self.search = Search(STRATEGY)
        self.closed = Context(self.search, [])
        self.goals: list[Goal] = []
        self.hunts: list[Hunt] = []
        self.examined: set[tuple[Term, ...]] = set()

    def run(self, rounds: int) -> None:
        claim = self.claim
        self.context = Context(self.search, claim.variables, [rules.assume(given) for given in claim.hypotheses])
        self.goals = [self.context.task(link) for link in claim.links]
        for number, work in enumerate(_WORK[:rounds]):
            # With many variables the later hunts are slow and seldom find what the earlier ones missed.
            work *= 3 if number > 2 and len(claim.variables) > 4 else 1
            if self.context.contradiction is None and self._proved(work):
                self._find_example(work)
                return
            if (self.context.contradiction is not None or not self.context.points) and self._vacuous(work):
                return
            if number == 0:
                conditions = dict.fromkeys(each for link in claim.links for each in domain_relations(link))
                doubtful = [condition for condition in conditions if not self._at_sight(condition)]
                self.hunts = [Hunt(self.context, relation) for relation in (*doubtful, *claim.links)]
            if any(self._goes_wrong(point) for point in self._suspects(number)):
                return

    def _at_sight(self, condition: Formula) -> bool:
        try:
            return Normaliser(self.context.facts).holds(condition)
        except Rejected:
            return False

    def _suspects(self, number: int) -> Iterator[Point]:
        for hunt in self.hunts:
            if hunt.relation in self.claim.links or not self._at_sight(hunt.relation):
                for level in (0, 1) if number == 0 and not self.context.points else (number,):
                    yield from hunt.round(level)

    def _close(self, theorem: Theorem) -> Theorem:
        return tell(rules.generalise(theorem, self.claim.variables, self.claim.hypotheses), "", theorem)

    def _proved(self, work: float) -> bool:
        if not all(goal.solve(work) for goal in self.goals):
            return False
        self.decision.verdict, self.decision.theorems = "proved", [self._close(goal.proof) for goal in self.goals]
        return True

    def _vacuous(self, work: float) -> bool:
        contradiction = self.context.task(FALSE).solve(work)
        if contradiction is not None:
            self.decision.verdict, self.decision.theorems = "vacuous", [self._close(contradiction)]
        return contradiction is not None

    def _find_example(self, work: float) -> None:
        """A point that meets the hypotheses, or else a proof that there is none."""
        for point in examples(self.context):
            if self._hypotheses_at(point) is not None:
                self.decision.witness = point
                return
        self._vacuous(max(work, _WORK[2]))

    def _hypotheses_at(self, point: Point) -> list[Theorem] | None:
        theorems = [holds_at(self.closed, given, point) for given in self.claim.hypotheses]
        return None if None in theorems else [theorem for theorem in theorems if theorem is not None]

    def _goes_wrong(self, point: Point) -> bool:
        key, decision = tuple(point.values()), self.decision
        if key in self.examined:
            return False
        self.examined.add(key)
        hypotheses = self._hypotheses_at(point)
        for link in self.claim.links if hypotheses is not None else ():
            assert hypotheses is not None
            if (denial := holds_at(self.closed, negation(link), point)) is not None:
                decision.verdict, decision.culprit, decision.theorems = "refuted", link, [*hypotheses, denial]
            elif (undefined := undefined_at(self.closed, link, point)) is not None:
                decision.verdict, decision.culprit = "undefined", undefined.part
                decision.theorems = [*hypotheses, *undefined.reasons]
            else:
                continue
            decision.witness = point
            return True
        return False

    def finished(self) -> Decision:
        decision = self.decision
        decision.points_tried = sum(hunt.points_tried for hunt in self.hunts)
        stuck = next((goal.obstacle() for goal in self.goals if goal.theorem is None), None)
        if decision.verdict == "unknown" and stuck is not None:
            decision.open_goal = stuck.claim
            decision.open_hypotheses = tuple([theorem.claim for theorem in stuck.context.theorems])
        self.search.discard()
        return decision
