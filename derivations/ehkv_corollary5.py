"""EHKV, Corollary 5: the two lower bounds as one."""

from pacsym.papers import latex

print(latex("ehkv.cor5"), end="")
