"""The sentence that tells a reader how a theorem follows from earlier ones.

A story is commentary: the kernel never sees it. A theorem without one is routine, and is folded away.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from pacsym.kernel.theorem import Theorem
from pacsym.terms.tree import Term


@dataclass(frozen=True, eq=False)
class Story:
    """`text` has a field `{0}`, `{1}`, ... for each item, and `{f}` for a new function's name; mathematics around a
    field stands between `$` signs. A theorem among the items is printed as its claim, and its own story follows. With
    no text, the items' stories take this one's place."""

    text: str
    items: tuple[Term | Theorem, ...] = ()


REPHRASED = "This comes to {0}."
CASES = "If {0}, this is {1}; if {2}, it is {3}."
_stories: WeakKeyDictionary[Theorem, Story] = WeakKeyDictionary()


def tell(theorem: Theorem, text: str, *items: Term | Theorem) -> Theorem:
    if theorem not in items:
        _stories.setdefault(theorem, Story(text, items))
    return theorem


def story_of(theorem: Theorem) -> Story | None:
    return _stories.get(theorem)
