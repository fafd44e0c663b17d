"""A claim with a constant to optimise. The search raises a *level*: the constant, or for a maximum its negative."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pacsym.search.witness import domain_relations
from pacsym.terms.claim import Claim
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import Formula, Term, variable

_SPARE_DIGITS = 11  # found beyond those shown, to round safely and to recognise a closed form


@dataclass(frozen=True)
class Problem:
    claim: Claim
    name: str
    sign: int  # 1 to minimise, -1 to maximise
    digits: int

    @property
    def constant(self) -> Term:
        return variable(self.name)

    @property
    def whole(self) -> bool:
        return self.name in self.claim.integers

    @property
    def tolerance(self) -> float:
        return 10.0 ** -(self.digits + _SPARE_DIGITS)

    @property
    def precision(self) -> int:
        return 200 + 8 * self.digits

    @cached_property
    def allowed(self) -> list[Formula]:
        """The hypotheses about the constant alone. A value that breaks one would make the claim true but empty."""
        return [given for given in self.claim.given if given.free == {self.name}]

    @cached_property
    def coupled(self) -> list[Formula]:
        """The hypotheses that tie the constant to a variable, as `x <= delta` does in a threshold."""
        return [given for given in self.claim.given if given.free > {self.name}]

    @cached_property
    def demands(self) -> list[Formula]:
        """What must hold at each point: the links, and what the constant must do to keep them defined."""
        domain = [each for link in self.claim.links for each in domain_relations(link) if self.name in each.free]
        return list(dict.fromkeys([*domain, *self.claim.links]))

    def beyond(self, value: Term) -> Formula:
        """The constant is `value`, or further in the way that it is pushed."""
        return self.constant <= value if self.sign > 0 else self.constant >= value

    def short_of(self, value: Term) -> Formula:
        return self.constant >= value if self.sign > 0 else self.constant <= value

    def about_constant(self, links: Iterable[Formula], *given: Formula) -> Claim:
        return Claim(tuple(links), given, (self.name,) * self.whole)

    def at(self, value: Term) -> Claim:
        links, given = (
            tuple(substitute(formula, {self.name: value}) for formula in formulas)
            for formulas in (self.claim.links, self.claim.given)
        )
        return Claim(links, given, tuple(name for name in self.claim.integers if name != self.name))


def inequalities(relation: Formula) -> list[Formula]:
    """The relation as inequalities `a >= b` or `a > b`. The single value that `!=` leaves out is not looked for."""
    left, right = relation.args
    turned = {"<": [right > left], "<=": [right >= left], "==": [left >= right, right >= left], "!=": []}
    return turned.get(relation.op, [relation])
