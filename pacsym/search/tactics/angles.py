"""Trigonometric identities: the addition formulas, the unit circle, and the arctangent of an inverse.

sin(2*x) <= 2*sin(x)          becomes        2*sin(x)*cos(x) <= 2*sin(x)
sin(x) + cos(x) <= sqrt(2)    becomes        s + c <= sqrt(2)   where s^2 + c^2 = 1
atan(x) < pi/2, for x >= 1    becomes        atan(1/x) > 0
"""

from collections.abc import Iterator
from itertools import product

from flint import fmpq

from pacsym.kernel.form import Form
from pacsym.search.agenda import Move
from pacsym.search.forms import occurrences
from pacsym.search.goal import Inequality
from pacsym.search.lemmas import lemma
from pacsym.search.scope import equal, new_variable, renamed, rewritten_by
from pacsym.search.sums import chained
from pacsym.terms.substitution import replace
from pacsym.terms.tree import ONE, PI, apply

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


def circle(goal: Inequality) -> Iterator[Move]:
    """An angle that occurs only in its sine and cosine is a point of the circle."""
    waves = occurrences(goal.term, "sin", "cos")
    if len(waves) == 2 and waves[0].args == waves[1].args:
        names = {wave: new_variable(goal.context, wave.op[0]) for wave in waves}
        if not replace(goal.term, names).free & waves[0].free:
            first, second = names.values()
            values = {name.name: wave for wave, name in names.items()}
            premises = [equal(first**2 + second**2, ONE)]
            subgoal, back = renamed(goal, lambda claim: replace(claim, names), values, premises)
            shown = [equal(name, wave) for wave, name in names.items()]
            yield Move([subgoal], back, ("With {1} and {2}, so that {3}, this is {0}.", subgoal, *shown, *premises))


def steep_arctangents(goal: Inequality) -> Iterator[Move]:
    """Far from 0 an arctangent is close to a right angle, and what matters is the difference."""
    context = goal.context
    for angle, side in product(occurrences(goal.term, "atan"), (1, -1)):
        slope = context.form(side * angle.args[0]).term
        if angle.free and context.goal(slope - 1).solve(20):
            formula = context.use(lemma(context.search, "atan_of_inverse"), u=slope)
            rest = context.form(side * (PI / 2 - apply("atan", 1 / slope)), formula).term
            subgoal, back = rewritten_by(goal, [chained(context, angle, rest, formula)])
            yield Move([subgoal], back, ("As {1}, this is {0}.", subgoal, equal(angle, rest)))
            return


def _is_part(part: Form, angle: Form) -> bool:
    """Whether `angle` is a few copies of `part`, and perhaps other terms."""
    ratios = {str(angle.monomials.get(monomial, fmpq(0)) / c) for monomial, c in part.monomials.items()}
    return len(ratios) == 1 and ratios <= set(map(str, range(1, _MAX_MULTIPLE + 1)))
