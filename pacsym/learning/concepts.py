"""A finite concept class, listed in full."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from pacsym.errors import InputError
from pacsym.learning.samples import Hypothesis, Point, Sample

MOST_CONCEPTS = 2**17
MOST_STEPS = 20_000_000  # of a listing, or of the search for a shattered set


def check_size(name: str, concepts: int) -> None:
    if concepts > MOST_CONCEPTS:
        raise InputError(f"too large to enumerate: {name}; the limit is {MOST_CONCEPTS:,} concepts")


def step_counter(job: str) -> Callable[[int], None]:
    """A function to call with the cost of some work before doing it."""
    spent = 0

    def spend(steps: int) -> None:
        nonlocal spent
        spent += steps
        if spent > MOST_STEPS:
            raise InputError(f"too large to {job}; the limit is {MOST_STEPS:,} steps")

    return spend


def truth_table(hypothesis: Hypothesis[Point], points: Iterable[Point]) -> int:
    """Bit i is the label of point i."""
    return sum(1 << place for place, point in enumerate(points) if hypothesis(point))


@dataclass(frozen=True, repr=False)
class ConceptClass(Generic[Point]):
    """Subsets of `points`, each stored as its truth table. Iterating gives them as frozensets.

    `a.tables < b.tables` says that b strictly contains a, and `hypothesis in a` that a has an equivalent concept.

    >>> intervals = ConceptClass.of(range(5), (range(i, j) for i in range(5) for j in range(6)))
    >>> len(intervals), intervals.vc_dimension, intervals.shatters([0, 2, 4])
    (16, 2, False)
    """

    name: str
    points: tuple[Point, ...]
    tables: frozenset[int]

    @staticmethod
    def of(points: Iterable[Point], concepts: Iterable[Iterable[Point]], name: str = "a class") -> ConceptClass[Point]:
        """From each concept's positive points."""
        domain = ConceptClass(name, tuple(dict.fromkeys(points)), frozenset())
        tables = set()
        for count, concept in enumerate(concepts, 1):
            check_size(name, count)
            tables.add(domain._table(concept))
        if not tables:
            raise InputError("a class needs at least one concept")
        return ConceptClass(name, domain.points, frozenset(tables))

    def __len__(self) -> int:
        return len(self.tables)

    def __iter__(self) -> Iterator[frozenset[Point]]:
        return (frozenset(self._members(table)) for table in sorted(self.tables))

    def __contains__(self, hypothesis: Hypothesis[Point]) -> bool:
        return truth_table(hypothesis, self.points) in self.tables

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self):,} concepts on {len(self.points):,} points>"

    def traces(self, points: Iterable[Point]) -> int:
        """In how many ways the class labels these points."""
        return len(self._labellings(self._table(points)))

    def shatters(self, points: Iterable[Point]) -> bool:
        chosen = set(points)
        return self.traces(chosen) == 1 << len(chosen)

    @property
    def vc_dimension(self) -> int:
        return len(self.largest_shattered_set)

    @cached_property
    def largest_shattered_set(self) -> tuple[Point, ...]:
        """Branch and bound. A shattered set can gain j points only if 2^j concepts give each of its labellings."""
        spend, best = step_counter(f"find the VC dimension: {self.name}"), 0

        def room(chosen: int) -> int:
            """At most the size of a shattered set that contains `chosen`; 0 if there is none."""
            spend(len(self) + 20)
            counts, size = self._labellings(chosen), chosen.bit_count()
            return size + min(counts.values()).bit_length() - 1 if len(counts) == 1 << size else 0

        def extend(chosen: int, limit: int, candidates: list[int]) -> None:
            nonlocal best
            best = max(best, chosen, key=int.bit_count)
            rooms = [(bit, size) for bit in candidates if (size := room(chosen | bit)) > best.bit_count()]
            for place, (bit, size) in enumerate(rooms):
                if min(limit, size, chosen.bit_count() + len(rooms) - place) > best.bit_count():
                    extend(chosen | bit, size, [later for later, _ in rooms[place + 1 :]])

        extend(0, room(0), [1 << place for place in range(len(self.points))])
        return self._members(best)

    def learn(self, sample: Sample[Point]) -> Hypothesis[Point]:
        """A consistent learner for any class: of the consistent concepts with fewest points, the first."""
        positive = self._table(point for point, label in sample if label)
        negative = self._table(point for point, label in sample if not label)
        fitting = [table for table in self.tables if table & positive == positive and not table & negative]
        if not fitting:
            raise InputError(f"no concept is consistent with the sample: {self.name}")
        return frozenset(self._members(min(fitting, key=lambda table: (table.bit_count(), table)))).__contains__

    @cached_property
    def _places(self) -> dict[Point, int]:
        return {point: place for place, point in enumerate(self.points)}

    def _table(self, points: Iterable[Point]) -> int:
        try:
            return sum(1 << self._places[point] for point in set(points))
        except KeyError as missing:
            raise InputError(f"{missing} is not a point of the domain: {self.name}") from None

    def _members(self, table: int) -> tuple[Point, ...]:
        return tuple(point for place, point in enumerate(self.points) if table >> place & 1)

    def _labellings(self, chosen: int) -> Counter[int]:
        return Counter(map(chosen.__and__, self.tables))
