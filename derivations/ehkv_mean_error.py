"""EHKV, the remark after Theorem 1: a lower bound on the mean error, repaired."""

from pacsym.papers import latex

print(latex("ehkv.remark"), end="")
