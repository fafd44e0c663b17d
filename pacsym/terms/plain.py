"""Terms in the plain syntax, with every `*` written.

>>> from pacsym.terms.tree import apply, variable
>>> x = variable("x")
>>> plain(apply("ln", 1 + x) < 2 * (x - 1) ** 2)
'ln(1 + x) < 2*(x - 1)^2'

Brackets appear where the tree needs them, and keep a minus sign away from another operator: `a*(-b)`, `2^(-x)`.
"""

from collections.abc import Iterable, Sequence

from pacsym.terms.tree import RELATIONS, Term

Piece = str | Term

_STATEMENT, _RELATION, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(7)
_STRENGTH = {
    **dict.fromkeys(("forall", "lambda", "recursion"), _STATEMENT),
    **dict.fromkeys(RELATIONS, _RELATION),
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
    "/": _PRODUCT,
    "neg": _SIGN,
    "^": _POWER,
}


def plain(term: Term) -> str:
    """The text that the reader turns back into this very term, if the term is one that can be typed."""
    written: list[str] = []
    pending: list[Piece] = [term]  # a stack rather than recursion, since a long sum is a deep tree
    while pending:
        piece = pending.pop()
        if isinstance(piece, str):
            written.append(piece)
        else:
            pending.extend(reversed(_pieces(piece)))
    return "".join(written)


def starts_with_minus(term: Term) -> bool:
    """Whether the term is a negation, or a product or quotient whose first factor is one."""
    while term.op in ("*", "/"):
        term = term.args[0]
    return term.op == "neg"


def _pieces(term: Term) -> Sequence[Piece]:
    op, args = term.op, term.args
    if op in ("numeral", "variable", "constant"):
        return [term.name]
    if op in RELATIONS:
        return [args[0], f" {op} ", args[1]]
    if op in ("+", "-"):
        return [args[0], f" {op} ", *_after_operator(args[1], _PRODUCT)]
    if op in ("*", "/"):
        return [*_at_least(args[0], _PRODUCT), op, *_after_operator(args[1], _POWER)]
    if op == "neg":
        return ["-", *_at_least(args[0], _POWER)]
    if op == "^":
        return [*_at_least(args[0], _ATOM), "^", *_at_least(args[1], _POWER)]
    if op == "sum":
        return _applied("sum", [args[0].args[0], args[0].binds[0], *args[1:]])
    if op == "call":
        return _applied(args[0].name, args[1:]) if args[0].name else ["(", args[0], ")", *_applied("", args[1:])]
    if op == "lambda":
        return [*_applied(term.name, term.binds), " = " if term.name else " -> ", args[0]]
    if op == "recursion":
        return _recursion(term)
    if op == "forall":
        return _forall(term)
    return _applied(term.name or op, args)


def _at_least(term: Term, strength: int) -> list[Piece]:
    return [term] if _STRENGTH.get(term.op, _ATOM) >= strength else ["(", term, ")"]


def _after_operator(term: Term, strength: int) -> list[Piece]:
    return _at_least(term, _ATOM if starts_with_minus(term) else strength)


def _applied(name: str, args: Iterable[Piece]) -> list[Piece]:
    return [name, "(", *_joined(", ", ([arg] for arg in args)), ")"]


def _joined(separator: str, groups: Iterable[Sequence[Piece]]) -> list[Piece]:
    return [piece for group in groups for piece in (separator, *group)][1:]


def _recursion(sequence: Term) -> list[Piece]:
    start, *first, step = sequence.args
    index, previous, *parameters = sequence.binds

    def at(position: object) -> str:
        return f"{sequence.name}({', '.join([str(position), *parameters])})"

    equations: list[list[Piece]] = [[f"{at(k)} = ", value] for k, value in enumerate(first, int(start.name))]
    scope = f" for {index} >= {int(start.name) + len(first)}"
    meaning = f", where {previous} = {at(f'{index} - 1')}" if previous in step.free else ""
    return _joined("; ", [*equations, [f"{at(index)} = ", step, scope, meaning]])


def _forall(statement: Term) -> list[Piece]:
    *premises, conclusion = (_at_least(formula, _RELATION) for formula in statement.args)
    names = ", ".join(name.partition("/")[0] for name in statement.binds)
    quantifier = f"for all {names}: " if names else ""
    condition = ["if ", *_joined(" and ", premises), ", then "] if premises else []
    return [quantifier, *condition, *conclusion]
