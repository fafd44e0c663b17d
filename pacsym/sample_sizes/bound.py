"""One rule at one setting: a certified whole number, or the reason why there is none."""

from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from functools import partial
from typing import Any, Literal

from flint import arb

from pacsym.kernel.limits import OutOfTime, time_limit
from pacsym.kernel.theorem import Theorem
from pacsym.render.lines import enumerated
from pacsym.sample_sizes.catalogue import Rule, Side
from pacsym.sample_sizes.certifying import certified, relations
from pacsym.sample_sizes.searching import bits_for, room, turning_point
from pacsym.sample_sizes.setting import Setting

Status = Literal["certified", "not applicable", "not computed", "unknown"]


@dataclass(frozen=True)
class Bound:
    """`theorems` are the kernel's: the rule's inequality at the whole numbers `at`, then its side conditions."""

    rule: Rule
    status: Status
    reason: str = ""
    at: dict[str, int] = field(default_factory=dict)
    theorems: tuple[Theorem, ...] = ()
    unmet: tuple[str, ...] = ()  # of the rule's hypotheses

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def side(self) -> Side:
        return self.rule.side

    @property
    def m(self) -> int | None:
        """So many examples are needed (a lower bound) or are enough (an upper one)."""
        return self.at["m"] + (self.side == "lower") if self.theorems else None

    def rounded(self) -> tuple[str, int]:
        """Four digits of `m` and their power of ten, rounded so that the bound stays true."""
        assert self.m is not None
        digits = Context(prec=4, rounding=ROUND_FLOOR if self.side == "lower" else ROUND_CEILING).create_decimal(self.m)
        mantissa, _, power = f"{digits:.3e}".partition("e")
        return mantissa, int(power)

    def json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "side": self.side,
            "m": self.m,
            "relies_on": list(map(str, self.rule.relies_on)),
            "source": self.rule.source,
            "learners": self.rule.learners,
            "checked_by": "kernel",
            "theorem": repr(self.theorems[0].claim),
        }

    def __repr__(self) -> str:
        return f"{self.name}: {self.status} ({self.reason})" if self.m is None else f"{self.name}: {self.m}"


def evaluate(rule: Rule, setting: Setting, timeout: float) -> Bound:
    unmet = [text for text in rule.hypotheses if _theorems([text], setting, {}) is None]
    if unmet:
        return Bound(rule, "not applicable", f"it needs {enumerated(unmet)}", unmet=tuple(unmet))
    if rule.largest_vc is not None and setting.vc > rule.largest_vc:
        return Bound(rule, "not computed", f"too slow above VC dimension {rule.largest_vc}")
    try:
        with time_limit(timeout):
            for at in _candidates(rule, setting):
                if at["m"] < 0:
                    return Bound(rule, "not applicable", "epsilon or delta is too large for it")
                if theorems := _theorems([rule.inequality, *rule.conditions, *rule.hypotheses], setting, at):
                    return Bound(rule, "certified", at=at, theorems=theorems)
    except OutOfTime:
        return Bound(rule, "unknown", f"no answer in {timeout:g} s")
    return Bound(rule, "unknown", "the kernel could not check the number that was found")


def _theorems(texts: list[str], setting: Setting, at: dict[str, int]) -> tuple[Theorem, ...] | None:
    theorems = [certified(relation, setting.values(**at)) for text in texts for relation in relations(text)]
    return None if None in theorems else tuple(filter(None, theorems))


def _candidates(rule: Rule, setting: Setting) -> list[dict[str, int]]:
    """The best values found, and the next best, in case the first make a tie that the kernel cannot settle."""
    if rule.search is not None:
        return [rule.search(setting)]
    scale = int(setting.vc / setting.accuracy)

    def at(count: int) -> dict[str, int]:
        m = count * rule.parts
        return {"m": m} if rule.k is None else {"m": m, "k": rule.k(setting, m)}

    def spare(inequality: str, count: int) -> arb:
        whole = at(count)
        return room(relations(inequality)[0], setting.values(**whole), bits_for(sum(whole.values())))

    def first_enough(inequality: str, guess: int, within: int | None = None) -> int:
        return turning_point(lambda count: -spare(inequality, count), low=setting.vc, guess=guess, within=within)

    if rule.side == "lower":
        return [at(turning_point(partial(spare, rule.inequality), low=1, guess=scale) - 1)]
    first = first_enough(rule.estimate or rule.inequality, guess=8 * scale)
    if rule.estimate is not None:
        first = first_enough(rule.inequality, guess=first, within=1)
    return [at(first), at(first + 1)]
