"""The rows and columns of a display, cut into clauses: stretches of formula, and the words between them.

A clause runs on into the next row where that row starts with a relation or an operator, or a bracket is open.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pacsym.errors import InputError
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tex.punctuation import INFIX, LAYOUT, clarify, goes_on_after

_BETWEEN_CLAUSES = ("COMMA", "STOP", "PROSE", "IMPLIES", "LOGIC")
_APART = ("COMMA", "STOP", "PROSE", "WIDE")


@dataclass
class Clause:
    """`before` are the words, punctuation and wide spaces since the clause before it in the row."""

    before: list[Glyph] = field(default_factory=list)
    glyphs: list[Glyph] = field(default_factory=list)
    is_aligned: bool = False  # it has a column's end inside it

    @property
    def has_relation(self) -> bool:
        return any(outside and glyph.type == "RELATION" for glyph, outside in levels(self.glyphs))


@dataclass
class Row:
    clauses: list[Clause]
    indented: bool  # its formula starts after a \quad or a &
    intertext: str = ""  # the words above it


def levels(glyphs: list[Glyph]) -> Iterator[tuple[Glyph, bool]]:
    """Each glyph, and whether it stands outside all brackets. Bars are not counted: no relation stands in them."""
    depth = 0
    for glyph in glyphs:
        if glyph.type == "OPEN":
            depth += glyph.value != "|"
        yield glyph, depth <= 0
        if glyph.type == "CLOSE":
            depth -= 1


def split(glyphs: list[Glyph], kind: str) -> tuple[list[list[Glyph]], list[Glyph]]:
    """The stretches between glyphs of this kind that stand outside brackets, and those glyphs."""
    stretches: list[list[Glyph]] = [[]]
    separators = []
    for glyph, outside in levels(glyphs):
        if outside and glyph.type == kind:
            stretches.append([])
            separators.append(glyph)
        else:
            stretches[-1].append(glyph)
    return stretches, separators


def rows_of(glyphs: list[Glyph]) -> list[Row]:
    lines: list[list[Glyph]] = [[]]
    inside: list[Glyph] = []  # the open brackets
    for glyph in glyphs:
        kind = glyph.type
        if kind == "OPEN" and glyph.value != "|":
            inside.append(glyph)
        elif kind == "CLOSE" and inside:
            inside.pop()
        elif kind == "ROW" or kind == "INTERTEXT":
            if not inside:
                lines.append([glyph] if kind == "INTERTEXT" else [])
            continue
        elif kind == "RELATION" and inside and lines[-1][-1].type == "TAB":
            # An aligned relation belongs to the chain, so a bracket left open spoils one side and no more.
            opening = inside[-1]
            opening.meaning = InputError(f"this '{opening.value}' is never closed", position=opening.start)
            for opening in inside:
                opening.type, opening.meaning = "FAULT", inside[-1].meaning
            inside = []
        lines[-1].append(glyph)
    return [row for line in lines if (row := _row(line)).clauses]


def _row(line: list[Glyph]) -> Row:
    intertext = line.pop(0).value if line and line[0].type == "INTERTEXT" else ""
    clauses = [Clause()]
    gaps: list[Glyph] = []
    last_relation = max((index for index, glyph in enumerate(line) if glyph.type == "RELATION"), default=-1)
    for index, (glyph, outside) in enumerate(levels(line)):
        if outside and glyph.type in _APART:
            clarify(line, index)
        clause, kind = clauses[-1], glyph.type
        if kind in LAYOUT:
            gaps += [glyph] * outside
            continue
        if gaps and clause.glyphs and _starts_afresh(clause, line, index, index <= last_relation):
            clauses.append(clause := Clause())
        if not clause.glyphs:
            clause.before += gaps
            if kind == "NAME" and glyph.meaning == "text" and gaps and len(clauses) > 1:
                glyph.type = kind = "PROSE"  # one word in the margin, such as \text{Jensen}
        if outside and kind in _BETWEEN_CLAUSES:
            if clause.glyphs:
                clauses.append(clause := Clause(gaps))
            clause.before.append(glyph)
        else:
            clause.is_aligned |= bool(clause.glyphs and gaps)
            clause.glyphs.append(glyph)
        gaps = []
    if len(clauses) > 1 and clauses[-2].has_relation and _is_stray(clauses[-1]):
        start = clauses.pop().glyphs[0].start
        fault = NotArithmetic("what follows the wide space could be a factor or a remark", position=start)
        clauses[-1].glyphs.append(Glyph("FAULT", "", start, start, meaning=fault))
    indented = any(glyph.type in LAYOUT for glyph in clauses[0].before)
    return Row([clause for clause in clauses if clause.glyphs or clause.before], indented, intertext)


def _is_stray(clause: Clause) -> bool:
    """Whether it is a term that nothing but a wide space parts from the formula before it."""
    if not clause.glyphs or any(glyph.type != "WIDE" for glyph in clause.before):
        return False
    return clause.glyphs[0].type in ("NAME", "NUMERAL", "OPERATOR", "PAIR", "SQRT") and not clause.has_relation


def _starts_afresh(clause: Clause, line: list[Glyph], index: int, a_relation_follows: bool) -> bool:
    """Whether a new formula starts after a wide space or a column's end."""
    glyph = line[index]
    if clause.glyphs[-1].type in INFIX or glyph.type in _BETWEEN_CLAUSES:
        return False
    if glyph.type == "FAULT" and goes_on_after(line, index):
        return False
    is_improvised = line[index - 1].meaning == "improvised" and line[index - 2].type not in LAYOUT
    if is_improvised and glyph.meaning != "text" and not a_relation_follows:
        return False  # such a space may also stand between two factors
    if glyph.value == "-":
        return a_relation_follows and clause.has_relation and Clause(glyphs=line[index:]).has_relation
    return glyph.type not in INFIX


def runs_on(before: Clause, row: Row, one_formula: bool) -> bool | None:
    """Whether the row's first clause continues the clause `before` it. None if a reader could not tell."""
    after = row.clauses[0]
    first, last = after.glyphs[0], before.glyphs[-1]
    if first.type in INFIX and first.value != "-" or last.type in INFIX:
        return True
    if not (before.has_relation and after.has_relation):
        return True if first.value == "-" or one_formula else None
    if first.value == "-" and (one_formula or any(glyph.type == "WIDE" for glyph in after.before)):
        return True
    return None if one_formula or (first.value == "-" and row.indented) else False
