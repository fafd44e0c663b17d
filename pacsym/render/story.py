"""The sentence that tells a reader how a theorem follows from earlier ones.

A story is commentary: the kernel never sees it. A theorem without one is routine, and is folded away.
"""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from pacsym.kernel.theorem import Theorem
from pacsym.terms.tree import Formula, Term


@dataclass(frozen=True, eq=False)
class Story:
    """`text` has a field `{0}`, `{1}`, ... for each item, and `{f}` for a new function's name; mathematics around a
    field stands between `$` signs. A theorem among the items is printed as its claim, and its own story follows. With
    no text, the items' stories take this one's place."""

    text: str
    items: tuple[Term | Theorem, ...] = ()


REPHRASED = "This comes to {0}."
CASES = "If {0}, this is {1}; if {2}, it is {3}."
Item = Term | Theorem | Callable[[], Term]  # a function is called only if the story is read
_stories: WeakKeyDictionary[Theorem, Story | tuple[str, tuple[Item, ...]]] = WeakKeyDictionary()
_spellings: WeakKeyDictionary[Theorem, Callable[[], Formula]] = WeakKeyDictionary()


def tell(theorem: Theorem, text: str, *items: Item) -> Theorem:
    if theorem not in items:
        _stories.setdefault(theorem, (text, items))
    return theorem


def story_of(theorem: Theorem) -> Story | None:
    story = _stories.get(theorem)
    if isinstance(story, tuple):
        text, items = story
        story = Story(text, tuple([item if isinstance(item, Term | Theorem) else item() for item in items]))
        _stories[theorem] = story
    return story


def respell(theorem: Theorem, spelling: Callable[[], Formula]) -> Theorem:
    """`spelling` writes the theorem's claim more tidily, in a way that the kernel finds identical."""
    _spellings.setdefault(theorem, spelling)
    return theorem


def spelled(theorem: Theorem) -> Formula:
    return _spellings[theorem]() if theorem in _spellings else theorem.claim
