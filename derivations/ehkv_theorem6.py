"""EHKV, Theorem 6: how many examples suffice for a consistent learner."""

from pacsym.papers import latex

print(latex("ehkv.thm6"), end="")
