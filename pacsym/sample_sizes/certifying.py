"""Closed inequalities as kernel theorems."""

from collections.abc import Mapping
from functools import cache

from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.goal import Search
from pacsym.search.strategy import STRATEGY
from pacsym.search.witness import holds_at
from pacsym.terms.reader import read_relations
from pacsym.terms.tree import Formula, Term


@cache
def relations(text: str) -> tuple[Formula, ...]:
    return tuple(read_relations(text))


def certified(formula: Formula, values: Mapping[str, Term]) -> Theorem | None:
    """The kernel's theorem that `formula` holds at these values, if it can see that."""
    return holds_at(Context(Search(STRATEGY), []), formula, dict(values))
