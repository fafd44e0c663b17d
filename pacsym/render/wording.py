"""A story's words, adapted to which of its claims are argued later, and the words for those that are not."""

import re
from collections.abc import Collection

from pacsym.kernel.axioms import axioms
from pacsym.kernel.theorem import Theorem
from pacsym.render.sentences import FIELD
from pacsym.render.story import Story, spelled
from pacsym.terms.tree import FALSE, Formula, Term

# The words with which a story leaves something to be proved.
_LEAVES = re.compile(
    r"(it is enough (?:that|to prove the stronger)|we (?:still )?need|the step needs|this is|this comes to"
    r"|squaring leaves|(?<=, )it is) \{([0-9]+)\}",
    re.IGNORECASE,
)


def theorems_of(story: Story) -> list[Theorem]:
    """The story's theorems in the order of its text."""
    items = [story.items[int(field)] for field in FIELD.findall(story.text)]
    return [item for item in dict.fromkeys([*items, *story.items]) if isinstance(item, Theorem)]


def conclusion(theorem: Theorem) -> Formula:
    return theorem.claim.args[-1] if theorem.claim.op == "forall" else theorem.claim


def is_trivial(item: Term | Theorem) -> bool:
    return isinstance(item, Theorem) and item.claim.op in ("<=", ">=") and len(set(spelled(item).args)) == 1


def is_left_last(story: Story, theorem: Theorem) -> bool:
    """Whether a reader would take "this", in the next sentence, to mean `theorem`."""
    mentioned = [each for each in theorems_of(story) if not is_trivial(each)]
    left = [story.items[int(field)] for _, field in _LEAVES.findall(story.text)]
    return mentioned == [theorem] or (mentioned[-1:] == left == [theorem])


def worded(story: Story, told: Collection[Theorem]) -> str:
    """The story's text, adapted so that it leaves no claim dangling but those that are `told` later."""

    def settled(phrase: re.Match[str]) -> str:
        if not is_trivial(story.items[int(phrase[2])]) or story.text[phrase.end() :][:1] not in (".", ";", ","):
            return phrase[0]
        words = "this follows" if "enough" in phrase[1] else "the two sides are equal"
        return words.capitalize() if phrase[0][0].isupper() else words

    text = _LEAVES.sub(settled, story.text)
    left = _LEAVES.search(text)
    if left is None:
        return text
    rest = [story.items[int(field)] for field in FIELD.findall(text, left.start())]
    claims = [item for item in rest if isinstance(item, Theorem)]
    plain = [each for each in claims if each not in told]
    if not plain:
        return text
    if plain == claims:
        ending = ", which is clear" if len(claims) == 1 else "; these are clear"
    elif len(claims) == 2:
        ending = f"; the {'first' if plain[0] is claims[0] else 'second'} is clear"
    else:
        ending = "; those without a number are clear"
    return f"{text.removesuffix('.')}{ending}{for_whom(plain)}."


def routine(theorem: Theorem) -> str:
    """The sentence for a theorem without a story."""
    claim, given = conclusion(theorem), [step.claim for step in theorem.steps() if step.rule == "assume"]
    if claim is FALSE:
        return "The hypotheses contradict one another at sight."
    if not claim.free:
        return "This is a direct calculation, with exact numbers or rigorous error bounds."
    if claim in given:
        return "This is one of the hypotheses."
    if claim.op == "==" and any(each.op == "==" for each in given):
        return "With the given equations, the two sides simplify to the same expression."
    if claim.op == "==":
        return "The two sides simplify to the same expression."
    return f"This is clear{for_whom([theorem])} from the factors and the range of the difference of the two sides."


def for_whom(theorems: Collection[Theorem]) -> str:
    """What is clear only because no whole number lies between two neighbours is false for real numbers."""
    gap = axioms()["integer_gap"]
    return " for whole numbers" * any(step.claim is gap for theorem in theorems for step in theorem.steps())
