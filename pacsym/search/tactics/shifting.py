"""Measuring each variable from its bounds, so that every coefficient is nonnegative.

    a*b >= a + b   for a, b >= 2,   because   a*b - a - b = (a - 2)*(b - 2) + (a - 2) + (b - 2)

Between two bounds the polynomial is written in Bernstein's basis. A symmetric polynomial is first split by the order
of its variables, which gives each of them a bound.
"""

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from pacsym.kernel.form import Atom, Exponent, Form
from pacsym.kernel.interval import NONZERO, NULL, SIGNS
from pacsym.search.agenda import Move
from pacsym.search.constraints import Bound
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, NOTHING, by_power, form_of, is_transcendental, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.scope import by_cases
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Term, variable

_MAX_DEGREE = 24
_MAX_MONOMIALS = 1500


def shifting(goal: Inequality) -> Iterator[Move]:
    context, seen = goal.context, set()
    # Beside logarithms and the like, a large expansion almost never comes out nonnegative.
    most = _MAX_MONOMIALS // (25 if any(map(is_transcendental, goal.form.atoms)) else 1)
    for preference in (1, -1, 0):
        form, left = goal.form, list(context.variables)
        distances: dict[str, Term] = {}
        while (choice := _next_variable(context, form, left, preference)) is not None:
            unknown, bounds = choice
            left = [x for x in left if x is not unknown.term]
            names = [variable(f"#{len(distances) + position}") for position in range(len(bounds))]
            distances |= {name.name: bound.distance for name, bound in zip(names, bounds, strict=True)}
            form = _shifted(by_power(form, unknown), bounds, [form_of(name) for name in names])
            if len(form.monomials) > most:
                return
        context.search.work += len(form.monomials) / 50
        if distances and form.term not in seen:
            seen.add(form.term)
            witness = substitute(form.term, distances)
            if context.span(witness).signs & ~SIGNS[goal.claim.op] == 0:
                story = (
                    ("The left side is {0}, where no term is negative.", witness)
                    if len(form.monomials) <= 6
                    else (_EXPANDED,)
                )
                yield Move([], goal.by(witness), story)
                return


_EXPANDED = "Expanded in the distances of the variables from their bounds, the left side has no negative term."


def _next_variable(context: Context, form: Form, left: list[Term], preference: int) -> tuple[Atom, list[Bound]] | None:
    """A variable of the polynomial and its bounds: on the preferred side if it has one, or on both for preference 0.
    One that is bounded by others comes before them."""
    options = []
    for unknown in form.atoms:
        x = unknown.term
        if x not in left or unknown.kind != "plain":
            continue
        if any(n.denominator != 1 or not 0 <= n <= _MAX_DEGREE for n in by_power(form, unknown)):
            continue
        usable = [b for b in context.bounds(x) if all(variable(name) in left for name in b.value.term.free)]
        sides = {side: [b for b in usable if b.side == side] for side in (1, -1)}
        tied = {side: max(bounds, key=lambda b: not b.is_number) for side, bounds in sides.items() if bounds}
        if preference == 0 and len(tied) == 2 and (tied[-1].value - tied[1].value).value:
            options.append((unknown, list(tied.values())))
        elif tied:
            options.append((unknown, [tied.get(preference or 1) or tied[-(preference or 1)]]))
    needed = {name for _, bounds in options for bound in bounds for name in bound.value.term.free}
    return min(options, key=lambda option: (option[1][0].is_number, option[0].term.name in needed), default=None)


def _shifted(powers: dict[Exponent, Form], bounds: list[Bound], distances: list[Form]) -> Form:
    if len(bounds) == 1:
        value, unit = bounds[0].value + distances[0].scaled(fmpq(bounds[0].side)), Form.number(1)
    else:
        width = (bounds[1].value - bounds[0].value).value
        assert width is not None
        value = (bounds[0].value * distances[1] + bounds[1].value * distances[0]).scaled(1 / width)
        unit = (distances[0] + distances[1]).scaled(1 / width)
    total, scale = NOTHING, Form.number(1)
    for exponent in range(int(max(powers)), -1, -1):
        total = total * value + powers.get(exponent, NOTHING) * scale
        scale *= unit
    return total


def symmetry(goal: Inequality) -> Iterator[Move]:
    """A polynomial in nonnegative variables that vanishes where they are all equal needs their order."""
    present = [x for x in goal.context.variables if x.name in goal.term.free]
    if len(present) > 2 and all(unknown.term in present for unknown in goal.form.atoms):
        diagonal = substitute(goal.term, {x.name: present[0] for x in present})
        if goal.context.points.signs(diagonal) == NULL:
            for move in _ordering(goal):
                move.decisive = True
                yield move


def _ordering(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    present = [x for x in context.variables if x.name in goal.term.free]
    if len(present) > 4 or occurrences(goal.term, "ln", "exp", "sin", "cos", "atan", *DISCRETE):
        return
    for x, y in combinations(present, 2):
        alike = context.span(x)[:2] == context.span(y)[:2] and context.span(x).low is not None
        if alike and context.points.signs(x - y) & NONZERO == NONZERO:
            yield by_cases(goal, x >= y)
            return
