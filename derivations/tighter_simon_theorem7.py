"""Simon, Theorem 7 with 3 for 18."""

from pacsym import tighten

print(tighten("simon.thm7", route="best").latex(), end="")
