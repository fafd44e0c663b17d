"""A polynomial as a nonnegative combination of products of the hypotheses and of squares, by linear programming.

a/(b + c) + b/(c + a) + c/(a + b) >= 3/2        has the numerator        (a + b)*(a - b)^2 + ...
"""

from collections.abc import Iterator
from itertools import combinations, islice

from flint import fmpq

from pacsym.kernel.form import Atom, Form, Monomial
from pacsym.kernel.interval import NEGATIVE, NULL
from pacsym.search.agenda import Move
from pacsym.search.combination import Product, weights_for
from pacsym.search.forms import by_power, is_transcendental, single, times
from pacsym.search.goal import Inequality
from pacsym.terms.tree import term

_MAX_COLUMNS = 1500
_MAX_DEGREE = 8
_MANY_HYPOTHESES = 5  # with fewer, loading the solver costs more than it saves


def _degree(form: Form) -> int:
    return max((sum(-(-n // 1) for a, n in monomial if a.term.free) for monomial in form.monomials), default=0)


def linear_combination(goal: Inequality) -> Iterator[Move]:
    """Many linear hypotheses, each with a constant weight. Removing their variables one by one would take too long."""
    forms = [goal.form, *(c.form for c in goal.context.constraints if len(c.form.atoms) > 1)]
    if len(forms) > _MANY_HYPOTHESES and all(_degree(form) <= 1 for form in forms):
        yield from _combination(goal, [_UNIT, *_facts(goal)])


def products(goal: Inequality) -> Iterator[Move]:
    facts = _facts(goal)
    unknowns = list(dict.fromkeys(a for form in (goal.form, *(f.form for f in facts)) for a in form.atoms))
    degree = max(2, _degree(goal.form), *(fact.degree for fact in facts))
    if len(goal.form.atoms) < 2 and len(facts) < 3 or degree > _MAX_DEGREE or len(unknowns) > 9:
        return
    if sum(map(is_transcendental, unknowns)) > (4 if degree == 2 else 1):
        return
    if any(n.denominator != 1 or n < 0 for monomial in goal.form.monomials for _, n in monomial):
        return
    # A goal whose terms all have one degree needs only products of that degree.
    forms = [goal.form, *(fact.form for fact in facts)]
    uniform = all(len({_degree(single(monomial)) for monomial in form.monomials}) == 1 for form in forms)
    multipliers = list(islice(_products(facts, degree), _MAX_COLUMNS // 2))
    most = {a: max(by_power(goal.form, a)) if all(len(f.form.atoms) == 1 for f in facts) else degree for a in unknowns}
    halves = [m for m in _monomials(unknowns, degree // 2) if all(2 * n <= max(2, most.get(a, 0)) for a, n in m)]
    roots = [Product(single(m), ((single(m), 1),), _degree(single(m))) for m in halves[:40]]
    free = [
        fact * Product(root.form, root.factors, root.degree, signed=False)
        for fact in facts
        if not fact.signed
        for root in roots
    ]
    for wide in (False, True) if len(roots) <= 15 else (False,):
        squares = list(_squares(roots, uniform, wide))
        pairs = ((m, s) for m in multipliers for s in squares)
        fitting = (
            (m, s) for m, s in pairs if m.degree + s.degree <= degree and (not uniform or m.degree + s.degree == degree)
        )
        columns = [*multipliers, *free, *(m * s for m, s in islice(fitting, _MAX_COLUMNS))]
        yield from _combination(goal, columns)


_UNIT = Product(Form.number(1), (), 0, strict=True)


def _facts(goal: Inequality) -> list[Product]:
    """The hypotheses that bear on the goal, and the signs of its other atoms."""
    context, names = goal.context, set(goal.term.free)
    for _ in context.constraints:
        names = names.union(*(c.term.free for c in context.constraints if not c.term.free.isdisjoint(names)))
    related = [c for c in context.constraints if c.op != "!=" and not c.term.free.isdisjoint(names)]
    facts = [Product(c.form, ((c.form, 1),), max(1, _degree(c.form)), c.op == ">", c.op != "==") for c in related]
    for unknown in dict.fromkeys(a for form in (goal.form, *(c.form for c in related)) for a in form.atoms):
        form = Form.of(unknown)
        signs = context.span(form.term).signs
        if not signs & NEGATIVE and unknown.term.op != "variable":
            facts.append(Product(form, ((form, 1),), 1, not signs & NULL))
    return facts


def _products(facts: list[Product], degree: int) -> Iterator[Product]:
    level = [(0, _UNIT)]
    while level:
        yield from (each for _, each in level)
        level = [
            (k, each * facts[k])
            for last, each in level[: _MAX_COLUMNS // 4]
            for k in range(last, len(facts))
            if each.degree + facts[k].degree <= degree
        ]


def _monomials(unknowns: list[Atom], degree: int) -> list[Monomial]:
    found: dict[Monomial, None] = {(): None}
    for _ in range(degree):
        for monomial in list(found):
            found |= dict.fromkeys(
                m for a in unknowns if a.term.free for m in (single(monomial) * Form.of(a)).monomials
            )
    return list(found)


def _squares(roots: list[Product], uniform: bool, wide: bool) -> Iterator[Product]:
    ratios = [fmpq(*r) for r in ((1,), (-1,), (2,), (1, 2), (-2,), (-1, 2), (3,), (1, 3), (4,), (1, 4))][
        : 10 if wide else 2
    ]
    for root in roots[1:]:
        yield Product(root.form * root.form, ((root.form, 2),), 2 * root.degree)
    for first, second in combinations(roots, 2):
        for ratio in ratios if not uniform or first.degree == second.degree else ():
            base = (second.form - first.form.scaled(ratio)).primitive[1]
            yield Product(base * base, ((base, 2),), 2 * max(first.degree, second.degree))
    for first, second, third in combinations([root for root in roots if root.degree <= 1], 3) if wide else ():
        for base in (first.form + second.form.scaled(a) + third.form.scaled(b) for a in ratios[:2] for b in ratios[:2]):
            yield Product(base * base, ((base, 2),), 2)


def _combination(goal: Inequality, columns: list[Product]) -> Iterator[Move]:
    goal.context.search.work += 2 + len(columns) / 8
    weights = weights_for(goal.form, columns, goal.strict)
    if weights:
        summands = [times(term(weight), column.written) for weight, column in weights]
        witness = sum(summands[1:], summands[0])
        story = (
            ("The left side is {0}, where no term is negative.", witness)
            if len(weights) <= 8
            else (_MANY, term(len(weights)))
        )
        yield Move([], goal.by(witness), story)


_MANY = "The left side is a sum of {0} products of squares and hypotheses, with nonnegative weights."
