"""EHKV, section 4: the sample sizes of particular classes."""

from pacsym.papers import latex

CLASSES = ["monomials", "kdnf", "symmetric", "kterm", "lterm", "kdl", "halfspaces", "rectangles"]

print(latex([f"ehkv.{name}" for name in CLASSES]), end="")
