"""What the marks declare. A scope is immutable, so the end of an environment just goes back to the earlier one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pacsym.errors import InputError
from pacsym.terms.calls import base_of
from pacsym.terms.names import LETTER_NAMES
from pacsym.terms.substitution import substitute
from pacsym.terms.tex.conditions import side_of
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tex.reading import Formulas
from pacsym.terms.tex.rows import split
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tree import CONSTANTS, Formula, Term, apply, function, variable

MAX_SIZE = 5_000  # symbols of a formula with its definitions written out

_GREEK_WORD = re.compile(rf"(?<![A-Za-z\\{{])(?:{'|'.join(sorted(LETTER_NAMES))})(?![A-Za-z])")


@dataclass(frozen=True)
class Gap:
    """A hypothesis that could not be read. A claim about its `names` may hold because of it."""

    reason: str
    names: frozenset[str] | None  # None for all


@dataclass(frozen=True)
class Scope:
    base: Term | None = None
    given: tuple[Formula, ...] = ()
    integers: tuple[str, ...] = ()
    meanings: Mapping[str, Term] = field(default_factory=dict)  # of names, and of functions as "f/1"
    gaps: tuple[Gap, ...] = ()
    has_claims: bool = False

    def setting(self, called: frozenset[str] = frozenset()) -> Setting:
        functions = dict.fromkeys(name.partition("/")[0] for name in self.meanings if "/" in name)
        variables = frozenset(self.integers).union(self.meanings, *(each.free for each in self.given))
        return Setting(self.base, functions, variables, called, self.meanings)

    def written_out(self, term: Term) -> Term:
        """Without the names that `let` has defined."""
        term = substitute(term, self.meanings) if self.meanings else term
        for symbol in sorted(term.free):
            if "/" in symbol:
                name, _, count = symbol.partition("/")
                raise InputError(f"{name} is not defined for {count} argument{'s' * (count != '1')}")
        if term.size > MAX_SIZE:
            raise InputError(f"with its definitions written out, a formula may have at most {MAX_SIZE:,} symbols")
        return term

    def declaring(self, keyword: str, text: str) -> "Scope":
        if keyword == "log":
            return replace(self, base=base_of(re.sub(r"^\s*=|\\mathrm|[\s{}\x02\x03]", "", text).rstrip(".")))
        formulas = Formulas(_as_latex(text), self.setting())
        if keyword == "given":
            return replace(self.assuming(formulas), has_claims=True)
        if keyword == "let":
            return self.defining(formulas)
        names = [glyph for glyph in formulas.glyphs if glyph.type != "COMMA"]
        if not names or any(glyph.type != "NAME" or glyph.value in CONSTANTS for glyph in names):
            raise InputError("expected the names of variables, as in: integer m, d")
        return replace(self, integers=(*self.integers, *(glyph.value for glyph in names)))

    def assuming(self, formulas: Formulas) -> "Scope":
        found = formulas.hypotheses()
        given = (*self.given, *map(self.written_out, found.relations))
        return replace(self, given=given, integers=(*self.integers, *found.integers))

    def defining(self, formulas: Formulas) -> "Scope":
        scope = self
        if not formulas.statements:
            raise InputError(r"expected a definition, as in: let f(x) = x \ln x")
        for statement in formulas.statements:
            (head, *bodies), signs = split(statement.clause.glyphs, "RELATION")
            parameters = _parameters(head)
            if parameters is None or [sign.value for sign in signs] not in (["="], [":="]) or statement.shares:
                raise InputError(r"expected a definition, as in: let f(x) = x \ln x")
            if statement.conditions or statement.doubts:
                raise NotArithmetic("a definition cannot have a condition")
            name, setting = head[0].value, formulas.setting
            body = side_of(bodies[0], signs[0], replace(setting, variables=setting.variables.union(parameters)))
            if parameters:
                name, body = f"{name}/{len(parameters)}", function(parameters, body)
            body = scope.written_out(body)
            if name in body.free:
                raise InputError(f"the definition of {name} uses {name} itself")
            earlier = {known: substitute(meaning, {name: body}) for known, meaning in scope.meanings.items()}
            scope = replace(scope, meanings={**earlier, name: body})
        return scope

    def hypotheses(self) -> tuple[list[Formula], list[str]]:
        """The relations and the integers. A defined name that is declared an integer is its own floor."""
        defined = [self.written_out(variable(name)) for name in self.integers if name in self.meanings]
        whole = [apply("==", apply("floor", each), each) for each in defined if each.op not in ("floor", "ceil")]
        integers = [name for name in self.integers if name not in self.meanings]
        return [*map(self.written_out, self.given), *whole], integers


def _as_latex(mark: str) -> str:
    """A mark is never typeset, so its author may well type `eta != 0 and mu > 0`."""
    mark = _GREEK_WORD.sub(r"\\\g<0>", re.sub(r"\\[()]", " ", mark))
    return re.sub(r"(?<=\s)and(?=\s)", ";", mark).replace(" != ", r" \ne ")


def defines_a_function(formulas: Formulas) -> bool:
    """Whether an assumed display is like f(x) = ..., rather than a hypothesis."""
    for statement in formulas.statements[:1]:
        sides, signs = split(statement.clause.glyphs, "RELATION")
        is_new = bool(sides[0]) and sides[0][0].type == "NAME"
        return is_new and bool(_parameters(sides[0])) and [sign.value for sign in signs] in (["="], [":="])
    return False


def _parameters(head: list[Glyph]) -> list[str] | None:
    """Those of `f(x, y)`; none for a bare name; None for anything else."""
    shape = " ".join(glyph.value if glyph.type in ("OPEN", "CLOSE") else glyph.type for glyph in head)
    names = [glyph.value for glyph in head[2::2]]
    if not re.fullmatch(r"(?:NAME|CALL)(?: \( NAME(?: COMMA NAME)* \))?", shape) or len(set(names)) < len(names):
        return None
    return None if {head[0].value, *names} & CONSTANTS.keys() else names
