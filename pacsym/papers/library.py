"""The papers by id. A paper is loaded, and a result is checked, only if it is asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TypeVar

from pacsym.errors import InputError
from pacsym.papers.companion import companion
from pacsym.papers.digits import Constant
from pacsym.papers.errata import errata as errata_note
from pacsym.papers.findings import Entry
from pacsym.papers.ids import extends, unknown_id
from pacsym.papers.paper import Paper
from pacsym.papers.values import Value, Values
from pacsym.papers.verification import Latex, Verification
from pacsym.render.lines import enumerated
from pacsym.search.decide import DEFAULT_TIMEOUT
from pacsym.terms.formulas import listed

PAPERS = {"tails": "", "ehkv": "EHKV (1989)", "simon": "Simon (2015)"}  # with what a title calls them
DEFAULT_DIGITS = 20
_Entry = TypeVar("_Entry", Entry, Constant)


def verify(*ids: str | Iterable[str], timeout: float = DEFAULT_TIMEOUT) -> Verification:
    """Check the results whose ids start with these, or all of them. `timeout` is in seconds for each."""
    return Verification.of(_chosen(ids, lambda paper: paper.results, "result"), timeout)


def constants(*ids: str | Iterable[str], digits: int = DEFAULT_DIGITS) -> Values:
    """The papers' constants, to this many significant digits."""
    return Values(Value.of(constant, digits) for constant in _chosen(ids, lambda paper: paper.constants, "constant"))


def latex(
    *ids: str | Iterable[str], standalone: bool = False, errata: bool = False, timeout: float = DEFAULT_TIMEOUT
) -> Latex:
    """The checked derivations, with all that they rest on: a fragment to \\input, or a whole document. With `errata`,
    only what does not hold as printed, and the repairs without their proofs."""
    verification = verify(*ids, timeout=timeout)
    if errata:
        return Latex(errata_note(verification, standalone), verification)
    names = dict.fromkeys(PAPERS.get(each.id.partition(".")[0]) for each in verification)
    authors = enumerated([name for name in names if name])
    return Latex(companion(verification, standalone, authors and f"A companion to {authors}"), verification)


@cache
def as_printed(name: str) -> Paper:
    paper: Paper = import_module(f"pacsym.papers.{name}").paper()
    return paper


def _chosen(ids: Sequence[object], entries: Callable[[Paper], Sequence[_Entry]], what: str) -> list[_Entry]:
    given = [id for group in ids for id in listed(group)]
    prefixes = [id for id in given if isinstance(id, str)]
    if not all(isinstance(id, str) for id in given):
        raise InputError("an id is text, such as 'ehkv' or 'simon.lemma4'")
    named = {prefix.partition(".")[0] for prefix in prefixes} or set(PAPERS)
    loaded = [name for name in PAPERS if name in named or not named <= set(PAPERS)]
    known = [entry for name in loaded for entry in entries(as_printed(name))]
    for prefix in prefixes:
        if not any(extends(entry.id, prefix) for entry in known):
            raise unknown_id(prefix, [entry.id for entry in known], what)
    return [entry for entry in known if not prefixes or any(extends(entry.id, prefix) for prefix in prefixes)]
