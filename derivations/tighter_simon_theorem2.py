"""Simon, Theorem 2 with 12.6109 for 13, and with 5.4401 for epsilon at most 1/8."""

from pacsym import tighten

for route in ("best", "eighth"):
    print(tighten("simon.thm2", route=route).latex(), end="")
