"""Simon, Theorem 3: the majority vote is optimal up to a K-fold logarithm, by way of (13) and (14)."""

from pacsym.papers import latex

print(latex("simon.thm3"), end="")
