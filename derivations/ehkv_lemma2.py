"""EHKV, Lemma 2: a sample that misses half of the rare points leaves a large error with probability at least 1/7."""

from pacsym.papers import latex

print(latex("ehkv.lemma2"), end="")
