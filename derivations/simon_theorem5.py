"""Simon, Theorem 5: the error of the majority vote, with the gap in the printed proof and its repair."""

from pacsym.papers import latex

print(latex("simon.thm5"), end="")
