"""EHKV, Theorem 1: every learner needs (VCdim - 1)/(32 epsilon) examples."""

from pacsym.papers import latex

print(latex("ehkv.thm1"), end="")
