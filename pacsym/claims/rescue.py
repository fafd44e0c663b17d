"""A simple change that makes a false or undefined claim true. Each one offered is proved, and is not vacuous."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

from pacsym.kernel.ball import enclose_number
from pacsym.kernel.facts import gap
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.limits import Rejected
from pacsym.search.decide import Decision, decide
from pacsym.terms.claim import Claim
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Formula, Term, apply, negation, variable

_ROUNDS = 2  # of the search: a rescue is a hint, and is not worth a long wait
_MOST_SECONDS = 2.0
_WEAKER = {"<": "<=", ">": ">="}


@dataclass(frozen=True)
class Rescue:
    """`claim` is proved. It is the user's with the hypotheses `added`, or if there are none, with <= for <."""

    claim: Claim
    added: tuple[Formula, ...] = ()


class Trials:
    """Quick attempts at changed claims within one time limit. Each failure's point rules out later changes unasked."""

    def __init__(self, decision: Decision, seconds: float) -> None:
        self.claim, self.deadline = decision.claim, monotonic() + min(seconds, _MOST_SECONDS)
        self.failures = [] if decision.witness is None else [decision.witness]

    def holds(self, changed: Claim) -> bool:
        if monotonic() >= self.deadline:
            return False
        attempt = decide(changed, self.deadline - monotonic(), rounds=_ROUNDS)
        if attempt.witness is not None and attempt.verdict != "proved":
            self.failures.append(attempt.witness)
        return attempt.verdict == "proved" and attempt.witness is not None

    def helps(self, added: tuple[Formula, ...]) -> bool:
        excludes_failures = not any(all(_is_met(relation, point) for relation in added) for point in self.failures)
        return excludes_failures and self.holds(replace(self.claim, given=self.claim.given + added))

    def repairs(self, link: Formula) -> bool:
        still_fails = any(_is_met(negation(link), point) for point in self.failures)
        return not still_fails and self.holds(replace(self.claim, links=(link,)))


def rescue(decision: Decision, seconds: float) -> Rescue | None:
    claim, witness, trials = decision.claim, decision.witness, Trials(decision, seconds)
    if witness is None:
        return None
    links = tuple(_weakened(link) if link is decision.culprit else link for link in claim.links)
    if links != claim.links and trials.holds(weaker := replace(claim, links=links)):
        return Rescue(weaker)
    # Open ranges come first: x >= 1 may leave of the user's range no more than the point x = 1.
    for added in dict.fromkeys(_restrictions(witness)):
        if trials.helps(added):
            closed = tuple(map(_weakened, added))
            best = closed if closed != added and trials.helps(closed) else added
            return Rescue(replace(claim, given=claim.given + best), best)
    return None


def _restrictions(witness: Mapping[str, Term]) -> Iterator[tuple[Formula, ...]]:
    """Signs, then the usual ranges, then ranges that end at the witness."""
    values = {variable(name): value for name, value in witness.items()}
    yield from ((x > 0,) for x in values)
    yield tuple(x > 0 for x in values)
    for x in values:
        yield from ((x < 1,), (x > 1,), (apply("<", 0, x), x < 1), (apply("<", -1, x), x < 1))
    for x, value in values.items():
        yield from ((apply("!=", x, value),), (x > value,), (x < value,))
    for x in values:
        yield from ((x < ONE / 2,), (x > 2,), (x < 0,))


def _weakened(relation: Formula) -> Formula:
    return apply(_WEAKER.get(relation.op, relation.op), *relation.args)


def _is_met(relation: Formula, point: Mapping[str, Term]) -> bool:
    """Whether `relation` certainly holds at the point."""
    with suppress(Rejected):
        return not enclose_number(substitute(gap(relation), point)).signs & ~SIGNS[relation.op]
    return False
