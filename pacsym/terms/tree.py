"""The immutable tree of terms and formulas, kept exactly as written.

>>> x = variable("x")
>>> (x / x).op, (x / x) is (x / x), (0 < x).op
('/', True, '>')

Nothing is simplified on the way in. Equal trees are one object, so `is` and `==` mean "written the same".

| op | args | name, binds |
|---|---|---|
| `numeral` | | its spelling: `12`, `0.68`, `1e-3` |
| `variable`, `constant` | | its name; the constants are `e` and `pi` |
| `+ - * / ^`, `neg`, the names in `FUNCTIONS` | operands | |
| `sum` | a `lambda`, the lower limit, the upper limit | |
| `opaque` | arguments of a total function about which nothing is known | its name |
| `call` | a `lambda` or `recursion`, then the arguments | |
| `lambda` | the body | a definition's name or none; the parameters |
| `recursion` | the first index, the first values, the step | its name; the index, the previous value, the parameters |
| `< <= > >= == !=`, `integer`, `defined` | operands | |
| `forall` | the premises, then the conclusion | the quantified variables, and opaque functions as `f/1` |
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NoReturn, cast
from weakref import KeyedRef, ref

from flint import fmpq, fmpz

# `xlnx` is x ln x, continued to 0 at 0. `lambert_lower` is the branch W_{-1} of Lambert's function.
_UNARY = "exp ln log2 sqrt abs floor ceil sinh cosh tanh sin cos tan atan factorial harmonic xlnx lambert_lower"
FUNCTIONS: dict[str, int | None] = {
    **dict.fromkeys(_UNARY.split(), 1),
    "log": 2,
    "binomial": 2,
    "max": None,
    "min": None,
}
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
NEGATION = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
MAX_DECIMAL_EXPONENT = 10_000

_ARITY = {**FUNCTIONS, **dict.fromkeys((*"+-*/^", *RELATIONS), 2), "neg": 1, "integer": 1, "defined": 1}
_SORT = {**dict.fromkeys((*RELATIONS, "integer", "defined", "forall"), "formula")}
_SORT |= {"lambda": "function", "recursion": "function"}
_NUMERAL = re.compile(r"([0-9]+)(?:\.([0-9]+))?(?:e([-+]?[0-9]{1,9}))?")
_BOUND_NAME = re.compile(r"[^/]+(?:/(?:0|[1-9][0-9]?))?")
_DIGESTS = {op: zlib.crc32(f"{op} ".encode()) for op in (*_ARITY, *_SORT, "call", "sum")}
_interned: dict[tuple[Any, ...], ref[Term]] = {}


class _Fields:
    __slots__ = ("__weakref__", "args", "binds", "depth", "digest", "free", "name", "op", "size", "sort", "value")
    op: str
    args: tuple[Term, ...]
    name: str
    binds: tuple[str, ...]
    sort: str  # "real", "formula" or "function"
    free: frozenset[str]  # free variables, and opaque functions as "f/2"
    value: fmpq | None  # for a literal such as 3, -0.5 or 1/7
    size: int
    depth: int
    digest: int  # the same in every run, to order terms repeatably


class Term(_Fields):
    """A node. Build it with `node`, the functions below it, or Python's operators."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return node, (self.op, self.args, self.name, self.binds)

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula has no truth value in Python; write a chain as separate relations")

    def __repr__(self) -> str:
        from pacsym.terms.plain import plain

        return plain(self)

    def __call__(self, *args: Operand) -> Term:
        return node("call", (self, *map(term, args)))

    def __neg__(self) -> Term:
        return node("neg", (self,))

    def __add__(self, other: Operand) -> Term:
        return node("+", (self, term(other)))

    def __radd__(self, other: Operand) -> Term:
        return term(other) + self

    def __sub__(self, other: Operand) -> Term:
        return node("-", (self, term(other)))

    def __rsub__(self, other: Operand) -> Term:
        return term(other) - self

    def __mul__(self, other: Operand) -> Term:
        return node("*", (self, term(other)))

    def __rmul__(self, other: Operand) -> Term:
        return term(other) * self

    def __truediv__(self, other: Operand) -> Term:
        return node("/", (self, term(other)))

    def __rtruediv__(self, other: Operand) -> Term:
        return term(other) / self

    def __pow__(self, other: Operand) -> Term:
        return node("exp", (term(other),)) if self is E else node("^", (self, term(other)))

    def __rpow__(self, other: Operand) -> Term:
        return term(other) ** self

    def __lt__(self, other: Operand) -> Term:
        return node("<", (self, term(other)))

    def __le__(self, other: Operand) -> Term:
        return node("<=", (self, term(other)))

    def __gt__(self, other: Operand) -> Term:
        return node(">", (self, term(other)))

    def __ge__(self, other: Operand) -> Term:
        return node(">=", (self, term(other)))


Formula = Term
Operand = Term | int | fmpq


def node(op: str, args: tuple[Term, ...] = (), name: str = "", binds: tuple[str, ...] = ()) -> Term:
    """The one node with these parts. Raises ValueError if they do not fit together."""
    key = (op, args, name, binds)
    reference = _interned.get(key)
    if reference is not None and (known := reference()) is not None:
        return known
    if not _well_formed(op, args, name, binds):
        raise ValueError(f"malformed {op!r} node")
    free: frozenset[str] = frozenset()
    size, depth, digest = 1, 0, _DIGESTS.get(op, 0) if not name else zlib.crc32(f"{op} {name}".encode())
    for arg in args:
        free = free if arg.free <= free else free | arg.free if free else arg.free
        size, depth, digest = size + arg.size, depth if depth > arg.depth else arg.depth, hash((digest, arg.digest))
    if op == "variable" or op == "opaque":
        free |= {name if op == "variable" else f"{name}/{len(args)}"}
    new: Any = _Fields()
    new.op, new.args, new.name, new.binds, new.sort = op, args, name, binds, _SORT.get(op, "real")
    new.free, new.size, new.depth, new.digest = free.difference(binds) if binds else free, size, depth + 1, digest
    new.value = None if free else _literal(op, args, name)
    new.__class__ = Term  # from here on it is immutable
    _interned[key] = KeyedRef(new, _forget, key)
    return cast(Term, new)


def _forget(reference: Any, interned: Any = _interned) -> None:
    if interned.get(reference.key) is reference:
        del interned[reference.key]


def _well_formed(op: str, args: tuple[Term, ...], name: str, binds: tuple[str, ...]) -> bool:
    if len(args) == 2 == _ARITY.get(op):
        return args[0].sort == args[1].sort == "real" and not name and not binds
    sorts = [arg.sort for arg in args]
    all_real = sorts.count("real") == len(args)
    if op in _ARITY:
        return all_real and not name and not binds and len(args) == (_ARITY[op] or max(2, len(args)))
    if op in ("forall", "lambda", "recursion"):
        if len(set(binds)) != len(binds) or not args or not all(map(_BOUND_NAME.fullmatch, binds)):
            return False
        if op == "forall":
            return set(sorts) == {"formula"} and not name
        if not all_real or any("/" in bound for bound in binds):
            return False
        if op == "lambda":
            return len(args) == 1
        indexed = len(args) >= 3 and len(binds) >= 2 and args[0].op == "numeral" and args[0].name.isdigit()
        return indexed and all(first.free.isdisjoint(binds[:2]) for first in args[1:-1])
    if binds:
        return False
    if op in ("call", "sum"):
        if name or sorts != ["function", *["real"] * (len(args) - 1)]:
            return False
        if op == "sum":
            return len(args) == 3 and args[0].op == "lambda" and len(args[0].binds) == 1
        return len(args) - 1 == len(args[0].binds) - (args[0].op == "recursion")
    if op in ("variable", "opaque"):
        return bool(name) and "/" not in name and all_real and (op == "opaque" or not args)
    if op == "constant":
        return not args and name in ("e", "pi")
    return op == "numeral" and not args and _NUMERAL.fullmatch(name) is not None


def _literal(op: str, args: tuple[Term, ...], name: str) -> fmpq | None:
    if op == "numeral":
        digits, _, exponent = name.partition("e")
        whole, _, fraction = digits.partition(".")
        if abs(int(exponent or 0)) > MAX_DECIMAL_EXPONENT:
            raise ValueError(f"a decimal exponent may be at most {MAX_DECIMAL_EXPONENT}")
        return fmpz(whole + fraction) * fmpq(10) ** (int(exponent or 0) - len(fraction))
    if op == "neg" and args[0].value is not None:
        return -args[0].value
    if op == "/" and args[0].value is not None and args[1].op == "numeral" and args[1].value:
        return args[0].value / args[1].value
    return None


def term(value: Operand) -> Term:
    """A term for a Python integer or an exact rational: a numeral, or a quotient of numerals, perhaps negated."""
    if isinstance(value, Term):
        return value
    return _rational(value, 1) if isinstance(value, int) else _rational(int(value.p), int(value.q))


@lru_cache(maxsize=4096)
def _rational(top: int, bottom: int) -> Term:
    written = node("numeral", name=str(fmpz(abs(top))))
    if top < 0:
        written = -written
    return written if bottom == 1 else written / _rational(bottom, 1)


def variable(name: str) -> Term:
    return node("variable", name=name)


def apply(op: str, *args: Operand) -> Term:
    """A built-in function or relation: `apply("ln", x)`, `apply("==", x, 0)`, `apply("integer", m)`."""
    return node(op, tuple(map(term, args)))


def opaque(name: str, *args: Operand) -> Term:
    return node("opaque", tuple(map(term, args)), name)


def function(parameters: Sequence[str], body: Term, name: str = "") -> Term:
    """The function that maps `parameters` to `body`. With a name it is a definition, and is printed by that name."""
    return node("lambda", (body,), name, tuple(parameters))


def recursion(
    name: str, index: str, previous: str, parameters: Sequence[str], start: int, first: Sequence[Term], step: Term
) -> Term:
    """The sequence with values `first` from index `start` on, and then `step`, a term in `index` and `previous`."""
    return node("recursion", (term(start), *first, step), name, (index, previous, *parameters))


def summation(body: Term, index: str, low: Operand, high: Operand) -> Term:
    return node("sum", (function([index], body), term(low), term(high)))


def forall(names: Iterable[str], premises: Iterable[Formula], conclusion: Formula) -> Formula:
    """For all values of `names` at which each premise is defined and true, the conclusion is defined and true."""
    return node("forall", (*premises, conclusion), binds=tuple(names))


def negation(relation: Formula) -> Formula:
    """The relation that holds exactly where `relation` is defined and false."""
    return node(NEGATION[relation.op], relation.args)


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct node once, innermost first. Binders are yielded but not entered."""
    return walk(roots, lambda part: () if part.op in ("forall", "lambda", "recursion") else part.args)


def nodes(*roots: Term) -> Iterator[Term]:
    """Each distinct node once, innermost first, those under binders included."""
    return walk(roots, lambda part: part.args)


def walk(roots: Sequence[Term], below: Callable[[Term], Sequence[Term]]) -> Iterator[Term]:
    """Each distinct node once, after those `below` it."""
    seen: set[Term] = set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        current, finished = stack.pop()
        if finished:
            yield current
        elif current not in seen:
            seen.add(current)
            stack.append((current, True))
            stack.extend([(arg, False) for arg in reversed(below(current))])


ZERO, ONE = term(0), term(1)
E, PI = node("constant", name="e"), node("constant", name="pi")
CONSTANTS = {"e": E, "pi": PI}
FALSE = ZERO < ZERO
