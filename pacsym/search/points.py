"""Sample points, and the signs of terms there. Values are Arb balls, so a sign that is seen is right."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from flint import arb, ctx

from pacsym.kernel.ball import Balls
from pacsym.kernel.interval import NEGATIVE, NULL, POSITIVE
from pacsym.terms.tree import Term

Coordinate = float | arb  # a ball is the variable's value itself
Row = list[Coordinate]
PRECISION = 192
SHORT_SUM = 300  # terms; a longer sum is not added up
BRIEF_SUM = 25  # the same, where points are tried by the hundred


class Points:
    def __init__(
        self, given: dict[Term, list[arb]], rows: list[Row], precision: int, max_summands: int = SHORT_SUM
    ) -> None:
        self.given, self.rows, self.precision = given, rows, precision
        self._max_summands, self._balls = max_summands, Balls(given, len(rows), max_summands)

    def __len__(self) -> int:
        return len(self.rows)

    def values(self, target: Term) -> list[arb]:
        with ctx.workprec(self.precision):
            return self._balls.of(target) if self.rows else []

    def signs(self, target: Term) -> int:
        """The signs that are seen. NULL stands for any value too close to zero to tell."""
        seen = 0
        for value in self.values(target):
            seen |= POSITIVE if value > 0 else NEGATIVE if value < 0 else NULL if value.is_finite() else 0
        return seen

    def contradict(self, target: Term, strict: bool) -> bool:
        """Whether `target >= 0`, or `> 0`, is seen to fail."""
        return any(value < 0 for value in self.values(target)) or strict and self.vanishes(target)

    def vanishes(self, target: Term) -> bool:
        """Whether `target` seems to be exactly zero somewhere. Far out, a value is too often merely small."""
        near = (k for k, value in enumerate(self.values(target)) if not value > 0 and not value < 0)
        return any(self.values(target)[k].rad() < 1e-45 and self._is_moderate(k) for k in near)

    def _is_moderate(self, k: int) -> bool:
        sizes = [abs(values[k]) for values in self.given.values()]
        plain = all(size.is_zero() or size > 1e-3 and size < 100 for size in sizes)
        return plain and all(
            not isinstance(s, float) or s == 0 or 0.1 < abs(s) < 3.5 or abs(s) == inf for s in self.rows[k]
        )

    def defines(self, target: Term) -> bool:
        """Whether `target` seems to be defined. A few failures are put down to rounding."""
        return sum(not value.is_finite() for value in self.values(target)) <= len(self) // 3

    def joined(self, other: Points) -> Points:
        given = {x: [*values, *other.given[x]] for x, values in self.given.items()}
        return Points(given, [*self.rows, *other.rows], self.precision)

    def only(self, kept: Sequence[int]) -> Points:
        if len(kept) == len(self):
            return self
        given = {x: [values[k] for k in kept] for x, values in self.given.items()}
        return Points(given, [self.rows[k] for k in kept], self.precision, self._max_summands)
