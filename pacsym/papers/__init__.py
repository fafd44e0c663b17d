"""The two founding papers, checked on demand.

| File | Job |
|---|---|
| `ehkv`, `simon` | A paper's derivations, as functions of its constants |
| `tails`, `summation` | Both Chernoff bounds, from the binomial sums; the lemma on sums that they need |
| `paper`, `section`, `findings` | What a paper is; a part of one; statements in words |
| `ids`, `library` | Choosing results by id; `verify`, `constants` and `latex` |
| `verification`, `values` | Their results, as text and JSON |
| `companion`, `errata` | The two LaTeX documents |
| `digits` | Constants to many digits |
"""

from pacsym.papers.library import constants, latex, verify

__all__ = ["constants", "latex", "verify"]
