r"""What a display states: chains of relations, and the conditions under which it states them.

After "for", "if" or `\forall`, in brackets, before `\implies`, or as a mere range after the claim, a relation is
a condition. After other words, such as "since", or in the margin, it is a reason, and is left out.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pacsym.errors import InputError
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tex.punctuation import INFIX, LABEL, LAYOUT, is_ellipsis
from pacsym.terms.tex.rows import Clause, Row, levels, rows_of, runs_on, split
from pacsym.terms.tokens import ambiguous

_CONDITIONAL = re.compile(
    r"(?:(?:which )?(?:holds|(?:is )?valid) )?"
    r"(?:for(?: all| any| every| each)?(?: real(?:s| numbers?)?| integers?)?|if|when|whenever|where|with"
    r"|provided(?: that)?|assuming|as long as|such that|s t|once|given(?: that)?)"
)
_REASON = re.compile(
    r"(?:since|because|by|as|using|from|see|lemma|fact|theorem|corollary|proposition|definition|eq)\b(?! long)"
)
_HEDGE = re.compile(
    r"\b(?:for|if|when|whenever|where|with|provided|assuming|unless|otherwise|w ?p|w ?h ?p|a s|long|once|given|s t"
    r"|subject to|in expectation|in probability|almost surely|eventually|up to|except|fails?|false"
    r"|not|never|cannot|contradict\w*|^(?:on|in$|at|near|under|outside|until)|on the event)\b"
)
_IMPLIES = re.compile("(?:which |this )?implies(?: that)?")
_MAY_BE_A_NAME = re.compile(r"\s*(?!holds|always|again|too|here)[A-Za-z]+\s*")
_ARROWS = (r"\to", r"\rightarrow", r"\longrightarrow")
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
        _doubt_connectives(statement)
    return display.found


def _doubt_connectives(statement: Statement) -> None:
    r"""Between two relations, an arrow may mean "implies", and `\wedge` "and": `x > 0 \wedge y > 0`."""
    if not any(glyph.type == "LATTICE" or glyph.value in _ARROWS for glyph in statement.clause.glyphs):
        return
    sides, signs = split(statement.clause.glyphs, "RELATION")
    if any(sign.value in _ARROWS for sign in signs[1:-1]):
        statement.doubts.append("the arrow may be an implication")
    for side, following in zip(sides[1:-1], sides[2:], strict=True):
        ends_in_a_number = not any(glyph.type == "NAME" for glyph in following)
        for glyph in split(side, "LATTICE")[1]:
            if glyph.spaced or glyph.meaning == "logical" or ends_in_a_number:
                word, function = ("and", "min") if glyph.value == r"\wedge" else ("or", "max")
                glyph.type, glyph.meaning = "FAULT", ambiguous(f"'{word}'", rf"\{function}", glyph.start)


def _is_label(glyph: Glyph) -> bool:
    return glyph.type == "PROSE" and bool(LABEL.fullmatch(glyph.value))


def _words(clause: Clause) -> str:
    prose = " ".join(glyph.value for glyph in clause.before if glyph.type == "PROSE" and not _is_label(glyph))
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"\\[A-Za-z]+", " ", prose).lower()))


class _Display:
    def __init__(self, one_formula: bool) -> None:
        self.one_formula = one_formula
        self.found: list[Statement] = []
        self.premises: list[tuple[int, list[Clause]]] = []  # for all statements to come
        self.doubts: list[str] = []
        self.obstacle: InputError | None = None
        self.punctuated = False
        self.is_interrupted = False  # the row above is a condition that is set like a chain
        self.above: list[Statement] = []  # those of the last row that had any

    def add(self, row: Row, is_last: bool) -> None:
        if _HEDGE.search(row.intertext.lower()):
            self.doubts.append("the words between the rows may state a condition")
            for statement in self.found[-1:]:
                statement.doubts.append(self.doubts[-1])
        here: list[Statement] = []
        conditions: list[Clause] = []
        role, in_reason = "claim", False
        settled = 0  # so many statements of the row have had conditions of their own
        for clause, following in pairwise([*row.clauses, Clause()]):
            if conditions and here and _starts_another_claim(conditions, clause, following):
                for statement in here[settled:]:
                    statement.conditions.append((0, conditions))
                conditions, role, settled = [], "claim", len(here)
            role = self.role(clause, role, here, conditions)
            if clause.before and _is_implied(clause) and not in_reason:
                self.suppose(here or self.found)
                here, role = [], "claim"
            in_reason = role == "reason" and clause.has_relation
            if not clause.glyphs or role == "reason":
                continue
            if role == "condition":
                for statement in here[settled:] if conditions and _may_be_a_claim(clause) else ():
                    reason = (
                        "this could be a further condition or another claim; write 'if' before it, or start a new row"
                    )
                    statement.obstacle = InputError(reason, position=clause.glyphs[0].start)
                conditions.append(clause)
            else:
                if conditions and not here:
                    self.premises.append((0, conditions))
                    conditions = []
                here.append(self.claim(clause, row if clause is row.clauses[0] else None))
        self.above = [each for each in dict.fromkeys(here) if each in self.found[-len(here) :]] or self.above
        self.punctuated = any(glyph.type in ("COMMA", "STOP") for glyph in row.clauses[-1].before)
        self.is_interrupted = not here and any(clause.is_aligned for clause in conditions)
        if conditions:
            start = 0 if is_last or not here else min(each.glyphs[0].start for each in row.clauses if each.glyphs)
            for statement in self.found if not here or (is_last and len(self.found) == 1) else here[settled:]:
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
            if glyph.type == "LOGIC" or (words in ("or", "iff", "if and only if") and role == "claim"):
                reason = "a statement with 'or', 'if and only if' or 'there exists' is not a chain of relations"
                self.obstacle = NotArithmetic(reason, position=glyph.start)
        if words == "as" and any(glyph.value in _ARROWS for glyph in clause.glyphs):
            for statement in here or self.found:
                statement.doubts.append("it may be meant only in the limit")
        if _REASON.match(words) and clause.is_aligned and not here and role == "claim":
            return "claim"  # it has a row of its own, and a place in the column of relations
        if role == "reason" or _REASON.match(words):
            return "reason"
        if _CONDITIONAL.fullmatch(words) and (clause.glyphs or not here):
            return "condition"
        if _ONWARDS.fullmatch(words) or _IMPLIES.fullmatch(words) or (words == "and" and role == "claim"):
            return "claim"
        has_words = any(glyph.type == "PROSE" and not _is_label(glyph) for glyph in clause.before)
        if self.found and not here and role == "claim" and has_words and not clause.is_aligned:
            for statement in self.found if _HEDGE.search(words) else ():
                statement.doubts.append(f"the words '{words}' may state a condition")
            return "reason"  # in a row of its own
        if words and words != "and":
            if _HEDGE.search(words) or not here or role == "condition":
                for doubts in [each.doubts for each in here or self.found] + [self.doubts] * (not here):
                    doubts.append(f"the words '{words}' may state a condition")
            elif clause.before[0].type == "PROSE" and _MAY_BE_A_NAME.fullmatch(clause.before[0].value):
                fault = NotArithmetic("this word could be a factor or a remark", position=clause.before[0].start)
                here[-1].clause.glyphs.append(replace(clause.before[0], type="FAULT", meaning=fault))
            return "reason" if here else "claim"
        set_apart = any(glyph.type in ("WIDE", "TAB") or glyph.value == ":" for glyph in clause.before)
        if role == "condition":
            leads = not here and conditions and conditions[-1].has_relation and not _is_range(clause)
            return "claim" if (leads or (not here and set_apart and conditions)) and clause.glyphs else role
        if here and clause.glyphs and here[-1].clause.has_relation:
            role = _role_after_a_claim(clause, here[-1].clause, set_apart)
            if role == "reason" and _may_be_a_condition(clause, here[-1].clause):
                for statement in here:
                    statement.doubts.append("the remark in brackets may state a condition")
        return role

    def claim(self, clause: Clause, row: Row | None) -> Statement:
        """`row` is given if the clause starts it."""
        last = self.found[-1] if self.found else None
        has_words = any(glyph.type in ("PROSE", "IMPLIES") for glyph in clause.before)
        if row and (len(self.above) > 1 or self.is_interrupted) and clause.glyphs[0].type == "RELATION":
            aligned = [each for each in self.above if each.clause.is_aligned]
            if len(aligned) != 1 or self.is_interrupted:
                reason = "this row could continue either of the chains above it; give each chain its own rows"
                self.found.append(Statement(clause, obstacle=InputError(reason, position=clause.glyphs[0].start)))
                return self.found[-1]
            last = aligned[0]
            self.found.append(self.found.pop(self.found.index(last)))
        if last and row and (not (self.punctuated or has_words) or clause.glyphs[0].type == "RELATION"):
            joined = runs_on(last.clause, row, self.one_formula)
            if joined is None:
                reason = "this row could continue the one above or start a new formula; start it with its operator"
                start = clause.glyphs[0].start
                last.clause.glyphs.append(Glyph("FAULT", "", start, start, meaning=InputError(reason, position=start)))
            if joined is not False:
                end, opening = last.clause.glyphs[-1], clause.glyphs[0]
                is_repeated = end.type in INFIX and end.value == opening.value  # on both sides of the break
                last.clause.glyphs += clause.glyphs[is_repeated:]
                return last
        if last and clause.glyphs[0].type == "RELATION":  # after a comma or a reason in the same row
            last.clause.glyphs += clause.glyphs
            return last
        statement = Statement(replace(clause, glyphs=list(clause.glyphs)), list(self.premises), list(self.doubts))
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
        self.punctuated, self.above = True, []


def _is_implied(clause: Clause) -> bool:
    return any(glyph.type == "IMPLIES" for glyph in clause.before) or bool(_IMPLIES.fullmatch(_words(clause)))


def _starts_another_claim(conditions: list[Clause], clause: Clause, following: Clause) -> bool:
    r"""Conditions that no word introduces end where the next formula starts: `a < b \ (a > 0), \quad c^2 < d`.
    Others end at a formula that has a condition with the same word: `A \text{ if } B, C \text{ if } D`."""
    if _words(clause) not in ("", "and") or not clause.has_relation:
        return False
    word = _words(conditions[0])
    if word and word != _words(following):
        return False
    return word not in ("", "for all") or not _is_range(clause)


def _may_be_a_claim(condition: Clause) -> bool:
    """For one that follows other conditions: whether it is set apart from them, and bounds no variable."""
    set_apart = any(glyph.type in LAYOUT for glyph in condition.before) and _words(condition) in ("", "and")
    return set_apart and condition.has_relation and not (_is_range(condition) or _bounds_a_variable(condition))


def _names(clause: Clause) -> set[str]:
    return {glyph.value for glyph in clause.glyphs if glyph.type == "NAME"}


def _role_after_a_claim(clause: Clause, claim: Clause, set_apart: bool) -> str:
    """For a clause that no word introduces. A reason must not pass for a condition: a wrong one proves too much."""
    kinds = [glyph.type for glyph in clause.before]
    if set_apart and "PROSE" in kinds:
        return "reason"
    if _in_brackets(clause):
        inner = [each for row in rows_of(clause.glyphs[1:-1]) for each in row.clauses if each.glyphs]
        is_reason = not inner or _REASON.match(_words(inner[0])) or not inner[-1].has_relation
        return "reason" if is_reason or not all(map(_bounds_a_variable, inner)) else "condition"
    if any(map(is_ellipsis, clause.glyphs)) and _is_range(clause):
        return "condition"
    is_another_column = clause.is_aligned and "TAB" in kinds and not _names(clause) & _names(claim)
    if (set_apart or _names(clause) <= _names(claim)) and _is_range(clause) and not _is_range(claim):
        return "claim" if is_another_column else "condition"
    return "reason" if kinds.count("TAB") > 1 and not clause.is_aligned else "claim"


def _may_be_a_condition(remark: Clause, claim: Clause) -> bool:
    r"""Whether it compares the claim's variables with a number, without a word, as `(\eta L \le 1)` does."""
    if not _in_brackets(remark) or any(glyph.type == "PROSE" for glyph in (*remark.before, *remark.glyphs)):
        return False
    sides, signs = split(remark.glyphs[1:-1], "RELATION")
    return bool(signs) and _names(remark) <= _names(claim) and not all(_names(Clause(glyphs=side)) for side in sides)


def _is_a_variable(side: list[Glyph]) -> bool:
    """Whether it is one symbol, perhaps between bars."""
    return len(side) == 1 or (len(side) == 3 and side[0].value in ("|", r"\lvert"))


def _bounds_a_variable(clause: Clause) -> bool:
    """Whether a variable stands alone on one side, and on no other."""
    sides, _ = split(clause.glyphs, "RELATION")
    names = [glyph.value for glyph in clause.glyphs if glyph.type == "NAME"]
    return any(_is_a_variable(side) and names.count(side[len(side) // 2].value) == 1 for side in sides)


def _in_brackets(clause: Clause) -> bool:
    return clause.glyphs[0].value in ("(", "[") and not any(outside for _, outside in levels(clause.glyphs))


def _is_range(clause: Clause) -> bool:
    r"""Whether it only bounds variables, as `0 < x \le 1/2` and `x \in [0, 1]` do."""
    sides, signs = split(clause.glyphs, "RELATION")
    if any(sign.value in (r"\in", r"\to") for sign in signs):
        return True
    return all(_is_a_variable(side) or not any(glyph.type == "NAME" for glyph in side) for side in sides)
