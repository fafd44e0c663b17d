"""How large a formula may be, however it is given."""

from pacsym.errors import InputError
from pacsym.terms.tree import Term

MAX_LENGTH = 50_000  # characters; of a SymPy expression, nodes
MAX_NESTING = 200  # brackets inside one another; of a SymPy expression, levels
MAX_BRACES = 100  # inside one another, those that TeX lets one leave out included
MAX_DEPTH = 2_000  # levels of the tree, where each term of a long sum is one


def require_short(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a formula may have at most {MAX_LENGTH:,} characters", position=MAX_LENGTH)


def require_shallow(term: Term, position: int | None = None) -> None:
    if term.depth > MAX_DEPTH:
        reason = f"a formula may be at most {MAX_DEPTH:,} operations deep; write a long sum with a summation"
        raise InputError(reason, position=position)
