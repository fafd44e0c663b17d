"""Hypotheses in normal form, and the bounds on a variable that they give."""

from __future__ import annotations

from dataclasses import dataclass

from pacsym.kernel.form import Form
from pacsym.kernel.theorem import Theorem
from pacsym.terms.lazy import lazy
from pacsym.terms.tree import Formula, Term, apply


@dataclass(frozen=True, eq=False)
class Constraint:
    """That `form` is >, >=, == or != zero. The form is primitive, and has no factor of known sign. The theorem says
    just that; but if it only compares a variable with a literal, it is written as that comparison."""

    form: Form
    op: str
    theorem: Theorem

    @property
    def term(self) -> Term:
        return self.form.term


@dataclass(frozen=True, eq=False)
class Bound:
    """`variable` is above `value` (side 1) or below it (side -1). The distance between them is identically `distance`,
    a term whose sign the context gives at sight."""

    variable: Term
    side: int
    value: Form
    strict: bool
    distance: Term

    def relation(self, strict: bool) -> Formula:
        return between(self.value.term, self.variable, self.side, strict)

    @lazy
    def is_number(self) -> bool:
        return not self.value.term.free


def between(anchor: Term, x: Term, side: int, strict: bool) -> Formula:
    """That x is above the anchor (side 1) or below it (side -1), written with < or <=."""
    return apply("<" if strict else "<=", *((anchor, x) if side > 0 else (x, anchor)))
