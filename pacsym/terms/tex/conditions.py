r"""Hypotheses: relations, and memberships such as `x \in (0, 1]` and `n \in \mathbb{Z}`."""

import re
from dataclasses import dataclass, field

from pacsym.errors import InputError
from pacsym.terms.clauses import Chain, relations_of
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tex.grammar import term_of
from pacsym.terms.tex.punctuation import is_ellipsis
from pacsym.terms.tex.rows import Clause, rows_of, split
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tree import ONE, RELATIONS, Formula, Term, apply

_SIGNS = {**{sign: sign for sign in RELATIONS}, "=": "=="}
_SAME_SETS = {
    **dict.fromkeys((r"\mathbb{N}positive", r"\mathbb{N}^{*}"), r"\mathbb{N}_{>=1}"),  # `named` has joined the _+
    r"\mathbb{N}_{0}": r"\mathbb{N}_{>=0}",
    r"\mathbb{R}_{++}": r"\mathbb{R}_{>0}",
}
_BOUNDED = re.compile(r"\\mathbb\{([RZN])\}[_^]\{(>=?)([0-9]{1,9})\}")


@dataclass
class Conditions:
    relations: list[Formula] = field(default_factory=list)
    integers: list[str] = field(default_factory=list)


def side_of(glyphs: list[Glyph], beside: Glyph, setting: Setting) -> Term:
    if not glyphs:
        raise InputError(f"a term is missing beside '{beside.value}'", position=beside.start)
    return term_of(glyphs, setting)


def sign_of(glyph: Glyph) -> str:
    if glyph.value == ":=":
        raise NotArithmetic("this is a definition, not a claim", position=glyph.start)
    if glyph.value not in _SIGNS:
        raise NotArithmetic(f"{glyph.value} is not a relation of real arithmetic", position=glyph.start)
    return _SIGNS[glyph.value]


def conditions_of(clauses: list[Clause], setting: Setting) -> Conditions:
    """What the clauses say together. Commas mean what they do in plain text, so `a, b > 0` bounds both."""
    found = Conditions()
    chains: list[Chain] = []

    def flush() -> None:
        if any(chain.signs or chain.sides[0].op != "variable" for chain in chains):  # "for all x" says nothing
            found.relations += relations_of(chains)
        chains.clear()

    for clause in clauses:
        if any(glyph.type == "PROSE" and "integer" in glyph.value for glyph in clause.before):
            found.integers.append(_quantified_integer(clause))
        if chains and chains[-1].signs and any(glyph.value != "," for glyph in clause.before):
            flush()
        sides, signs = split(clause.glyphs, "RELATION")
        if not signs and Clause(glyphs=clause.glyphs[1:-1]).has_relation:
            inner = conditions_of([each for row in rows_of(clause.glyphs[1:-1]) for each in row.clauses], setting)
            found.relations += inner.relations
            found.integers += inner.integers
        elif [sign.value for sign in signs] == [r"\in"]:
            members = [side_of(sides[0], signs[0], setting)]
            while chains and not chains[-1].signs:
                members.insert(0, chains.pop().sides[0])
            flush()
            for member in members:
                _add_membership(member, sides[1], signs[0], setting, found)
        elif clause.glyphs:
            terms = [side_of(side, (signs or side)[0], setting) for side in sides]
            ops = ["==" if sign.value == ":=" else sign_of(sign) for sign in signs]
            chains.append(Chain(terms, ops, clause.glyphs[0].start))
    flush()
    return found


def _quantified_integer(clause: Clause) -> str:
    r"""The n of "for all integers $n \ge 4$"."""
    names = [glyph.value for glyph in clause.glyphs if glyph.type == "NAME"]
    sides, signs = split(clause.glyphs, "RELATION")
    if len(names) != 1 or not signs or [names[0]] not in ([glyph.value for glyph in side] for side in sides):
        raise NotArithmetic("it is not clear which variables are the integers", position=clause.before[0].start)
    return names[0]


def _integer_range(
    set_: list[Glyph], members: list[list[Glyph]], sign: Glyph, setting: Setting
) -> tuple[Term, Term] | None:
    r"""The ends of `[n]`, `\{1, \dots, n\}` or `\{0, 1, \dots, n\}`."""
    brackets = [glyph.value for glyph in set_[:1] + set_[-1:]]
    if brackets == ["[", "]"] and len(members) == 1:
        return ONE, side_of(members[0], sign, setting)
    if brackets != [r"\{", r"\}"] or len(members) < 3 or len(members[-2]) != 1 or not is_ellipsis(members[-2][0]):
        return None
    first, *others = (side_of(each, sign, setting) for each in members[:-2])
    if first.value is None or first.value.q != 1:
        return None
    counts_up = all(each.value == first.value + step for step, each in enumerate(others, 1))
    return (first, side_of(members[-1], sign, setting)) if counts_up else None


def _add_membership(member: Term, set_: list[Glyph], sign: Glyph, setting: Setting, found: Conditions) -> None:
    name = "".join(glyph.value for glyph in set_).replace("mathbf", "mathbb")
    ends, _ = split(set_[1:-1], "COMMA")
    bounded = _BOUNDED.fullmatch(_SAME_SETS.get(name, name))
    if name == r"\mathbb{Z}" and member.op == "variable":
        found.integers.append(member.name)
    elif bounded and (bounded[1] == "R" or member.op == "variable"):
        found.integers += [member.name] * (bounded[1] != "R")
        found.relations.append(apply(bounded[2], member, int(bounded[3])))
    elif (limits := _integer_range(set_, ends, sign, setting)) and member.op == "variable":
        found.integers.append(member.name)
        found.relations += [apply("<=", limits[0], member), apply("<=", member, limits[1])]
    elif name == r"\mathbb{N}":
        reason = rf"\mathbb{{N}} could start at 0 or at 1; write {member} \in \mathbb{{Z}}, {member} \ge 1 or the like"
        raise InputError(reason, position=set_[0].start)
    elif len(ends) == 2 and set_[0].value in ("(", "[") and set_[-1].value in (")", "]"):
        low, high = ("".join(glyph.value for glyph in end) for end in ends)
        if low != r"-\infty":
            found.relations.append(
                apply("<" if set_[0].value == "(" else "<=", side_of(ends[0], sign, setting), member)
            )
        if high not in (r"\infty", r"+\infty"):
            found.relations.append(
                apply("<" if set_[-1].value == ")" else "<=", member, side_of(ends[1], sign, setting))
            )
    elif name != r"\mathbb{R}":
        raise NotArithmetic("of sets, only intervals and ranges of integers are read", position=sign.start)
