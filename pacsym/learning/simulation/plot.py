"""Mean errors on the left; on the right the quantiles, which is what the bounds are about."""

from __future__ import annotations

import os
from math import nan
from typing import TYPE_CHECKING

from pacsym.learning.arguments import typeset_float
from pacsym.render.lines import wrapped
from pacsym.render.plots import COLOURS, MARKERS, figure

if TYPE_CHECKING:
    from pacsym.learning.simulation.result import Simulation


def draw(simulation: Simulation, path: str | os.PathLike[str]) -> None:
    learners = dict.fromkeys(row.learner for row in simulation)
    with figure(path, 6.5, 3.6) as drawn:
        left, right = drawn.subplots(1, 2, sharex=True, sharey=True)
        for place, name in enumerate(learners):
            lap, turn = divmod(place, len(COLOURS))  # a colour that comes round again gets another marker
            colour, marker = COLOURS[turn], MARKERS[(turn + lap) % len(MARKERS)]
            rows = [row for row in simulation if row.learner == name]
            sizes, (letter, _, index) = [row.m for row in rows], name.partition("_")
            for axes, found in ((left, [row.mean for row in rows]), (right, [row.quantile for row in rows])):
                label = f"${letter[0]}_{{{index}}}{letter[1:]}$" if axes is left else None
                axes.plot(sizes, [each.value or nan for each in found], color=colour, marker=marker, label=label)
                ends = [[each.low or nan for each in found], [each.high or nan for each in found]]
                axes.fill_between(sizes, *ends, color=colour, alpha=0.2, linewidth=0)
            if "'" not in name:  # L'_K has the bound of L_K
                right.plot(sizes, [row.bound or nan for row in rows], "--", color=colour, marker="_")
        left.plot([], [], "--", color="0.5", label="upper bound")
        if not any(row.mean.value or row.bound for row in simulation):
            left.set(xlim=(simulation.rows[0].m / 2, simulation.rows[-1].m * 2), ylim=(1e-3, 1))
        left.set(xscale="log", yscale="log", xlabel="examples $m$", ylabel="error", title="Mean")
        delta = typeset_float(simulation.delta)
        right.set(xlabel="examples $m$", title=rf"Quantile $1 - \delta$, for $\delta = {delta}$")
        zeros = "" if all(row.quantile.value for row in simulation) else " Errors of 0 are not drawn."
        drawn.suptitle(wrapped(simulation.description + zeros, width=110), fontsize=9)
        drawn.legend(loc="outside lower center", ncols=min(7, len(learners) + 1))
