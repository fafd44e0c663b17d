r"""LaTeX formulas as terms, claims and hypotheses.

>>> read_term(r"\frac12 d\ln(2em/d)")
1/2*d*ln(2*e*m/d)
>>> [(link.relation, link.given) for link in read_links(r"\ln x \le x - 1 \quad \text{for all } x > 0.")]
[(ln(x) <= x - 1, (x > 0,))]
>>> read_term(r"\ln m/d")
Traceback (most recent call last):
pacsym.errors.InputError: this could mean ln(m)/d or ln(m/d); write the one you mean (column 6)
  \ln m/d
       ^
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pacsym.errors import InputError
from pacsym.terms.claim import Claim
from pacsym.terms.tex.conditions import Conditions, conditions_of, side_of, sign_of
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic, glyphs
from pacsym.terms.tex.grammar import term_of
from pacsym.terms.tex.naming import evidence, named, refuse_collisions
from pacsym.terms.tex.ranges import with_ranges
from pacsym.terms.tex.rows import Clause, split
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tex.statements import Statement, statements
from pacsym.terms.tree import Formula, Term, apply

_NOTHING_KNOWN = Setting()


@dataclass(frozen=True)
class Link:
    """One relation sign of a display. Unless there is a `fault`, it states `relation` under the side conditions.

    With `doubts`, the display has further conditions that could not be read."""

    position: int
    relation: Formula | None = None
    fault: InputError | None = None
    given: tuple[Formula, ...] = ()
    integers: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


class Formulas:
    """A piece of LaTeX, ready to be read. How its names are used anywhere in it is evidence for all of it."""

    def __init__(self, text: str, setting: Setting = _NOTHING_KNOWN, one_formula: bool = False) -> None:
        self.glyphs = with_ranges(named(glyphs(text, setting.variables), setting))
        refuse_collisions(self.glyphs, text)
        self.evidence = seen = evidence(self.glyphs)
        variables = setting.variables | (seen.variables - seen.called)
        self.setting = replace(setting, variables=variables, called=setting.called | seen.called)
        self.statements = statements(self.glyphs, one_formula)

    def links(self) -> Iterator[Link]:
        for statement in self.statements:
            sides, signs = split(statement.clause.glyphs, "RELATION")
            if not signs:
                continue
            terms = [self._side(side, signs[max(0, index - 1)]) for index, side in enumerate(sides)]
            if not sides[0] and not statement.obstacle:
                reason = "the left side is not a formula of this display"
                terms[0] = NotArithmetic(reason, position=signs[0].start)
            for index, sign in enumerate(signs):
                yield self._link(statement, sign, terms[index], terms[index + 1])
                for shared in statement.shares if index == 0 else ():
                    yield self._link(statement, sign, self._side(shared.glyphs, sign), terms[1])

    def hypotheses(self) -> Conditions:
        """Everything that is stated, taken as given."""
        clauses: list[Clause] = []
        for statement in self.statements:
            start = statement.clause.glyphs[0].start
            if statement.obstacle or statement.doubts:
                raise statement.obstacle or NotArithmetic(statement.doubts[0], position=start)
            clauses += [*statement.shares, statement.clause]
            clauses += [clause for _, conditions in statement.conditions for clause in conditions]
        for glyph in self.glyphs:
            is_conditional = glyph.type == "PROSE" and re.search(r"\b(?:for|if|when|whenever|provided)\b", glyph.value)
            if is_conditional or glyph.type == "IMPLIES":
                raise NotArithmetic("a hypothesis cannot have a condition of its own", position=glyph.start)
        found = conditions_of(clauses, self.setting)
        if not any(clause.has_relation for clause in clauses):
            raise InputError(r"expected a relation, such as x \le 1", position=0)
        return found

    def term(self) -> Term:
        if not self.statements:
            raise InputError("the formula is empty")
        first, *others = self.statements
        if others or first.shares or first.conditions or first.doubts or first.clause.has_relation:
            raise InputError("expected a single term, not a relation or a list", position=first.clause.glyphs[0].start)
        return term_of(first.clause.glyphs, self.setting)

    def _side(self, side: list[Glyph], beside: Glyph) -> Term | InputError:
        try:
            return side_of(side, beside, self.setting)
        except InputError as error:
            return error.with_traceback(None)

    def _link(self, statement: Statement, sign: Glyph, left: Term | InputError, right: Term | InputError) -> Link:
        faults = [each for each in (statement.obstacle, left, right) if isinstance(each, InputError)]
        try:
            op = sign_of(sign)
        except InputError as error:
            faults.insert(0, error.with_traceback(None))
        if faults or not isinstance(left, Term) or not isinstance(right, Term):
            return Link(sign.start, fault=next((each for each in faults if isinstance(each, NotArithmetic)), faults[0]))
        given: list[Formula] = []
        integers: list[str] = []
        doubts = list(statement.doubts)
        for start, clauses in statement.conditions:
            try:
                conditions = conditions_of(clauses if start <= sign.start else [], self.setting)
            except InputError as error:
                doubts.append(f"a condition was not read ({error.reason})")
            else:
                given += conditions.relations
                integers += conditions.integers
        return Link(sign.start, apply(op, left, right), None, tuple(given), tuple(integers), tuple(doubts))


def read_term(text: str, setting: Setting = _NOTHING_KNOWN) -> Term:
    with _showing(text):
        return Formulas(text, setting).term()


def read_links(text: str, setting: Setting = _NOTHING_KNOWN) -> list[Link]:
    """The links of `text`, every part of which must be read."""
    with _showing(text):
        formulas = Formulas(text, setting)
        for statement in formulas.statements:
            if not statement.clause.has_relation:
                term_of(statement.clause.glyphs, formulas.setting)
                raise InputError(r"expected a relation, such as x \le 1", position=statement.clause.glyphs[0].start)
        _refuse_shared_sides(formulas)
        links = list(formulas.links())
        for link in links:
            if link.fault or link.doubts:
                raise link.fault or InputError(link.doubts[0], position=link.position)
        if not links:
            raise InputError("no claim was found; after a condition, it starts with a colon or a comma")
        return links


def read_claim(text: str, setting: Setting = _NOTHING_KNOWN) -> Claim:
    """The links, with their side conditions as hypotheses."""
    links = read_links(text, setting)
    if len({(link.given, link.integers) for link in links}) > 1:
        raise InputError("the relations of one claim must have the same conditions", text, links[-1].position)
    relations = tuple(link.relation for link in links if link.relation is not None)
    return Claim(relations, links[0].given, links[0].integers)


def read_hypotheses(text: str, setting: Setting = _NOTHING_KNOWN) -> Conditions:
    with _showing(text):
        return Formulas(text, setting).hypotheses()


@contextmanager
def _showing(text: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(error.reason, text, error.position or 0) from None


def _refuse_shared_sides(formulas: Formulas) -> None:
    """`0 < a, b < 1` is as doubtful in a claim as in a hypothesis."""
    clauses: list[Clause] = [part for each in formulas.statements for part in (*each.shares, each.clause)]
    if len(clauses) > 1:
        conditions_of(clauses, formulas.setting)
