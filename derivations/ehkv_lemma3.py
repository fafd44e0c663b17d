"""EHKV, Lemma 3: a small sample often misses half of the rare points, by the Chernoff bound."""

from pacsym.papers import latex

print(latex("ehkv.lemma3"), end="")
