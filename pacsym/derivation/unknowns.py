"""Quantities and terms of sequences, which the search can treat only as arbitrary numbers."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pacsym.kernel.facts import parts
from pacsym.kernel.theorem import Theorem
from pacsym.terms.substitution import fresh, unfolded
from pacsym.terms.tree import Formula, Term, node, variable


@lru_cache(maxsize=4096)
def unknowns(formula: Term) -> tuple[Term, ...]:
    """The quantities in a formula, sums of them, and terms of sequences that cannot be written out. Innermost first."""
    return tuple([part for part in parts(formula) if _is_unknown(part)])


def _is_unknown(part: Term) -> bool:
    if part.op == "sum":
        return any("/" in name for name in part.free)
    return part.op == "opaque" or (part.op == "call" and unfolded(part) is None)


class Abstraction:
    """A claim and its premises with a new variable for each unknown. `values` leads back from those variables, and
    `premises` to the theorems. Unknowns with the same `spelling` are one."""

    def __init__(self, claim: Formula, theorems: Sequence[Theorem], spelling: Callable[[Term], Term]) -> None:
        self.values: dict[str, Term] = {}
        self._spelling, self._variables = spelling, dict[Term, Term]()
        self._taken = set(claim.free).union(*(theorem.claim.free for theorem in theorems))
        self.claim = self._plain(claim)
        self.premises = {self._plain(theorem.claim): theorem for theorem in theorems if theorem.claim.op != "forall"}

    def _plain(self, current: Term) -> Term:
        if _is_unknown(current):
            if (key := self._spelling(current)) not in self._variables:
                name = fresh("q", {*self._taken, *self.values})
                self._variables[key], self.values[name] = variable(name), current
            return self._variables[key]
        if not unknowns(current):
            return current
        if current.op == "call" and (body := unfolded(current)) is not None:
            return self._plain(body)
        return node(current.op, tuple(map(self._plain, current.args)), current.name)
