"""EHKV, Lemma 3: the Chernoff step, and Theorem 1 from the two lemmas."""

from pacsym.papers import latex

print(latex("ehkv.lemma3", "ehkv.thm1"), end="")
