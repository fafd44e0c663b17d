"""Simon, Theorem 5 with the leading factor 2 for 8."""

from pacsym import tighten

print(tighten("simon.thm5", route="best").latex(), end="")
