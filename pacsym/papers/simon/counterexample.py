"""The exact computation behind the gap in the proof of Theorem 5: an event of small stated chance is nearly certain."""

from fractions import Fraction
from math import ceil

from flint import fmpz

DIMENSION, POINTS, BLOCK, WRONG, DELTA = 2000, 20_000, 10_000, 1000, Fraction(1, 100)


def chance_of_bad_event() -> Fraction:
    """A lower bound on Pr(B_2), when the first voter errs on WRONG of the POINTS, which its block has not shown."""
    counted_on = Fraction(WRONG * BLOCK, 2 * POINTS)
    assert min(DIMENSION, POINTS - BLOCK) >= WRONG and counted_on.denominator == 1
    # As 2e < 6, the term in d is negative, and eps_ub is (4/counted_on) log2(2/delta).
    assert 6 * counted_on <= DIMENSION
    # A consistent concept may err on all u unseen points, and u/WRONG exceeds that from this u on.
    power = 4 * WRONG / counted_on
    unseen = next(u for u in range(WRONG) if 2 ** (u * power.denominator) > (2 / DELTA) ** power.numerator)
    hit = Fraction(WRONG, POINTS)
    weights = (
        fmpz.bin_uiui(BLOCK, n) * fmpz(hit.numerator) ** n * fmpz(hit.denominator - hit.numerator) ** (BLOCK - n)
        for n in range(ceil(counted_on), WRONG - unseen + 1)
    )
    return Fraction(int(sum(weights)), hit.denominator**BLOCK)
