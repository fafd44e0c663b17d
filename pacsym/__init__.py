"""Prove, typeset and tighten the inequalities in learning-theory papers.

Each name is imported on first use, so that deciding one claim loads neither SymPy nor the papers.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pacsym.errors import InputError

__version__ = "0.1.0"
__all__ = [
    "Assumed",
    "Derivation",
    "Flaw",
    "InputError",
    "Rejected",
    "Report",
    "Vocabulary",
    "above",
    "at_least",
    "at_most",
    "below",
    "bounds",
    "calc",
    "cases",
    "check",
    "check_each",
    "conclude",
    "constants",
    "contradiction",
    "definition",
    "equals",
    "for_all",
    "have",
    "induction",
    "latex",
    "prove",
    "replay",
    "simulate",
    "standard",
    "tighten",
    "verify",
]

# Every other name is from `derivation`.
_HOMES = {
    "Rejected": "kernel.limits",
    "prove": "claims.proving",
    "check": "documents.checking",
    "check_each": "documents.checking",
    "replay": "claims.replaying",
    "bounds": "sample_sizes",
    "simulate": "learning.simulation",
    "verify": "papers",
    "constants": "papers",
    "latex": "papers",
    "tighten": "tightening",
}

if TYPE_CHECKING:
    from pacsym.claims.proving import prove
    from pacsym.claims.replaying import replay
    from pacsym.derivation import (
        Assumed,
        Derivation,
        Flaw,
        Report,
        Vocabulary,
        above,
        at_least,
        at_most,
        below,
        calc,
        cases,
        conclude,
        contradiction,
        definition,
        equals,
        for_all,
        have,
        induction,
        standard,
    )
    from pacsym.documents.checking import check, check_each
    from pacsym.kernel.limits import Rejected
    from pacsym.learning.simulation import simulate
    from pacsym.papers import constants, latex, verify
    from pacsym.sample_sizes import bounds
    from pacsym.tightening import tighten
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'pacsym' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"pacsym.{_HOMES.get(name, 'derivation')}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
