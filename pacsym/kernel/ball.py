"""Values of terms as Arb balls, at several points at once.

>>> from pacsym.terms.tree import E
>>> enclose_number(E - 2).low > 0
True

If a term is defined at a point, its value lies in its ball. A ball that is not finite says nothing.
"""

import operator
from collections.abc import Callable, Mapping
from functools import lru_cache

from flint import arb, ctx

from pacsym.kernel.functions import TABLE
from pacsym.kernel.interval import PRECISION, Interval
from pacsym.kernel.limits import MAX_SUMMANDS, check_time
from pacsym.terms.substitution import body_at
from pacsym.terms.tree import Term, variable

MAX_PRECISION = 1 << 13
_MAX_RECURSION_STEPS = 10_000
_NAN = arb.nan()
_OPERATIONS: dict[str, Callable[..., arb]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    **{name: row.value for name, row in TABLE.items()},
}


class Balls:
    """The values of terms at `count` points, at Arb's working precision. `given` holds those of the variables."""

    def __init__(self, given: Mapping[Term, list[arb]], count: int, max_summands: int = MAX_SUMMANDS) -> None:
        self.given, self.count, self._max_summands = given, count, max_summands
        self._known = dict(given)

    def of(self, target: Term) -> list[arb]:
        values = self._known.get(target)
        if values is None:
            values = self._known[target] = self._compute(target)
        return values

    def _compute(self, target: Term) -> list[arb]:
        op, args = target.op, target.args
        if target.value is not None:
            return [arb(target.value)] * self.count
        if op in _OPERATIONS:
            operands = [self.of(arg) for arg in args]
            if not target.free and self.count:
                return [_OPERATIONS[op](*[values[0] for values in operands])] * self.count
            return list(map(_OPERATIONS[op], *operands))
        if op == "constant":
            return [arb.const_e() if target.name == "e" else arb.pi()] * self.count
        if op == "call" and args[0].op == "lambda":
            return self.of(body_at(*args))
        if op in ("sum", "call"):
            at_point = self._sum if op == "sum" else self._recursion
            return [at_point(target, point) for point in range(self.count)]
        return [_NAN] * self.count

    def _inside(self, binder: Term, point: int, bound: list[list[arb]]) -> "Balls":
        """The outer variables held at `point`, while those of `binder` run through `bound`."""
        check_time()
        count = len(bound[0])
        given = {name: [values[point]] * count for name, values in self.given.items() if name.op == "variable"}
        given.update(zip(map(variable, binder.binds), bound, strict=True))
        return Balls(given, count, self._max_summands // count)

    def _sum(self, target: Term, point: int) -> arb:
        summand, *limits = target.args
        low, high = (_whole(self.of(limit)[point]) for limit in limits)
        if low is None or high is None or high - low >= self._max_summands:
            return _NAN
        total = arb(0)
        for start in range(low, high + 1, 500):
            indices = [arb(index) for index in range(start, min(high + 1, start + 500))]
            total = sum(self._inside(summand, point, [indices]).of(summand.args[0]), total)
        return total

    def _recursion(self, call: Term, point: int) -> arb:
        sequence = call.args[0]
        start, *first, step = sequence.args
        index, *parameters = (self.of(arg)[point] for arg in call.args[1:])
        last, value = _whole(index), _NAN
        if last is None or last - int(start.name) > min(_MAX_RECURSION_STEPS, self._max_summands):
            return _NAN
        for position, k in enumerate(range(int(start.name), last + 1)):
            scope = self._inside(sequence, point, [[arb(k)], [value], *([given] for given in parameters)])
            value = scope.of(first[position] if position < len(first) else step)[0]
        return value


def _whole(ball: arb) -> int | None:
    """The only integer in the ball."""
    if not (abs(ball) < 2**60 and ball.rad() < 0.5):
        return None
    # Arb aborts if asked for the integer in a ball such as 2^(-2^1000), so the candidate is rounded first.
    nearest = (ball + 0.5).mid().floor()
    whole = nearest.unique_fmpz() if ball.contains(nearest) else None
    return None if whole is None else int(whole)


@lru_cache(maxsize=4096)
def enclose_number(closed: Term) -> Interval:
    """An enclosure of a term without variables. The precision rises until half of the first precision is right."""
    precision = PRECISION
    while True:
        check_time()
        with ctx.workprec(precision):
            ball = Balls({}, 1).of(closed)[0]
            if ball.is_finite() and ball.rel_accuracy_bits() >= PRECISION // 2 or precision >= MAX_PRECISION:
                return Interval.around(ball)
        precision *= 4
