r"""A paper as a stream of displays, marks and environments, in the order in which TeX would meet them.

Prose is only skimmed. No tree is built, since macros such as `\be` and `\ee` open and close environments.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pacsym.documents.conditionals import Conditionals
from pacsym.documents.definitions import DEFINERS
from pacsym.documents.displays import ENVIRONMENTS, WITH_AN_ARGUMENT, Display
from pacsym.documents.inputs import STYLE_COMMANDS, TEXT_COMMANDS, Inputs
from pacsym.documents.macros import DEFINING, Macro, Macros
from pacsym.documents.sources import COMMAND, Abandoned, Place, Source
from pacsym.errors import InputError
from pacsym.terms.limits import MAX_LENGTH
from pacsym.terms.tex.symbols import MACRO_END, MACRO_START

MAX_DEPTH = 100  # of macros and files inside one another
MAX_ENVIRONMENTS = 1_000  # inside one another
MAX_EXPANSIONS = 10_000  # from one use of a macro

_EVENT = r"%.*|\\(?:begin|end) *\{[^{}\n]*\}|\\(?:[A-Za-z@]+|.)|\$\$?|\n[ \t]*(?=\n)"
_IN_DISPLAY, _IN_INLINE = re.compile(_EVENT), re.compile(_EVENT + "|[{}]")
# Most inline formulas and braces in prose can be passed in one step.
_IN_PROSE = re.compile(rf"(?=[$%{{}}\\\n])(?:(\$(?:[^$%\\\n]|\\.)++\$|\{{[^{{}}$%\\\n]*\}})|{_IN_INLINE.pattern})")
# A mark that has itself been commented out, as "% % pacsym: ...", is none.
# U+FFFD is what a no-break space of Latin-1 is read as.
_MARK = re.compile(
    r"%+[\s\ufffd]*pacsym(?:[\s\ufffd]*[:\uff1a]|\s+(?=(?:given|integer|let|log)\b|(?:assume|check|skip)\s*$))(.*)",
    re.IGNORECASE,
)
_VERBATIM = frozenset(("verbatim", "Verbatim", "lstlisting", "minted", "comment", "alltt", "filecontents"))
_VERB = re.compile(r"\*?(?:\[[^]\n]{0,999}\])?(?:\{[^}\n]{0,9999}\}|(.).{0,9999}?\1)")
# A style file may redefine these, but only to change how they look.
_FIXED = frozenset(
    (*DEFINERS, *TEXT_COMMANDS, *STYLE_COMMANDS, r"\verb", r"\lstinline", r"\url", r"\href", r"\endinput")
)
_HANDLED = _FIXED | {r"\[", r"\]", r"\begingroup", r"\endgroup"}


class Mark(NamedTuple):
    text: str  # with the author's macros expanded
    place: Place
    problem: str | None = None


class Boundary(NamedTuple):
    """The start or the end of an environment."""

    opens: bool


class Problem(NamedTuple):
    reason: str
    place: Place


Event = Display | Mark | Boundary | Problem


def scan(path: Path) -> Iterator[Event]:
    inputs = Inputs(path)
    return _Scanner(inputs.read(path), Macros(), inputs).events()


class _Scanner:
    def __init__(self, root: Source, macros: Macros, inputs: Inputs, display: Display | None = None) -> None:
        self.stack, self.macros, self.inputs, self.display = [root], macros, inputs, display
        self.environments: list[str] = []
        self.conditionals = Conditionals()
        self.inline, self.in_preamble = False, r"\begin{document}" in root.text
        self.expansions = 0
        self.found: list[Event] = []

    def events(self) -> Iterator[Event]:
        while self.stack:
            self.advance()
            yield from self.found
            self.found.clear()
        if self.display:
            self.close_display("this display is never closed")
            yield from self.found

    def advance(self) -> None:
        """Read on to the next thing that matters, and deal with it."""
        source, known, display = self.stack[-1], self.macros.known, self.display
        start, steering = source.at, self.conditionals.commands
        pattern = _IN_DISPLAY if display else _IN_INLINE if self.inline else _IN_PROSE
        for match in pattern.finditer(source.text, start):
            if match.lastindex:
                continue
            word = match[0]
            if word[0] != "\\" or word[-1] == "}" and word != r"\}" or word in _HANDLED or word in steering:
                break
            if word in known and (display or known[word].in_prose):
                break
        else:
            if display:
                display.add(source.text[start:], source.place(start))
            self.pop()
            return
        if display:
            display.add(source.text[start : match.start()], source.place(start))
        source.at, place = match.end(), source.place(match.start())
        try:
            self.handle(word, source, place)
        except InputError as error:
            self.give_up(error.reason, place)
        if excess := self.inputs.excess:
            self.found.append(Problem(f"{excess}, so the rest was not checked", place))
            self.stack, self.display = [], None

    def keep(self, text: str, place: Place) -> None:
        if self.display:
            self.display.add(text, place)

    def pop(self) -> None:
        source = self.stack.pop()
        self.keep(source.closer, source.place(len(source.text)))

    def give_up(self, reason: str, place: Place) -> None:
        """Drop the expansions under way. The file that they came from is read on."""
        while len(self.stack) > 1 and not self.stack[-1].is_file:
            self.stack.pop()
        if self.display:
            self.display.problem = self.display.problem or reason
        elif not self.in_style:
            self.found.append(Problem(reason, place))

    @property
    def in_style(self) -> bool:
        return bool(self.stack) and self.stack[-1].file.path in self.inputs.styles

    def next_source(self) -> Source:
        """A macro at the end of another's body takes its arguments from the text after that."""
        while len(self.stack) > 1 and not self.stack[-1].is_file and self.stack[-1].is_spent():
            self.pop()
        return self.stack[-1]

    def handle(self, word: str, source: Source, place: Place) -> None:
        if word[0] == "%":
            if mark := _MARK.match(word):
                self.found.append(self.expanded(mark[1].partition(" %")[0], place))
        elif word[0] == "\n":
            self.inline = False
            if self.display and self.display.closer not in ENVIRONMENTS:
                self.close_display("this display is never closed")
            self.keep(word, place)
        elif word[0] == "$":
            self.dollars(word, place)
        elif word in ("{", r"\begingroup"):
            self.macros.open_group()
        elif word in ("}", r"\endgroup"):
            self.macros.close_group()
        elif word[-1] == "}":
            self.environment(word.startswith(r"\begin"), word.partition("{")[2][:-1].strip(), source, place)
        elif word in self.conditionals.commands:
            if not self.conditionals.follow(word, source):
                self.keep(word, place)
        elif (macro := self.macros.known.get(word)) and (self.display or macro.in_prose) and word not in _FIXED:
            self.expand(word, macro, place)
        else:
            self.command(word, source, place)

    def command(self, word: str, source: Source, place: Place) -> None:
        if word in DEFINERS:
            self.macros.may_be_skipped = self.conditionals.is_in_doubt
            try:
                DEFINERS[word](source, self.macros)
            except Abandoned:
                raise
            except InputError:
                pass  # a style file's tricks; a formula that needs the macro will be skipped
        elif word == r"\[":
            self.open_display(r"\]", place)
        elif word == r"\]":
            self.close_display(None if self.display and self.display.closer == word else r"this \] closes no \[")
        elif word in (r"\verb", r"\lstinline", r"\url", r"\href"):
            source.take(_VERB)
        elif word == r"\endinput":
            source.at = len(source.text)
        elif word in TEXT_COMMANDS:
            self.push(self.inputs.text(word, self.stack, self.in_preamble))
        elif word in STYLE_COMMANDS:
            self.push(self.inputs.style(word, source))
        else:
            self.keep(word, place)

    def push(self, files: list[Source]) -> None:
        if len(self.stack) > MAX_DEPTH:
            raise InputError(f"at most {MAX_DEPTH} files are read inside one another")
        self.stack += files

    # Macros

    def expand(self, name: str, macro: Macro, place: Place) -> None:
        if macro.final:
            self.keep(f"{macro.body} ", place)
            return
        self.expansions = 0 if self.stack[-1].is_file else self.expansions + 1
        text = macro.expansion(self.next_source)
        self.inputs.count_expansion(text)
        too_long = self.display and self.display.length > MAX_LENGTH
        if too_long or self.expansions > MAX_EXPANSIONS or len(self.stack) > MAX_DEPTH:
            raise InputError(f"the macro {name} expands without end, or beyond what a formula may hold")
        is_one_token = len(text) == 1 or COMMAND.fullmatch(text)
        self.keep(" " if is_one_token else MACRO_START, place)
        last = self.stack[-1].place(self.stack[-1].at).line
        self.stack.append(Source(text, place, max(last, place.line), " " if is_one_token else MACRO_END))

    def expanded(self, mark: str, place: Place) -> Mark:
        holder = Display("mark", place)
        scanner = _Scanner(Source(mark.replace("$", " "), place), self.macros, self.inputs, holder)
        while scanner.stack:
            scanner.advance()
        return Mark(holder.text, place, holder.problem)

    # Displays and environments

    def dollars(self, word: str, place: Place) -> None:
        if self.display:
            self.close_display() if word == self.display.closer else self.keep(word, place)
        elif word == "$$" and not self.inline:
            self.open_display(word, place)
        elif word == "$":  # two in a row end one inline formula and start the next
            self.inline = not self.inline

    def open_display(self, closer: str, place: Place) -> None:
        if self.display:
            self.close_display("this display is never closed")
        if not (self.in_style or self.in_preamble):
            self.display, self.inline = Display(closer, place), False
            self.found.append(Boundary(opens=True))

    def close_display(self, problem: str | None = None) -> None:
        if self.display:
            self.display.problem = self.display.problem or problem
            self.found += [self.display, Boundary(opens=False)]
            self.display = None

    def environment(self, opens: bool, name: str, source: Source, place: Place) -> None:
        word = rf"\{'begin' if opens else 'end'}{{{name}}}"
        macro = self.macros.known.get(word)
        if name in ENVIRONMENTS:
            if opens and name.startswith(WITH_AN_ARGUMENT):
                source.option()
                source.argument()
            if opens:
                self.open_display(name, place)
            elif self.display:
                self.close_display(None if name == self.display.closer else f"this display ends with {word}")
        elif opens and (name.rstrip("*") in _VERBATIM or name in self.macros.comments):
            end = source.text.find(closing := rf"\end{{{name}}}", source.at)
            source.at = len(source.text) if end < 0 else end + len(closing)
        elif macro and re.search(r"\\[\[\]]|\$\$|\{(?:equation|align|eqnarray|gather|multline|split)", macro.body):
            self.expand(word, macro, place)  # the author's own kind of display
        elif self.display and (opens or name not in self.environments):
            self.keep(word, place)
        elif name == "document":
            self.in_preamble = False
            if not opens:
                self.close_display("this display is never closed")
                source.at = len(source.text)
        elif not self.in_style:
            self.boundary(opens, name)
            if opens and macro and macro.in_prose and DEFINING.search(macro.body):
                self.expand(word, macro, place)

    def boundary(self, opens: bool, name: str) -> None:
        self.close_display("this display is never closed")
        if opens and len(self.environments) >= MAX_ENVIRONMENTS:
            raise InputError(f"environments may be nested at most {MAX_ENVIRONMENTS:,} deep")
        if opens:
            self.environments.append(name)
            self.macros.open_group()
            self.found.append(Boundary(opens=True))
        elif name in self.environments:
            while True:
                self.macros.close_group()
                self.found.append(Boundary(opens=False))
                if self.environments.pop() == name:
                    break
