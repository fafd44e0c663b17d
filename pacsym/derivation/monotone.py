"""Comparing two values of an increasing function by comparing their arguments, as in log(x) <= log(y)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from pacsym.kernel import rules
from pacsym.kernel.facts import Facts
from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.goal import Search
from pacsym.search.strategy import STRATEGY
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Formula, Term, apply, subterms, variable

if TYPE_CHECKING:
    from pacsym.derivation.knowledge import Knowledge

_STRICTLY_INCREASING = ("ln", "log2", "exp")
_INCREASING = (*_STRICTLY_INCREASING, "max", "min")
_WORK = 2000


def comparisons(known: Knowledge, claim: Formula, cited: Sequence[Theorem]) -> Iterator[Theorem]:
    """f(a) <= f(b), for values of f that stand only on the smaller and only on the larger side, if a <= b is plain."""
    if claim.op in ("==", "!="):
        return
    smaller, larger = (_values(side) for side in (claim.args if claim.op[0] == "<" else claim.args[::-1]))
    for low, high in product(smaller, larger):
        if low.op == high.op and len(low.args) == len(high.args) and low not in larger and high not in smaller:
            strict = len(claim.op) == 1 and low.op in _STRICTLY_INCREASING
            lemma, values = _lemma(low.op, len(low.args), strict), [*low.args, *high.args]
            chosen, premises = dict(zip(lemma.claim.binds, values, strict=True)), []
            for premise in lemma.claim.args[:-1]:
                if (proof := known.directly(substitute(premise, chosen), cited)) is None:
                    break
                premises.append(proof)
            else:
                yield known.apply(rules.instance, lemma, values, premises)


def by_arguments(known: Knowledge, claim: Formula, cited: Sequence[Theorem]) -> Theorem | None:
    """max(a, b) <= x from both a <= x and b <= x, and x <= max(a, b) from either."""
    if claim.op not in ("<=", ">="):
        return None
    smaller, larger = claim.args if claim.op == "<=" else claim.args[::-1]
    a, b, x = map(variable, "abx")
    greatest = apply("max", a, b)
    rows: list[tuple[Term, Term, tuple[Formula, ...], Formula]] = [(smaller, larger, (a <= x, b <= x), greatest <= x)]
    rows += [(larger, smaller, (x <= each,), x <= greatest) for each in (a, b)]
    for side, other, premises, conclusion in rows:
        if side.op == "max" and len(side.args) == 2:
            chosen = {"a": side.args[0], "b": side.args[1], "x": other}
            proofs = [known.directly(substitute(premise, chosen), cited) for premise in premises]
            if all(proofs):
                found = known.apply(rules.instance, _proved(premises, conclusion), list(chosen.values()), proofs)
                return known.restated(found, claim, 1 if claim.op == "<=" else -1)
    return None


def resting_on(theorem: Theorem, *reasons: Theorem) -> Theorem:
    """The same theorem with its reasons on record, even those that the kernel could see for itself."""
    if all(reason in theorem.premises for reason in reasons):
        return theorem
    return rules.instance(Facts(), rules.generalise(theorem, [], [each.claim for each in reasons]), [], reasons)


def _values(side: Term) -> list[Term]:
    """The outermost values of increasing functions."""
    found = [part for part in subterms(side) if part.op in _INCREASING]
    inner = set(subterms(*(arg for part in found for arg in part.args)))
    return [part for part in found if part not in inner]


def _lemma(op: str, arity: int, strict: bool) -> Theorem:
    low, high = ([variable(f"{letter}{position}") for position in range(arity)] for letter in "ab")
    order = "<" if strict else "<="
    premises = [apply(order, a, b) for a, b in zip(low, high, strict=True)]
    premises += [low[0] > 0] if op in ("ln", "log2") else []
    return _proved(tuple(premises), apply(order, apply(op, *low), apply(op, *high)))


@cache
def _proved(premises: tuple[Formula, ...], conclusion: Formula) -> Theorem:
    names = sorted(conclusion.free)
    context = Context(Search(STRATEGY), names, [rules.assume(premise) for premise in premises])
    theorem = context.show(conclusion, work=_WORK)
    return rules.generalise(theorem, names, premises)
