"""A largest shattered set, by branch and bound. A set can gain j points only if 2^j concepts give each labelling.

The rarest labellings are those that a further point most often fails to split, so they are asked first.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import nsmallest

from pacsym.learning.steps import step_counter

MOST_STEPS, _RAREST = 8_000_000, 24


def largest_shattered(tables: Sequence[int], points: int, name: str) -> int:
    """Sets of points are masks, like the concepts' truth `tables`."""
    spend, best, cost = step_counter(f"find the VC dimension: {name}", MOST_STEPS), 0, 4 + len(tables) // 400
    spend(len(tables) * points // 40)
    ceiling = max(map(int.bit_count, tables))  # some concept contains the whole of a shattered set
    digits = "".join(f"{table:0{points}b}" for table in tables)
    holders = [int(digits[points - 1 - place :: points], 2) for place in range(points)]  # masks of concepts

    def agreeing(places: list[int], labelling: int) -> int:
        concepts = (1 << len(tables)) - 1
        for place in places:
            concepts &= holders[place] if labelling >> place & 1 else ~holders[place]
        return concepts

    def splits(place: int, groups: list[tuple[int, int]], least: int) -> bool:
        for concepts, count in groups:
            spend(cost)
            if not least <= (concepts & holders[place]).bit_count() <= count - least:
                return False
        return True

    def extend(places: list[int], candidates: list[int]) -> None:
        nonlocal best
        spend(len(tables) + 100)
        chosen, size = sum(1 << place for place in places), len(places)
        counts = Counter(map(chosen.__and__, tables))
        if len(counts) < 1 << size:
            return
        best = max(best, chosen, key=int.bit_count)
        rarest = nsmallest(_RAREST, counts, key=counts.__getitem__)
        limit = min(ceiling, size + counts[rarest[0]].bit_length() - 1)
        if limit <= best.bit_count():
            return
        spend(len(rarest) * size * cost // 4)
        groups = [(agreeing(places, labelling), counts[labelling]) for labelling in rarest]
        kept = [place for place in candidates if splits(place, groups, 1 << best.bit_count() - size)]
        for position, place in enumerate(kept):
            if min(limit, size + len(kept) - position) > best.bit_count():
                extend([*places, place], kept[position + 1 :])

    extend([], list(range(points)))
    return best
