"""The search tree. A goal is proved by any one of its moves, and a move needs all of its subgoals.

Each step of the search descends from the root along the moves that `agenda` chooses. Work is counted, never timed, so a
search repeats exactly. A unit of work is roughly a millisecond.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from logging import getLogger
from math import inf
from typing import TYPE_CHECKING

from pacsym.kernel.form import Form
from pacsym.kernel.limits import Rejected, check_time
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import respell, tell
from pacsym.search.agenda import HEAD_START, Agenda, Move, Source, Tactics
from pacsym.search.descent import Descent
from pacsym.search.forms import DISCRETE, complexity, occurrences, strip
from pacsym.search.points import BRIEF_SUM
from pacsym.terms.tree import FALSE, Formula, Term

if TYPE_CHECKING:
    from pacsym.search.context import Context

_FIRST_LOOK = 50.0  # the work after which a goal is searched for a counterexample; again at 8 times as much, and so on
_PROPOSAL_WORK = 150  # for all the side conditions of one proposal
_MAX_NESTING = 7  # of searches for side conditions
_MAX_DEPTH = 70
_LONGEST_CASE = 100  # characters, in the hypothesis of an open subgoal that is shown
_log = getLogger(__name__)


class Stuck(Rejected):
    """A side condition could not be proved."""

    def __init__(self, condition: Formula) -> None:
        super().__init__(condition)
        self.condition = condition


@dataclass(frozen=True)
class Strategy:
    for_statements: Tactics
    for_inequalities: Tactics
    for_lemmas: Strategy | None  # a strategy that uses no lemma


@dataclass
class Search:
    """What the goals of one search share."""

    strategy: Strategy
    work: float = 0
    depth: int = 0
    ceiling: float = inf  # of the work, while a side condition is sought
    nesting: int = 0
    goals: list[Goal] = field(default_factory=list)

    def discard(self) -> None:
        """Free the tree now. It is full of cycles, which the garbage collector would find late and slowly."""
        while self.goals:
            vars(self.goals.pop()).clear()


class Goal:
    """A formula to be proved in a context. `remaining` is the least difficulty that its moves have left so far."""

    def __init__(self, context: Context, claim: Formula, tactics: Tactics, difficulty: float = 10) -> None:
        self.context, self.claim = context, claim
        context.search.goals.append(self)
        scale = max(1, min(claim.size / 60, 6) * len(claim.free) / 2) if len(claim.free) > 2 else 1
        self.agenda, self.remaining = Agenda(tactics, difficulty, scale), difficulty
        self.theorem: Theorem | None = None
        self.work, self.false = 0.0, False
        self._active, self._next_look = False, _FIRST_LOOK

    @property
    def failed(self) -> bool:
        return self.theorem is None and self.agenda.is_empty

    @property
    def proof(self) -> Theorem:
        assert self.theorem is not None
        return self.theorem

    def again(self, context: Context) -> Goal:
        """The same goal in another context."""
        return context.task(self.claim)

    def suggest(self, move: Move) -> None:
        """Put a move ahead of those that the tactics will propose."""
        if self.theorem is None and not any(subgoal.failed for subgoal in move.subgoals):
            move.weight /= 2
            self.agenda.moves.append(move)
            self.remaining = self.agenda.remaining

    def look_again(self) -> None:
        """Give up if, on a closer look, the goal is false."""

    def give_up(self, false: bool = False) -> None:
        self.agenda.clear()
        self.false = false

    def solve(self, work: float) -> Theorem | None:
        """Search until the goal is proved, or has had `work` in all."""
        search, ceiling = self.context.search, self.context.search.ceiling
        # A search within a step, for a side condition, may not outrun the one that it serves.
        if search.depth:
            search.ceiling = min(ceiling, search.work + work - self.work)
        search.nesting += 1
        try:
            while self.theorem is None and not self.failed and not self._active and search.nesting <= _MAX_NESTING:
                if self.work >= work or search.work > search.ceiling + (self.work < 1) * HEAD_START:
                    break
                self._step()
        finally:
            search.ceiling, search.nesting = ceiling, search.nesting - 1
        return self.theorem

    def _step(self) -> None:
        check_time()
        search = self.context.search
        if search.depth > _MAX_DEPTH:
            return self.give_up()
        before, self._active = search.work, True
        search.depth += 1
        try:
            move = self.agenda.choose(self._propose)
            proposing = search.work - before
            if move is not None:
                self._advance(move)
            self.agenda.charge(move, proposing, search.work - before - proposing)
            if self.theorem is None and self.work > self._next_look:
                self._next_look *= 8
                self.look_again()
            self.remaining = self.agenda.remaining
        finally:
            self._active = False
            search.depth -= 1
            search.work += 0.02
            self.work += search.work - before
        return None

    def _propose(self, source: Source) -> Move | None:
        """The tactic's next move, or None if it has no more."""
        search, ceiling = self.context.search, self.context.search.ceiling
        search.work, search.ceiling = search.work + 0.1, min(ceiling, search.work + _PROPOSAL_WORK)
        try:
            source.moves = source.moves or source.tactic(self)
            return next(source.moves, None)
        except Rejected as rejection:
            _log.debug("%s gave up: %s", source.tactic, rejection)
            return None
        finally:
            search.ceiling = ceiling

    def _advance(self, move: Move) -> None:
        waiting = [subgoal for subgoal in move.subgoals if subgoal.theorem is None]
        if waiting and not any(subgoal._active or subgoal.failed for subgoal in waiting):
            (waiting[0] if move.in_order else min(waiting, key=lambda subgoal: subgoal.work))._step()
            waiting = [subgoal for subgoal in waiting if subgoal.theorem is None]
        if move.reversible and any(subgoal.false for subgoal in waiting):
            self.give_up(false=True)
        elif any(subgoal._active or subgoal.failed for subgoal in waiting):
            self.agenda.drop(move)
        elif not waiting:
            self.agenda.drop(move)
            self._finish(move)

    def _finish(self, move: Move) -> None:
        try:
            theorem = move.conclude(*[subgoal.theorem for subgoal in move.subgoals])
        except Rejected as rejection:
            _log.debug("%s was not concluded: %s", move.conclude, rejection)
            return
        assert theorem.claim is self.claim, "a move proved something other than its goal"
        if move.story:
            text, *items = [item.theorem if isinstance(item, Goal) else item for item in move.story]
            tell(theorem, str(text), *[item for item in items if item is not None and not isinstance(item, str)])
        self.close(theorem)

    def close(self, theorem: Theorem) -> None:
        self.theorem = theorem
        self.give_up()

    def obstacle(self) -> Goal:
        """The open subgoal at which the most promising line stands."""
        goal = self
        for _ in range(4):
            move = max(goal.agenda.moves, key=lambda move: move.work, default=None)
            waiting = [subgoal for subgoal in move.subgoals if subgoal.theorem is None] if move else []
            hardest = max(waiting, key=lambda subgoal: subgoal.work, default=None)
            # A goal in new variables would mean nothing to the reader.
            if hardest is None or hardest.claim is FALSE or not set(hardest.context.names) <= set(self.context.names):
                break
            added = [each.claim for each in hardest.context.theorems if each not in self.context.theorems]
            if any(len(repr(hypothesis)) > _LONGEST_CASE for hypothesis in added):
                break
            goal = hardest
        return goal


class Inequality(Goal):
    """The goal that a normal form is positive, or nonnegative."""

    def __init__(self, context: Context, form: Form, strict: bool) -> None:
        self.form, self.term, self.strict = form, form.term, strict
        # One variable is nearly always within reach, however long the formula.
        difficulty = complexity(form if self.term.size < 150 or not self.term.free else strip(form))
        if len(self.term.free) <= 1 and not occurrences(self.term, *DISCRETE):
            difficulty = min(difficulty, 5 + difficulty / 4)
        if self.term.size < 12:
            # A bare bound is as hard as the hypothesis that it must come from.
            tied = [c.form for c in context.constraints if self.term.free < c.term.free and self.term.free]
            difficulty = max([difficulty, *(0.6 * complexity(each) for each in tied)])
        super().__init__(context, self.like(self.term), context.search.strategy.for_inequalities, difficulty)

    def again(self, context: Context) -> Inequality:
        return context.goal(self.term, self.strict)

    def look_again(self) -> None:
        if self.term.free and self.context.points and not any(move.reversible for move in self.agenda.moves):
            thorough, signs = self.work > 2 * _FIRST_LOOK, (1, -1)
            left, right = (Form({m: c * s for m, c in self.form.monomials.items() if c * s > 0}).term for s in signs)
            region = self.context.region.summing(BRIEF_SUM) if occurrences(self.term, "sum") else self.context.region
            for points in Descent(region, left, right, 60).batches(120, 2 * thorough, 1):
                self.context.search.work += len(points) * (self.term.size + 30) / 4000
                if failing := [k for k, value in enumerate(points.values(self.term)) if value < 0]:
                    # The point is likely to expose other false goals too.
                    self.context.points = self.context.points.joined(points.only(failing[:3]))
                    self.give_up(false=True)
                    return

    def close(self, theorem: Theorem) -> None:
        super().close(respell(theorem, self.context.tidily(self.claim)))

    def like(self, other: Term) -> Formula:
        """That `other` is positive or nonnegative, as this goal is."""
        return other > 0 if self.strict else other >= 0

    def by(self, witness: Term) -> Callable[..., Theorem]:
        """The conclusion of a move whose subgoals give the sign of `witness`, which is identically the goal's form."""
        return lambda *theorems: self.context.algebra(self.claim, witness, *theorems)
