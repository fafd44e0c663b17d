r"""How names print in LaTeX.

>>> from pacsym.terms.latex import latex
>>> from pacsym.terms.reader import read_term
>>> simon = Notation({"l": r"\ell"}, functions={"c": "c_{#1}"}, log2_as_log=True)
>>> print(latex(read_term("c(k + 1, d)*log2(l/eps)", functions={"c": None}), simon))
c_{k + 1} \log\left(\frac{\ell}{\epsilon}\right)

Two names never print alike. Of `eps` and `epsilon` together, one is spelled out. A clash with a declared name is
refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pacsym.errors import InputError
from pacsym.terms.names import LETTER_NAMES, LETTERS, parts
from pacsym.terms.tree import FUNCTIONS, Term, walk

_CONSTANTS = {"e": "the constant e", r"\pi": "the constant pi"}
_ESCAPES = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{character: f"$\\{name}$" for character, name in LETTERS.items()},
    **{character: f"${character}$" for character in "<>|"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}
_ACCENTED = "àáâäçèéêëíîïñóôöøúüßÉÖÜő"  # pdfLaTeX knows these without a package


@dataclass(frozen=True)
class Notation:
    """`names` maps variables to LaTeX. `functions` maps opaque and defined functions to templates in #1, #2, ...,
    which may leave arguments out. Both are trusted LaTeX."""

    names: Mapping[str, str] = field(default_factory=dict)
    functions: Mapping[str, str] = field(default_factory=dict)
    log2_as_log: bool = False

    def __post_init__(self) -> None:
        owners = dict(_CONSTANTS)
        for name, tex in (*self.names.items(), *self.functions.items()):
            if (owner := owners.setdefault(look(tex), name)) != name:
                raise clash(owner, name, tex)

    def covering(self, *terms: Term) -> Notation:
        """This notation, with an entry for every name in `terms`. Use it to print several formulas consistently."""
        variables, functions = names_in(terms)
        declared = {look(tex): name for name, tex in (*self.names.items(), *self.functions.items())}
        taken = set(_CONSTANTS)

        def chosen(name: str, arguments: str = "") -> str:
            tex = _usual(name) + arguments
            if declared.get(look(tex), name) != name:
                raise clash(declared[look(tex)], name, tex)
            if look(tex) in taken:
                tex = rf"\texttt{{{escape(name)}}}{arguments}"
            taken.add(look(tex))
            return tex

        # The longer name chooses first: epsilon before eps, x_1 before x1.
        def undeclared(names: Iterable[str], known: Mapping[str, str]) -> list[str]:
            return sorted((name for name in names if name not in known), key=lambda name: (-len(name), name))

        return replace(
            self,
            names={**self.names, **{name: chosen(name) for name in undeclared(variables, self.names)}},
            functions={
                **self.functions,
                **{name: chosen(name, "(#*)") for name in undeclared(functions, self.functions)},
            },
        )


def escape(text: str) -> str:
    """LaTeX for text mode that prints `text` and does nothing else."""
    return "".join(map(_escaped, text))


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isspace():
        return " "
    return character if " " <= character <= "~" or character in _ACCENTED else f"[U+{ord(character):04X}]"


@lru_cache(maxsize=4096)
def look(tex: str) -> str:
    """The same string for two pieces of LaTeX that a reader would not tell apart."""
    upright = re.sub(r"\\(?:mathrm|operatorname|text|textrm)\b", r"\\rm", tex.replace(r"\varepsilon", r"\epsilon"))
    return re.sub(r"[{}\s]|\\[,;!]", "", upright)


def clash(first: str, second: str, tex: str) -> InputError:
    return InputError(f"{first} and {second} would both print as {tex}; give one of them other notation")


def _usual(name: str) -> str:
    stem, subscript, primes = parts(name)
    if not stem or stem in FUNCTIONS or not re.fullmatch("(?:_?[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*)?", subscript):
        return rf"\texttt{{{escape(name)}}}"
    indices = ",".join(_letter_or_word(index) for index in subscript.split("_") if index)
    return _letter_or_word(stem) + (f"_{{{indices}}}" if indices else "") + primes


def _letter_or_word(word: str) -> str:
    if word == "eps":
        return r"\epsilon"
    if word in LETTER_NAMES:
        return f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"


def printed_subterms(*roots: Term) -> Iterator[Term]:
    """Each node once, innermost first. Unlike `subterms` this enters binders, but not definitions used by name."""
    return walk(roots, lambda part: part.args[1:] if part.op == "call" and part.args[0].name else part.args)


def names_in(terms: Iterable[Term]) -> tuple[set[str], set[str]]:
    """The variables and the functions that are named when `terms` are printed, bound ones included."""
    variables, functions = set(), set()
    for term in printed_subterms(*terms):
        if term.op == "variable":
            variables.add(term.name)
        elif term.op in ("opaque", "lambda", "recursion"):
            functions.add(term.name)
        elif term.op == "call":
            functions.add(term.args[0].name)
        for name, slash, _ in (bound.partition("/") for bound in term.binds):
            (functions if slash else variables).add(name)
    return variables, functions - {""}
