"""A finite concept class, listed in full."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from pacsym.errors import InputError
from pacsym.learning.dimension import largest_shattered
from pacsym.learning.samples import Hypothesis, Point, Sample

MOST_CONCEPTS = 2**17


def check_size(name: str, concepts: int) -> None:
    if concepts > MOST_CONCEPTS:
        raise InputError(f"too large to enumerate: {name}; the limit is {MOST_CONCEPTS:,} concepts")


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
        return len(set(map(self._table(points).__and__, self.tables)))

    def shatters(self, points: Iterable[Point]) -> bool:
        chosen = set(points)
        return self.traces(chosen) == 1 << len(chosen)

    @property
    def vc_dimension(self) -> int:
        return len(self.largest_shattered_set)

    @cached_property
    def largest_shattered_set(self) -> tuple[Point, ...]:
        return self._members(largest_shattered(sorted(self.tables), len(self.points), self.name))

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
