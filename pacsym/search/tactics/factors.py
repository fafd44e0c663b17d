"""The sign of a product, from the signs of its factors.

    x - x/(1 + x) >= 0   is   x^2/(1 + x) >= 0

Denominators are cleared on the way. Where two factors change sign together, the cases are split on one of them.
"""

from collections.abc import Iterator
from math import prod

from pacsym.kernel.form import Exponent, Form
from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.render.story import REPHRASED
from pacsym.search.agenda import Move
from pacsym.search.forms import complexity, factors, product
from pacsym.search.goal import Goal, Inequality
from pacsym.search.scope import by_cases
from pacsym.terms.tree import Term, apply

_TALL = 4  # bits, in a common factor of the coefficients that is worth a step


def factorise(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    coefficient, parts = factors(goal.form)
    if len(parts) == 1 and parts[0][1] == 1 or not parts:
        content, simpler = goal.form.primitive
        if parts and simpler.ordered[0][1].height_bits() + _TALL < goal.form.ordered[0][1].height_bits():
            alone = context.goal(simpler, goal.strict)
            yield Move([alone], goal.by(content * alone.term), (REPHRASED, alone), decisive=True, reversible=True)
        return
    powers: list[tuple[Term, Exponent]] = []
    subgoals: list[Goal] = []
    odd: list[tuple[Form, Exponent]] = []
    sign = 1 if coefficient > 0 else -1

    def settle(factor: Form, exponent: Exponent, orientation: int) -> None:
        nonlocal sign
        subgoal = context.goal(factor if orientation > 0 else -factor, goal.strict and exponent > 0)
        subgoals.append(subgoal)
        powers.append((subgoal.term, exponent))
        sign *= orientation if exponent % 2 == 1 else 1

    for factor, exponent in sorted(parts, key=lambda part: (part[1] > 0, part[0].term.size)):
        known = context.signs(factor) & NONZERO
        if known != NONZERO or exponent.denominator != 1:
            settle(factor, exponent, -1 if known == NEGATIVE and exponent.denominator == 1 else 1)
        elif exponent % 2 == 0:
            subgoals += [context.task(apply("!=", factor.term, 0))] if goal.strict and exponent > 0 else []
            powers.append((factor.term, exponent))
        else:
            odd.append((factor, exponent))
    certain = len(odd) <= 1 and all(subgoal.theorem is not None for subgoal in subgoals)
    # The sample points suggest the other signs, except that of the hardest factor, which then has no choice.
    seen = [context.points.signs(factor.term) & NONZERO for factor, _ in odd] if len(odd) > 1 else [NONZERO] * len(odd)
    changing = [part for part, signs in zip(odd, seen, strict=True) if signs not in (NEGATIVE, POSITIVE)] or odd[-1:]
    for part, signs in zip(odd, seen, strict=True):
        if part not in changing:
            settle(*part, 1 if signs == POSITIVE else -1)
    if len(changing) < len(parts) or any(exponent != 1 for _, exponent in changing):
        powers += [(factor.term, exponent - 1) for factor, exponent in changing if exponent != 1]
        if changing or sign < 0:
            rest = prod((factor for factor, _ in changing), start=Form.number(sign))
            settle(rest, 1, 1)
        witness = product(abs(coefficient), powers)
        hard = [subgoal for subgoal in subgoals if subgoal.theorem is None]
        story: tuple[str | Term | Goal, ...] = (REPHRASED, *hard)
        if len(hard) != 1:
            fields = " and ".join(f"{{{position + 1}}}" for position in range(len(hard)))
            story = ("The left side is {0}" + (f", where {fields}." if hard else "."), witness, *hard)
        yield Move(subgoals, goal.by(witness), story, decisive=certain and bool(hard), reversible=certain)
    if len(changing) > 1 and len(changing) == len(parts):
        simplest = min((factor for factor, _ in changing), key=complexity)
        yield by_cases(goal, simplest.term > 0)
