"""A formula for a number. It is a guess until the claim is proved with it.

>>> with ctx.workprec(100):
...     recognise(2 * arb(2).log() - 1, 9), recognise(2 / arb(1).exp(), 9), recognise(arb(3).sin(), 9)
(2*ln(2) - 1, 2/e, None)
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import log2

from flint import arb, ctx, fmpq, fmpz_mat

from pacsym.kernel.ball import Balls
from pacsym.kernel.limits import Rejected
from pacsym.search.context import Context
from pacsym.search.numbers import midpoint, simplest_between
from pacsym.search.solve import roots
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import ONE, PI, ZERO, E, Formula, Term, apply, subterms, term

_MAX_COST = 30  # bits in the whole numbers of a guess
_EVIDENCE = 28  # bits by which the agreement must exceed the cost, so that it is no accident
_SPARE_DIGITS = 8  # of agreement beyond those shown, so that 1 does not pass for 1 + 10^-13
_LATTICE_BITS = 44
_MAX_SIZE = 60


def _ln(n: int) -> Term:
    return apply("ln", n)


def _root(value: Term | int) -> Term:
    return apply("sqrt", value)


_BASIS = [E, PI, _ln(2), *map(_root, (2, 3, 5)), E**2, PI**2, _root(E), _root(PI), _root(2 * PI), _ln(3), E * _ln(2)]
_BASIS += [_root(6), _root(7), _ln(2) ** 2, _ln(10), E**3, PI**3, apply("log2", 3), apply("ln", 2 * PI)]
# A function of the number that may be simpler than it, and the way back.
_DISGUISES: list[tuple[Callable[[arb], arb], Callable[[Term], Term]]] = [
    (lambda x: x * x, _root),
    (arb.log, lambda t: E**t),
    (arb.exp, lambda t: apply("ln", t)),
    (lambda x: 2**x, lambda t: apply("log2", t)),
    (lambda x: x.log_base(2), lambda t: 2**t),
    (lambda x: x**3, lambda t: t ** fmpq(1, 3)),
]


def recognise(value: arb, digits: int, suggestions: Iterable[Term] = ()) -> Term | None:
    """The shortest formula that agrees with `value` to more than `digits` digits."""
    if value.is_zero():
        return ZERO

    def agrees(guess: Term, cost: float) -> bool:
        error = abs(Balls({}, 1).of(guess)[0] / value - 1)
        return cost <= _MAX_COST and error < min(2 ** -(cost + _EVIDENCE), 10.0 ** -(digits + _SPARE_DIGITS))

    fraction = _fraction(value)
    if agrees(term(fraction), _cost(int(fraction.p), int(fraction.q))):
        return term(fraction)
    found = [guess for guess in suggestions if guess.size <= _MAX_SIZE and agrees(guess, 20)]
    if 1e-12 < abs(value) < 1e12:
        found += [guess for k in _BASIS for guess, cost in _quotients(value, k) if agrees(guess, cost)]
        disguised = [guess for guess, cost in _disguised(value) if agrees(guess, cost)]
        # ln(4/e) is shorter than 2*ln(2) - 1, but not plainer.
        found += [guess for guess in disguised if all(len(repr(guess)) + 4 < len(repr(each)) for each in found)]
    return min(found, key=lambda guess: len(repr(guess)) + 3 * repr(guess).count("/"), default=None)


def solved_at(context: Context, relation: Formula, point: dict[str, Term], constant: Term) -> list[Term]:
    """The values of the constant that make the two sides equal at the point."""
    with suppress(Rejected):
        left, right = substitute(relation, point).args
        closed = [root for root in roots(context.form(left - right), constant) if not root.free]
        tidy = [context.tidily(context.form(root).term)() for root in closed]
        return [*closed, *tidy, *(turned for each in (*closed, *tidy) for turned in _turned(each))]
    return []


def _turned(formula: Term) -> Iterator[Term]:
    """8*ln(8/7) for -(8*ln(7/8)), if that is the same number."""
    for part in subterms(formula) if formula.op == "neg" else ():
        if part.op == "ln" and part.args[0].value:
            yield replace(formula.args[0], {part: apply("ln", 1 / part.args[0].value)})


def _disguised(value: arb) -> Iterator[tuple[Term, float]]:
    for disguise, undo in _DISGUISES:
        for sign in (1, -1) if value < 0 else (1,):
            if (seen := disguise(sign * value)).is_finite() and 1e-9 < abs(seen) < 1e9:
                fraction = _fraction(seen)
                inner = [(term(fraction), _cost(int(fraction.p), int(fraction.q)))]
                inner += [each for constant in _BASIS[:3] for each in _quotients(seen, constant)]
                yield from ((undo(guess) if sign > 0 else -undo(guess), cost) for guess, cost in inner)


def _quotients(value: arb, constant: Term) -> Iterator[tuple[Term, float]]:
    """(a + b k)/(c + d k), from a short integer relation. A square root needs no d."""
    k = Balls({}, 1).of(constant)[0]
    numbers = [arb(1), k, -value, -value * k][: 3 if constant.op == "sqrt" and constant.args[0].value else 4]
    scale = arb(2) ** _LATTICE_BITS / min(abs(value).mid(), arb(1))
    rows = [[*(int(i == j) for j in range(4)), int(midpoint(x * scale).floor())] for i, x in enumerate(numbers)]
    a, b, c, d, _ = map(int, fmpz_mat(rows).lll().tolist()[0])
    if (c or d) and (cost := _cost(a, b, c, d)) <= _MAX_COST:
        if c + d * k < 0:
            a, b, c, d = -a, -b, -c, -d
        if c == 0 and b:
            over = term(abs(a)) / _linear(0, d, constant)
            yield term(fmpq(b, d)) + over if a > 0 else term(fmpq(b, d)) - over, cost
        top, bottom = _linear(a, b, constant), _linear(c, d, constant)
        yield top if bottom is ONE else top / bottom, cost


def _linear(a: int, b: int, constant: Term) -> Term:
    """a + b*constant, as one would write it."""
    multiple = constant if abs(b) == 1 else abs(b) * constant
    if not a or not b:
        return term(a) if not b else multiple if b > 0 else -multiple
    return a - multiple if b < 0 else multiple + a if a > 0 else multiple - -a


def _fraction(value: arb) -> fmpq:
    with ctx.workprec(ctx.prec + 64):
        return simplest_between(value * (1 - arb(1e-13)), value * (1 + arb(1e-13)))


def _cost(*numbers: int) -> float:
    return sum(log2(abs(number) + 1) for number in numbers)
