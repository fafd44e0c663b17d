"""Standard inequalities. Each is proved on first use, by the search without any lemma, and kept.

An inequality's conclusion is written with > or >=, so that its `gap` is the slack.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from pacsym.kernel import rules
from pacsym.kernel.axioms import axioms
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.search.goal import Search
from pacsym.terms.tree import ONE, PI, E, Formula, Term, apply, forall, variable

_WORK = 20_000
a, b, k, n, u = map(variable, "abknu")


def _ln(argument: Term) -> Term:
    return apply("ln", argument)


def _with_strict_twin(name: str, statement: Callable[[str], tuple[list[Formula], Formula]]) -> Statements:
    return {name: statement(">="), f"{name}_strict": statement(">")}


Statements = dict[str, tuple[list[Formula], Formula]]


@cache
def statements() -> Statements:
    sin, cos, atan = (apply(name, u) for name in ("sin", "cos", "atan"))
    whole, harmonic_gap = [apply("integer", a), apply("integer", b)], apply("harmonic", a) - apply("harmonic", b)
    counts, binomial = [apply("integer", n), apply("integer", k), n >= 0], apply("binomial", n, k)
    chosen, stirling = [*counts, k >= 1, k <= n], n * _ln(n) - n + _ln(2 * PI * n) / 2
    return {
        "max_left": ([], apply("max", a, b) >= a),
        "max_right": ([], apply("max", a, b) >= b),
        "min_left": ([], a >= apply("min", a, b)),
        "min_right": ([], b >= apply("min", a, b)),
        "abs_left": ([], apply("abs", a) >= a),
        "abs_right": ([], apply("abs", a) >= -a),
        "ln_above": ([u > 0], u - 1 >= _ln(u)),
        "ln_below": ([u > 0], _ln(u) >= 1 - 1 / u),
        "hoeffding": ([a > 0, b > 0], _ln(a + b) + b * u / (a + b) + u**2 / 8 >= _ln(a + b * E**u)),
        "exp_below": ([], E**u >= 1 + u),
        "exp_above": ([u < 1], 1 / (1 - u) >= E**u),
        "sin_above": ([u >= 0], u >= sin),
        "sin_below": ([u >= 0], sin >= u - u**3 / 6),
        "cos_below": ([], cos >= 1 - u**2 / 2),
        "harmonic_above": ([*whole, b >= 1, a >= b + 1], _ln(a / b) > harmonic_gap),
        "harmonic_below": ([*whole, b >= 0, a >= b], harmonic_gap >= _ln((a + 1) / (b + 1))),
        "absorption": (counts, apply("==", (k + 1) * apply("binomial", n + 1, k + 1), (n + 1) * binomial)),
        "binomial_above": ([*counts, k >= 0], n**k / apply("factorial", k) >= binomial),
        "ln_binomial_above": (chosen, k * _ln(E * n / k) >= _ln(binomial)),
        "ln_binomial_below": (chosen, _ln(binomial) >= k * _ln(n / k)),
        "stirling_roughly_above": ([apply("integer", n), n >= 1], stirling + ONE / 12 > _ln(apply("factorial", n))),
        "stirling_roughly_below": ([apply("integer", n), n >= 1], _ln(apply("factorial", n)) > stirling),
        "atan_above": ([u >= 0], u >= atan),
        "atan_of_inverse": ([u > 0], apply("==", atan + apply("atan", 1 / u), PI / 2)),
        **_with_strict_twin(
            "ln_reflects", lambda op: ([a > 0, b > 0, apply(op, _ln(a) - _ln(b), 0)], apply(op, a - b, 0))
        ),
        **_with_strict_twin("exp_reflects", lambda op: ([apply(op, E**a - 1, 0)], apply(op, a, 0))),
        **_with_strict_twin("square_reflects", lambda op: ([a >= 0, apply(op, a**2 - b**2, 0)], apply(op, a - b, 0))),
    }


@cache
def statement(name: str) -> Formula:
    if name in axioms():
        return axioms()[name]
    premises, conclusion = statements()[name]
    return forall(sorted(conclusion.free), premises, conclusion)


_proved: dict[str, Theorem] = {}


def lemma(search: Search, name: str) -> Theorem:
    """The axiom or the lemma of this name. It is proved apart from `search`, whose count of work must not depend on
    what was proved before."""
    from pacsym.search.context import Context

    if name in axioms():
        return rules.axiom(axioms()[name])
    if search.strategy.for_lemmas is None:
        raise Rejected("a lemma's proof may not use lemmas")
    if name not in _proved:
        premises, conclusion = statements()[name]
        names = sorted(conclusion.free)
        context = Context(Search(search.strategy.for_lemmas), names, [rules.assume(premise) for premise in premises])
        _proved[name] = rules.generalise(context.show(conclusion, work=_WORK), names, premises)
    return _proved[name]
