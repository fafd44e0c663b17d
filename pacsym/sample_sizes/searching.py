"""Finding the whole number at which an inequality turns. Nothing here is trusted: the kernel checks what is found.

>>> turning_point(lambda n: arb(1000 - n * n), low=0, guess=5)
32
"""

from collections.abc import Callable, Mapping
from functools import cache

from flint import arb, ctx

from pacsym.kernel.ball import Balls
from pacsym.kernel.limits import check_time
from pacsym.terms.tree import Formula, Term, variable

_SECANT_STEPS = 12  # after these, every other step halves the bracket


def turning_point(
    height: Callable[[int], arb], low: int, guess: int, high: int | None = None, within: int | None = None
) -> int:
    """The first whole number from `low` on at which `height` is not certainly positive, or else `high`.

    The height should change its sign once. The nearer it is to a straight line, the fewer values are asked for.
    `within` says how far off a good guess is likely to be. Like the guess, it affects only the speed."""
    height = cache(height)

    def before(n: int) -> bool:
        check_time()
        return n < low or (n != high and height(n) > 0)

    def clamped(n: int) -> int:
        return max(low - 1, n if high is None else min(n, high))

    left = right = clamped(max(low, guess))
    stride = 1 + left // 64 if within is None else min(1 + left // 64, within)
    while before(right):
        left, right, stride = right, clamped(right + stride), 4 * stride
    while not before(left):
        left, right, stride = clamped(left - stride), left, 4 * stride

    latest, steps = (left, right), 0
    while right - left > 1:
        steps += 1
        trial = (left + right) // 2
        if (steps <= _SECANT_STEPS or steps % 2) and low <= min(latest) and high not in latest:
            root = _secant(height, *latest)
            trial = trial if root is None or not left <= root <= right else min(max(root, left + 1), right - 1)
        left, right = (trial, right) if before(trial) else (left, trial)
        latest = (latest[1], trial)
    return right


def _secant(height: Callable[[int], arb], a: int, b: int) -> int | None:
    at_a, at_b = height(a), height(b)
    with ctx.workprec(64 + abs(b - a).bit_length()):
        shift = (b - a) * at_a / (at_a - at_b)
        whole = shift.mid().floor().unique_fmpz() if abs(shift) < 2**64 * abs(b - a) else None
    return None if whole is None else a + int(whole)


def room(inequality: Formula, values: Mapping[str, Term], bits: int) -> arb:
    """ln(right/left) for an inequality `left <= right` of positive numbers: above 0 where it holds with room."""
    with ctx.workprec(bits):
        balls = Balls({variable(name): Balls({}, 1).of(value) for name, value in values.items()}, 1)
        (left,), (right,) = map(balls.of, inequality.args)
        return (right / left).log()


def bits_for(size: int) -> int:
    """A precision that tells the neighbours of a whole number of this size apart, even inside a factorial."""
    return 96 + 2 * size.bit_length()
