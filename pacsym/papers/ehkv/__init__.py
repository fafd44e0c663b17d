"""Ehrenfeucht, Haussler, Kearns and Valiant (1989): every learner needs (VCdim - 1)/(32 epsilon) examples.

Theorem 1 is a function of its constants. `paper()` gives it with the printed ones, and then the rest of the paper.

| File | Job |
|---|---|
| `constants` | The numbers that may vary |
| `argument`, `slips` | Lemmas 2 and 3 and Theorem 1; what in their wording does not hold |
| `complexity` | The remark on the mean error, Theorem 4, Corollary 5 and Theorem 6 |
| `corollaries`, `applications` | Sections 4 and 5: the sample sizes of particular classes |
| `appendix` | Theorem 7: decision lists are thresholds |
| `small_cases` | The exhaustive tests |
"""

from sympy import exp

from pacsym.papers.digits import Constant
from pacsym.papers.ehkv.appendix import Appendix
from pacsym.papers.ehkv.applications import Applications
from pacsym.papers.ehkv.argument import Argument, d, delta, eps, m
from pacsym.papers.ehkv.complexity import Complexity
from pacsym.papers.ehkv.constants import (
    LARGEST_RARE,
    PRINTED,
    TITLE,
    Constants,
    chance_of_error,
    mean_error,
    tail_parameters,
)
from pacsym.papers.ehkv.slips import flaws, tests
from pacsym.papers.findings import Entry
from pacsym.papers.paper import Paper

__all__ = [
    "LARGEST_RARE",
    "PRINTED",
    "TITLE",
    "Argument",
    "Constants",
    "chance_of_error",
    "d",
    "delta",
    "eps",
    "m",
    "mean_error",
    "paper",
    "tail_parameters",
]


def paper(constants: Constants = PRINTED) -> Paper:
    argument = Argument(constants)
    lemma2, (fact, chernoff) = argument.lemma2(), argument.chernoff()
    lemma3 = argument.lemma3(chernoff)
    proofs = {each.id: each for each in (*lemma2, fact, *lemma3, *argument.theorem1(lemma2[-1], lemma3[-1]))}
    results: list[Entry] = [*proofs.values()]
    if constants == PRINTED:
        for flaw in flaws(argument, proofs):
            results.insert(results.index(flaw.repair), flaw)
        complexity = Complexity(argument.words, proofs["ehkv.thm1"], proofs["ehkv.thm1.omega"])
        applications = Applications(complexity)
        results += [*tests(argument), *complexity.results, *applications.results, *Appendix(applications).results]
    return Paper(argument.words.title, tuple(results), _numbers(argument, constants == PRINTED))


def _numbers(argument: Argument, as_printed: bool) -> tuple[Constant, ...]:
    words, read = argument.words, argument.words.term
    printed = read(argument.delta) if as_printed else None
    return (
        Constant(words, "ehkv.lemma2.seventh", "the least chance of a large error", read(argument.chance)),
        Constant(words, "ehkv.lemma3.twelfth", "the bound on the tail", read(exp(-argument.exponent))),
        Constant(words, "ehkv.lemma3.delta", "the supremum of the risks that work", read(argument.bound), printed),
    )
