"""The papers' objects, runnable. They give the finite tests their meaning; no proof depends on them.

| File | Job |
|---|---|
| `samples` | Hypotheses, samples and learners as plain Python functions and lists |
| `concepts`, `dimension` | A finite class, its traces and a consistent learner; its exact VC dimension |
| `boolean`, `classes` | Boolean formulas; the classes of EHKV's section 4 |
| `shattered` | The shattered sets of that section, with a formula for each subset |
| `thresholds` | From a decision list to a linear threshold |
| `distributions` | EHKV's hard distribution, binomial tails and the coupon collector, in exact fractions |
| `auer_ortner` | Sets of at most d points, and three consistent learners |
| `votes` | Simon's L_K, L'_K and L_* |
| `guarantees` | The errors that the paper promises them, as formulas |
| `arguments`, `steps` | Parameters as exact numbers; the limit on work |
| `simulation/` | `pacsym.simulate`. It alone needs NumPy, and is not imported here. |
"""

from pacsym.learning.auer_ortner import PointSet, at_most_d_points, pad_above, pad_lowest, positives_only
from pacsym.learning.boolean import DNF, DecisionList, Monomial, Symmetric, all_monomials, cube, eliminate
from pacsym.learning.classes import decision_lists, k_cnf, k_dnf, k_term_dnf, l_term_k_dnf, monomials, symmetric
from pacsym.learning.concepts import ConceptClass
from pacsym.learning.distributions import (
    Distribution,
    binomial_at_least,
    binomial_below,
    distinct_points,
    hard_distribution,
    uniform,
)
from pacsym.learning.samples import is_consistent, labelled
from pacsym.learning.shattered import (
    ShatteredSet,
    shattered_by_k_dnf,
    shattered_by_monomials,
    shattered_by_selectors,
    shattered_by_symmetric,
)
from pacsym.learning.thresholds import Threshold, all_lists, threshold_of
from pacsym.learning.votes import Majority, adaptive_vote, disjoint_vote, log_star, nested_vote

__all__ = [
    "DNF",
    "ConceptClass",
    "DecisionList",
    "Distribution",
    "Majority",
    "Monomial",
    "PointSet",
    "ShatteredSet",
    "Symmetric",
    "Threshold",
    "adaptive_vote",
    "all_lists",
    "all_monomials",
    "at_most_d_points",
    "binomial_at_least",
    "binomial_below",
    "cube",
    "decision_lists",
    "disjoint_vote",
    "distinct_points",
    "eliminate",
    "hard_distribution",
    "is_consistent",
    "k_cnf",
    "k_dnf",
    "k_term_dnf",
    "l_term_k_dnf",
    "labelled",
    "log_star",
    "monomials",
    "nested_vote",
    "pad_above",
    "pad_lowest",
    "positives_only",
    "shattered_by_k_dnf",
    "shattered_by_monomials",
    "shattered_by_selectors",
    "shattered_by_symmetric",
    "symmetric",
    "threshold_of",
    "uniform",
]
