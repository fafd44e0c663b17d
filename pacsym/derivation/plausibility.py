"""A point at which a statement that is taken on trust fails, whatever the quantities in it may be.

To the kernel a fact also says that its terms are defined, so `u(x) <= 1/x` for all x would prove anything. Only the
parts of a statement that are plain arithmetic in its own variables can be put to the test.

>>> from pacsym.derivation import Assumed
>>> found = objection(Assumed("slip", "ln(1 + x) >= x/2", given="x >= 0", kind="textbook").formulas, "here")
>>> found.kind, found.witness
('false', {x: 3})
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from pacsym.derivation.failure import Failure, Kind, refutation
from pacsym.derivation.knowledge import Knowledge
from pacsym.derivation.statement import rising
from pacsym.kernel.facts import Facts
from pacsym.kernel.functions import TABLE, domain
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.limits import Rejected, check_time
from pacsym.kernel.normal import Normaliser
from pacsym.terms.substitution import body_at, fresh
from pacsym.terms.tree import Formula, Term, apply, term, variable

_ROUNDS = 3  # of the hunt for a counterexample

# A relation that must hold under these conditions, and the part of the statement that is undefined if it does not.
_Test = tuple[Formula, tuple[Formula, ...], Term | None]


def objection(formulas: Sequence[Formula], place: str) -> Failure | None:
    """`formulas` are quantified over the same names, under the same premises. All that is free in them is unknown."""
    found = _objection(tuple(formulas))
    return found and Failure(place, *found)


@lru_cache(maxsize=1024)
def _objection(formulas: tuple[Formula, ...]) -> tuple[Kind, Term, dict[Term, Term]] | None:
    unknown = frozenset().union(*(formula.free for formula in formulas))
    quantified = formulas[0].op == "forall"
    premises = formulas[0].args[:-1] if quantified else ()
    conclusions = [formula.args[-1] if quantified else formula for formula in formulas]
    tests = [test for each in conclusions for side in each.args for test in _domains(side, premises, unknown)]
    tests += [(relation, premises, None) for relation in _arithmetic_in(conclusions, unknown)]
    for relation, conditions, part in dict.fromkeys(tests):
        bearing = _bearing_on(relation, conditions)
        if any(each.op == "forall" or each.free & unknown for each in bearing) or _is_plain(relation, bearing):
            continue
        decision = refutation(relation, bearing, _ROUNDS)
        check_time()  # a hunt that was cut short must not be remembered
        if decision.verdict in ("refuted", "undefined"):
            witness = {variable(name): value for name, value in (decision.witness or {}).items()}
            if decision.verdict == "undefined":
                return "undefined", relation if decision.culprit is None else decision.culprit, witness
            return ("false", relation, witness) if part is None else ("undefined", part, witness)
    return None


def _domains(part: Term, conditions: tuple[Formula, ...], unknown: frozenset[str]) -> Iterator[_Test]:
    """What it takes for the arithmetic within `part` to be defined, innermost first."""
    for operand in (arg for arg in part.args if arg.sort == "real"):
        yield from _domains(operand, conditions, unknown)
    needs = domain(part)
    if part.op == "sum":
        summand, low, high = part.args
        i = variable(fresh(summand.binds[0], unknown.union(part.free, *(each.free for each in conditions))))
        yield from _domains(body_at(summand, i), (*conditions, apply("integer", i), low <= i, i <= high), unknown)
    elif part.op == "call" and part.args[0].op == "lambda":
        yield from _domains(body_at(*part.args), conditions, unknown)
    elif part.op == "call":
        index, start = part.args[1], part.args[0].args[0]
        needs = [index >= start, apply("integer", index), apply("==", part, part)]
    elif part.op in TABLE and (meaning := TABLE[part.op].definition) is not None:
        yield from ((need, where, part) for need, where, _ in _domains(meaning(*part.args), conditions, unknown))
    elif part.op == "^":
        needs = [*needs, apply("==", part, part)]
    for need in (each for each in needs if each.free.isdisjoint(unknown)):
        yield need.args[0] <= apply("floor", *need.args) if need.op == "integer" else need, conditions, part


def _arithmetic_in(conclusions: Sequence[Formula], unknown: frozenset[str]) -> Iterator[Formula]:
    """The conclusions without unknowns, and a <= b where an unknown side is said or seen to lie between a and b."""
    yield from (each for each in conclusions if each.free.isdisjoint(unknown))
    orders = [rising(each) for each in conclusions if each.op[0] in "<>"]
    orders += [a <= b for each in conclusions if each.op == "==" for a, b in (each.args, each.args[::-1])]
    for side in [side for each in orders for side in each.args if side.free & unknown]:
        span = Facts().enclose(side)[0]
        orders += [] if span.low is None else [apply("<" if span.low_open else "<=", term(span.low), side)]
        orders += [] if span.high is None else [apply("<" if span.high_open else "<=", side, term(span.high))]
    for first, second in product(orders, repeat=2):
        (low, middle), (same, high) = first.args, second.args
        if middle is same and middle.free & unknown and unknown.isdisjoint(low.free | high.free):
            yield apply(min(first.op, second.op, key=len), low, high)


def _bearing_on(relation: Formula, conditions: Sequence[Formula]) -> list[Formula]:
    """The conditions that are linked to the relation by a chain of shared variables; for a relation between numbers,
    all. If the statement ever applies, the others can be met."""
    names = set(relation.free)
    for each in [*conditions] * len(conditions):
        names |= each.free if each.free & names else set()
    return [each for each in conditions if each.free & names or not names]


def _is_plain(relation: Formula, conditions: Sequence[Formula]) -> bool:
    facts = Knowledge().assuming(*conditions).facts
    try:
        return relation.op in SIGNS and Normaliser(facts).holds(relation)
    except Rejected:
        return False
