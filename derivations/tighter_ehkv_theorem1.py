"""EHKV, Theorem 1 with 1/(2e) for 1/32, and the learner that rules out any larger constant."""

from pacsym import tighten

print(tighten("ehkv.thm1", route="best").latex(), end="")
