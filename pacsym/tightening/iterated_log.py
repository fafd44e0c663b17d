"""The routes to the constant of Simon's Lemma 4."""

from dataclasses import replace
from functools import cache

from sympy import Poly, log, solve, symbols

from pacsym.errors import InputError
from pacsym.papers import simon
from pacsym.papers.digits import decimal, written_out
from pacsym.papers.paper import exact
from pacsym.terms.tree import Term, function
from pacsym.tightening.subject import BEST, PRINTED, Ceiling, Route, Settings, Subject
from pacsym.tightening.towers import Towers

_LARGEST_SHIFT = 100  # its power of 2 is written out


def _explore(settings: Settings, digits: int) -> Route:
    """The paper's proof with another recursion."""
    constants = replace(simon.PRINTED, **settings)
    slope = exact("slope", constants.slope, above=0)
    shift = exact("offset", constants.offset, above=-1) / slope
    if abs(shift) > _LARGEST_SHIFT:
        raise InputError(f"offset/slope may be at most {_LARGEST_SHIFT} in size, not {shift}")
    if 8 * float(slope) * 2 ** float(shift) <= float(log(2)):
        raise InputError("with this offset and slope, the recursion has no fixed point")
    limit = (draft := simon.Argument(constants)).words.term(draft.limit)
    argument = simon.Argument(replace(constants, ceiling=decimal(limit, digits, direction=1)))
    by_id = {result.id: result for result in argument.results}
    return Route(
        written_out(limit),
        f"the paper's proof, with c(k) = log2(8*e) + log2({argument.inner('c(k - 1)')}) from k = 3 on",
        tuple([by_id[f"simon.lemma4{part}"] for part in ("", ".bounded", ".converges", ".limit")]),
        {name: str(value) for name, value in settings.items()},
        _worst_sequence(argument),
    )


def _least_line(digits: int) -> Route:
    """The proof needs c + l <= (offset + slope*c) * 2^max(2, log l), where the paper settles for c + l <= c*l. The
    ratio of the two sides rises until the logarithm takes over, and then falls."""
    c, level = symbols("c l", positive=True)
    [corner] = solve(log(level, 2) - 2, level)
    slope, offset = Poly((c + corner) / corner, c).all_coeffs()
    return _explore({"offset": offset, "slope": slope}, digits)


def _worst_sequence(argument: simon.Argument) -> dict[str, Term]:
    """The recursion with equality."""
    words, before = argument.words.section(), "worst(k - 1, m, d, delta)"
    step = f"{before}*min(1, eps_ub({argument.share}*{before}*m, d, delta))"
    words.sequence("worst(k, m, d, delta)", first=["eps_ub(m, d, delta)"], step=step)
    return {"eps/1": function(["k"], words.term("worst(k, m, d, delta)"))}


@cache
def _towers() -> Towers:
    return Towers(simon.Argument(simon.PRINTED))


def _best(digits: int) -> Route:
    towers = _towers()
    how = "one constant for all k, carried down the tower 65536, 16, 4, 2"
    results = (towers.theorem, towers.value(decimal(towers.constant, digits, direction=1)))
    return Route(written_out(towers.constant), how, results, model=_worst_sequence(towers.lemma4))


def _ceiling(digits: int) -> Ceiling:
    towers = _towers()
    why = "the recursion with equality reaches it at k = 6"
    return Ceiling(written_out(towers.floor), why, (towers.corner, towers.attained))


LEMMA4 = Subject(
    "a bound on all the constants c(k)",
    larger_is_better=False,
    routes={PRINTED: lambda digits: _explore({}, digits), "recursion": _least_line, BEST: _best},
    ceiling=_ceiling,
    settable=("second", "offset", "slope"),
    explore={PRINTED: _explore},
    point={"k": 3, "m": 10**6, "d": 10, "delta": "1/100"},
)
