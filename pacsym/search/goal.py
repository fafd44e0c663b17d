"""The search tree. A goal is proved by any one of its moves, and a move needs all of its subgoals.

Tactics propose moves, lazily. Each step of the search descends to the move that has had the least work for its
weight, so that a promising line is followed at once and no line starves the others. Work is counted, never timed,
so a search repeats exactly.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any

from pacsym.kernel.form import Form
from pacsym.kernel.limits import Rejected, check_time
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import Item, respell, tell
from pacsym.search.descent import Descent
from pacsym.search.forms import DISCRETE, complexity, occurrences, strip
from pacsym.terms.tree import Formula, Term

if TYPE_CHECKING:
    from pacsym.search.context import Context

_HEAD_START = 45  # the work that a move gets before one of twice its weight is tried
_BIAS = 1.5
_GREED = 2.0
_LEAST_SHARE = 0.3
_OTHER_SUBGOALS = 0.25
_PATIENCE = 60.0
_FIRST_LOOK = 50.0
_MAX_NESTING = 7  # of searches for side conditions
_PROPOSAL_WORK = 150  # for all the side conditions of one proposal
_DOUBT = 0.1
_MAX_DEPTH = 70
_NEXT_MOVE = 1.6  # how much heavier each further move of one tactic is


class Stuck(Rejected):
    """A side condition could not be proved."""

    def __init__(self, condition: Formula) -> None:
        super().__init__(condition)
        self.condition = condition


@dataclass(eq=False)
class Move:
    """`conclude` makes the goal's theorem from those of the subgoals. `story` is a text and its items."""

    subgoals: Sequence[Goal]
    conclude: Callable[..., Theorem]
    story: Sequence[str | Goal | Item] = ()
    weight: float = 1
    decisive: bool = False  # no other move is likely to do better
    reversible: bool = False  # if a subgoal is false, so is the goal
    in_order: bool = False  # a subgoal needs those before it
    work: float = 0
    origin: str = ""
    stale: float = 0  # the work since the move last came closer to a proof
    closest: float = inf

    def charge(self, work: float) -> None:
        self.work, self.stale = self.work + work, self.stale + work
        if (remaining := self.remaining) < 0.95 * self.closest:
            self.closest, self.stale = remaining, 0

    @property
    def remaining(self) -> float:
        left = [subgoal.remaining for subgoal in self.subgoals if subgoal.theorem is None]
        return max(left, default=0) * (1 - _OTHER_SUBGOALS) + sum(left) * _OTHER_SUBGOALS


Tactic = Callable[[Any], Iterator[Move]]
Tactics = Sequence[tuple[float, Tactic]]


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
    ceiling: float = inf
    nesting: int = 0
    log: list[str] = field(default_factory=list)


@dataclass
class _Source:
    weight: float
    tactic: Tactic
    moves: Iterator[Move] | None = None


class Goal:
    """A formula to be proved in a context."""

    def __init__(self, context: Context, claim: Formula, tactics: Tactics, difficulty: float = 10) -> None:
        self.difficulty = self.remaining = difficulty
        self.context, self.claim = context, claim
        self.theorem: Theorem | None = None
        self.moves: list[Move] = []
        self.work = 0.0
        self.false = False
        self._untried = iter(tactics)
        self._sources: list[_Source] = []
        self._active = False
        self._next_look, self._doubting = _FIRST_LOOK, 0.0
        self._open_next_source()

    @property
    def failed(self) -> bool:
        return self.theorem is None and not self.moves and not self._sources

    @property
    def proof(self) -> Theorem:
        assert self.theorem is not None
        return self.theorem

    def again(self, context: Context) -> Goal:
        """The same goal in another context."""
        return context.task(self.claim)

    def suggest(self, move: Move) -> None:
        if self.theorem is None and not any(subgoal.failed for subgoal in move.subgoals):
            move.origin, move.weight = "suggested", move.weight / 2
            self.moves.append(move)
            self.remaining = min(self.remaining, move.remaining)

    def look_again(self) -> None:
        """Give up if, on a closer look, the goal is false."""

    def give_up(self, false: bool = False) -> None:
        self.moves, self._sources, self.false = [], [], false

    def solve(self, work: float) -> Theorem | None:
        """Search until the goal is proved, or has had `work` in all."""
        search, ceiling = self.context.search, self.context.search.ceiling
        # A search within a step, for a side condition, may not outrun the one that it serves.
        if search.depth:
            search.ceiling = min(ceiling, search.work + work - self.work)
        search.nesting += 1
        try:
            while self.theorem is None and not self.failed and not self._active and search.nesting <= _MAX_NESTING:
                if self.work >= work or search.work > search.ceiling + (self.work < 1) * _HEAD_START:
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
            was_decided = any(move.decisive for move in self.moves)
            move = self._choose()
            if move is not None:
                start = search.work
                self._advance(move)
                move.charge(search.work - start)
            if was_decided and not (move and move.decisive):
                self._doubting += search.work - before
            if self.theorem is None and self.work > self._next_look:
                self._next_look *= 8
                self.look_again()
            self.remaining = min([self.difficulty, *(move.remaining for move in self.moves)])
        finally:
            self._active = False
            search.depth -= 1
            search.work += 0.02
            self.work += search.work - before
        return None

    def _choose(self) -> Move | None:
        """The move to work on, or None after a tactic has had its turn instead."""
        decisive = next((move for move in self.moves if move.decisive), None)
        # The other moves get only a small share of the work that a decisive one has spent in vain.
        if decisive and (decisive.reversible or self._doubting >= _DOUBT * (decisive.stale - _HEAD_START)):
            return decisive
        moves = [move for move in self.moves if move is not decisive]
        move = min(moves, key=self._price, default=None)
        price = inf if move is None else self._price(move)
        while self._sources:
            source = min(self._sources, key=lambda source: source.weight)
            if (offer := _HEAD_START * source.weight**_BIAS) >= price:
                break
            if (new := self._propose(source)) is not None:
                return new if self._price(new) <= offer else None
        return move or decisive

    def _price(self, move: Move) -> float:
        """The work spent on a move, weighed by its tactic and by how much of the goal's difficulty it leaves."""
        share = min(max(move.remaining / self.difficulty, _LEAST_SHARE), 3) if move.subgoals else 1
        if share < 1:
            share += (1 - share) * move.stale / (move.stale + _PATIENCE)
        return float((move.work + _HEAD_START) * move.weight**_BIAS * share**_GREED)

    def _open_next_source(self) -> None:
        entry = next(self._untried, None)
        if entry is not None:
            self._sources.append(_Source(*entry))

    def _propose(self, source: _Source) -> Move | None:
        if source.moves is None:
            source.moves = source.tactic(self)
            self._open_next_source()
        search, ceiling = self.context.search, self.context.search.ceiling
        search.work, search.ceiling = search.work + 0.1, min(ceiling, search.work + _PROPOSAL_WORK)
        try:
            move = next(source.moves, None)
        except Rejected as rejection:
            self.context.search.log.append(f"{source.tactic}: {rejection}")
            move = None
        finally:
            search.ceiling = ceiling
        if move is None:
            self._sources.remove(source)
            return None
        if any(subgoal.failed for subgoal in move.subgoals):
            return None
        move.weight *= source.weight
        move.origin = getattr(source.tactic, "__name__", "boxes")
        source.weight *= _NEXT_MOVE
        self.moves.append(move)
        return move

    def _advance(self, move: Move) -> None:
        waiting = [subgoal for subgoal in move.subgoals if subgoal.theorem is None]
        if waiting and not any(subgoal._active or subgoal.failed for subgoal in waiting):
            (waiting[0] if move.in_order else min(waiting, key=lambda subgoal: subgoal.work))._step()
            waiting = [subgoal for subgoal in waiting if subgoal.theorem is None]
        if move.reversible and any(subgoal.false for subgoal in waiting):
            self.give_up(false=True)
        elif any(subgoal._active or subgoal.failed for subgoal in waiting):
            self.moves.remove(move)
        elif not waiting:
            self.moves.remove(move)
            self._finish(move)

    def _finish(self, move: Move) -> None:
        try:
            theorem = move.conclude(*[subgoal.theorem for subgoal in move.subgoals])
        except Rejected as rejection:
            self.context.search.log.append(f"{move.origin}: {rejection}")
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
        for _ in range(3):
            move = max(goal.moves, key=lambda move: move.work, default=None)
            waiting = [subgoal for subgoal in move.subgoals if subgoal.theorem is None] if move else []
            if not waiting:
                break
            goal = max(waiting, key=lambda subgoal: subgoal.work)
        return goal


class Inequality(Goal):
    """The goal that a normal form is positive, or nonnegative."""

    def __init__(self, context: Context, form: Form, strict: bool) -> None:
        self.form, self.term, self.strict = form, form.term, strict
        # One variable is nearly always within reach, however long the formula.
        difficulty = complexity(form if self.term.size < 150 else strip(form))
        if len(self.term.free) <= 1 and not occurrences(self.term, *DISCRETE):
            difficulty = min(difficulty, 5 + difficulty / 4)
        super().__init__(context, self.like(self.term), context.search.strategy.for_inequalities, difficulty)

    def again(self, context: Context) -> Inequality:
        return context.goal(self.term, self.strict)

    def look_again(self) -> None:
        if self.term.free and self.context.points and not any(move.reversible for move in self.moves):
            thorough, signs = self.work > 2 * _FIRST_LOOK, (1, -1)
            left, right = (Form({m: c * s for m, c in self.form.monomials.items() if c * s > 0}).term for s in signs)
            for points in Descent(self.context.region, left, right, 60).batches(120, 2 * thorough, 1):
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
