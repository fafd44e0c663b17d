"""Giving each term of the smaller side its share of a term of the larger side.

sqrt(d*ln(m)/m) + sqrt(L/m) <= eps        follows from        sqrt(d*ln(m)/m) <= eps/2   and   sqrt(L/m) <= eps/2

The shares are the largest ratios that a numerical search finds, rounded up to simple fractions.
"""

from collections.abc import Iterator
from itertools import product

from flint import arb, fmpq

from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, NONZERO, POSITIVE
from pacsym.search.agenda import Move
from pacsym.search.descent import Descent
from pacsym.search.forms import DISCRETE, collect, occurrences, radicals, single
from pacsym.search.goal import Inequality
from pacsym.search.numbers import simplest_between
from pacsym.search.points import Points

_MAX_TERMS = 4  # on either side
Pair = tuple[int, int]  # the positions of a small term and of the large one that pays for it


def sharing(goal: Inequality) -> Iterator[Move]:
    context = goal.context
    has_powers = any(radicals(goal.form)) or any(a.kind == "exp" and a.term.free for a in goal.form.atoms)
    if len(goal.term.free) < 2 or not has_powers or occurrences(goal.term, *DISCRETE):
        return
    groups = collect(goal.form, lambda a: bool(a.term.free) and (a.term.op != "ln" or a.kind != "plain"))
    terms = [weight * single(part) for part, weight in groups.items()]
    signs = [context.points.signs(each.term) & NONZERO for each in terms]
    large = [each for each, sign in zip(terms, signs, strict=True) if sign == POSITIVE]
    small = [-each for each, sign in zip(terms, signs, strict=True) if sign == NEGATIVE]
    if len(large) + len(small) < len(terms) or not large or len(small) < 2 or max(len(small), len(large)) > _MAX_TERMS:
        return
    needs = {(i, j): _largest(context.points, small[i], large[j]) for i in range(len(small)) for j in range(len(large))}
    searched: set[Pair] = set()
    while (pairs := _best_pairs(needs, len(small), len(large))) is not None:
        if (pair := next((pair for pair in pairs if pair not in searched), None)) is None:
            yield _shared(goal, small, large, _shares(needs, pairs))
            return
        searched.add(pair)
        top, bottom = small[pair[0]], large[pair[1]]
        for points in Descent(context.region, bottom.term, top.term, 60).batches(60, 1, 1):
            context.search.work += len(points) * (top.term.size + bottom.term.size + 30) / 4000
            needs[pair] = max(needs[pair], _largest(points, top, bottom))
            if needs[pair] > 1:
                break


def _largest(points: Points, top: Form, bottom: Form) -> float:
    return max(
        (float(value.lower()) for value in points.values(top.term / bottom.term) if value.is_finite()), default=0
    )


def _best_pairs(needs: dict[Pair, float], small: int, large: int) -> list[Pair] | None:
    """A payer for each small term, so that none has to pay more than itself. One term each is best."""
    options = []
    for payers in product(range(large), repeat=small):
        pairs = list(enumerate(payers))
        loads = [sum(needs[pair] for pair in pairs if pair[1] == j) for j in range(large)]
        if max(loads) <= 1 + 1e-12:
            options.append((-len(set(payers)), max(loads), pairs))
    return min(options)[2] if options else None


def _shares(needs: dict[Pair, float], pairs: list[Pair]) -> dict[Pair, fmpq]:
    shares: dict[Pair, fmpq] = {}
    for payer in {j for _, j in pairs}:
        waiting, left = [pair for pair in pairs if pair[1] == payer], fmpq(1)
        while len(waiting) > 1:
            spare = max(0.0, float(left) - sum(needs[pair] for pair in waiting)) / len(waiting)
            pair = waiting.pop()
            shares[pair] = simplest_between(arb(needs[pair] + spare / 2 - 1e-9), arb(needs[pair] + 1.5 * spare + 1e-9))
            left -= shares[pair]
        shares[waiting[0]] = left
    return shares


def _shared(goal: Inequality, small: list[Form], large: list[Form], shares: dict[Pair, fmpq]) -> Move:
    parts = [large[j].scaled(share) - small[i] for (i, j), share in sorted(shares.items())]
    parts += [each for j, each in enumerate(large) if all(j != payer for _, payer in shares)]
    # One strict part is enough: the last that seems to be.
    strict = next((part for part in parts[::-1] if not goal.context.points.vanishes(part.term)), parts[-1])
    subgoals = [goal.context.goal(part, goal.strict and part is strict) for part in parts]
    shown = subgoals[: len(shares)] + [subgoal for subgoal in subgoals[len(shares) :] if subgoal.theorem is None]
    story = "It is enough that " + " and ".join(f"{{{k}}}" for k in range(len(shown))) + "."
    witness = sum((subgoal.term for subgoal in subgoals[1:]), subgoals[0].term)
    return Move(subgoals, goal.by(witness), (story, *shown))
