"""Which of a goal's moves to work on next, and when to ask a tactic for another.

The move with the least work for its weight is chosen, so that a promising line is followed at once and no line starves
the others. A move that leaves less of the goal's difficulty gets more work, for as long as it keeps coming closer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any

from pacsym.kernel.theorem import Theorem
from pacsym.render.story import Item

if TYPE_CHECKING:
    from pacsym.search.goal import Goal

HEAD_START = 45  # work is compared with this much added, so that a short proof ends before a rival is tried
_BIAS = 1.5  # work is shared in inverse proportion to this power of the weights
_NEXT_MOVE = 1.6  # how much heavier each further move of one tactic is
_PATIENCE = 60  # the work without progress that halves a move's credit for its earlier progress
_DOUBT = 0.04  # the share of a decisive move's fruitless work that the other moves get


@dataclass(eq=False)
class Move:
    """`conclude` makes the goal's theorem from those of the subgoals. `story` is a text and its items."""

    subgoals: Sequence[Goal]
    conclude: Callable[..., Theorem]
    story: Telling = ()
    weight: float = 1
    decisive: bool = False  # no other move is likely to do better
    reversible: bool = False  # if a subgoal is false, so is the goal
    in_order: bool = False  # a subgoal needs those before it
    work: float = 0
    stale: float = 0  # the work since the move last came closer to a proof
    closest: float = inf

    @property
    def remaining(self) -> float:
        """The difficulty of the hardest open subgoal, and a part of the others'."""
        left = [subgoal.remaining for subgoal in self.subgoals if subgoal.theorem is None]
        return (3 * max(left, default=0) + sum(left)) / 4


Telling = Sequence["str | Goal | Item"]
Tactic = Callable[[Any], Iterator[Move]]
Tactics = Sequence[tuple[float, Tactic]]


@dataclass(eq=False)
class Source:
    weight: float
    tactic: Tactic
    moves: Iterator[Move] | None = None


class Agenda:
    """`tactics` are in the order of their weights. On a large goal every step costs more, by about `scale`."""

    def __init__(self, tactics: Tactics, difficulty: float, scale: float) -> None:
        self._head_start, self._patience = HEAD_START * scale, _PATIENCE * scale
        self.moves: list[Move] = []
        self._difficulty, self._untried = difficulty, iter(tactics)
        self._sources: list[Source] = []
        self._decisive: Move | None = None
        self._doubting = 0.0
        self._open_next()

    @property
    def is_empty(self) -> bool:
        return not self.moves and not self._sources

    @property
    def remaining(self) -> float:
        return min([self._difficulty, *(move.remaining for move in self.moves)])

    def clear(self) -> None:
        self.moves, self._sources, self._decisive = [], [], None

    def drop(self, move: Move) -> None:
        self.moves.remove(move)

    def choose(self, propose: Callable[[Source], Move | None]) -> Move | None:
        """The move to work on, or None if a tactic has had the turn and its move must wait."""
        decisive = self._decisive = next((move for move in self.moves if move.decisive), None)
        if decisive and (decisive.reversible or self._doubting >= _DOUBT * (decisive.stale - self._head_start)):
            return decisive
        best = min((move for move in self.moves if move is not decisive), key=self._price, default=None)
        price = inf if best is None else self._price(best)
        while self._sources:
            source = min(self._sources, key=lambda source: source.weight)
            if (offer := self._head_start * source.weight**_BIAS) >= price:
                break
            if source.moves is None:
                self._open_next()
            if (move := propose(source)) is None:
                self._sources.remove(source)
            elif not any(subgoal.failed for subgoal in move.subgoals):
                move.weight *= source.weight
                source.weight *= _NEXT_MOVE
                self.moves.append(move)
                return move if self._price(move) <= offer else None
        return best or decisive

    def charge(self, move: Move | None, proposing: float, advancing: float) -> None:
        """Book the work of the step for which `move` was chosen."""
        if self._decisive is not None and move is not self._decisive:
            self._doubting += proposing + advancing
        if move is not None:
            move.work, move.stale = move.work + advancing, move.stale + advancing
            if (remaining := move.remaining) < 0.95 * move.closest:
                move.closest, move.stale = remaining, 0

    def _price(self, move: Move) -> float:
        share = min(max(move.remaining / self._difficulty, 0.3), 3) if move.subgoals else 1
        if share < 1:
            share += (1 - share) * move.stale / (move.stale + self._patience)
        return float((move.work + self._head_start) * move.weight**_BIAS * share**2)

    def _open_next(self) -> None:
        if (entry := next(self._untried, None)) is not None:
            self._sources.append(Source(*entry))
