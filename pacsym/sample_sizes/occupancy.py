"""The hardest distribution for a lower bound: how many rare points must be guessed wrong for a failure.

With n = d - 1 rare points of mass just above epsilon/k, a learner fails if it is wrong on k of them. These searches
choose k, and give it with the largest m that they found to be too small. `reliance.OCCUPANCY` has the argument.
"""

from collections.abc import Callable
from functools import cache, partial
from math import comb

from flint import arb, ctx, fmpq

from pacsym.sample_sizes.searching import bits_for, turning_point
from pacsym.sample_sizes.setting import Setting

LARGEST_EXACT = 3000  # the sum has about d terms of about d/2 bits
_Chance = Callable[[int, int, fmpq, int], arb]


def failure_chance(n: int, k: int, epsilon: fmpq, m: int) -> arb:
    """The chance that k or more of the n rare points are unseen after m draws, and then guessed wrong."""
    wanted = 64 + int(k / epsilon).bit_length()
    bits = 2 * wanted + n // 2
    while True:  # the terms alternate, and cancel
        with ctx.workprec(bits):
            total, weight, mass = arb(0), arb(comb(n, k)) / arb(2) ** k, arb(epsilon / k)
            negligible = arb(2) ** -(wanted + 8)
            for j in range(k, n + 1):
                summand = weight * (1 - j * mass) ** m
                if abs(summand) < negligible * total:  # by Bonferroni's inequalities, it bounds all that follows
                    total += summand.union(0)
                    break
                total += summand
                weight = weight * (j * (j - n)) / (2 * (j + 1) * (j + 1 - k))
            if total.rel_accuracy_bits() >= wanted:
                return total
        bits *= 2


def _chance_if_independent(n: int, k: int, epsilon: fmpq, m: int) -> arb:
    """The same if the points were unseen independently: a binomial tail, which is close and costs far less."""
    wrong = (m * arb(-epsilon / k).log1p()).exp() / 2
    with ctx.workprec(ctx.prec + n):
        return wrong.mid().beta_lower(k, n - k + 1, regularized=True)


def hardest_exactly(setting: Setting) -> dict[str, int]:
    """Take the first m that this k cannot defeat, then the k that is worst for this m, until neither moves."""
    n, epsilon, fewest = setting.vc - 1, setting.accuracy, _fewest_mistakes(setting)

    @cache
    def excess(chance: _Chance, k: int, m: int) -> arb:
        with ctx.workprec(bits_for(int(n / epsilon))):
            return (chance(n, k, epsilon, m) / setting.risk).log()

    def rise(chance: _Chance, m: int, k: int) -> arb:
        return excess(chance, k + 1, m) - excess(chance, k, m)

    def climbed(chance: _Chance, m: int, k: int) -> dict[str, int]:
        while True:
            m = turning_point(partial(excess, _chance_if_independent, k), low=0, guess=m)
            m = turning_point(partial(excess, chance, k), low=0, guess=m, within=n)
            worst = turning_point(partial(rise, _chance_if_independent, m), low=fewest, guess=k, high=n)
            worst = turning_point(partial(rise, chance, m), low=fewest, guess=worst, high=n, within=1)
            if not excess(chance, worst, m) > 0:
                return {"m": m - 1, "k": k}
            k = worst

    start = hardest_by_variance(setting)
    if n * epsilon * 2**40 < 1:  # then no two k tie for the best m, so the way to it does not matter
        start = climbed(_chance_if_independent, **start)
    return climbed(failure_chance, **start)


def hardest_by_variance(setting: Setting) -> dict[str, int]:
    """Cantelli's inequality can be solved for the mean number of mistakes, and so for m."""
    n = setting.vc - 1

    def sample(k: int) -> arb:
        odds = arb(setting.risk / (1 - setting.risk))
        mean = ((odds.sqrt() + (odds + 4 * (k - 1)).sqrt()) / 2) ** 2
        return (2 * mean / n).log() / arb(-setting.accuracy / k).log1p()

    with ctx.workprec(bits_for(int(n / setting.accuracy))):
        k = turning_point(lambda k: sample(k + 1) - sample(k), low=_fewest_mistakes(setting), guess=n // 5, high=n)
        first_enough = turning_point(lambda m: sample(k) - m, low=0, guess=int(k / setting.accuracy))
    return {"m": first_enough - 1, "k": k}


def _fewest_mistakes(setting: Setting) -> int:
    """The rare points must leave some mass for the heavy one."""
    return int(((setting.vc - 1) * setting.accuracy).floor()) + 1
