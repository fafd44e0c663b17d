"""Simon, Lemma 4: the constants c_k rise to their fixed point, which is 7.3131973316 and below the printed 7.35."""

from pacsym.papers import latex

PARTS = ("increasing", "fixed-point", "unique", "bounded", "rate", "converges", "limit")

print(latex(*(f"simon.lemma4.{part}" for part in PARTS)), end="")
