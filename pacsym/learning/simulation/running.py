"""Runs every learner on the same samples, a batch of trials at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from pacsym.errors import InputError
from pacsym.learning.arguments import Number, exact, whole
from pacsym.learning.simulation.bound import least_bound
from pacsym.learning.simulation.problems import MOST_POINTS, Experiment, Problem, named
from pacsym.learning.simulation.result import Row, Simulation
from pacsym.learning.simulation.tally import Tally
from pacsym.learning.votes import log_star, odd_voters, shares

MOST_EXAMPLES, MOST_TRIALS, LARGEST_VC = 5_000_000, 10**9, 100_000
MOST_WORK = 10**12  # examples and points that all the voters look at, over all trials
_BATCH = 2**18  # examples and points held at once, unless a single trial has more
_Votes = dict[str, tuple[int, bool]]  # by name: the number of voters, and whether their samples are nested


def simulate(
    problem: str | Experiment[Any] = "auer-ortner",
    *,
    vc: Number = 10,
    examples: Number | Iterable[Number] = (100, 1000, 10_000),
    voters: Number | Iterable[Number] = 3,
    trials: Number = 1000,
    delta: Number = 0.05,
    points: Number | None = None,
    seed: Number = 0,
    progress: Callable[[float], None] = lambda done: None,
) -> Simulation:
    """The errors of a learner L and of Simon's votes over it, at each number of `examples`.

    `problem` is "auer-ortner", "monomials", "monomials-uniform" or an `Experiment`. The distribution is made hard for
    L at each sample size, unless `points` fixes it. `progress` is told the share of the work done.
    """
    d, trials = whole("the VC dimension", vc, 1, LARGEST_VC), whole("the number of trials", trials, 1, MOST_TRIALS)
    sizes = sorted({whole("the number of examples", m, 1, MOST_EXAMPLES) for m in _several(examples)})
    panels, seed = sorted(set(map(odd_voters, _several(voters)))), whole("the seed", seed, 0, 2**64)
    points = None if points is None else whole("the number of points", points, 1, MOST_POINTS)
    if not 0 < (risk := exact("delta", delta)) < 1 or min(risk, 1 - risk) * 10**12 < 1:
        raise InputError("delta must lie between 1e-12 and 1 - 1e-12")
    if not sizes or not panels:
        raise InputError("at least one number of examples and one number of voters are needed")
    shares(sizes[0], panels[-1], nested=True)  # refuses now what would be refused later

    def posed(m: int) -> Problem:
        return problem.problem() if isinstance(problem, Experiment) else named(problem, d, m, points)

    if trials * sum(_work(posed(m), m, _votes(panels, m)) for m in sizes) > MOST_WORK:
        raise InputError("too large to simulate: the voters would look at more than 10^12 examples and points in all")
    rows: list[Row] = []
    done = 0

    def advance(drawn: int) -> None:
        nonlocal done
        done += drawn
        progress(done / (trials * sum(sizes)))

    for m in sizes:
        # Seeding by m keeps a row the same whatever other sizes are asked for.
        rows += _rows(posed(m), m, _votes(panels, m), trials, float(risk), np.random.default_rng([seed, m]), advance)
    return Simulation(posed(m).description, trials, float(risk), seed, tuple(rows))


def _several(given: Number | Iterable[Number]) -> Iterable[Number]:
    if isinstance(given, str):
        return given.split()
    return given if isinstance(given, Iterable) else [given]


def _votes(panels: list[int], m: int) -> _Votes:
    votes = {"L": (1, True)}
    for voters in panels:
        if voters > 1:
            votes |= {f"L_{(voters + 1) // 2}": (voters, True), f"L'_{(voters + 1) // 2}": (voters, False)}
    return votes | {"L_*": (2 * log_star(m) - 1, True)}


def _work(problem: Problem, m: int, votes: _Votes) -> int:
    """Of one trial."""
    parts = [share for vote in set(votes.values()) for share in shares(m, *vote)]
    return sum(share.stop - share.start + len(problem.masses) for share in parts)


def _rows(
    problem: Problem,
    m: int,
    votes: _Votes,
    trials: int,
    delta: float,
    rng: np.random.Generator,
    advance: Callable[[int], None],
) -> Iterator[Row]:
    tallies = {vote: (Tally(), Tally()) for vote in votes.values()}
    batch = max(1, _BATCH // (m + len(problem.masses)))
    for start in range(0, trials, batch):
        draws, errors = problem.draw(rng, (min(batch, trials - start), m)), {}
        for (voters, nested), (error, excess) in tallies.items():
            blocks = (problem.summary(draws[:, block]) for block in shares(m, voters, nested=False))
            summaries = accumulate(blocks, problem.joined) if nested else blocks
            # With two labels, the vote is wrong exactly where most voters are.
            wrong = sum(problem.mistakes(summary).astype(np.int8) for summary in summaries)
            errors[voters, nested] = np.where(wrong > voters // 2, problem.masses, 0).sum(axis=1)
            error.add(errors[voters, nested])
            excess.add((errors[voters, nested] - errors[votes["L"]]).round(14))  # equal errors may be summed apart
        advance(draws.size)
    for name, (voters, nested) in votes.items():
        error, excess = tallies[voters, nested]
        bound, theorem = least_bound(problem, m, voters, delta) or (None, None)
        yield Row(name, m, voters, error.mean(), error.quantile(1 - delta), excess.mean(), bound, theorem)
