r"""The names that a paper introduces, and how formulas in them are read and printed.

>>> paper = Vocabulary(log_base=2)
>>> c = paper.sequence("c(k)", first=[1], step="2 + log(c(k - 1))", latex="c_{#1}")
>>> paper.latex(paper.term(c(3) + 1))
'c_{3} + 1'
"""

import re
from collections.abc import Callable, Mapping, Sequence

import sympy

from pacsym.errors import InputError
from pacsym.render.lines import glued, wrapped
from pacsym.terms.formulas import LogBase, as_relations, as_term
from pacsym.terms.latex import latex
from pacsym.terms.notation import Notation, escape
from pacsym.terms.plain import plain
from pacsym.terms.reader import read_name
from pacsym.terms.substitution import fresh, recursion_step, replace, substitute
from pacsym.terms.sympy_bridge import Expression, to_sympy
from pacsym.terms.tree import Formula, Term, apply, function, node, nodes, opaque, recursion, variable

_HEAD = re.compile(r"\s*([^\s(),]+)\s*(?:\(([^()]*)\))?\s*")
_SLASH = "\N{FRACTION SLASH}"  # stands in for "/", which no variable's name may contain


class Vocabulary:
    """`setting` is prose that introduces the quantities. In all prose, formulas stand between backticks.

    `names` gives LaTeX for variables. A `latex` or `text` template has #1, #2, ... for the arguments."""

    def __init__(
        self, setting: str = "", *, title: str = "", names: Mapping[str, str] | None = None, log_base: LogBase = None
    ) -> None:
        self.setting, self.title, self.log_base = setting, title, log_base
        self._names = dict(names or {})
        self._functions: dict[str, Term | None] = {}
        self._numbers: dict[str, Term] = {}
        self._parameters: dict[str, list[str]] = {}
        self._latex: dict[str, str] = {}
        self._text: dict[str, str] = {}
        self._quantities: dict[str, Vocabulary] = {}  # where each was introduced

    def section(self, setting: str = "", *, title: str = "") -> "Vocabulary":
        """A later part of the same paper. It knows the names introduced so far, and may add its own."""
        later = Vocabulary(setting, title=title, log_base=self.log_base)
        vars(later).update({name: dict(table) for name, table in vars(self).items() if isinstance(table, dict)})
        return later

    # Introducing names. Each method returns the SymPy function, or symbol, that stands for the new name.

    def quantity(self, head: str, *, latex: str = "", text: str = "") -> Expression:
        """A function about which nothing is known, such as a probability. List every parameter that it depends on."""
        name, parameters = self._new(head, latex, text)
        if not parameters:
            raise InputError(f"a quantity is a function of its parameters; write {name}(m, d) or the like")
        self._functions[name], self._quantities[name] = None, self
        return sympy.Function(name)

    def define(self, head: str, body: object, *, latex: str = "") -> Expression:
        """A function `f(x, y)` given by a formula, or a named number."""
        meaning = self.term(body)
        name, parameters = self._new(head, latex, "")
        defined = _closed(function(parameters, meaning, name))
        if parameters:
            self._functions[name] = defined
            return sympy.Function(name)
        self._numbers[name], self._text[name] = defined(), name
        self._latex[name] = latex or self.latex(variable(name))
        return sympy.Symbol(name)

    def sequence(
        self, head: str, *, first: Sequence[object], step: object, start: int = 1, latex: str = ""
    ) -> Expression:
        """`c(k, ...)`, with the values `first` from index `start` on, and then `step`, a formula in `c(k - 1, ...)`."""
        values = [self.term(value) for value in first]
        name, parameters = self._new(head, latex, "")
        if not parameters or not values or start < 0:
            raise InputError(f"the sequence {name} needs an index, a first value and a start of at least 0")
        index, *others = parameters
        self._functions[name] = None
        previous, before = fresh("previous", parameters), opaque(name, variable(index) - 1, *map(variable, others))
        body = replace(self.term(step), {before: variable(previous)})
        if f"{name}/{len(parameters)}" in body.free:
            raise InputError(f"the step of {name} may refer to the sequence only as {before}")
        if any(index in value.free for value in values):
            raise InputError(f"a first value of {name} may not mention the index {index}")
        self._functions[name] = _closed(recursion(name, index, previous, others, start, values, body))
        return sympy.Function(name)

    def _new(self, head: str, latex: str, text: str) -> tuple[str, list[str]]:
        match = _HEAD.fullmatch(head)
        if match is None:
            raise InputError(f"expected a name with its parameters, such as f(x, y), not {head!r}")
        name, parameters = read_name(match[1]), [read_name(each) for each in re.findall(r"[^\s,]+", match[2] or "")]
        if name in self._parameters or len(set(parameters)) < len(parameters):
            raise InputError(f"{head} introduces a name twice")
        self._parameters[name] = parameters
        self._latex |= {name: latex} if latex else {}
        self._text |= {name: text} if text else {}
        return name, parameters

    def shared_quantities(self, other: "Vocabulary") -> list[str]:
        """The quantities that two different vocabularies both introduce, perhaps with different meanings."""
        return sorted(name for name, home in self._quantities.items() if other._quantities.get(name, home) is not home)

    # Reading

    def term(self, source: object) -> Term:
        return self._resolved(as_term(source, log_base=self.log_base, functions=self._functions))

    def relations(self, source: object) -> tuple[Formula, ...]:
        return tuple(map(self._resolved, as_relations(source, log_base=self.log_base, functions=self._functions)))

    def relation(self, source: object) -> Formula:
        found = self.relations(source)
        if len(found) != 1:
            raise InputError(f"expected one relation, not {len(found)}; write a chain with calc")
        return found[0]

    def _resolved(self, read: Term) -> Term:
        for name, slash, arity in (symbol.partition("/") for symbol in read.free):
            if slash and name in self._parameters and int(arity) != len(self._parameters[name]):
                raise InputError(f"{name} takes the arguments {', '.join(self._parameters[name])}, in {read}")
        return substitute(read, self._numbers)

    # Writing

    def sympy(self, source: Term, symbols: Mapping[str, Expression] | None = None) -> Expression:
        return to_sympy(replace(source, {call: variable(name) for name, call in self._numbers.items()}), symbols)

    @property
    def notation(self) -> Notation:
        return Notation(self._names, self._latex, log2_as_log=str(self.log_base) == "2")

    def latex(self, source: Term) -> str:
        return latex(source, self.notation)

    def text(self, source: Term) -> str:
        """The plain syntax, with each quantity that has a `text` template written by it."""
        written: dict[Term, Term] = {}
        for part in nodes(source):
            args = tuple([written[arg] for arg in part.args])
            written[part] = node(part.op, args, part.name, part.binds)
            name = part.args[0].name if part.op == "call" else part.name
            if part.op in ("call", "opaque") and name in self._text:
                shown = self._text[name]
                for position, arg in enumerate(args[part.op == "call" :], 1):
                    shown = shown.replace(f"#{position}", plain(arg))
                written[part] = variable(shown.replace("/", _SLASH))
        return plain(written[source]).replace(_SLASH, "/").replace(" == ", " = ")

    def introduction(self) -> str:
        """The setting and the definitions, as text."""
        defined = [*self._functions.values(), *(call.args[0] for call in self._numbers.values())]
        lines = [wrapped(self._definition(each), "  ", 6) for each in defined if each is not None]
        return "\n".join(filter(None, [wrapped(self.prose_text(self.setting)), *lines]))

    def _definition(self, defined: Term) -> str:
        if defined.op == "lambda":
            return self.text(apply("==", defined(*map(variable, defined.binds)), defined.args[0]))
        start, *first, _ = defined.args
        index, _, *parameters = map(variable, defined.binds)
        step = recursion_step(defined, index, defined(index - 1, *parameters), *parameters)
        values: list[tuple[Term | int, Term]] = [*enumerate(first, int(start.name)), (index, step)]
        return ", ".join(self.text(apply("==", defined(at, *parameters), value)) for at, value in values)

    def prose_latex(self, prose: str) -> str:
        return self._prose(prose, escape, lambda formula: f"${self.latex(formula)}$")

    def prose_text(self, prose: str) -> str:
        return self._prose(prose, str, lambda formula: glued(self.text(formula)))

    def _prose(self, prose: str, words: Callable[[str], str], formula: Callable[[Term], str]) -> str:
        def mathematics(source: str) -> str:
            return formula(self.relation(source) if re.search("[<>=]", source) else self.term(source))

        parts = " ".join(prose.split()).split("`")
        return "".join(mathematics(part) if position % 2 else words(part) for position, part in enumerate(parts))


def _closed(definition: Term) -> Term:
    """A definition may use quantities, unless it is recursive, but no variable besides its parameters."""
    stray = sorted(name for name in definition.free if "/" not in name or definition.op == "recursion")
    if stray:
        raise InputError(f"the definition of {definition.name} uses {', '.join(stray)}, which is not a parameter")
    return definition
