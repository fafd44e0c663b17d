"""One row for each function: its value, its range over an interval, its domain and its derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from flint import arb, ctx, fmpq

from pacsym.kernel.interval import NONNEGATIVE_REALS, POSITIVE_REALS, PRECISION, REALS, Interval
from pacsym.kernel.limits import MAX_BITS
from pacsym.terms.tree import E, Formula, Term, apply, term


@dataclass(frozen=True)
class Function:
    value: Callable[..., arb]
    enclosure: Callable[..., Interval] | None = None  # without one, that of the definition
    domain: Callable[..., list[Formula]] = lambda *args: []
    derivative: Callable[[Term], Term] | None = None  # only for a function that is continuous on its domain
    definition: Callable[..., Term] | None = None  # an equal term with the same domain


def _increasing(value: Callable[[arb], arb], values: Interval = REALS) -> Callable[[Interval], Interval]:
    return lambda x: x.image(value).within(values)


def _between(low: int, high: int, strictly: bool = False) -> Interval:
    return Interval(fmpq(low), strictly, fmpq(high), strictly)


def _floor(x: arb) -> arb:
    return x.floor() if abs(x) < arb(2) ** MAX_BITS else x + arb(0, 1)


def _floor_enclosure(x: Interval) -> Interval:
    low = None if x.low is None else fmpq(x.low.floor())
    high = None if x.high is None else fmpq(x.high.ceil() - 1 if x.high_open else x.high.floor())
    return Interval(low, low is None, high, high is None)


def _wave(value: Callable[[arb], arb], crest: fmpq) -> Callable[[Interval], Interval]:
    """The range of sin or cos, whose crests are at (crest + 2k) pi: between the ends, or out to an extremum."""

    def enclosure(x: Interval) -> Interval:
        if x.low is None or x.high is None:
            return _between(-1, 1)
        with ctx.workprec(PRECISION):
            low, high = arb(x.low), arb(x.high)
            at_low, at_high = Interval.around(value(low)), Interval.around(value(high))
            reach = at_low.hull(at_high)
            for offset, extremum in ((crest, 1), (crest + 1, -1)):
                first, last = ((end / arb.pi() - arb(offset)) / 2 for end in (low, high))
                if not _floor(last) < first:
                    reach = reach.hull(Interval.point(fmpq(extremum)))
        return reach.within(_between(-1, 1))

    return enclosure


def _atan_enclosure(x: Interval) -> Interval:
    with ctx.workprec(PRECISION):
        right_angle = Interval.around(arb.pi() / 2)
    return x.image(arb.atan).within(right_angle.hull(-right_angle))


def _factorial(n: arb) -> arb:
    return (n + 1).gamma()


def _harmonic(n: arb) -> arb:
    return (n + 1).digamma() + arb.const_euler()


def _binomial(n: arb, k: arb) -> arb:
    # 1/Gamma vanishes at 0, -1, ..., which gives 0 outside 0 <= k <= n.
    return _factorial(n) * (k + 1).rgamma() * (n - k + 1).rgamma()


def _counting(value: Callable[[arb], arb], least: int) -> Callable[[Interval], Interval]:
    """The range of a function that does not decrease on 0, 1, 2, ..., and is `least` at 0."""

    def enclosure(n: Interval) -> Interval:
        whole = (-_floor_enclosure(-n.within(NONNEGATIVE_REALS))).within(_floor_enclosure(n))
        if whole.low is None or whole.low < 0:
            return REALS
        return whole.image(value).within(Interval(fmpq(least), False, None, True))

    return enclosure


def _natural(n: Term) -> list[Formula]:
    return [apply("integer", n), n >= 0]


def _ln(x: Term) -> Term:
    return apply("ln", x)


TABLE = {
    "exp": Function(arb.exp, _increasing(arb.exp, POSITIVE_REALS), derivative=lambda x: E**x),
    "ln": Function(arb.log, _increasing(arb.log), lambda x: [x > 0], lambda x: 1 / x),
    "log2": Function(lambda x: x.log_base(2), definition=lambda x: _ln(x) / _ln(term(2))),
    "log": Function(lambda x, base: x.log() / base.log(), definition=lambda x, base: _ln(x) / _ln(base)),
    "sqrt": Function(arb.sqrt, definition=lambda x: x ** fmpq(1, 2)),
    "xlnx": Function(
        lambda x: x if x.is_zero() else x * x.log(), lambda x: REALS, lambda x: [x >= 0], lambda x: _ln(x) + 1
    ),
    "lambert_lower": Function(lambda x: x.lambertw(-1), lambda x: REALS, lambda x: [E * x + 1 >= 0, x < 0]),
    "abs": Function(abs, abs, derivative=lambda x: x / apply("abs", x)),
    "max": Function(lambda *xs: reduce(arb.max, xs), lambda *xs: reduce(Interval.maximum, xs)),
    "min": Function(lambda *xs: reduce(arb.min, xs), lambda *xs: -reduce(Interval.maximum, [-x for x in xs])),
    "floor": Function(_floor, _floor_enclosure),
    "ceil": Function(lambda x: -_floor(-x), lambda x: -_floor_enclosure(-x)),
    "sinh": Function(arb.sinh, _increasing(arb.sinh), definition=lambda x: (E**x - E**-x) / 2),
    "cosh": Function(arb.cosh, definition=lambda x: (E**x + E**-x) / 2),
    "tanh": Function(
        arb.tanh, _increasing(arb.tanh, _between(-1, 1, True)), definition=lambda x: 1 - 2 / (E ** (2 * x) + 1)
    ),
    "sin": Function(arb.sin, _wave(arb.sin, fmpq(1, 2)), derivative=lambda x: apply("cos", x)),
    "cos": Function(arb.cos, _wave(arb.cos, fmpq(0)), derivative=lambda x: -apply("sin", x)),
    "tan": Function(arb.tan, definition=lambda x: apply("sin", x) / apply("cos", x)),
    "atan": Function(arb.atan, _atan_enclosure, derivative=lambda x: 1 / (1 + x**2)),
    "factorial": Function(_factorial, _counting(_factorial, 1), _natural),
    "harmonic": Function(_harmonic, _counting(_harmonic, 0), _natural),
    "binomial": Function(_binomial, lambda n, k: NONNEGATIVE_REALS, lambda n, k: [*_natural(n), apply("integer", k)]),
}


def domain(target: Term) -> list[Formula]:
    """Conditions that the outermost operation of `target` needs. They suffice too, except for a power whose exponent
    is not a literal, a sum and a call, which `normal` deals with."""
    op, args = target.op, target.args
    if op == "/":
        return [apply("!=", args[1], 0)]
    if op == "^" and (exponent := args[1].value) is not None:
        if exponent.q != 1:
            return [args[0] >= 0 if exponent > 0 else args[0] > 0]
        return [apply("!=", args[0], 0)] if exponent < 0 else []
    if op == "sum":
        return [apply("integer", limit) for limit in args[1:]]
    return TABLE[op].domain(*args) if op in TABLE else []
