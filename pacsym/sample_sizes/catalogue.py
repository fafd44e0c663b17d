"""The bounds. Each is an inequality in m, the VC dimension d, epsilon and delta.

Where that of an upper bound holds, m examples are enough. Where that of a lower bound holds, they are too few.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pacsym.learning.guarantees import BLUMER_ERROR, improved_error, printed_error
from pacsym.sample_sizes import occupancy
from pacsym.sample_sizes.reliance import BLUMER, CANTELLI, GHOST_SAMPLE, HANNEKE, OCCUPANCY, SAUER, Reliance
from pacsym.sample_sizes.setting import Setting

Side = Literal["lower", "upper"]

EVERY_LEARNER, CONSISTENT, VOTE = "every learner", "every consistent learner", "Simon's vote of three"
LONGEST_SAUER_SUM = 1000  # beyond this, (eN/d)^d costs only about a thousandth of the sample


@dataclass(frozen=True)
class Rule:
    name: str
    side: Side
    source: str
    learners: str
    inequality: str  # with < or <=
    relies_on: tuple[Reliance, ...]
    hypotheses: tuple[str, ...] = ()  # on d, epsilon and delta
    conditions: tuple[str, ...] = ()  # on m and k
    parts: int = 1  # m is a multiple of this
    k: Callable[[Setting, int], int] | None = None  # a good k for this m
    search: Callable[[Setting], dict[str, int]] | None = None  # for m and k together
    estimate: str | None = None  # a cheaper inequality that turns at nearly the same m, to start the search from
    largest_vc: int | None = None  # that is computed


def blumer_size(constant: str) -> str:
    return f"max(8*d/epsilon*log2({constant}/epsilon), 4/epsilon*log2(2/delta))"


def catalogue(setting: Setting) -> list[Rule]:
    return [*_lower_bounds(), *_upper_bounds(setting)]


def _lower_bounds() -> list[Rule]:
    def ehkv(name: str, source: str, divisor: str, command: str) -> Rule:
        result, ranges = Reliance("ehkv.thm1", command), ("d >= 2", "epsilon <= 1/8", "delta <= 1/100")
        return Rule(name, "lower", source, EVERY_LEARNER, f"m < (d - 1)/({divisor}*epsilon)", (result,), ranges)

    mean, masses_fit = "(d - 1)/2*(1 - epsilon/k)^m", ("(d - 1)*epsilon < k <= d - 1", "m >= 0")
    summand = "(-1)^(j - k)*binomial(j - 1, k - 1)*binomial(d - 1, j)*2^(-j)*(1 - j*epsilon/k)^m"
    return [
        ehkv("ehkv", "EHKV's Theorem 1, as printed", "32", "verify"),
        ehkv("ehkv.improved", "EHKV's Theorem 1, improved", "2*e", "tighten"),
        Rule(
            "occupancy.variance",
            "lower",
            "Unseen points, by mean and variance",
            EVERY_LEARNER,
            f"k - 1 + sqrt(delta/(1 - delta)*({mean})) < {mean}",
            (OCCUPANCY, CANTELLI),
            ("d >= 2",),
            masses_fit,
            search=occupancy.hardest_by_variance,
        ),
        Rule(
            "occupancy",
            "lower",
            "Unseen points, counted exactly",
            EVERY_LEARNER,
            f"delta < sum({summand}, j, k, d - 1)",
            (OCCUPANCY,),
            ("d >= 2",),
            masses_fit,
            search=occupancy.hardest_exactly,
            largest_vc=occupancy.LARGEST_EXACT,
        ),
    ]


def _upper_bounds(setting: Setting) -> list[Rule]:
    def consistent(name: str, source: str, inequality: str, *relies_on: Reliance, on: tuple[str, ...] = ()) -> Rule:
        return Rule(name, "upper", source, CONSISTENT, inequality, relies_on, on, conditions=("m >= d",))

    def vote(name: str, source: str, error: str, command: str) -> Rule:
        result = Reliance("simon.thm5", command)
        return Rule(name, "upper", source, VOTE, f"{error} <= epsilon", (result,), conditions=("m >= 3*d",), parts=3)

    inverted = Reliance("simon.thm2.samples", "verify")
    constant, its_range = ("5.4401", ("epsilon <= 1/8",)) if 8 * setting.accuracy <= 1 else ("12.6109", ())
    summed, few_enough = setting.vc <= LONGEST_SAUER_SUM, "<= delta*binomial(m + k, k)*epsilon^k"
    return [
        consistent("blumer", "Blumer et al., as printed", f"{blumer_size('13')} <= m", BLUMER, inverted),
        consistent(
            "blumer.improved",
            "Blumer et al., improved",
            f"{blumer_size(constant)} <= m",
            BLUMER,
            Reliance("simon.thm2", "tighten"),
            on=its_range,
        ),
        consistent("blumer.solved", "Blumer et al.'s error bound, solved", f"{BLUMER_ERROR} <= epsilon", BLUMER),
        vote("simon", "Simon's Theorem 5, as printed", printed_error(2), "verify"),
        vote("simon.improved", "Simon's Theorem 5, improved", improved_error(2), "tighten"),
        Rule(
            "hanneke",
            "upper",
            "Hanneke's optimal order",
            "Hanneke's recursive vote",
            "floor(1800*(d + ln(18/delta))/epsilon) <= m",
            (HANNEKE,),
        ),
        Rule(
            "ghost",
            "upper",
            "A ghost sample, with exact tails",
            CONSISTENT,
            f"sum(binomial(m + k, i), i, 0, d) {few_enough}" if summed else f"(e*(m + k)/d)^d {few_enough}",
            (GHOST_SAMPLE, SAUER),
            conditions=("m >= d", "k >= 0"),
            k=_ghost_draws,
            estimate=f"binomial(m + k + 1, d) {few_enough}" if summed else None,  # the sum's last two terms
        ),
    ]


def _ghost_draws(setting: Setting, m: int) -> int:
    """One more draw multiplies the risk by about (k + 1)/(epsilon*(m + k + 1 - d)): go on while below 1."""
    return int((setting.accuracy * (m - setting.vc) / (1 - setting.accuracy)).floor())
