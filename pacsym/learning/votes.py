"""Simon's majority votes over any learner. L_K has `voters` = 2K - 1, and with one voter it is the learner itself.

>>> from pacsym.learning import pad_lowest
>>> vote = nested_vote(pad_lowest(2), voters=3)([(0, False), (1, False), (3, False)])
>>> [sorted(voter) for voter in vote.voters], list(filter(vote, range(6)))
([[1, 2], [2, 3], [2, 4]], [2])
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic

from pacsym.errors import InputError
from pacsym.learning.arguments import whole
from pacsym.learning.samples import Hypothesis, Learner, Point, Sample

MOST_VOTERS = 99


@dataclass(frozen=True)
class Majority(Generic[Point]):
    voters: tuple[Hypothesis[Point], ...]

    def __post_init__(self) -> None:
        odd_voters(len(self.voters))

    def __call__(self, point: Point) -> bool:
        return 2 * sum(bool(voter(point)) for voter in self.voters) > len(self.voters)


Vote = Callable[[Sample[Point]], Majority[Point]]


def nested_vote(learner: Learner[Point], voters: int = 3) -> Vote[Point]:
    """L_K. The sample is cut into blocks, and voter k learns from the first k of them."""
    return _vote(learner, odd_voters(voters), nested=True)


def disjoint_vote(learner: Learner[Point], voters: int = 3) -> Vote[Point]:
    """L'_K. Voter k learns from block k alone."""
    return _vote(learner, odd_voters(voters), nested=False)


def adaptive_vote(learner: Learner[Point]) -> Vote[Point]:
    """L_*, which is L_K with K = log_star(the number of examples)."""
    return lambda sample: nested_vote(learner, 2 * log_star(len(sample)) - 1)(sample)


def log_star(m: int) -> int:
    """The least K >= 1 at which the K-fold log2 of m is at most 2.

    The paper waits for its truncated logarithm to fall below 1, which never happens.

    >>> [log_star(m) for m in (1, 4, 5, 16, 17, 65536, 65537, 10**80)]
    [1, 1, 2, 2, 3, 3, 4, 4]
    """
    K = 1
    while (m := (m - 1).bit_length()) > 2:  # rounding up changes no comparison with a whole number
        K += 1
    return K


def odd_voters(voters: object) -> int:
    count = whole("the number of voters", voters, 1, MOST_VOTERS)
    if count % 2 == 0:
        raise InputError(f"the number of voters must be odd, so that there is no tie: not {count}")
    return count


def shares(examples: int, voters: int, nested: bool) -> list[slice]:
    """Each voter's part of a sample. The blocks' sizes differ by at most 1."""
    if examples < voters:
        raise InputError(f"each voter needs an example: at least {voters} are needed, not {examples}")
    cuts = [examples * k // voters for k in range(voters + 1)]
    return [slice(0 if nested else start, end) for start, end in pairwise(cuts)]


def _vote(learner: Learner[Point], voters: int, nested: bool) -> Vote[Point]:
    return lambda sample: Majority(tuple(learner(sample[share]) for share in shares(len(sample), voters, nested)))
