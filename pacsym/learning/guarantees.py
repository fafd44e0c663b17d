"""The errors that Simon's paper promises with probability 1 - delta, as formulas in delta, the number m of examples
in all, and the VC dimension d. Both `simulate` and `bounds` take them from here."""

from math import comb

FINITE_ERROR = "(ln_N + ln(1/delta))/m"  # Theorem 1, for a consistent learner and N concepts
BLUMER_ERROR = "2/m*(d*log2(2*e*m/d) + log2(2/delta))"  # Theorem 2, for a consistent learner
SMALL_SETS_ERROR = "18/m*(2*d + ln(9/delta))"  # (15), for L_2 on Auer and Ortner's class


def voters(K: int) -> int:
    return 2 * K - 1


def printed_error(K: int) -> str:
    """Theorem 5, for the vote L_K, with its delta divided by the number of bad events."""
    subsets = comb(voters(K), K)
    # Truncating the first logarithm too would change nothing, wherever that logarithm is positive.
    constant, ell = "log2(4*e)", f"max(2, log2(log2(2*e*m/({voters(K)}*d))))"
    for _ in range(K - 2):
        constant, ell = f"log2(8*e) + log2({constant})", f"max(2, log2({ell}))"
    confidence = f"log2({2 * subsets * voters(K)}/delta)"
    return f"{8 * subsets * voters(K)}/m*max(d*({constant} + {ell}), {confidence})"


def improved_error(K: int) -> str:
    """The levels y_K of `simon.thm5.best.vote`, unrolled. Leaving out their minima can only raise them."""
    subsets = comb(voters(K), K)
    level = f"(m/({voters(K)}*d))"
    for _ in range(K):
        level = f"(log2(2*e*{level}) + log2({4 * (2 * subsets - 1)}/delta)/d)"
    return f"{subsets * voters(K)}*d/m*{level}"
