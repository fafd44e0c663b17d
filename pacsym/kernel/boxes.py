"""The sign of a term on a box, by subdivision.

Each box is settled by interval arithmetic, by a side condition that fails on all of it, or by Taylor's theorem with
Lagrange's remainder: to high order in one variable, to first order in several. Otherwise it is halved.
"""

import operator
from collections.abc import Callable, Iterator

from flint import arb, arb_series, ctx, fmpq

from pacsym.kernel.ball import Balls
from pacsym.kernel.facts import enclose_step, gap
from pacsym.kernel.functions import TABLE
from pacsym.kernel.interval import PRECISION, SIGNS, Interval
from pacsym.kernel.limits import Rejected, check_time, shown
from pacsym.terms.tree import Formula, Term

Box = dict[Term, Interval]
_ORDER = 8
_MAX_HALVINGS = 200  # for each variable, on the way to one box
# Arb's series are not finite on a ball where a function is not analytic.
_SERIES: dict[str, Callable[..., arb_series]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
    "/": lambda top, bottom: top * bottom.inv(),
    "exp": arb_series.exp,
    "ln": arb_series.log,
    "sqrt": arb_series.sqrt,
    "sin": arb_series.sin,
    "cos": arb_series.cos,
    "atan": arb_series.atan,
}


class _NotAnalytic(Exception):
    pass


def count_boxes(target: Term, strict: bool, box: Box, conditions: list[Formula], most: int) -> int:
    """Show `target >= 0` (or `> 0`) where it is defined in `box` and `conditions` hold, in at most `most` boxes."""
    wanted = SIGNS[">" if strict else ">="]
    pending, count = [(box, 0)], 0
    with ctx.workprec(PRECISION):
        while pending:
            check_time()
            box, depth = pending.pop()
            enclose = encloser(box)
            settled = enclose(target).signs & ~wanted == 0
            if settled or any(enclose(gap(side)).signs & SIGNS[side.op] == 0 for side in conditions):
                count += 1
                continue
            settled, spread = _taylor(target, box)
            count += settled
            if not settled:
                pending += [(half, depth + 1) for half in _halves(box, max(box, key=spread.__getitem__))]
            if count + len(pending) > most or len(pending) > 60 * len(box) or depth > _MAX_HALVINGS * len(box):
                raise Rejected(f"subdivision does not settle the sign of {shown(target)}")
    return count


def encloser(box: Box) -> Callable[[Term], Interval]:
    known = dict(box)

    def enclose(target: Term) -> Interval:
        if target not in known:
            known[target] = enclose_step(target, enclose)
        return known[target]

    return enclose


def _taylor(target: Term, box: Box) -> tuple[bool, dict[Term, float]]:
    """Whether `target` is certainly positive on the box, and how much each variable adds to the doubt."""
    widths = {
        x: float("inf") if r.low is None or r.high is None else float(arb(r.high - r.low)) for x, r in box.items()
    }
    ends = {x: (r.low, r.high) for x, r in box.items() if r.low is not None and r.high is not None}
    if len(ends) < len(box):
        return False, {x: _relative_width(r) for x, r in box.items()}
    try:
        while True:
            balls = {x: arb(low).union(arb(high)) for x, (low, high) in ends.items()}
            slopes = {x: _coefficients(target, balls, x, 2)[1] for x, (low, high) in ends.items() if low < high}
            # Where the term is monotone in a variable, its least value is on one face.
            faces = {x: ends[x][0 if slope > 0 else 1] for x, slope in slopes.items() if slope > 0 or slope < 0}
            if not faces:
                break
            ends |= {x: (face, face) for x, face in faces.items()}
        centre = {x: arb((low + high) / 2) for x, (low, high) in ends.items()}
        offsets = {x: balls[x] - centre[x] for x in slopes}
        value = Balls({x: [at] for x, at in centre.items()}, 1).of(target)[0]
        if sum((slopes[x] * offsets[x] for x in slopes), value) > 0:
            return True, widths
        if len(slopes) == 1:
            [(x, offset)] = offsets.items()
            polynomial = _coefficients(target, centre, x, _ORDER)
            bound = _coefficients(target, balls, x, _ORDER + 1)[_ORDER]
            for coefficient in reversed(polynomial):
                bound = bound * offset + coefficient
            if bound > 0:
                return True, widths
    except _NotAnalytic:
        return False, {x: _relative_width(r) for x, r in box.items()}
    if not slopes:  # the least value is at a corner, which only a side condition can exclude
        return False, widths
    return False, {x: widths[x] * float(slopes[x].abs_upper()) if x in slopes else 0.0 for x in box}


def _coefficients(target: Term, at: dict[Term, arb], moving: Term, length: int) -> list[arb]:
    """The first Taylor coefficients in the variable `moving`, at every point of the balls `at`."""
    known = {x: arb_series([ball, 1] if x is moving else [ball], prec=length) for x, ball in at.items()}

    def series(part: Term) -> arb_series:
        if part not in known:
            op, args = part.op, part.args
            check_time()
            if not part.free:
                result = arb_series(Balls({}, 1).of(part), prec=length)
            elif op in _SERIES:
                result = _SERIES[op](*[series(arg) for arg in args])
            elif op == "^" and (n := args[1].value) is not None and n.q == 1 and 0 < n <= 1000:
                result = _whole_power(series(args[0]), int(n))
            elif op == "^":
                result = (series(args[0]).log() * series(args[1])).exp()
            elif op in TABLE and (definition := TABLE[op].definition) is not None:
                result = series(definition(*args))
            else:
                raise _NotAnalytic
            if result.prec < length or not all(coefficient.is_finite() for coefficient in result.coeffs()):
                raise _NotAnalytic
            known[part] = result
        return known[part]

    try:
        result = series(target)
    except (ValueError, ZeroDivisionError):
        raise _NotAnalytic from None
    return [result[position] for position in range(length)]


def _whole_power(base: arb_series, exponent: int) -> arb_series:
    if exponent == 1:
        return base
    half = _whole_power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half


def _relative_width(side: Interval) -> float:
    def squashed(end: fmpq | None, infinite: int) -> fmpq:
        return fmpq(infinite) if end is None else end / (1 + abs(end))

    return float(arb(squashed(side.high, 1) - squashed(side.low, -1)))


def _halves(box: Box, x: Term) -> Iterator[Box]:
    low, low_open, high, high_open, _ = box[x]
    if low is None and high is None:
        middle = fmpq(0)
    elif low is None or high is None:
        end, outward = (low, 1) if high is None else (high, -1)
        assert end is not None
        middle = end + outward * (1 + 3 * abs(end))
    elif low == high:
        raise Rejected("subdivision ends at a point where the sign is not certain")
    else:
        middle = (low + high) / 2
    yield box | {x: Interval(low, low_open, middle, False)}
    yield box | {x: Interval(middle, False, high, high_open)}
