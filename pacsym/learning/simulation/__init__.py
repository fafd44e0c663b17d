"""Simon's votes against their base learner, by experiment. All numbers here are floats, and prove nothing.

`problems` says what is learnt, `running` draws the samples, `tally` keeps the statistics, `bound` evaluates the
papers' bounds, and `result` and `plot` show it all.
"""

from pacsym.learning.simulation.problems import Experiment
from pacsym.learning.simulation.result import Simulation
from pacsym.learning.simulation.running import simulate

__all__ = ["Experiment", "Simulation", "simulate"]
