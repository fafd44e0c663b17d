"""Simon, Theorem 1: every consistent learner learns a finite class."""

from pacsym.papers import latex

print(latex("simon.thm1"), end="")
