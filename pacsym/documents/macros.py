"""The author's macros. They are expanded as text, and never run."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pacsym.documents.sources import COMMAND, Source
from pacsym.errors import InputError
from pacsym.terms.tex.symbols import UNREADABLE

MAX_EXPANSION = 1_000_000  # characters

DEFINING = re.compile(r"\\(?:(?:re)?newcommand|g?def|let)(?![A-Za-z])")

_PARAMETER = re.compile(r"\\.|##|#[1-9]")
_STAR = re.compile(r"\*")
_STRUCTURE = re.compile(r"\\(?:begin|end|input|include)\b|(?<!\\)\\[\[\]]|\$\$")


@dataclass(frozen=True)
class Macro:
    """`defaults` has an entry for each argument: its value if it is optional, and otherwise None."""

    body: str
    defaults: tuple[str | None, ...] = ()
    starred: bool = False  # a star may follow the name, and changes only sizes
    final: bool = False  # the body is one of TeX's own commands, kept by \let, whatever its name means now
    in_prose: bool = False  # it matters outside displays too
    until: str = ""  # the command that ends its one argument, as in \def\bal#1\eal{...}

    def expansion(self, source: Callable[[], Source]) -> str:
        if self.starred:
            source().take(_STAR)
        values = {"##": "#"}
        for number, default in enumerate(self.defaults, 1):
            if self.until:
                given: str | None = source().up_to(self.until)
            else:
                given = source().argument() if default is None else source().option()
            values[f"#{number}"] = (default or "") if given is None else given
        if self.body.count("#") * max(map(len, values.values())) > MAX_EXPANSION:
            raise InputError(f"a macro may expand to at most {MAX_EXPANSION:,} characters")

        def filled(match: re.Match[str]) -> str:
            # Spaces keep a command's name apart from a letter of the argument or of the body.
            return f" {values[match[0]]} " if match[0][1].isdigit() and match[0] in values else match[0]

        return _PARAMETER.sub(filled, self.body).replace("##", "#") if self.defaults else self.body


class Macros:
    """A definition lasts to the end of its group or environment, as in TeX."""

    def __init__(self) -> None:
        self.known: dict[str, Macro] = {}
        self.comments: set[str] = set()  # environments whose text is dropped
        self.may_be_skipped = False  # the definition at hand is in a conditional whose value is not known
        self._callers: dict[str, set[str]] = {}
        self._shadowed: list[dict[str, Macro | None]] = []

    def define(
        self, name: str, body: str, defaults: tuple[str | None, ...] = (), starred: bool = False, until: str = ""
    ) -> None:
        body = re.sub(r"(\\.)|%.*\n?[ \t]*", r"\1", body).replace("\n", " ")
        drops_text = any(f"#{number}" not in body for number in range(1, len(defaults) + 1))
        calls = set(COMMAND.findall(body))
        matters = drops_text or _STRUCTURE.search(body) or DEFINING.search(body)
        self.assign(name, Macro(body, defaults, starred, until=until))
        for command in calls:
            self._callers.setdefault(command, set()).add(name)
        if matters or any(self.known[command].in_prose for command in calls if command in self.known):
            self._expand_in_prose(name)

    def _expand_in_prose(self, name: str) -> None:
        """This macro, and all that use it, although they were defined before it."""
        pending = [name]
        while pending:
            macro = self.known.get(name := pending.pop())
            # A style file's own machinery, with its @ signs and conditionals, is more than can be followed.
            if macro and not macro.in_prose and "@" not in name + macro.body:
                self.known[name] = replace(macro, in_prose=True)
                pending += self._callers.pop(name, ())

    def assign(self, name: str, macro: Macro) -> None:
        if self.may_be_skipped and self.known.get(name, macro).body != macro.body:
            macro = Macro(UNREADABLE)
        if self._shadowed:
            self._shadowed[-1].setdefault(name, self.known.get(name))
        self.known[name] = macro

    def make_global(self, name: str) -> None:
        for shadowed in self._shadowed:
            shadowed.pop(name, None)

    def open_group(self) -> None:
        self._shadowed.append({})

    def close_group(self) -> None:
        for name, macro in self._shadowed.pop().items() if self._shadowed else ():
            if macro is None:
                del self.known[name]
            else:
                self.known[name] = macro
