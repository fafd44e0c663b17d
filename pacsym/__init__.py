"""Prove, typeset and tighten the inequalities in learning-theory papers.

Each name is imported on first use, so that deciding one claim loads neither SymPy nor the papers.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pacsym.errors import InputError

__version__ = "0.1.0"
__all__ = ["InputError"]

_EXPORTS = {
    "claims.proving": ("prove",),
    "claims.checking": ("check",),
    "claims.replaying": ("replay",),
    "papers": ("verify", "constants", "latex"),
    "tightening": ("tighten",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                globals()[name] = getattr(import_module(f"pacsym.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pacsym' has no attribute {name!r}")
