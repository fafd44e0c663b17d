"""A theorem's stories as a proof that a referee can read.

Each story is one sentence. Where it is plain which formula is left to prove, the next sentence goes on with it;
otherwise the formulas are numbered, and each is taken up with "For (2):". A theorem without a story is routine.
Every formula shown is the claim of a kernel theorem or an item of a story: at most regrouped, identically.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from pacsym.kernel.theorem import Theorem
from pacsym.render.sentences import Math, Sentence, Span, filled
from pacsym.render.story import CASES, REPHRASED, Story, spelled, story_of
from pacsym.render.wording import conclusion, for_whom, is_left_last, is_trivial, routine, theorems_of, worded
from pacsym.terms.notation import names_in
from pacsym.terms.tree import Term, variable

MAX_SHOWN = 500  # nodes of one side of a formula; a longer one is only described
_NEVER_ROUTINE = ("slope", "induction", "subdivision")
_LETTERS = ("f", "g", "h", "F", "G", "H", "phi", "psi")


def argument(theorems: Sequence[Theorem]) -> list[Sentence]:
    """The proof of all of `theorems`, which are usually the links of one chain."""
    writer, sentences = _Writer(theorems), []
    for theorem in theorems:
        lead = ("For ", Math.of(conclusion(theorem)), ": ") if len(theorems) > 1 else ()
        sentences += writer.argue(theorem, lead, 0, ())
    return sentences


class _Writer:
    def __init__(self, roots: Sequence[Theorem]) -> None:
        self.numbers: dict[Story, int] = {}
        self.stories: dict[Theorem, Story | None] = {}
        self.mentions: Counter[Story] = Counter()
        self.argued: set[Story] = set()
        terms, waiting = [root.claim for root in roots], list(roots)
        while waiting:
            if (story := self.story(waiting.pop())) is not None:
                self.mentions[story] += 1
                if self.mentions[story] == 1:
                    waiting += theorems_of(story)
                    terms += [item.claim if isinstance(item, Theorem) else item for item in story.items]
        self.taken = {name.rstrip("'") for names in names_in(terms) for name in names}

    def story(self, theorem: Theorem) -> Story | None:
        if theorem not in self.stories:
            self.stories[theorem] = self._shortened(theorem)
        return self.stories[theorem]

    def _shortened(self, theorem: Theorem) -> Story | None:
        """The theorem's story, past those that say nothing or only lead to another rephrasing."""
        story = story_of(theorem)
        if story is None:
            return None if is_trivial(theorem) else _side_argument(theorem)
        if story.text not in ("", REPHRASED):
            return story
        if story.text:
            [inner] = theorems_of(story)
            further = self.story(inner)
            skipped = inner.claim is theorem.claim or (
                further is not None and further.text.startswith((REPHRASED, "Let "))
            )
            return further if skipped else story
        told = [inner for inner in theorems_of(story) if self.story(inner)]
        if len(told) > 1:
            return Story(f"It is enough that {_fields(told)}.", tuple(told))
        return self.story(told[0]) if told else None

    def argue(self, theorem: Theorem, lead: tuple[Span, ...], depth: int, in_use: tuple[str, ...]) -> list[Sentence]:
        """`in_use` holds the letters of the functions that the enclosing sentences have defined."""
        story = self.story(theorem)
        if story is None:
            return [_opened(lead, (routine(theorem),), depth)]
        if story in self.argued and story in self.numbers:
            return [_opened(lead, (f"This follows from ({self.numbers[story]}).",), depth)]
        self.argued.add(story)
        if story.text == CASES and len({each.claim for each in theorems_of(story)} | {conclusion(theorem)}) == 1:
            return self._cases(story, lead, depth, in_use)

        letter = next(name for name in _names() if name not in self.taken and name not in in_use)
        in_use += (letter,) * ("{f}" in story.text)
        told = {own: each for each in theorems_of(story) if (own := self.story(each)) is not None}
        direct = len(told) == 1 and is_left_last(story, *told.values()) and self.mentions[next(iter(told))] == 1
        new = [own for own in told if own not in self.numbers and own not in self.argued]
        for own in () if direct else told:
            self.numbers.setdefault(own, len(self.numbers) + 1)
        text = worded(story, [each for each in theorems_of(story) if self.story(each)])
        items = [self._shown(item, text, position) for position, item in enumerate(story.items)]

        sentences = [_opened(lead, filled(text, items, letter), depth)]
        for own in new:
            opening = () if direct else (f"For ({self.numbers[own]}): ",)
            sentences += self.argue(told[own], opening, depth + (len(new) > 1), in_use)
        return sentences

    def _cases(self, story: Story, lead: tuple[Span, ...], depth: int, in_use: tuple[str, ...]) -> list[Sentence]:
        """Two cases of one and the same formula, which need not be written out again for each."""
        conditions = [Math.of(item) for item in story.items if isinstance(item, Term)]
        if not any(map(self.story, theorems_of(story))):
            text = f"This is clear{for_whom(theorems_of(story))} both for {{0}} and for {{1}}."
            return [_opened(lead, filled(text, conditions), depth)]
        sentences = [_opened(lead, filled("Either {0} or {1}.", conditions), depth)]
        for condition, branch in zip(conditions, theorems_of(story), strict=True):
            sentences += self.argue(branch, ("If ", condition, ": "), depth + 1, in_use)
        return sentences

    def _shown(self, item: Term | Theorem, text: str, position: int) -> Math:
        if isinstance(item, Term):
            math = Math.of(item)
        elif is_trivial(item) and re.search(rf"(?:=|\bis) \{{{position}\}}", text):
            math = Math.of(spelled(item).args[0])  # "f(0) = 0", not "f(0) = 0 >= 0"
        else:
            story = self.story(item)
            math = Math.of(spelled(item), self.numbers.get(story) if story else None)
        return replace(math, sides=tuple(map(_abridged, math.sides)))


def _side_argument(theorem: Theorem) -> Story | None:
    """A step is not routine if a side condition of it, such as the sign under a root, took calculus or induction."""
    waiting, seen, needed = list(theorem.premises), set[Theorem](), list[Theorem]()
    while waiting:
        if (current := waiting.pop()) not in seen:
            seen.add(current)
            if story_of(current) is None:
                waiting += current.premises
            elif any(step.rule in _NEVER_ROUTINE for step in current.steps()):
                needed.append(current)
    return Story(f"This is clear if {_fields(needed)}.", tuple(needed)) if needed else None


def _fields(items: Sequence[Theorem]) -> str:
    return " and ".join(f"{{{position}}}" for position in range(len(items)))


def _opened(lead: tuple[Span, ...], spans: tuple[Span, ...], depth: int) -> Sentence:
    first, *rest = spans
    if lead and isinstance(first, str):
        first = first[0].lower() + first[1:]
    return Sentence((*lead, first, *rest), depth)


def _names() -> Iterator[str]:
    return chain(_LETTERS, (f"f_{index}" for index in count(1)))


def _abridged(side: Term) -> Term:
    """`side`, or if nobody would read it, a stand-in whose name describes it."""
    if side.size <= MAX_SHOWN or side.sort != "real":
        return side
    summands, rest = 1, side
    while rest.op in ("+", "-"):
        summands, rest = summands + 1, rest.args[0]
    what = f"a sum of {summands} terms" if summands > 9 else f"an expression of {side.size} symbols"
    return variable(f"[{what}, not shown]")
