r"""What a display states: chains of relations, and the conditions under which it states them.

After "for", "if" or `\forall`, in brackets, before `\implies`, or as a mere range set apart from the claim, a relation is
a condition. After other words, such as "since", it is a reason, and is left out.
"""

import re
from dataclasses import dataclass, field

from pacsym.errors import InputError
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tex.rows import Clause, Row, levels, rows_of, runs_on

_CONDITIONAL = re.compile(
    r"(?:for(?: all| any| every| each)?|if|when|whenever|where|with|provided(?: that)?|assuming|as long as|such that)"
)
_REASON = re.compile(r"(?:since|because|by|as|using|from|see)\b(?! long)")
_HEDGE = re.compile(r"\b(?:for|if|when|whenever|where|with|provided|assuming|unless|otherwise|w ?p|w ?h ?p|a s|long)\b")
_ONWARDS = re.compile("then|(?:and )?(?:so|hence|thus|therefore)(?: that)?|we have")


@dataclass(eq=False)
class Statement:
    """`clause` is a chain. Each condition comes with the place in the source from which on it applies.

    `doubts` are conditions in words, which were not understood. With an `obstacle`, the chain is not a claim at all."""

    clause: Clause
    conditions: list[tuple[int, list[Clause]]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    obstacle: InputError | None = None
    shares: list[Clause] = field(default_factory=list)  # the a of "a, b > 0"


def statements(glyphs: list[Glyph], one_formula: bool = False) -> list[Statement]:
    """With `one_formula`, as in a multline, a new row never starts a new statement."""
    display = _Display(one_formula)
    rows = rows_of(glyphs)
    for row in rows:
        display.add(row, is_last=row is rows[-1])
    for statement in display.found:
        statement.obstacle = statement.obstacle or display.obstacle
    return display.found


def _words(clause: Clause) -> str:
    prose = " ".join(glyph.value for glyph in clause.before if glyph.type == "PROSE")
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"\\[A-Za-z]+", " ", prose).lower()))


class _Display:
    def __init__(self, one_formula: bool) -> None:
        self.one_formula = one_formula
        self.found: list[Statement] = []
        self.premises: list[tuple[int, list[Clause]]] = []  # for all statements to come
        self.doubts: list[str] = []
        self.obstacle: InputError | None = None
        self.punctuated = False

    def add(self, row: Row, is_last: bool) -> None:
        if _HEDGE.search(row.intertext.lower()):
            self.doubts.append("the words between the rows may state a condition")
            for statement in self.found[-1:]:
                statement.doubts.append(self.doubts[-1])
        here: list[Statement] = []
        conditions: list[Clause] = []
        role = "claim"
        for clause in row.clauses:
            role = self.role(clause, role, here, conditions)
            if any(glyph.type == "IMPLIES" for glyph in clause.before):
                self.suppose(here or self.found)
                here, role = [], "claim"
            if not clause.glyphs or role == "reason":
                continue
            if role == "condition":
                conditions.append(clause)
            else:
                if conditions and not here:
                    self.premises.append((0, conditions))
                    conditions = []
                here.append(self.claim(clause, row if clause is row.clauses[0] else None))
        self.punctuated = any(glyph.type in ("COMMA", "STOP") for glyph in row.clauses[-1].before)
        if conditions:
            start = 0 if is_last or not here else min(each.glyphs[0].start for each in row.clauses if each.glyphs)
            for statement in self.found if not here or (is_last and len(self.found) == 1) else here:
                statement.conditions.append((start, conditions))
            for statement in self.found if is_last and here else ():
                if statement not in here:
                    statement.doubts.append("the condition in the last row may apply here too")
            self.premises += [(0, conditions)] * (not self.found)

    def role(self, clause: Clause, role: str, here: list[Statement], conditions: list[Clause]) -> str:
        """Whether the clause is a claim, a condition or a reason. `role` is that of the clause before it."""
        if not clause.before:
            return role
        words = _words(clause)
        for glyph in clause.before:
            if glyph.type == "LOGIC" or (words == "or" and role == "claim"):
                reason = "a statement with 'or', 'if and only if' or 'there exists' is not a chain of relations"
                self.obstacle = NotArithmetic(reason, position=glyph.start)
        if role == "reason" or _REASON.match(words):
            return "reason"
        if _CONDITIONAL.fullmatch(words) and (clause.glyphs or not here):
            return "condition"
        if _ONWARDS.fullmatch(words) or (words == "and" and role == "claim"):
            return "claim"
        if words and words != "and":
            if _HEDGE.search(words) or not here or role == "condition":
                for doubts in [each.doubts for each in here or self.found] + [self.doubts] * (not here):
                    doubts.append(f"the words '{words}' may state a condition")
            return "reason" if here else "claim"
        set_apart = any(glyph.type in ("WIDE", "TAB") or glyph.value == ":" for glyph in clause.before)
        if role == "condition":
            leads = not here and conditions and conditions[-1].has_relation and not _is_range(clause)
            return "claim" if (leads or (not here and set_apart and conditions)) and clause.glyphs else role
        if here and clause.glyphs and here[-1].clause.has_relation:
            if _in_brackets(clause):
                inner = Clause(glyphs=clause.glyphs[1:-1])
                is_reason = inner.glyphs[:1] and inner.glyphs[0].type == "PROSE" and _REASON.match(_lower(inner))
                return "condition" if inner.has_relation and not is_reason else "reason"
            if set_apart and _is_range(clause) and not _is_range(here[-1].clause):
                return "condition"
        return role

    def claim(self, clause: Clause, row: Row | None) -> Statement:
        """`row` is given if the clause starts it."""
        last = self.found[-1] if self.found else None
        has_words = any(glyph.type in ("PROSE", "IMPLIES") for glyph in clause.before)
        if last and row and (not (self.punctuated or has_words) or clause.glyphs[0].type == "RELATION"):
            joined = runs_on(last.clause, row, self.one_formula)
            if joined is None:
                reason = "this row could continue the one above or start a new formula; start it with its operator"
                start = clause.glyphs[0].start
                last.clause.glyphs.append(Glyph("FAULT", "", start, start, meaning=InputError(reason, position=start)))
            if joined is not False:
                last.clause.glyphs += clause.glyphs
                return last
        if last and clause.glyphs[0].type == "RELATION":  # after a comma or a reason in the same row
            last.clause.glyphs += clause.glyphs
            return last
        statement = Statement(Clause(clause.before, list(clause.glyphs)), list(self.premises), list(self.doubts))
        if last and not last.clause.has_relation and any(glyph.value == "," for glyph in clause.before):
            statement.shares = [*last.shares, self.found.pop().clause]
        self.found.append(statement)
        return statement

    def suppose(self, premises: list[Statement]) -> None:
        """What stands before an implication is not claimed."""
        if not premises:
            self.doubts.append("this follows from something before the display")
        steps = [each for each in premises if self.premises and each.conditions]  # the B of A => B => C
        self.premises.append((0, [part for each in premises for part in (*each.shares, each.clause)]))
        self.found = [each for each in self.found if each in steps or each not in premises]
        self.punctuated = True


def _lower(clause: Clause) -> str:
    return clause.glyphs[0].value.strip().lower()


def _in_brackets(clause: Clause) -> bool:
    return clause.glyphs[0].value in ("(", "[") and not any(outside for _, outside in levels(clause.glyphs))


def _is_range(clause: Clause) -> bool:
    r"""Whether it only bounds variables, as `0 < x \le 1/2` and `x \in [0, 1]` do."""
    sides: list[list[Glyph]] = [[]]
    for glyph, outside in levels(clause.glyphs):
        if outside and glyph.value in (r"\in", r"\to"):
            return True
        sides.append([]) if outside and glyph.type == "RELATION" else sides[-1].append(glyph)
    return all(len(side) == 1 or not any(glyph.type == "NAME" for glyph in side) for side in sides)
