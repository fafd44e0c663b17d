"""Simon's Lemma 4 with the least linear function in its recursion.

The proof needs c + l <= (offset + slope*c) * 2^max(2, log l) for all l >= 2, where the paper settles for c + l <= c*l.
"""

from dataclasses import replace

from sympy import Poly, log, solve, symbols

from pacsym.papers import simon
from pacsym.papers.digits import decimal, written_out
from pacsym.papers.verification import Verification
from pacsym.terms.sympy_bridge import Expression
from pacsym.tightening.improvement import Improvement


def improve(digits: int, timeout: float) -> Improvement:
    slope, offset = _least_line()
    constants = replace(simon.PRINTED, offset=offset, slope=slope)
    printed, improved = (
        written_out(each.words.term(each.limit)) for each in map(simon.Argument, (simon.PRINTED, constants))
    )
    ceiling = decimal(improved, digits, direction=1)
    paper = simon.paper(replace(constants, ceiling=ceiling))
    ids = [f"simon.lemma4{part}" for part in ("", ".bounded", ".converges", ".limit")]
    return Improvement(
        "simon.lemma4",
        "the limit of the constants c(k)",
        printed=printed,
        improved=improved,
        factor=printed / improved,
        rounded=ceiling,
        choices={"offset": str(offset), "slope": str(slope)},
        remark=f"From k = 3 on, c(k) = log2(8*e) + log2({simon.Argument(constants).inner('c(k - 1)')}).",
        reports=Verification.of([paper[id] for id in ids], timeout),
    )


def _least_line() -> list[Expression]:
    """The ratio of c + l to 2^max(2, log l) rises until the logarithm takes over, and then falls."""
    c, level = symbols("c l", positive=True)
    [corner] = solve(log(level, 2) - 2, level)
    coefficients: list[Expression] = Poly((c + corner) / corner, c).all_coeffs()
    return coefficients
