"""Certified sample sizes for PAC learning, lower and upper.

| File | Job |
|---|---|
| `setting` | The VC dimension, epsilon and delta, read exactly |
| `catalogue` | Each bound's inequality, hypotheses and source |
| `reliance` | The cited facts and probability arguments behind them |
| `searching`, `occupancy` | Finding the whole numbers, untrusted |
| `certifying`, `bound` | The kernel's theorem for each number |
| `crossover` | Where Simon's bound overtakes Blumer's |
| `result`, `text`, `typeset`, `plot` | `bounds` and `crossovers`, and how they are shown |
"""

from pacsym.sample_sizes.result import Bounds, Crossovers, bounds, crossovers

__all__ = ["Bounds", "Crossovers", "bounds", "crossovers"]
