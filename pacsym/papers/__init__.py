"""The two founding papers, checked on demand.

| File | Job |
|---|---|
| `ehkv`, `simon` | A paper's derivations, as functions of its constants |
| `paper`, `ids`, `library` | What a paper is; choosing results by id; `verify`, `constants` and `latex` |
| `verification`, `values` | Their results, as text, JSON and LaTeX |
| `digits`, `finite` | Constants to many digits; exact probabilities in small cases |
"""

from pacsym.papers.library import constants, latex, verify

__all__ = ["constants", "latex", "verify"]
