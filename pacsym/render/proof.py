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
from pacsym.render.sentences import FIELD, Math, Sentence, Span, filled
from pacsym.render.story import CASES, REPHRASED, Story, spelled, story_of
from pacsym.terms.notation import names_in
from pacsym.terms.tree import FALSE, Formula, Term, variable

MAX_SHOWN = 500  # nodes of one side of a formula; a longer one is only described
_LETTERS = ("f", "g", "h", "F", "G", "H", "phi", "psi")
# The words with which a story leaves something to be proved.
_LEAVES = re.compile(
    r"(it is enough (?:that|to prove the stronger)|we (?:still )?need|the step needs|this is|this comes to"
    r"|squaring leaves|(?<=, )it is) \{([0-9]+)\}",
    re.IGNORECASE,
)


def argument(theorems: Sequence[Theorem]) -> list[Sentence]:
    """The proof of all of `theorems`, which are usually the links of one chain."""
    writer, sentences = _Writer(theorems), []
    for theorem in theorems:
        lead = ("For ", Math.of(_conclusion(theorem)), ": ") if len(theorems) > 1 else ()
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
                    waiting += _theorems(story)
                    terms += [item.claim if isinstance(item, Theorem) else item for item in story.items]
        self.taken = {name.rstrip("'") for names in names_in(terms) for name in names}

    def story(self, theorem: Theorem) -> Story | None:
        if theorem not in self.stories:
            self.stories[theorem] = self._shortened(theorem)
        return self.stories[theorem]

    def _shortened(self, theorem: Theorem) -> Story | None:
        """The theorem's story, past those that say nothing or only lead to another rephrasing."""
        story = story_of(theorem)
        if story is None or story.text not in ("", REPHRASED):
            return story
        if story.text:
            [inner] = _theorems(story)
            further = self.story(inner)
            skipped = inner.claim is theorem.claim or (
                further is not None and further.text.startswith((REPHRASED, "Let "))
            )
            return further if skipped else story
        told = [inner for inner in _theorems(story) if self.story(inner)]
        if len(told) > 1:
            return Story(f"It is enough that {' and '.join(f'{{{k}}}' for k in range(len(told)))}.", tuple(told))
        return self.story(told[0]) if told else None

    def argue(self, theorem: Theorem, lead: tuple[Span, ...], depth: int, in_use: tuple[str, ...]) -> list[Sentence]:
        """`in_use` holds the letters of the functions that the enclosing sentences have defined."""
        story = self.story(theorem)
        if story is None:
            return [_opened(lead, (_routine(_conclusion(theorem)),), depth)]
        if story in self.argued and story in self.numbers:
            return [_opened(lead, (f"This follows from ({self.numbers[story]}).",), depth)]
        self.argued.add(story)
        if story.text == CASES and len({each.claim for each in _theorems(story)} | {_conclusion(theorem)}) == 1:
            return self._cases(story, lead, depth, in_use)

        letter = next(name for name in _names() if name not in self.taken and name not in in_use)
        in_use += (letter,) * ("{f}" in story.text)
        told = {own: each for each in _theorems(story) if (own := self.story(each)) is not None}
        direct = len(told) == 1 and _is_left_last(story, *told.values()) and self.mentions[next(iter(told))] == 1
        new = [own for own in told if own not in self.numbers and own not in self.argued]
        for own in () if direct else told:
            self.numbers.setdefault(own, len(self.numbers) + 1)
        text = _worded(story, finished=not told)
        items = [self._shown(item, text, position) for position, item in enumerate(story.items)]

        sentences = [_opened(lead, filled(text, items, letter), depth)]
        for own in new:
            opening = () if direct else (f"For ({self.numbers[own]}): ",)
            sentences += self.argue(told[own], opening, depth + (len(new) > 1), in_use)
        return sentences

    def _cases(self, story: Story, lead: tuple[Span, ...], depth: int, in_use: tuple[str, ...]) -> list[Sentence]:
        """Two cases of one and the same formula, which need not be written out again for each."""
        conditions = [Math.of(item) for item in story.items if isinstance(item, Term)]
        if not any(map(self.story, _theorems(story))):
            return [_opened(lead, filled("This is clear both for {0} and for {1}.", conditions), depth)]
        sentences = [_opened(lead, filled("Either {0} or {1}.", conditions), depth)]
        for condition, branch in zip(conditions, _theorems(story), strict=True):
            sentences += self.argue(branch, ("If ", condition, ": "), depth + 1, in_use)
        return sentences

    def _shown(self, item: Term | Theorem, text: str, position: int) -> Math:
        if isinstance(item, Term):
            math = Math.of(item)
        elif _is_trivial(item) and re.search(rf"(?:=|\bis) \{{{position}\}}", text):
            math = Math.of(spelled(item).args[0])  # "f(0) = 0", not "f(0) = 0 >= 0"
        else:
            story = self.story(item)
            math = Math.of(spelled(item), self.numbers.get(story) if story else None)
        return replace(math, sides=tuple(map(_abridged, math.sides)))


def _theorems(story: Story) -> list[Theorem]:
    """The story's theorems in the order of its text."""
    items = [story.items[int(field)] for field in FIELD.findall(story.text)]
    return [item for item in dict.fromkeys([*items, *story.items]) if isinstance(item, Theorem)]


def _conclusion(theorem: Theorem) -> Formula:
    return theorem.claim.args[-1] if theorem.claim.op == "forall" else theorem.claim


def _is_trivial(item: Term | Theorem) -> bool:
    return isinstance(item, Theorem) and item.claim.op in ("<=", ">=") and len(set(spelled(item).args)) == 1


def _is_left_last(story: Story, theorem: Theorem) -> bool:
    """Whether a reader would take "this", in the next sentence, to mean `theorem`."""
    mentioned = [each for each in _theorems(story) if not _is_trivial(each)]
    left = [story.items[int(field)] for _, field in _LEAVES.findall(story.text)]
    return mentioned == [theorem] or (mentioned[-1:] == left == [theorem])


def _worded(story: Story, finished: bool) -> str:
    """The story's text, adapted so that it does not leave a routine claim dangling."""

    def settled(phrase: re.Match[str]) -> str:
        if not _is_trivial(story.items[int(phrase[2])]) or story.text[phrase.end() :][:1] not in (".", ";", ","):
            return phrase[0]
        words = "this follows" if "enough" in phrase[1] else "the two sides are equal"
        return words.capitalize() if phrase[0][0].isupper() else words

    text = _LEAVES.sub(settled, story.text)
    left = _LEAVES.search(text)
    if not finished or left is None:
        return text
    rest = [story.items[int(field)] for field in FIELD.findall(text, left.start())]
    claims = [item.claim for item in rest if isinstance(item, Theorem)]
    if not claims:
        return text
    return text.removesuffix(".") + (", which is clear." if len(claims) == 1 else "; these are clear.")


def _routine(claim: Formula) -> str:
    if claim is FALSE:
        return "The hypotheses contradict one another at sight."
    if not claim.free:
        return "This is a direct calculation, with exact numbers or rigorous error bounds."
    if claim.op == "==":
        return "The two sides simplify to the same expression."
    return "This is clear from the factors and the range of the difference of the two sides."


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
