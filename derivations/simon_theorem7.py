"""Simon, Theorem 7: three voters are optimal on the sets of at most d points."""

from pacsym.papers import latex

print(latex("simon.thm7", "simon.eq15"), end="")
