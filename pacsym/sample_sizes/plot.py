"""The bounds against epsilon. Every point is certified like a row of the table."""

from collections.abc import Sequence
from dataclasses import replace
from math import nan

from flint import fmpq

from pacsym.files import FileName
from pacsym.learning.arguments import typeset_float
from pacsym.render.plots import COLOURS, MARKERS, figure
from pacsym.sample_sizes.bound import Bound, evaluate
from pacsym.sample_sizes.catalogue import catalogue
from pacsym.sample_sizes.setting import MOST_DIGITS, Setting
from pacsym.terms.tree import term

_REACH = 100  # epsilon runs over this factor, each way
_LINES = {"": "-", "improved": "--"}  # by what follows the dot in a bound's name; any other variant is dotted


def draw(setting: Setting, rows: Sequence[Bound], path: FileName, timeout: float) -> None:
    """`rows` are the bounds at the setting's own epsilon, which is marked."""
    with figure(path, width=6.5, height=4) as drawn:
        table = {setting.accuracy: list(rows)}
        for epsilon in _around(setting.accuracy):
            other = replace(setting, epsilon=term(epsilon))
            table[epsilon] = [evaluate(rule, other, timeout) for rule in catalogue(other)]
        epsilons, axes = sorted(table), drawn.subplots()
        families = list(dict.fromkeys(row.name.partition(".")[0] for row in rows))
        curves = [
            curve for curve in zip(*(table[each] for each in epsilons), strict=True) if any(row.m for row in curve)
        ]
        for curve in sorted(curves, key=lambda curve: -(curve[0].m or 0)):  # so that the legend is in their order
            rule = curve[0].rule
            family, _, variant = rule.name.partition(".")
            axes.loglog(
                list(map(float, epsilons)),
                [float(row.m or nan) for row in curve],
                linestyle=_LINES.get(variant, ":"),
                color=COLOURS[families.index(family)],
                marker=MARKERS[families.index(family)],
                markerfacecolor="white" if rule.side == "lower" else None,
                label=rf"$\{'geq' if rule.side == 'lower' else 'leq'}$ {rule.source}",
            )
        axes.axvline(float(setting.accuracy), color="0.6", linewidth=0.6, zorder=1)
        axes.set(xlabel=r"error $\epsilon$", ylabel="examples $m$")
        axes.set_title(rf"VC dimension {setting.vc:,}, $\delta = {typeset_float(float(setting.risk))}$")
        drawn.legend(loc="outside right center", handlelength=3)


def _around(epsilon: fmpq) -> list[fmpq]:
    """Round values, and 1/8, where the range of EHKV's theorem ends."""
    values = [fmpq(1, 8), *(fmpq(digit, 10**k) for k in range(1, MOST_DIGITS + 3) for digit in (1, 2, 5))]
    return [value for value in values if value != epsilon and epsilon / _REACH <= value <= epsilon * _REACH]
