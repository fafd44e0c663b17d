"""Simon, Lemma 4: the bound on epsilon_k for every k, by induction."""

from pacsym.papers import simon

print(simon.Argument(simon.PRINTED).lemma.latex(), end="")
