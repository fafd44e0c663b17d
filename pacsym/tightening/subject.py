"""What is known about one of the papers' constants: the routes to it, and how far any route can go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pacsym.papers.findings import Entry
from pacsym.terms.tree import Term

PRINTED, BEST = "printed", "best"  # two routes that every subject has
Settings = Mapping[str, object]


@dataclass(frozen=True)
class Route:
    """A proof with the constant `value`, not yet checked. The first of `results` is the theorem."""

    value: Term
    how: str
    results: tuple[Entry, ...]
    choices: dict[str, str] = field(default_factory=dict)
    model: Mapping[str, Term] = field(default_factory=dict)  # a sequence to stand in when the slack is measured
    preliminaries: tuple[Entry, ...] = ()  # lemmas from elsewhere, to be printed first
    point: Settings = field(default_factory=dict)  # what it needs changed in the usual point


@dataclass(frozen=True)
class Ceiling:
    """No constant beyond `value` is true. Without `results`, only `why` speaks for that."""

    value: Term
    why: str
    results: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Subject:
    """Routes and the ceiling are made on demand, from the number of digits that is wanted.

    `explore` has the routes that take values for some of `settable`, the default first. `point` is where the slack is
    usually measured."""

    meaning: str
    larger_is_better: bool
    routes: Mapping[str, Callable[[int], Route]]
    ceiling: Callable[[int], Ceiling] | None
    settable: tuple[str, ...]
    explore: Mapping[str, Callable[[Settings, int], Route]]
    point: Settings
