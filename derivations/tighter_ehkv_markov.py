"""EHKV, Theorem 1 with 1/12 for 1/32: the paper's own proof, with Markov's inequality for Chernoff's."""

from pacsym import tighten

print(tighten("ehkv.thm1", route="markov").latex(), end="")
