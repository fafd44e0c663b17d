"""From the numerical optimum to certified values on both sides of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Decimal
from decimal import Context as Rounding
from typing import Literal

from flint import arb, ctx, fmpq

from pacsym.claims.result import Result
from pacsym.kernel.limits import time_limit
from pacsym.optimum.certifying import BRIEFLY, Certifier
from pacsym.optimum.closed_forms import recognise, solved_at
from pacsym.optimum.escape import escapes
from pacsym.optimum.estimate import Estimate, Obstacle
from pacsym.optimum.problem import Problem
from pacsym.optimum.tightness import Tightness, tightness
from pacsym.search.numbers import midpoint
from pacsym.search.witness import Point
from pacsym.terms.claim import Claim
from pacsym.terms.formulas import as_term
from pacsym.terms.tree import Formula, Term

Outcome = Literal["bracketed", "loose", "edge", "any", "unbounded", "none", "vacuous", "partial", "unknown"]
_ATTEMPTS = 6  # each starts from the counterexample that ended the one before
_FEWER_DIGITS = (7, 4, 2)  # to retreat to, if an end cannot be certified


@dataclass(frozen=True)
class End:
    """The kernel's verdict with this value."""

    value: Decimal
    result: Result


@dataclass
class Findings:
    """Filled in as the work goes on, so that the time limit loses nothing that was certified."""

    settled: Outcome | None = None  # an outcome that the ends alone do not tell
    estimate: Decimal | None = None
    safe: End | None = None
    unsafe: End | None = None  # its verdict may be "undefined"
    guess: Term | None = None
    exact: Result | None = None  # the proof with the guess
    general: Result | None = None  # the verdict with the constant left free
    tight: Tightness | None = None
    edge: Formula | None = None  # the hypothesis on the constant that seems to set the best value
    endless: bool = False  # no value seems to work
    escape: Point | None = None  # proved: a counterexample, in terms of the constant, to every value from `unsafe` on
    nothing_better: bool = False  # proved: every allowed value beyond the unsafe one fails too
    blocked: Result | None = None  # the attempt that left the safe end open

    def forget_estimate(self) -> None:
        self.estimate = self.guess = self.tight = self.blocked = self.edge = None


class Bracketing:
    def __init__(self, problem: Problem, deadline: float, findings: Findings) -> None:
        self.problem, self.found, self.certifier = problem, findings, Certifier(problem, deadline)

    def run(self) -> None:
        found, witness = self.found, None
        with time_limit(self.certifier.seconds_left):
            self.estimate = estimate = Estimate(self.problem)
            if not estimate.has_points and self._holds_for_all():
                return
            for _ in range(_ATTEMPTS):
                if found.unsafe is not None:
                    estimate.skip_to(fmpq(*self._value(found.unsafe.value).as_integer_ratio()))
                before = estimate.level
                estimate.settle(witness)
                found.forget_estimate()
                if witness is not None and not estimate.level > before and not estimate.endless:
                    break
                found.edge, found.endless = estimate.edge, estimate.endless
                if estimate.endless:
                    self._hopeless()
                    return
                if (witness := self._certify()) is None:
                    self._conclude()
                    return
                if self._fails_always():
                    return
            # The optimum is beyond the numerical search, as in the limit of a long sum. A round value may still do.
            found.forget_estimate()
            if found.unsafe is not None:
                self._retreat(self._value(found.unsafe.value), (3, 2, 1))

    def _conclude(self) -> None:
        """What the hypotheses on the constant have to do with the result."""
        problem, found = self.problem, self.found
        if found.settled:
            return
        is_empty = found.blocked is not None and found.blocked.verdict == "vacuous"
        if found.safe and not found.unsafe and found.edge is not None:
            last = self._value(found.safe.value)
            if not problem.whole:  # the edge itself may be left out, or lie between two decimals
                is_first = last == self._next(Decimal(0), problem.digits, 1)
                last = Decimal(0) if is_first else self._next(last, problem.digits, -1)
            if self.certifier.follows([problem.short_of(self._term(last))], *problem.allowed):
                found.settled = "edge"
        elif not found.safe and found.exact is None and is_empty:
            found.forget_estimate()  # the values that might do are those that leave no point
            found.endless = True

    def _hopeless(self) -> None:
        found, estimate = self.found, self.estimate
        if estimate.obstacle is None:  # the hypotheses allow no value at all
            self._holds_for_all()
            return
        for level in dict.fromkeys([Decimal(10**6), Decimal(1), self._rounded(estimate.level, 2), Decimal(0)]):
            if self._try_unsafe(level):
                break
        if not self._fails_always():
            found.tight = tightness(estimate.obstacle, estimate.level)
            self._escape(estimate.obstacle)

    def _escape(self, obstacle: Obstacle) -> None:
        """The unsafe end covers the values up to it. Look for a moving point that covers the rest."""
        found = self.found
        if found.unsafe is None or not found.nothing_better or (start := found.unsafe.result.witness) is None:
            return
        value = numeral(found.unsafe.value)
        for moved in escapes(obstacle.landscape):
            if self.certifier.fails_throughout(found.unsafe.result, value, self.problem.short_of(value), moved=moved):
                found.settled, found.escape, found.tight = "none", start | moved, None
                return

    def _certify(self) -> Point | None:
        """Returns a counterexample to the value that seemed safe, if the prover finds one."""
        problem, found, estimate = self.problem, self.found, self.estimate
        if estimate.obstacle is None:
            self._holds_for_all()
            if estimate.edge is None:
                return None if found.settled else self._without_bound()
        found.guess = self._guess()
        rational = None if found.guess is None else found.guess.value
        level = self._rounded(estimate.level if rational is None else problem.sign * rational, problem.digits)
        found.estimate = self._value(level)
        if estimate.obstacle is not None:
            self._certify_unsafe(level)
        if found.guess is None:
            return self._certify_safe(level)
        is_decimal = rational is not None and self._term(level).value == rational
        # With < for <=, the sharp value is likely to fail by a tie, which is slow to find out.
        strict = any(link.op in ("<", ">") for link in problem.claim.links)
        doubtful = strict and not is_decimal and not (found.tight and found.tight.kind == "limit")
        sharp = self.certifier.prove(found.guess, 0.45, BRIEFLY if doubtful else None)
        found.exact = sharp if sharp.verdict == "proved" else None
        if not is_decimal:
            return self._certify_safe(level)
        if self._accept(level, sharp):
            return None
        if self._record_unsafe(level, sharp) and problem.whole:
            return sharp.witness
        return self._certify_safe(self._next(level, problem.digits, 1))

    def _certify_safe(self, level: Decimal) -> Point | None:
        found, certifier, value = self.found, self.certifier, self._term(level)
        result = None
        if found.exact is not None and (result := certifier.prove(value, 0.2, BRIEFLY)).verdict == "unknown":
            result = certifier.transfer(found.exact, value)
        if result is None:
            result = certifier.prove(value, 0.5)
        if self._accept(level, result):
            return None
        found.blocked = result
        if result.witness is None:
            self._retreat(level, self._fewer_digits())
        elif found.exact is None:  # otherwise the sharp value stands alone, as 1 does in exp(x) >= 1 + c*x
            self._record_unsafe(level, result)
            return result.witness
        return None

    def _retreat(self, level: Decimal, lengths: Iterable[int]) -> None:
        """Look for a safe value above `level` that has fewer digits."""
        for digits in lengths:
            looser = Rounding(digits).next_plus(level) if level else self._next(level, digits, 1)
            looser = looser.to_integral_value(ROUND_CEILING) if self.problem.whole else looser
            if self._accept(looser, self.certifier.prove(self._term(looser), 0.45)):
                return

    def _certify_unsafe(self, level: Decimal) -> None:
        if self._try_unsafe(self._next(level, self.problem.digits, -1)):
            return
        for digits in self._fewer_digits():
            if self._try_unsafe(self._next(self._rounded(self.estimate.level, digits), digits, -2)):
                return

    def _without_bound(self) -> Point | None:
        """No point was seen to fail at the lowest level. Prove that it holds from some level down."""
        problem = self.problem
        for size in (0, 1, 1000, 10**9):
            side = problem.beyond(self._term(Decimal(-size)))
            claim = Claim(problem.claim.links, (*problem.claim.given, side), problem.claim.integers)
            result = self.certifier.decide(claim, 0.3, 4)
            if result.verdict == "proved" and self.certifier.follows(problem.allowed, side):
                self.found.settled, self.found.general = "unbounded", result
                return None
        return result.witness

    def _holds_for_all(self) -> bool:
        result = self.certifier.decide(self.problem.claim, 0.3, 4)
        if result.verdict in ("proved", "vacuous"):
            self.found.settled, self.found.general = "any" if result.verdict == "proved" else "vacuous", result
        return self.found.general is not None

    def _guess(self) -> Term | None:
        problem, found, obstacle, level = self.problem, self.found, self.estimate.obstacle, self.estimate.level
        suggestions: list[Term] = []
        if obstacle is None:
            suggestions = [side for side in found.edge.args if not side.free] if found.edge is not None else []
        else:
            found.tight = tightness(obstacle, level)
            point = found.tight.point if found.tight else None if obstacle.row else {}
            if point is not None:
                suggestions = solved_at(obstacle.landscape.context, obstacle.demand, point, problem.constant)
        if problem.whole:
            return as_term(problem.sign * midpoint(level))
        with ctx.workprec(problem.precision):
            return recognise(problem.sign * level, problem.digits, suggestions)

    def _accept(self, level: Decimal, result: Result) -> bool:
        if result.verdict == "proved":
            self.found.safe = End(self._value(level), result)
        return result.verdict == "proved"

    def _try_unsafe(self, level: Decimal) -> bool:
        obstacle, tight = self.estimate.obstacle, self.found.tight
        if obstacle is not None and tight is not None:
            obstacle = replace(obstacle, row=tight.row)
        result = self.certifier.refute(self._term(level), obstacle, self.estimate.level)
        return self._record_unsafe(level, result)

    def _record_unsafe(self, level: Decimal, result: Result) -> bool:
        if result.witness is not None:
            found, value = self.found, self._term(level)
            found.unsafe, found.nothing_better = End(self._value(level), result), False  # in case time runs out
            found.nothing_better = self.certifier.fails_throughout(result, value, self.problem.beyond(value))
        return result.witness is not None

    def _fails_always(self) -> bool:
        found, end = self.found, self.found.unsafe
        if end and self.certifier.fails_throughout(end.result, numeral(end.value)):
            found.settled = "none"
            found.forget_estimate()
        return found.settled == "none"

    def _term(self, level: Decimal) -> Term:
        return numeral(self._value(level))

    def _fewer_digits(self) -> list[int]:
        return [digits for digits in _FEWER_DIGITS if digits < self.problem.digits and not self.problem.whole]

    def _value(self, level: Decimal) -> Decimal:
        """The constant at this level, or the level of this constant, with no trailing zeros."""
        value = level if self.problem.sign > 0 or not level else level.copy_negate()
        return Decimal(int(value)) if value == int(value) else _trimmed(value)

    def _rounded(self, level: arb | fmpq, digits: int) -> Decimal:
        """Upwards, which is the safe way."""
        exact = midpoint(level) if isinstance(level, arb) else level
        if self.problem.whole:
            return Decimal(int(exact.ceil()))
        return Rounding(digits, ROUND_CEILING).divide(int(exact.p), int(exact.q))

    def _next(self, level: Decimal, digits: int, steps: int) -> Decimal:
        """So many units of the last digit further up."""
        if self.problem.whole:
            return Decimal(int(level) + steps)
        rounding = Rounding(digits)
        for _ in range(abs(steps)) if level else ():
            level = rounding.next_plus(level) if steps > 0 else rounding.next_minus(level)
        return level or Decimal(steps).scaleb(-digits)


def numeral(value: Decimal) -> Term:
    full, short = f"{value:f}", f"{_trimmed(value):e}"
    return as_term(short if value.adjusted() <= -10 or len(full) > len(short) + 10 else full)


def _trimmed(value: Decimal) -> Decimal:
    return value.normalize(Rounding(len(value.as_tuple().digits)))
