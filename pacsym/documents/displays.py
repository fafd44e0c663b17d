"""A display's text, with the author's macros expanded, and the line that each part of it came from."""

from bisect import bisect_right

from pacsym.documents.sources import Place
from pacsym.terms.limits import MAX_LENGTH

_NAMES = "equation align alignat flalign eqnarray gather multline displaymath IEEEeqnarray dmath empheq"
ENVIRONMENTS = frozenset(name + star for name in _NAMES.split() for star in ("", "*"))
WITH_AN_ARGUMENT = ("alignat", "IEEEeqnarray", "empheq")


class Display:
    """`closer` ends it: `\\]`, `$$` or an environment's name."""

    def __init__(self, closer: str, start: Place) -> None:
        self.closer, self.start = closer, start
        self.problem: str | None = None
        self.length = 0
        self._parts: list[tuple[str, Place]] = []
        self._offsets: list[int] = []

    def add(self, text: str, place: Place) -> None:
        if text and self.length <= MAX_LENGTH:  # a longer one is refused anyway
            self._parts.append((text, place))
            self._offsets.append(self.length)
            self.length += len(text)

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self._parts)

    def place(self, position: int | None) -> Place:
        if position is None or not self._parts:
            return self.start
        index = bisect_right(self._offsets, position) - 1
        text, start = self._parts[index]
        line = start.line + text.count("\n", 0, position - self._offsets[index])
        return Place(start.file, min(line, len(start.file.lines)))
