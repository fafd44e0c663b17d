"""Simon (2015): a majority of 2K - 1 consistent learners is optimal up to a K-fold logarithm.

The whole argument is a function of its constants. `paper()` gives it with the printed ones. As in the paper, `log` has
base 2. Formulas whose written form matters are text, since SymPy would rearrange them.

| File | Job |
|---|---|
| `constants`, `section` | The numbers that may vary; what the parts below have in common |
| `logarithms` | Section 1 and (1): the truncated iterated logarithm |
| `consistent` | Section 2: Theorems 1 and 2, and (4) |
| `lemma4` | Lemma 4 and its constants c_k |
| `voting`, `theorem5`, `rates` | The vote's probabilities; Theorem 5; (13), (14) and Theorem 3 |
| `theorem6`, `theorem7` | Section 4: a consistent learner that is not optimal, and a vote that is |
| `remarks` | Section 5: the two variants of the algorithm |
| `finite`, `counterexample` | Tests on the algorithms; the exact computation behind Theorem 5's gap |
"""

from pacsym.papers.paper import Paper, titled
from pacsym.papers.simon.constants import PRINTED, TITLE, Constants
from pacsym.papers.simon.lemma4 import Argument
from pacsym.papers.simon.notation import CONFIDENCE, RANGES, Z
from pacsym.papers.simon.rates import Rates
from pacsym.papers.simon.remarks import Remarks
from pacsym.papers.simon.theorem5 import Theorem5
from pacsym.papers.simon.theorem6 import Theorem6
from pacsym.papers.simon.theorem7 import Theorem7

__all__ = ["CONFIDENCE", "PRINTED", "RANGES", "TITLE", "Argument", "Constants", "Z", "paper"]


def paper(constants: Constants = PRINTED) -> Paper:
    lemma4 = Argument(constants)
    consistent, theorem5 = lemma4.consistent, Theorem5(lemma4)
    rates, theorem7 = Rates(theorem5), Theorem7(constants, consistent, theorem5)
    sections = [consistent.logarithms, consistent, lemma4, theorem5, rates, Theorem6(), theorem7, Remarks(rates)]
    results = tuple([result for section in sections for result in section.results])
    return Paper(titled(TITLE, constants == PRINTED), results, tuple(lemma4.numbers()))
