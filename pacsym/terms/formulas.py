"""The one entry for a user's formulas: plain text, LaTeX between dollars, terms, exact numbers and SymPy expressions.

>>> read_claim("0 < ε <= 1/m", given=["m >= 1", "ε*m < 1"], integer="m")
Claim(links=(0 < epsilon, epsilon <= 1/m), given=(m >= 1, epsilon*m < 1), integers=('m',))

SymPy is imported only for an object that is SymPy's, and the LaTeX reader only for LaTeX.
"""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isfinite
from typing import Any

from flint import fmpq, fmpz

from pacsym.errors import InputError
from pacsym.terms.calls import Functions
from pacsym.terms.claim import Claim
from pacsym.terms.depth import deep_recursion
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.tree import RELATIONS, Formula, Term, term
from pacsym.terms.words import read_name

LogBase = str | int | None

_DELIMITERS = (("$$", "$$"), ("$", "$"), (r"\[", r"\]"), (r"\(", r"\)"))


@deep_recursion()
def as_term(source: object, *, log_base: LogBase = None, functions: Functions | None = None) -> Term:
    """A real-valued term. A float stands for the decimal that it prints as."""
    if (tex := _latex_in(source)) is not None:
        from pacsym.terms.tex import reading, setting

        return reading.read_term(tex, setting.Setting.of(log_base, functions))
    if isinstance(source, str):
        return read_term(source, log_base=log_base, functions=functions)
    if isinstance(source, float):
        if not isfinite(source):
            raise InputError(f"{source} is not a real number")
        return read_term(repr(float(source)))
    if isinstance(source, int | fmpz) and not isinstance(source, bool):
        return term(int(source))
    if isinstance(source, Fraction | fmpq):
        return term(fmpq(int(source.numerator), int(source.denominator)))
    converted = _converted(source, functions, "a term")
    if converted.sort != "real":
        raise InputError(f"expected a term, not {converted}")
    return converted


@deep_recursion()
def as_relations(
    source: object, *, log_base: LogBase = None, functions: Functions | None = None, given: Sequence[Formula] = ()
) -> tuple[Formula, ...]:
    """The single relations in a relation, a chain, a SymPy `And`, or a list of these.

    `given` are hypotheses that will be in force, which may let a SymPy `Sum` be written more simply."""
    found: list[Formula] = []
    for part in listed(source):
        if (tex := _latex_in(part)) is not None:
            stated = _from_latex(tex, log_base, functions, is_claim=False)
            if stated.integers:
                raise InputError(f"declare {stated.integers[0]} an integer apart from the relations")
            found += stated.given
        elif isinstance(part, str):
            found += read_relations(part, log_base=log_base, functions=functions)
        elif (converted := _converted(part, functions, "a relation", given)).op in RELATIONS:
            found.append(converted)
        else:
            raise InputError(f"expected a relation, one of < <= > >= == != between two terms, not {converted}")
    return tuple(found)


@deep_recursion()
def read_claim(claim: object, given: object = (), integer: object = (), log_base: LogBase = None) -> Claim:
    """`given` is one formula or many. `integer` is "m,d", "m d", or a list of names or symbols.

    What is assumed of SymPy symbols, such as `positive=True`, joins the hypotheses."""
    stated, hypotheses, declared = listed(claim), listed(given), listed(integer)
    known = Claim((), (), tuple(name for part in declared for name in _names(part)))
    for part in hypotheses:
        known = _extended(known, part, log_base, is_claim=False)
    for part in stated:
        known = _extended(known, part, log_base, is_claim=True)
    links, conditions, integers = known.links, known.given, known.integers
    if not links:
        raise InputError("there is no claim to decide")
    if symbolic := [part for part in (*stated, *hypotheses, *declared) if _is_sympy(part)]:
        from pacsym.terms.sympy_bridge import assumptions

        assumed, assumed_integers = assumptions(*symbolic)
        conditions, integers = conditions + assumed, integers + assumed_integers
    return Claim(links, tuple(dict.fromkeys(conditions)), tuple(dict.fromkeys(integers)))


def _extended(known: Claim, part: object, log_base: LogBase, is_claim: bool) -> Claim:
    """With one more formula. In LaTeX, a claim may bring its own conditions, and a hypothesis may name integers."""
    if (tex := _latex_in(part)) is not None:
        new = _from_latex(tex, log_base, None, is_claim, known.variables)
    elif isinstance(part, str):
        relations = read_relations(part, log_base=log_base, variables=known.variables)
        new = Claim(relations) if is_claim else Claim((), relations)
    elif is_claim:
        new = Claim(as_relations(part, log_base=log_base, given=known.given))
    else:
        new = Claim((), as_relations(part, log_base=log_base))
    if is_claim and known.links and (new.given or new.integers):
        raise InputError("a side condition would apply to all these claims; give it as a hypothesis")
    return Claim(known.links + new.links, known.given + new.given, known.integers + new.integers)


def _latex_in(source: object) -> str | None:
    """The formula with spaces for its delimiters, so that a message counts columns as they were typed."""
    for opening, closing in _DELIMITERS if isinstance(source, str) else ():
        text = str(source).rstrip().rstrip(".,;")
        before, _, rest = text.partition(opening)
        if not before.strip() and rest.endswith(closing):
            return before + " " * len(opening) + rest.removesuffix(closing)
    return None


def _from_latex(
    tex: str, log_base: LogBase, functions: Functions | None, is_claim: bool, variables: Iterable[str] = ()
) -> Claim:
    from pacsym.terms.tex import reading, setting

    known = replace(setting.Setting.of(log_base, functions), variables=frozenset(variables))
    if is_claim:
        return reading.read_claim(tex, known)
    conditions = reading.read_hypotheses(tex, known)
    return Claim((), tuple(conditions.relations), tuple(conditions.integers))


def _is_sympy(source: object) -> bool:
    return "sympy" in sys.modules and isinstance(source, sys.modules["sympy"].Basic)


def listed(source: Any) -> list[Any]:
    """One object or many, as a list, with SymPy's conjunctions taken apart."""
    if source is None:
        return []
    many = isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping)
    items = list(source) if many else [source]
    return [part for item in items for part in (item.args if _is_conjunction(item) else [item])]


def _is_conjunction(source: object) -> bool:
    return _is_sympy(source) and isinstance(source, sys.modules["sympy"].And)


def _converted(source: object, functions: Functions | None, expected: str, given: Sequence[Formula] = ()) -> Term:
    if isinstance(source, Term):
        return source
    if isinstance(source, bool):
        raise InputError(
            f"expected {expected}, but Python has already evaluated this to {source}; "
            "give it as text, or write sympy.Eq(a, b) for a == b and sympy.Ne(a, b) for a != b"
        )
    if not _is_sympy(source):
        raise InputError(f"expected {expected} as text or as a SymPy expression, not {type(source).__name__}")
    from pacsym.terms.sympy_bridge import from_sympy

    return from_sympy(source, functions, given=given)


def _names(source: Any) -> list[str]:
    if (tex := _latex_in(source)) is not None:
        return [name for each in re.split(r",(?![^{]*\})", tex) for name in _names(as_term(f"${each}$"))]
    if isinstance(source, str):
        return [read_name(name) for name in re.findall(r"[^\s,;]+", source)]
    if isinstance(source, Term) or _is_sympy(source):
        converted = _converted(source, None, "a variable")
        if converted.op == "variable":
            return [converted.name]
    raise InputError(f"only a variable can be declared an integer, not {source!r}")
