"""Taylor's polynomial for a logarithm that is infinite at an end of the range, though the goal is not.

    ln(exp(x) - 1)   for x > 0        is at most        ln(x) + x/2 + x^2/24

The kernel has no limits. With the bound in its place the infinite parts cancel, and calculus can start at that end.
"""

from collections.abc import Iterator

from flint import fmpq, fmpq_series

from pacsym.kernel.calculus import derivative
from pacsym.kernel.form import Atom
from pacsym.kernel.interval import NONZERO, POSITIVE
from pacsym.search.agenda import Move, Telling
from pacsym.search.constraints import Bound
from pacsym.search.context import Context
from pacsym.search.forms import collect, is_transcendental
from pacsym.search.goal import Inequality
from pacsym.search.scope import without
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ZERO, Term, apply, term

_TERMS = 9


def singular_logarithms(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    ends = [b for x in context.variables if goal.term.free == {x.name} for b in context.bounds(x) if b.strict]
    groups = {part: weight for part, weight in collect(goal.form, _is_curved_logarithm).items() if part}
    if not groups or any(len(part) > 1 or part[0][1] != 1 for part in groups):
        return
    # The logarithms are bounded together, so their weights must be multiples of one positive weight.
    first = next(iter(groups.values()))
    weight = first if context.points.signs(first.term) & NONZERO == POSITIVE else -first
    multiples = {part[0][0].term: context.quotient(each, weight).value for part, each in groups.items()}
    logarithms = {ln: multiple for ln, multiple in multiples.items() if multiple is not None}
    total = sum((term(multiple) * ln for ln, multiple in logarithms.items()), ZERO)
    for end in (end for end in ends if end.value.value is not None):
        for slack in (total - bound for bound in _bounds(context, logarithms, end)):
            rest = goal.term - weight.term * slack
            if not context.points.contradict(slack, False) and not context.points.contradict(rest, False):
                subgoals = [context.goal(rest, goal.strict), context.goal(slack), context.goal(weight)]
                story: Telling = ("Taylor's series suggests {1}, and then it is enough that {0}.", *subgoals[:2])
                yield Move(subgoals, goal.by(subgoals[0].term + subgoals[2].term * subgoals[1].term), story)
                break


def _is_curved_logarithm(unknown: Atom) -> bool:
    is_logarithm = unknown.kind == "plain" and unknown.term.op == "ln"
    return is_logarithm and unknown.inner is not None and any(map(is_transcendental, unknown.inner.atoms))


def _bounds(context: Context, logarithms: dict[Term, fmpq], end: Bound) -> Iterator[Term]:
    """Ever longer expansions of a combination of logarithms, each also with its next term doubled. None unless one of
    the logarithms is infinite at the end."""
    distance, partial = end.side * (end.variable - end.value.term), ZERO
    series, is_singular = fmpq_series([], prec=_TERMS), False
    for logarithm, multiple in logarithms.items():
        coefficients = _taylor(context, logarithm.args[0], end)
        if (order := next((k for k, coefficient in enumerate(coefficients) if coefficient), None)) is None:
            return
        leading, rest = coefficients[order], coefficients[order:]
        series += fmpq_series([each / leading for each in rest], prec=len(rest)).log() * fmpq_series(
            [multiple], prec=_TERMS
        )
        partial += term(multiple) * (order * apply("ln", distance) + apply("ln", leading))
        is_singular |= order > 0
    for power, coefficient in enumerate(series.coeffs() if is_singular else []):
        if coefficient:
            following = term(coefficient) * distance**power
            yield from (partial, partial + 2 * following)
            partial += following


def _taylor(context: Context, target: Term, end: Bound) -> list[fmpq]:
    """The first coefficients in powers of the distance from the end, for as long as they are rational."""
    x = end.variable
    coefficients: list[fmpq] = []
    while len(coefficients) < _TERMS and target.size < 400:
        if (value := without(context, x).form(substitute(target, {x.name: end.value.term})).value) is None:
            break
        coefficients.append(value)
        target = context.form(derivative(target, x.name) * end.side / len(coefficients)).term
    return coefficients
