"""The tactics in order, cheap and readable ones first. A move of twice the weight gets half the work."""

from pacsym.search.goal import Strategy, Tactics
from pacsym.search.tactics import (
    abstraction,
    cases,
    contrapositive,
    equalities,
    estimates,
    factors,
    forgetting,
    logarithms,
    radicals,
    shifting,
    slope,
    squares,
    statements,
    subdividing,
    substitution,
)

_TACTICS: Tactics = [
    (0.5, abstraction.opaque_quantities),
    (0.5, equalities.equalities),
    (0.6, factors.factorise),
    (0.8, shifting.shifting),
    (0.9, forgetting.forgetting),
    (1, contrapositive.emptiness),
    (1, estimates.hypotheses),
    (1, cases.cases),
    (1.2, squares.squares),
    (1.3, estimates.lemmas),
    (1.5, abstraction.rounding),
    (1.5, logarithms.logarithms),
    (1.6, slope.monotone),
    (1.8, logarithms.exponentials),
    (2, radicals.squaring),
    (2, slope.turning),
    (2.2, cases.punctures),
    (2.5, subdividing.few_boxes),
    (2.5, substitution.ratios),
    (3, substitution.infinity),
    (3, subdividing.cutting),
    (3, radicals.naming_roots),
    (3.5, contrapositive.contrapositive),
    (4, subdividing.many_boxes),
    (4, shifting.ordering),
    (4, subdividing.isolating),
    (5, estimates.ranges),
    (6, slope.hill),
    (6, substitution.arguments),
    (12, subdividing.very_many_boxes),
]
_STATEMENTS: Tactics = [(1, statements.statements)]
_USE_LEMMAS = (estimates.lemmas, logarithms.logarithms, logarithms.exponentials, radicals.squaring)

STRATEGY = Strategy(
    _STATEMENTS, _TACTICS, Strategy(_STATEMENTS, [entry for entry in _TACTICS if entry[1] not in _USE_LEMMAS], None)
)
