"""The first level, above a given one, at which one point stops failing. Nothing is assumed to be monotone."""

from collections.abc import Callable, Sequence
from functools import cache

from flint import arb, ctx

from pacsym.optimum.climbing import summits, zoom
from pacsym.optimum.landscape import BOTTOM, SMALLEST, Landscape
from pacsym.search.points import Row
from pacsym.terms.tree import Formula, apply

LARGEST_EXPONENT = 300  # constants are sought between -10^300 and 10^300
_BATCH = 24
_EACH_WHOLE = 130  # so many whole numbers are tried one by one
Margins = Callable[[Sequence[arb]], list[arb]]


def release(landscape: Landscape, row: Row, demand: Formula, level: arb, step: arb) -> arb | None:
    """None if the point fails at every level that was tried. `step` is a guess at the distance to go."""
    problem = landscape.problem

    def margins(levels: Sequence[arb]) -> list[arb]:
        return _margins(landscape, row, demand, levels)

    with ctx.workprec(landscape.precision([level], [row]) + 4 * LARGEST_EXPONENT * problem.whole):
        guesses = [(level + step * (1 + k * arb(problem.tolerance))).mid() for k in (-1, 1)] if step.is_finite() else []
        ahead = [*_ladder(problem.whole), *guesses]
        if problem.whole:
            ahead = [*(each.ceil() for each in ahead), *(level + k for k in range(_EACH_WHOLE))]
        levels, seen = [level], [BOTTOM]
        ahead = sorted(each for each in ahead if each > level)
        for start in range(0, len(ahead), _BATCH):
            batch = ahead[start : start + _BATCH]
            for candidate, margin in zip(batch, margins(batch), strict=True):
                levels.append(candidate)
                seen.append(margin)
                if margin >= 0:
                    return _first_crossing(margins, levels, seen, problem.whole, problem.tolerance)
        return _first_crossing(margins, levels, seen, problem.whole, problem.tolerance)


def _first_crossing(margins: Margins, levels: list[arb], seen: list[arb], whole: bool, tolerance: float) -> arb | None:
    """Where the margin came near zero and fell back, a narrow range of good levels may lie between two samples."""
    for k in sorted([k for k in summits(seen) if 1 < k < len(seen) - 1][:3]):
        low, width = levels[k - 1], levels[k + 1] - levels[k - 1]

        def at(share: float, low: arb = low, width: arb = width) -> arb:
            level = (low + width * share).mid()
            return level.floor() if whole else level

        line = [0.0, float((levels[k] - low) / width), 1.0]
        top, share = zoom(lambda shares: margins(list(map(at, shares))), line, seen[k - 1 : k + 2], 1, 30, arb(0))
        if top >= 0:
            return _crossing(margins, low, at(share), whole, tolerance)
    return _crossing(margins, levels[-2], levels[-1], whole, tolerance) if seen[-1] >= 0 else None


def _crossing(margins: Margins, bad: arb, good: arb, whole: bool, tolerance: float) -> arb:
    """Bisection, hurried along by samples on either side of the secant's root."""
    below, above = margins([bad, good])
    while not (good - bad <= 1 if whole else good - bad <= abs(good) * tolerance / 100 or good - bad < 2 * SMALLEST):
        width = good - bad
        share = float(below / (below - above)) if below.is_finite() and below < 0 else 0.5
        shares = sorted({0.5, *(share + side * gap for side in (-1, 1) for gap in (1e-2, 1e-6, 1e-13))})
        inner = [(bad + width * each).mid() for each in shares if 0 < each < 1]
        inner = [each.floor() for each in inner] if whole else inner
        for level, margin in zip(inner, margins(inner), strict=True):
            if margin >= 0:
                good, above = level, margin
                break
            bad, below = level, margin
    return arb(0) if abs(good) <= 2 * SMALLEST else good


def _margins(landscape: Landscape, row: Row, demand: Formula, levels: Sequence[arb]) -> list[arb]:
    """Between -1 and 1, and negative where the point fails. BOTTOM where the value cannot be computed."""
    points = landscape.place(levels, [row])
    inside, whole = set(landscape.region.inside(points)), landscape.problem.whole

    def relative(relation: Formula) -> list[arb]:
        left, right = relation.args
        sizes = points.values(apply("abs", left) + apply("abs", right) + int(0 in (left.value, right.value)))
        tie = -SMALLEST if whole and relation.op == ">" else arb(0)
        return [_relative(gap, size, tie) for gap, size in zip(points.values(left - right), sizes, strict=True)]

    found = [margin if k in inside else arb(1) for k, margin in enumerate(relative(demand))]
    for hypothesis in landscape.exits if demand in landscape.demands else ():
        found = list(map(max, found, relative(hypothesis)))
    return found


def _relative(gap: arb, size: arb, tie: arb) -> arb:
    if gap > 0 or gap < 0:
        ratio = gap.mid() / size.mid()
        return ratio.mid() if ratio.is_finite() else arb(1 if gap > 0 else -1)
    return tie if gap.is_finite() and gap.rad() <= size.mid() * 1e-30 else BOTTOM


@cache
def _ladder(whole: bool) -> list[arb]:
    """Levels of both signs: close together at everyday sizes, and sparse far from them."""
    exponents = [k / 8 for k in range(-16, 25)] + [k / 2 for k in (*range(-12, -4), *range(7, 20))]
    exponents += [-220, -160, -120, -80, -60, -45, -30, -22, -16, -12, -9, -7]
    exponents += [10, 12, 15, 18, 22, 30, 45, 60, 80, 120, 160, 220, LARGEST_EXPONENT]
    sizes = [arb(10.0**exponent) for exponent in exponents if exponent >= 2 or not whole]
    sizes += map(arb, range(1, _EACH_WHOLE)) if whole else [SMALLEST]
    return [arb(0), *sizes, *(size.neg(exact=True) for size in sizes)]
