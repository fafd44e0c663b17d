"""What is tested, on the algorithms themselves, about how the vote is put together."""

from collections.abc import Iterator
from itertools import combinations, product

from pacsym.learning.auer_ortner import PointSet, pad_lowest
from pacsym.learning.samples import Sample, is_consistent, labelled
from pacsym.learning.votes import Majority, disjoint_vote, nested_vote

SAMPLES = "every sample of 3 examples from 3 points, for every target of at most one point"


def ballots() -> Iterator[tuple[bool, ...]]:
    """A label, and then an odd number of votes."""
    for size in (2, 4, 6, 8):
        yield from product((False, True), repeat=size)


def errs_with_a_majority(ballot: tuple[bool, ...]) -> bool:
    label, *votes = ballot
    vote = Majority(tuple([PointSet([0] if each else []) for each in votes]))
    return (vote(0) != label) == any(label not in chosen for chosen in combinations(votes, (len(votes) + 1) // 2))


def samples() -> Iterator[Sample[int]]:
    for target, points in product([(), (0,), (1,), (2,)], product(range(3), repeat=3)):
        yield labelled(points, PointSet(target))


def one_voter_is_the_learner(sample: Sample[int]) -> bool:
    vote, alone = nested_vote(pad_lowest(1), voters=1)(sample), pad_lowest(1)(sample)
    return all(vote(point) == alone(point) for point in range(4))


def voters_fit_their_blocks(sample: Sample[int]) -> bool:
    votes = [vote(pad_lowest(1), voters=3)(sample) for vote in (nested_vote, disjoint_vote)]
    return all(
        is_consistent(voter, [block]) for vote in votes for voter, block in zip(vote.voters, sample, strict=True)
    )
