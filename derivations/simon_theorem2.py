"""Simon, Theorem 2: from the cited bound on the error to a sample size, and the bound (4)."""

from pacsym.papers import latex

print(latex("simon.thm2", "simon.eq4"), end="")
