"""For a step of a paper that does not hold: changes with which it is proved. Each is proved, and is not vacuous."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from flint import fmpq

from pacsym.claims.rescue import Trials
from pacsym.search.decide import Decision
from pacsym.terms.claim import Claim
from pacsym.terms.decimals import decimal_text
from pacsym.terms.latex import latex
from pacsym.terms.names import parts
from pacsym.terms.notation import Notation
from pacsym.terms.tree import ONE, Formula, Term, apply, node, nodes, term, variable

_FACTORS = (fmpq(2), fmpq(1, 2), fmpq(3), fmpq(4), fmpq(1, 4), fmpq(8), fmpq(1, 8))
_MOST_NUMERALS, _DEEPEST = 8, 50
# What letters usually stand for in this field. They only order the guesses.
_SMALL = ("epsilon", "delta", "p", "q", "alpha", "beta", "gamma", "eta")
_COUNTS = ("n", "m", "d", "k", "N", "T", "K")


def other_constant(decision: Decision, seconds: float) -> Formula | None:
    """The refuted link with one number of its right side changed a little, or else with a factor on that side."""
    trials, link = Trials(decision, seconds), decision.claim.links[0]
    changes = [_with_other_numbers(link, rank) for rank in range(2 + len(_FACTORS))]
    for changed in dict.fromkeys([*(each for group in changes for each in group), *_scaled(link)]):
        if changed.args[0] is not changed.args[1] and trials.repairs(changed):
            return changed
    return None


def _with_other_numbers(link: Formula, rank: int) -> Iterator[Formula]:
    for path, numeral in islice(_numerals(link.args[1], (1,)), _MOST_NUMERALS):
        digits = len(numeral.name.partition(".")[2])
        assert numeral.value is not None
        unit = fmpq(1, 10**digits)
        value = [numeral.value + unit, numeral.value - unit, *(numeral.value * each for each in _FACTORS)][rank]
        if value > 0 and (units := value / unit).q == 1:
            yield _put(link, path, node("numeral", name=decimal_text(units.p, digits)))


def _numerals(part: Term, path: tuple[int, ...], is_constant: bool = True) -> Iterator[tuple[tuple[int, ...], Term]]:
    """Factors, divisors and outermost terms. The 1 of ln(1 - p) and the 2 of a square are no constants."""
    if part.op == "numeral" and is_constant and "e" not in part.name:
        yield path, part
    for index, arg in enumerate(part.args if len(path) < _DEEPEST and part.op != "sum" else ()):
        is_factor = part.op in ("*", "/") and arg.value != 1
        is_outer = is_constant and (part.op == "neg" or (part.op in ("+", "-") and len(path) <= 2))
        if not (index == 1 and part.op == "^" and arg.value is not None):
            yield from _numerals(arg, (*path, index), is_factor or is_outer)


def _put(whole: Term, path: tuple[int, ...], new: Term) -> Term:
    if not path:
        return new
    args = list(whole.args)
    args[path[0]] = _put(args[path[0]], path[1:], new)
    if whole.op == "*" and args[0].value in (1, -1):
        return args[1] if args[0].value == 1 else -args[1]
    if whole.op == "/" and args[1].value == 1:
        return args[0]
    changed = node(whole.op, tuple(args), whole.name, whole.binds)
    is_fraction = whole.op == "/" and all(arg.op == "numeral" and arg.name.isdigit() for arg in args)
    return term(changed.value) if is_fraction and changed.value is not None else changed


def _scaled(link: Formula) -> Iterator[Formula]:
    left, right = link.args
    if right.op not in ("*", "/") or all(arg.value in (None, 1) for arg in right.args):  # else it has a factor
        yield from (apply(link.op, left, term(factor) * right) for factor in _FACTORS)


def likely_hypotheses(decision: Decision, seconds: float) -> Claim | None:
    """The claim with the hypotheses that its author most likely left to the prose, if it is proved with them."""
    claim, trials = decision.claim, Trials(decision, seconds)
    names = sorted(claim.links[0].free)
    usual = {name: _usual_range(name) for name in names}
    positive: dict[str, tuple[Formula, ...]] = {name: (variable(name) > 0,) for name in names}
    needed = _counted(claim)
    counts = tuple(name for name in names if parts(name)[0] in _COUNTS and name not in (*claim.integers, *needed))

    def under(ranges: dict[str, tuple[Formula, ...]], integers: tuple[str, ...]) -> Claim:
        added = tuple(relation for each in ranges.values() for relation in each)
        return replace(claim, given=claim.given + added, integers=claim.integers + needed + integers)

    below_one = {name: (apply("<", 0, variable(name)), variable(name) < ONE) for name in names}
    from_one: dict[str, tuple[Formula, ...]] = {name: (variable(name) >= 1,) for name in names}
    guesses = [(positive, ()), (usual, ()), (usual, counts), (usual | below_one, ()), (from_one, ())]
    return next(filter(trials.holds, dict.fromkeys(under(*guess) for guess in guesses if names)), None)


def with_integers(decision: Decision, seconds: float) -> Claim | None:
    """The claim with the variables that it counts with declared integers, if it is proved so."""
    claim = decision.claim
    changed = replace(claim, integers=claim.integers + _counted(claim))
    return changed if changed != claim and Trials(decision, seconds).holds(changed) else None


def _counted(claim: Claim) -> tuple[str, ...]:
    """The undeclared variables in the limits of sums, and in factorials and their like."""
    link = claim.links[0]
    counting = [part for part in nodes(link) if part.op in ("sum", "factorial", "binomial", "harmonic")]
    names = {name for part in counting for arg in part.args[part.op == "sum" :] for name in arg.free}
    return tuple(sorted(names.intersection(link.free).difference(claim.integers)))


def _usual_range(name: str) -> tuple[Formula, ...]:
    x, letter = variable(name), parts(name)[0]
    return (apply("<", 0, x), x < 1) if letter in _SMALL else (x >= 1,) if letter in _COUNTS else (x > 0,)


def marks_for(stronger: Claim, claim: Claim) -> list[str]:
    """The comments that declare what `stronger` supposes and `claim` does not."""
    notation = Notation({name: _typed(name) for name in stronger.links[0].free})
    added = [latex(each, notation) for each in stronger.given[len(claim.given) :]]
    given = ", ".join(added)
    for name in notation.names.values():
        given = given.replace(f"< {name}, {name} <", f"< {name} <")
    integers = ", ".join(notation.names[name] for name in stronger.integers[len(claim.integers) :])
    return [f"% pacsym: given {given}", *([f"% pacsym: integer {integers}"] if integers else [])]


def _typed(name: str) -> str:
    """LaTeX that the reader turns back into this name."""
    stem, subscript, primes = parts(name)
    letter, indices = latex(variable(stem)) if stem not in ("e", "pi") else stem.replace("pi", r"\pi"), subscript[1:]
    while (mark := indices.partition("_")[0]) in ("hat", "bar", "tilde"):
        letter, indices = rf"\{mark}{{{letter}}}", indices.partition("_")[2]
    star = "^*" if indices.partition("_")[0] == "star" else ""
    indices = (indices.partition("_")[2] if star else indices).replace("_plus_", "+").replace("_minus_", "-")
    spelled = ",".join(
        latex(variable(each)) if each.isalpha() and len(each) > 2 else each for each in indices.split("_")
    )
    return letter + (f"_{{{spelled}}}" if spelled else "") + star + primes
