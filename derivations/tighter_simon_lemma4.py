"""Simon, Lemma 4 with 5.57958 for every c_k, and the sequence that rules out any smaller constant."""

from pacsym import tighten

print(tighten("simon.lemma4", route="best").latex(), end="")
