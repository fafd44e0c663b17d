r"""The names that a paper introduces, and how formulas in them are read and printed.

>>> paper = Vocabulary(log_base=2)
>>> c = paper.sequence("c(k)", first=[1], step="2 + log(c(k - 1))", latex="c_{#1}")
>>> paper.latex(paper.term(c(3) + 1))
'c_{3} + 1'
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy

import sympy

from pacsym.errors import InputError
from pacsym.render.lines import glued, wrapped
from pacsym.terms.formulas import LogBase, as_relations, as_term
from pacsym.terms.latex import latex
from pacsym.terms.notation import Notation, escape, printed_subterms
from pacsym.terms.plain import plain
from pacsym.terms.substitution import fresh, recursion_step, replace, substitute
from pacsym.terms.sympy_bridge import Expression
from pacsym.terms.sympy_export import to_sympy
from pacsym.terms.tree import Formula, Term, apply, function, node, nodes, opaque, recursion, variable
from pacsym.terms.words import read_name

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
        name, parameters = self._head(head)
        if not parameters:
            raise InputError(f"a quantity is a function of its parameters; write {name}(m, d) or the like")
        self._add(name, parameters, latex, text)
        self._functions[name], self._quantities[name] = None, self
        return sympy.Function(name)

    def define(self, head: str, body: object, *, latex: str = "") -> Expression:
        """A function `f(x, y)` given by a formula, or a named number."""
        name, parameters = self._head(head)
        defined = _closed(function(parameters, self._body(body, parameters), name))
        self._add(name, parameters, latex)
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
        name, parameters = self._head(head)
        values = [self._body(value, parameters) for value in first]
        if not parameters or not values or start < 0:
            raise InputError(f"the sequence {name} needs an index, a first value and a start of at least 0")
        index, *others = parameters
        previous, before = fresh("previous", parameters), opaque(name, variable(index) - 1, *map(variable, others))
        body = replace(self._body(step, parameters, name), {before: variable(previous)})
        if any(symbol.startswith(f"{name}/") for symbol in body.free):
            raise InputError(f"the step of {name} may refer to the sequence only as {before}")
        if any(index in value.free for value in values):
            raise InputError(f"a first value of {name} may not mention the index {index}")
        self._functions[name] = _closed(recursion(name, index, previous, others, start, values, body))
        self._add(name, parameters, latex)
        return sympy.Function(name)

    def _head(self, head: str) -> tuple[str, list[str]]:
        match = _HEAD.fullmatch(head)
        if match is None:
            raise InputError(f"expected a name with its parameters, such as f(x, y), not {head!r}")
        name, parameters = read_name(match[1]), [read_name(each) for each in re.findall(r"[^\s,]+", match[2] or "")]
        if name in self._parameters or len(set(parameters)) < len(parameters):
            raise InputError(f"{head} introduces a name twice")
        return name, parameters

    def _add(self, name: str, parameters: list[str], latex: str, text: str = "") -> None:
        self._parameters[name] = parameters
        self._latex |= {name: latex} if latex else {}
        self._text |= {name: text} if text else {}

    def _body(self, source: object, parameters: Sequence[str], *own: str) -> Term:
        """A parameter hides a number of the same name."""
        read = as_term(source, log_base=self.log_base, functions=self._functions | dict.fromkeys(own))
        return self._resolved(read, parameters)

    def check_names(self, *formulas: Formula) -> None:
        """A statement may have been read before a name in it was defined. Its proof would mean something else by it."""
        for part in nodes(*formulas):
            names = part.binds if part.op == "forall" else ()
            late = [name for name in (*names, *(part.free if part in formulas else ())) if name in self._numbers]
            late += [part.name] if part.op == "opaque" and self._functions.get(part.name) is not None else []
            if late:
                raise InputError(f"{min(late)} is used both with and without its definition; define it first")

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

    def _resolved(self, read: Term, bound: Sequence[str] = ()) -> Term:
        for name, slash, arity in (symbol.partition("/") for symbol in read.free):
            if slash and name in self._parameters and int(arity) != len(self._parameters[name]):
                raise InputError(f"{name} takes the arguments {', '.join(self._parameters[name])}, in {read}")
        return substitute(read, {name: call for name, call in self._numbers.items() if name not in bound})

    # Writing

    def sympy(self, source: Term, symbols: Mapping[str, Expression] | None = None) -> Expression:
        return to_sympy(replace(source, {call: variable(name) for name, call in self._numbers.items()}), symbols)

    def telling_apart(self, formulas: Sequence[Term]) -> "Vocabulary":
        """Without those templates that leave out an argument by which two terms of these formulas differ."""
        calls = [
            (part.name, part.args) if part.op == "opaque" else (part.args[0].name, part.args[1:])
            for part in printed_subterms(*formulas)
            if part.op in ("opaque", "call")
        ]

        def faithful(templates: dict[str, str]) -> dict[str, str]:
            looks = Counter(
                (name, *(arg for place, arg in enumerate(args, 1) if f"#{place}" in templates[name]))
                for name, args in calls
                if name in templates and "#*" not in templates[name]
            )
            alike = {look[0] for look, count in looks.items() if count > 1}
            return {name: template for name, template in templates.items() if name not in alike}

        plainer = copy(self)
        plainer._latex, plainer._text = faithful(self._latex), faithful(self._text)
        return plainer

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
                shown = _filled(self._text[name], args[part.op == "call" :])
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

        parts = re.split("`([^`]+)`", " ".join(prose.split()))
        return "".join(mathematics(part) if position % 2 else words(part) for position, part in enumerate(parts))


def _filled(template: str, args: Sequence[Term]) -> str:
    """With brackets wherever a neighbouring sign could otherwise take an argument, or the whole, apart."""

    def argument(place: re.Match[str]) -> str:
        if not 1 <= int(place[1]) <= len(args):
            raise InputError(f"the template {template!r} uses {place[0]}, but there is no such argument")
        arg, before, after = args[int(place[1]) - 1], template[: place.start()].strip(), template[place.end() :].strip()
        fenced = before.endswith(tuple("([{,;|<>=")) and after.startswith(tuple(")]},;|<>="))
        return plain(arg) if fenced or arg.op not in ("+", "-", "*", "/", "^", "neg") else f"({plain(arg)})"

    filled = re.sub("#([0-9])", argument, template)
    return f"({filled})" if re.search(r"[-+*/^]", re.sub(r"[(\[{].*[)\]}]", "", template)) else filled


def _closed(definition: Term) -> Term:
    """A definition may use quantities, unless it is recursive, but no variable besides its parameters."""
    if any(name.startswith(f"{definition.name}/") for name in definition.free):
        raise InputError(f"the definition of {definition.name} refers to itself; write a recursion with sequence()")
    stray = sorted(name for name in definition.free if "/" not in name or definition.op == "recursion")
    if stray:
        raise InputError(f"the definition of {definition.name} uses {', '.join(stray)}, which is not a parameter")
    return definition
