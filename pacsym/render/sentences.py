"""Prose with formulas in it, not yet committed to plain text or to LaTeX.

>>> from pacsym.terms.tree import variable
>>> x = variable("x")
>>> filled("Let ${f}({0}) = {1}$.", [x, x**2], "g")
('Let ', Math(sides=(g(x), x^2), signs=('==',), number=None), '.')
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pacsym.errors import InputError
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import RELATIONS, Formula, Term

FIELD = re.compile(r"\{([0-9]+)\}")


@dataclass(frozen=True)
class Math:
    """A term, a statement, or a chain of relations. Later sentences refer to it by its `number`."""

    sides: tuple[Term, ...]
    signs: tuple[str, ...] = ()
    number: int | None = None

    @staticmethod
    def of(term: Term, number: int | None = None) -> "Math":
        return Math(term.args, (term.op,), number) if term.op in RELATIONS else Math((term,), (), number)


Span = str | Math


@dataclass(frozen=True)
class Sentence:
    spans: tuple[Span, ...]
    depth: int = 0  # how many arguments for side claims enclose it


def sentence(*parts: Span | Term) -> Sentence:
    return Sentence(tuple(Math.of(part) if isinstance(part, Term) else part for part in parts))


def chains(relations: Iterable[Formula]) -> list[Math]:
    """The formulas, with `0 < x` and `x <= 1` joined into `0 < x <= 1`."""
    found: list[Math] = []
    for relation in relations:
        link = Math.of(relation)
        if found and _continues(found[-1], link):
            found[-1] = Math(found[-1].sides + link.sides[1:], found[-1].signs + link.signs)
        else:
            found.append(link)
    return found


def _continues(chain: Math, link: Math) -> bool:
    directions = {sign[0] for sign in chain.signs + link.signs} - {"="}
    joins = bool(chain.signs and link.signs) and chain.sides[-1] is link.sides[0]
    return joins and len(directions) <= 1 and "!" not in directions


def listed(items: Sequence[Span]) -> list[Span]:
    """a, b and c"""
    spans = [span for item in items for span in (", ", item)][1:]
    if len(items) > 1:
        spans[-2] = " and "
    return spans


def filled(template: str, items: Sequence[Term | Math], letter: str = "f") -> tuple[Span, ...]:
    """A story's text with its fields filled in, and `letter` for `{f}`."""
    values = [Math.of(item) if isinstance(item, Term) else item for item in items]
    spans: list[Span] = []
    for position, part in enumerate(template.replace("{f}", letter).split("$")):
        try:
            spans += [_formula(part, values, letter)] if position % 2 else _prose(part, values)
        except InputError:  # mathematics that the reader does not know still reads as words
            spans += _prose(part, values)
    return tuple(span for span in spans if span)


def _prose(template: str, values: Sequence[Math]) -> Iterator[Span]:
    for position, part in enumerate(FIELD.split(template)):
        yield values[int(part)] if position % 2 else part


def _formula(template: str, values: Sequence[Math], letter: str) -> Math:
    """The template is read as a formula with a stand-in for each side of a field, so that brackets come out right."""
    meanings: dict[str, Term] = {}

    def stand_ins(field: re.Match[str]) -> str:
        value = values[int(field[1])]
        if value.sides[0].sort != "real":
            raise InputError("a statement cannot be part of a formula")
        names = {f"z_{field[1]}_{place}": side for place, side in enumerate(value.sides)}
        meanings.update(names)
        return "".join(f"{sign} {name} " for sign, name in zip(("", *value.signs), names, strict=True))

    text, functions = FIELD.sub(stand_ins, template), dict.fromkeys(letter + "'" * order for order in range(4))
    if re.search("[<>=]", text):
        links = read_relations(text, functions=functions)
        read = Math((links[0].args[0], *(link.args[1] for link in links)), tuple(link.op for link in links))
    else:
        read = Math.of(read_term(text, functions=functions))
    number = next(filter(None, (values[int(field)].number for field in FIELD.findall(template))), None)
    return replace(read, sides=tuple(substitute(side, meanings) for side in read.sides), number=number)
