"""EHKV, Theorem 7: a decision list is a linear threshold, which bounds the VC dimension."""

from pacsym.papers import latex

print(latex("ehkv.thm7"), end="")
