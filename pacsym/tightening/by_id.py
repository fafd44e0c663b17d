"""Which of the papers' results can be tightened, and by what."""

from pacsym.papers.ids import unknown_id
from pacsym.tightening import iterated_log, lower_bound
from pacsym.tightening.improvement import Improvement

DEFAULT_DIGITS = 5
_IMPROVERS = {"ehkv.thm1": lower_bound.improve, "simon.lemma4": iterated_log.improve}


def improve(id: str, digits: int | None, timeout: float) -> Improvement:
    """The safe value has this many digits, rounded the safe way."""
    if id not in _IMPROVERS:
        raise unknown_id(id, _IMPROVERS, "tightening of", whole=True)
    return _IMPROVERS[id](DEFAULT_DIGITS if digits is None else digits, timeout)
