"""Simon, Theorem 6: some consistent learner needs the factor log(1/epsilon), and another does not."""

from pacsym.papers import latex

print(latex("simon.thm6"), end="")
