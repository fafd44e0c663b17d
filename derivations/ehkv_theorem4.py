"""EHKV, Theorem 4: confidence alone costs ln(1/delta)/(4 epsilon) examples."""

from pacsym.papers import latex

print(latex("ehkv.thm4"), end="")
