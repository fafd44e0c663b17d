"""The epsilon below which Simon's bound for L_K asks for fewer examples than Blumer's bound for one learner."""

from dataclasses import dataclass
from typing import Any

from flint import arb, ctx, fmpq

from pacsym.kernel.ball import Balls
from pacsym.kernel.limits import OutOfTime, time_limit
from pacsym.kernel.theorem import Theorem
from pacsym.learning.guarantees import BLUMER_ERROR, improved_error, printed_error
from pacsym.sample_sizes.catalogue import blumer_size
from pacsym.sample_sizes.certifying import certified
from pacsym.sample_sizes.reliance import BLUMER, Reliance
from pacsym.sample_sizes.searching import room, turning_point
from pacsym.terms.reader import read_term
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Term, negation, term

_STEPS = 100_000  # for each doubling of the sample
_BITS = 128
_VERSIONS = {"printed": (printed_error, "verify"), "improved": (improved_error, "tighten")}
# Each of Blumer's bounds is a curve of pairs (m, epsilon), along which s grows like log2(1/epsilon).
_RIVALS = {
    "blumer": (blumer_size("13").replace("epsilon", "2^(-s)"), "2^(-s)"),
    "blumer.solved": ("d*2^s", BLUMER_ERROR),
}


@dataclass(frozen=True)
class Crossover:
    """The two bounds cross at about epsilon = 2^-exponent. Both are taken as real functions, without rounding.

    `theorems` are the kernel's: that Simon's is the worse just before, and the better just after. That they cross
    nowhere else is not proved. If the kernel could not check this in time, there is no exponent."""

    K: int
    version: str
    against: str
    exponent: float | None = None
    theorems: tuple[Theorem, ...] = ()

    @property
    def epsilon(self) -> str | None:
        """To two digits, as text, since a float may not hold it."""
        if self.exponent is None:
            return None
        with ctx.workprec(_BITS):
            return (arb(2) ** -self.exponent).str(2, radius=False)

    def json(self) -> dict[str, Any]:
        relies_on = [Reliance("simon.thm5", _VERSIONS[self.version][1]), BLUMER]
        return {
            "K": self.K,
            "version": self.version,
            "against": self.against,
            "epsilon": self.epsilon,
            "exponent": None if self.exponent is None else round(self.exponent, 2),
            "relies_on": list(map(str, relies_on)),
        }


def all_crossovers(vc: int, delta: Term, timeout: float) -> list[Crossover]:
    """For each version of Simon's bound and each K, a pair: against Blumer's sample size, then his error bound."""
    cases = [(K, version, against) for version in _VERSIONS for K in (2, 3) for against in _RIVALS]
    return [_crossover(*case, {"d": term(vc), "delta": delta}, timeout) for case in cases]


def _crossover(K: int, version: str, against: str, fixed: dict[str, Term], timeout: float) -> Crossover:
    size, accuracy, simon = map(read_term, (*_RIVALS[against], _VERSIONS[version][0](K)))
    blumer_wins = substitute(accuracy <= simon, {"m": size})

    def at(step: int) -> dict[str, Term]:
        return {**fixed, "s": term(fmpq(step, _STEPS))}

    try:
        with time_limit(timeout):
            step = turning_point(lambda step: room(blumer_wins, at(step), _BITS), low=_STEPS, guess=30 * _STEPS)
            before, after = certified(blumer_wins, at(step - 1)), certified(negation(blumer_wins), at(step))
    except OutOfTime:
        before = after = None
    if before is None or after is None:
        return Crossover(K, version, against)
    with ctx.workprec(_BITS):
        (epsilon,) = Balls({}, 1).of(after.claim.args[0])
        return Crossover(K, version, against, float(-epsilon.log_base(2)), (before, after))
