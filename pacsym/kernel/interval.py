"""Intervals with exact rational ends, each open, closed or infinite.

>>> (POSITIVE_REALS * Interval.point(fmpq(-2))).signs == NEGATIVE
True

The contract is inclusion: if the operands lie in their intervals and the result is defined, it lies in the result.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flint import arb, ctx, fmpq

from pacsym.kernel.limits import MAX_BITS

# A set of signs is a mask of these bits.
NEGATIVE, NULL, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, ANY_SIGN = 3, 5, 6, 7
SIGNS = {"<": NEGATIVE, "<=": NONPOSITIVE, ">": POSITIVE, ">=": NONNEGATIVE, "==": NULL, "!=": NONZERO}
PRECISION = 128

End = tuple[fmpq | None, bool]  # the value, None if infinite; whether it is left out
_INFINITE: End = (None, True)
_ZERO = fmpq(0)


def mirrored(signs: int) -> int:
    """The signs of -x."""
    return signs & NULL | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


def product_signs(left: int, right: int) -> int:
    return (right if left & POSITIVE else 0) | (mirrored(right) if left & NEGATIVE else 0) | left & NULL


class Interval(NamedTuple):
    low: fmpq | None
    low_open: bool
    high: fmpq | None
    high_open: bool
    punctured: bool = False  # zero is left out

    @staticmethod
    def point(value: fmpq) -> Interval:
        return Interval(value, False, value, False)

    @staticmethod
    def around(ball: arb) -> Interval:
        return Interval(*_below(ball), *_negated(_below(ball.neg(exact=True))))

    @property
    def signs(self) -> int:
        low, low_open, high, high_open, punctured = self
        negative, positive = low is None or low < 0, high is None or high > 0
        null = (negative or (low == 0 and not low_open)) and (positive or (high == 0 and not high_open))
        return negative * NEGATIVE | (null and not punctured) * NULL | positive * POSITIVE

    def __neg__(self) -> Interval:
        return Interval(*_negated(self[2:4]), *_negated(self[0:2]), self.punctured)

    def __add__(self, other: Interval) -> Interval:  # type: ignore[override]
        low = None if self.low is None or other.low is None else self.low + other.low
        high = None if self.high is None or other.high is None else self.high + other.high
        return Interval(low, self.low_open or other.low_open, high, self.high_open or other.high_open)

    def __sub__(self, other: Interval) -> Interval:
        return self + -other

    def __mul__(self, other: Interval) -> Interval:  # type: ignore[override]
        if self.low is None or self.low < 0:
            if self.high is not None and self.high <= 0:
                return -(-self * other)
            return (self._up_to_zero() * other).hull(self._from_zero() * other)._signed(self, other)
        if other.low is None or other.low < 0:
            return other * self
        low, high = _times(self[0:2], other[0:2]), _times(self[2:4], other[2:4])
        return Interval(*low, *high, self.punctured and other.punctured)._shortened()._signed(self, other)

    def _up_to_zero(self) -> Interval:
        return Interval(self.low, self.low_open, _ZERO, False)

    def _from_zero(self) -> Interval:
        return Interval(_ZERO, False, self.high, self.high_open)

    def _signed(self, left: Interval, right: Interval) -> Interval:
        """A product of nonzero numbers is not zero."""
        if self.low is not None and self.low > 0 or (left.signs | right.signs) & NULL:
            return self
        return Interval(self.low, self.low_open or self.low == 0, self.high, self.high_open or self.high == 0, True)

    def _shortened(self) -> Interval:
        if all(end is None or end.height_bits() <= MAX_BITS for end in (self.low, self.high)):
            return self
        return self.image(lambda end: end)

    def __abs__(self) -> Interval:
        return self.maximum(-self).within(NONNEGATIVE_REALS)._signed(self, self)

    def reciprocal(self) -> Interval:
        if self.low is None or self.low < 0:
            return -(-self).reciprocal() if self.high is not None and self.high <= 0 else NONZERO_REALS
        if self.high == 0:
            return NONZERO_REALS
        low: End = (_ZERO, True) if self.high is None else (1 / self.high, self.high_open)
        return Interval(*low, *(_INFINITE if self.low == 0 else (1 / self.low, self.low_open)))

    def power(self, exponent: fmpq) -> Interval:
        if exponent == 0:
            return Interval.point(fmpq(1))
        if exponent < 0:
            return self.power(-exponent).reciprocal()
        base = self.within(NONNEGATIVE_REALS) if exponent.q != 1 else self if exponent.p % 2 else abs(self)
        # The power is strictly increasing on `base`.
        bits = max(end.height_bits() for end in (base.low, base.high, fmpq(1)) if end is not None)
        if exponent.q == 1 and exponent.p * bits <= MAX_BITS:
            low, high = (None if end is None else end ** int(exponent.p) for end in (base.low, base.high))
            return Interval(low, base.low_open, high, base.high_open)._signed(self, self)
        return base.image(lambda end: end ** arb(exponent))._signed(self, self)

    def image(self, increasing: Callable[[arb], arb]) -> Interval:
        """The image under a strictly increasing function. An end at which it has no finite value becomes infinite."""
        low = high = _INFINITE
        with ctx.workprec(PRECISION):
            if self.low is not None:
                low = _below(increasing(arb(self.low)))
            if self.high is not None:
                high = _negated(_below(increasing(arb(self.high)).neg(exact=True)))
        return Interval(low[0], low[1] or self.low_open, high[0], high[1] or self.high_open)

    def maximum(self, other: Interval) -> Interval:
        return Interval(*_higher(self[0:2], other[0:2]), *self.hull(other)[2:4])

    def hull(self, other: Interval) -> Interval:
        high = _negated(_lower(_negated(self[2:4]), _negated(other[2:4])))
        return Interval(*_lower(self[0:2], other[0:2]), *high)

    def within(self, other: Interval) -> Interval:
        """The intersection, or `self` if the two are apart: then there is no value, and any answer is right."""
        low = _higher(self[0:2], other[0:2])
        high = _negated(_higher(_negated(self[2:4]), _negated(other[2:4])))
        punctured = self.punctured or other.punctured
        low, high = [(end, left_out or (punctured and end == 0)) for end, left_out in (low, high)]
        if (
            low[0] is not None
            and high[0] is not None
            and (low[0] > high[0] or low[0] == high[0] and (low[1] or high[1]))
        ):
            return self
        return Interval(*low, *high, punctured)


def _negated(end: End) -> End:
    return end if end[0] is None else (-end[0], end[1])


def _higher(left: End, right: End) -> End:
    """The stronger of two lower bounds."""
    if left[0] is None or right[0] is None:
        return right if left[0] is None else left
    if left[0] == right[0]:
        return left if left[1] else right
    return left if left[0] > right[0] else right


def _lower(left: End, right: End) -> End:
    """The weaker of two lower bounds."""
    return right if _higher(left, right) is left else left


def _times(left: End, right: End) -> End:
    """The product of two nonnegative ends."""
    if left == (_ZERO, False) or right == (_ZERO, False):
        return _ZERO, False
    if left[0] is None or right[0] is None:
        return _INFINITE
    return left[0] * right[0], left[1] or right[1]


def _below(ball: arb) -> End:
    """A lower bound of the ball. It keeps the sign of a number too large or small to write out."""
    if not ball.is_finite():
        return _INFINITE
    mantissa, exponent = (ball if ball.is_exact() else ball.lower()).man_exp()
    if exponent > MAX_BITS // 2:
        return (fmpq(2) ** (MAX_BITS // 2), False) if mantissa > 0 else _INFINITE
    if exponent + mantissa.bit_length() < -MAX_BITS // 2:
        return (_ZERO, True) if mantissa > 0 else (-(fmpq(2) ** (-MAX_BITS // 2)), False)
    return mantissa * fmpq(2) ** int(exponent), False


REALS = Interval(None, True, None, True)
NONZERO_REALS = Interval(None, True, None, True, True)
POSITIVE_REALS = Interval(_ZERO, True, None, True)
NONNEGATIVE_REALS = Interval(_ZERO, False, None, True)
RANGES = {
    "<": -POSITIVE_REALS,
    "<=": -NONNEGATIVE_REALS,
    ">": POSITIVE_REALS,
    ">=": NONNEGATIVE_REALS,
    "==": Interval.point(_ZERO),
    "!=": NONZERO_REALS,
}
