"""Choosing results by their ids. An id stands for all that extend it: `simon.lemma4` for `simon.lemma4.step`."""

from collections.abc import Iterable
from difflib import get_close_matches

from pacsym.errors import InputError


def extends(id: str, prefix: str) -> bool:
    return f"{id}.".startswith(f"{prefix.rstrip('.')}.")


def unknown_id(wanted: str, known: Iterable[str], what: str = "result", whole: bool = False) -> InputError:
    """The complaint about an id. With `whole`, no prefix is suggested."""
    prefixes = dict.fromkeys(
        id.rsplit(".", cut)[0] for id in known for cut in range(0 if whole else id.count("."), -1, -1)
    )
    key = wanted[:60].lower()
    within = [id for id in prefixes if key and (id.startswith(key) or id.endswith(f".{key}"))]
    nearest = within[:3] or get_close_matches(key, prefixes, 3) or [id for id in prefixes if id.count(".") <= 1]
    return InputError(f"there is no {what} {wanted[:60]!r}; the nearest ids are {', '.join(nearest)}")
