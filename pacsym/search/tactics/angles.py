"""The addition formulas, so that sines and cosines of related angles are written with the same ones.

sin(2*x) <= 2*sin(x)        becomes        2*sin(x)*cos(x) <= 2*sin(x)
"""

from collections.abc import Iterator

from flint import fmpq

from pacsym.kernel.form import Form
from pacsym.search.agenda import Move
from pacsym.search.forms import occurrences
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import rewritten_by
from pacsym.search.sums import chained

_MAX_MULTIPLE = 6


def angles(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    waves = {wave: context.form(wave.args[0]) for wave in occurrences(goal.term, "sin", "cos")}
    known = list({angle.term: angle for angle in waves.values()}.values())
    for angle in sorted(known, key=lambda angle: -angle.term.size):
        part = next((other for other in known if other is not angle and _is_part(other, angle)), None)
        if part is not None:
            values, equations = {"x": part.term, "y": (angle - part).term}, []
            for wave in (wave for wave, own in waves.items() if own.term is angle.term):
                formula = context.use(lemma(context.search, f"{wave.op}_of_sum"), **values)
                equations.append(chained(context, wave, context.form(formula.claim.args[1]).term, formula))
            subgoal, back = rewritten_by(goal, equations)
            yield Move([subgoal], back, ("By the addition formulas this is {0}.", subgoal))
            return


def _is_part(part: Form, angle: Form) -> bool:
    """Whether `angle` is a few copies of `part`, and perhaps other terms."""
    ratios = {str(angle.monomials.get(monomial, fmpq(0)) / c) for monomial, c in part.monomials.items()}
    return len(ratios) == 1 and ratios <= set(map(str, range(1, _MAX_MULTIPLE + 1)))
