"""The errors that Simon's paper promises with probability 1 - delta, in floats. `pacsym bounds` has certified ones."""

from math import comb, e, log, log2

from pacsym.learning.simulation.problems import Problem


def guarantee(problem: Problem, m: int, voters: int, delta: float) -> tuple[float, str] | None:
    """The least bound that applies, with the id of its theorem; None if it would be 1 or more."""
    d, block, found = problem.vc, m // voters, []
    if voters == 1 and problem.log_concepts is not None:
        found.append(((problem.log_concepts - log(delta)) / m, "simon.thm1"))
    if voters == 1 and m >= d:
        found.append((2 / m * (d * log2(2 * e * m / d) + log2(2 / delta)), "simon.thm2"))
    if voters > 1:
        found.append((_theorem5(block, d, (voters + 1) // 2, delta), "simon.thm5"))
    if voters == 3 and problem.small_sets:
        found.append((18 / m * (2 * d + log(9 / delta)), "simon.eq15"))
    return min((each for each in found if each[0] < 1), default=None)


def _theorem5(block: int, d: int, K: int, delta: float) -> float:
    subsets, constant, ell = comb(2 * K - 1, K), log2(4 * e), 2 * e * block / d
    for _ in range(K):
        ell = max(2, log2(ell))
    for _ in range(K - 2):
        constant = log2(8 * e * constant)
    return subsets * 8 / block * max(d * (constant + ell), log2(2 * subsets * (2 * K - 1) / delta))
