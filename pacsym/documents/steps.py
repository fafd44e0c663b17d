"""Each link of each display as a claim to decide, or with the reason why it is none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pacsym.documents.displays import Display
from pacsym.documents.marks import Gap, Scope, defines_a_function
from pacsym.documents.scanning import Boundary, Mark, Problem, scan
from pacsym.documents.sources import Place
from pacsym.errors import InputError
from pacsym.files import NOT_UTF8, is_garbled
from pacsym.terms.claim import Claim
from pacsym.terms.formulas import LogBase
from pacsym.terms.names import is_one_letter, parts
from pacsym.terms.tex.glyphs import NotArithmetic
from pacsym.terms.tex.reading import Formulas, Link
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tree import Formula

_DECLARATIONS = ("log", "given", "integer", "let")
_ABOUT_THE_NEXT = ("assume", "check", "skip")
_KEYWORD = re.compile(r"[\s\ufffd]*([A-Za-z]*)(.*)", re.DOTALL)
_ANOTHER = re.compile(r"[,;]\s*(?:(?:given|integers?|let)\s|log\s*=)")


@dataclass(frozen=True)
class Step:
    """Without a `claim`, the `verdict` is known already. With one, a `reason` says why a failure is no alarm."""

    place: Place
    claim: Claim | None = None
    verdict: str | None = None
    reason: str | None = None
    is_marked: bool = False


def steps_of(path: Path, log_base: LogBase = None) -> Iterator[Step]:
    paper = _Paper(Scope(Setting.of(log_base).base))
    for event in scan(path):
        match event:
            case Boundary():
                paper.scopes.append(paper.scopes[-1]) if event.opens else paper.scopes.pop()
            case Problem():
                yield Step(event.place, verdict="error", reason=event.reason)
            case Mark():
                yield from paper.mark(event)
            case Display():
                yield from paper.display(event)
    yield from paper.unused_mark()


class _Paper:
    def __init__(self, scope: Scope) -> None:
        self.scopes = [scope]
        self.pending: tuple[str, Place] | None = None  # the mark about the next display
        self.called: frozenset[str] = frozenset()  # names that the paper has used as functions so far

    def mark(self, mark: Mark) -> Iterator[Step]:
        match = _KEYWORD.match(mark.text)
        assert match
        keyword, text, scope = match[1].lower().replace("integers", "integer"), match[2], self.scopes[-1]
        if keyword in _ABOUT_THE_NEXT and (keyword == "skip" or not text.strip(" .")):
            yield from self.unused_mark()
            self.pending = keyword, mark.place
            return
        try:
            if keyword in _ABOUT_THE_NEXT:
                raise InputError(f"nothing follows {keyword}, which is about the next display; did you mean given?")
            if mark.problem or keyword not in _DECLARATIONS:
                raise InputError(mark.problem or f"the marks are {', '.join(_DECLARATIONS + _ABOUT_THE_NEXT)}")
            self.scopes[-1] = scope.declaring(keyword, text)
        except InputError as error:
            gap = Gap(f"the mark in line {mark.place.line} was not read", None)
            self.scopes[-1] = replace(scope, gaps=(*scope.gaps, gap), has_claims=scope.has_claims or keyword == "given")
            cause = "each declaration needs a comment of its own" if _ANOTHER.search(text) else _cause(error)
            yield Step(mark.place, verdict="error", reason=f"cannot read this mark: {cause}")

    def unused_mark(self) -> Iterator[Step]:
        if self.pending:
            yield Step(self.pending[1], verdict="error", reason=f"no display follows this mark {self.pending[0]}")

    def display(self, display: Display) -> Iterator[Step]:
        role, self.pending = self.pending[0] if self.pending else "", None
        scope = self.scopes[-1]
        is_marked = role == "check" or (scope.has_claims and role != "skip")
        formulas = None
        try:
            if display.problem:
                raise InputError(display.problem)
            formulas = Formulas(display.text, scope.setting(self.called), "multline" in display.closer)
            self.called |= formulas.evidence.called
            if role == "assume":
                self.assume(scope.defining(formulas) if defines_a_function(formulas) else scope.assuming(formulas))
                return
        except InputError as error:
            if role == "assume":
                names = formulas.evidence.variables | formulas.evidence.called if formulas else None
                gap = Gap(f"the hypothesis in line {display.start.line} was not read", names)
                self.assume(replace(scope, gaps=(*scope.gaps, gap)))
            alarms = is_marked or role == "assume" or bool(display.problem and role != "skip")
            yield _unread(display.place(error.position), error, alarms)
            return
        links = sorted(formulas.links(), key=lambda link: link.position)
        for link in links:
            place = display.place(link.position)
            if role == "skip":
                yield Step(place, verdict="skipped", reason="it is marked skip")
            else:
                yield _step(link, place, scope, is_marked)
        if not links and (is_marked or role == "skip" or any(each.type == "FAULT" for each in formulas.glyphs)):
            yield Step(display.start, verdict="skipped", reason="no relation was found in this display")

    def assume(self, scope: Scope) -> None:
        """The display is an environment itself, and what it assumes outlasts it."""
        self.scopes[-2:] = [scope, scope]


def _unread(place: Place, error: InputError, alarms: bool) -> Step:
    verdict = "skipped" if isinstance(error, NotArithmetic) else "error" if alarms else "unchecked"
    return Step(place, verdict=verdict, reason=_cause(error))


def _cause(error: InputError) -> str:
    return NOT_UTF8 if is_garbled(error.reason) else error.reason


def _unexplained(relation: Formula, given: list[Formula]) -> str | None:
    """A name such as R_T or OPT that is a whole side and occurs nowhere else. The prose defines it: it is not free."""
    for side, other in (relation.args, relation.args[::-1]):
        is_named = side.op == "variable" and (parts(side.name)[1] or not is_one_letter(side.name))
        if is_named and not any(side.name in each.free for each in (other, *given)):
            return side.name
    return None


def _step(link: Link, place: Place, scope: Scope, is_marked: bool) -> Step:
    try:
        if link.fault or link.relation is None:
            raise link.fault or InputError("there is no relation here")
        relation = scope.written_out(link.relation)
        given, integers = scope.hypotheses()
        given += map(scope.written_out, link.given)
    except InputError as error:
        return _unread(place, error, is_marked)
    if quantity := _unexplained(relation, given):
        reason = f"no mark says what {quantity} stands for, so a bound on it cannot be checked"
        return Step(place, verdict="skipped", reason=reason)
    claim = Claim((relation,), tuple(dict.fromkeys(given)), tuple(dict.fromkeys([*integers, *link.integers])))
    # A hypothesis bears on the claim directly, or through the other hypotheses.
    names = set(relation.free)
    for _ in given if scope.gaps else ():
        names.update(*(each.free for each in given if names & each.free))
    gaps = [gap.reason for gap in scope.gaps if gap.names is None or gap.names & names]
    unmarked = [] if is_marked else ["no mark makes it a claim"]
    return Step(place, claim, reason=next(iter([*link.doubts, *gaps, *unmarked]), None), is_marked=is_marked)
