"""What proved relations say about the range of a term, by interval arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import reduce

from pacsym.kernel.ball import enclose_number
from pacsym.kernel.functions import TABLE
from pacsym.kernel.interval import ANY_SIGN, NONNEGATIVE, NONNEGATIVE_REALS, POSITIVE, RANGES, REALS, Interval
from pacsym.kernel.limits import check_time
from pacsym.kernel.theorem import Theorem
from pacsym.terms.lazy import lazy
from pacsym.terms.substitution import body_at
from pacsym.terms.tree import E, Formula, Term, node, subterms, variable

_ARITHMETIC: dict[str, Callable[..., Interval]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top * bottom.reciprocal(),
    "neg": operator.neg,
}

# ("signs", t) is answered by a mask of signs; ("integer", t) and ("defined", t) by 1 for yes and 0 for not known.
Question = tuple[str, Term]
# A set of facts, as a mask of their positions.
Used = int


def gap(relation: Formula) -> Term:
    """The left side less the right side."""
    left, right = relation.args
    return left if right.value == 0 else left - right


def enclose_step(target: Term, enclose: Callable[[Term], Interval]) -> Interval:
    """The range of `target`, from ranges of its operands."""
    op, args = target.op, target.args
    if target.value is not None:
        return Interval.point(target.value)
    check_time()
    if not target.free:
        number = enclose_number(target)
        if number.signs != ANY_SIGN:
            return number
    if op in _ARITHMETIC:
        return _ARITHMETIC[op](*[enclose(arg) for arg in args])
    if op == "^":
        base, exponent = enclose(args[0]), enclose(args[1])
        if exponent.low is not None and exponent.low == exponent.high:
            return base.power(exponent.low)
        if base.signs == POSITIVE:
            return enclose(E ** (args[1] * node("ln", args[:1])))
        return NONNEGATIVE_REALS if base.signs & ~NONNEGATIVE == 0 else REALS
    if op == "call" and args[0].op == "lambda":
        return enclose(body_at(*args))
    row = TABLE.get(op)
    if row is not None and row.enclosure is not None:
        return row.enclosure(*[enclose(arg) for arg in args])
    return enclose(row.definition(*args)) if row is not None and row.definition is not None else REALS


class Facts:
    """Theorems, as bounds on terms exactly as they are written: `a <= b` bounds `a - b`, and `a` or `b` if the other
    is a literal. Every answer names the theorems that it used."""

    def __init__(self, theorems: Iterable[Theorem] = ()) -> None:
        self.theorems: tuple[Theorem, ...] = ()
        self._bounds: dict[Term, tuple[tuple[Interval, Used], ...]] = {}
        self._integers: dict[Term, Used] = {}
        self._ranges: dict[Term, tuple[Interval, Used]] = {}
        self._touched: dict[Term, Used] = {}  # every fact that changed an interval on the way, even if superseded
        self._record(theorems)

    def plus(self, *theorems: Theorem) -> Facts:
        more = Facts()
        more.theorems, more._bounds, more._integers = self.theorems, dict(self._bounds), dict(self._integers)
        more._record(theorems)
        return more

    def _record(self, theorems: Iterable[Theorem]) -> None:
        for theorem in theorems:
            claim, bit = theorem.claim, 1 << len(self.theorems)
            self.theorems += (theorem,)
            if claim.op == "integer":
                self._integers.setdefault(claim.args[0], bit)
            elif claim.op in RANGES:
                for bounded, interval in _bounds_of(claim):
                    self._bounds[bounded] = (*self._bounds.get(bounded, ()), (interval, bit))

    def enclose(self, target: Term) -> tuple[Interval, Used]:
        """Where the facts hold and `target` is defined, it lies in this interval."""
        known = self._ranges.get(target)
        if known is not None:
            return known
        used = touched = 0

        def operand(arg: Term) -> Interval:
            nonlocal used, touched
            interval, more = self.enclose(arg)
            used, touched = used | more, touched | self._touched[arg]
            return interval

        interval = enclose_step(target, operand)
        for bound, bit in self._bounds.get(target, ()):
            if (narrower := bound.within(interval)) != interval:
                interval, used = narrower, bit if narrower == bound else used | bit
                touched |= bit
        self._touched[target], self._ranges[target] = touched, (interval, used)
        return interval, used

    def answer(self, question: Question) -> tuple[int, Used]:
        kind, target = question
        if kind == "signs":
            interval, used = self.enclose(target)
            signs = interval.signs
            return signs, used if signs != ANY_SIGN else 0
        used = (self._integers if kind == "integer" else self._defined).get(target, 0)
        return int(used != 0), used

    @lazy
    def _defined(self) -> dict[Term, Used]:
        """Every part of a true relation is defined."""
        claims = list(enumerate(theorem.claim for theorem in self.theorems))
        return {part: 1 << position for position, claim in reversed(claims) for part in parts(claim)}

    def needed(self, questions: Collection[Question], also: Used = 0) -> Used:
        """Facts, `also` among them, that alone give the same answers as all do. Replaying a step depends on that."""
        used = reduce(operator.or_, [self.answer(question)[1] for question in questions], also)
        # Fewer facts can give a narrower interval, above all when the facts contradict one another.
        doubtful = [target for kind, target in questions if kind == "signs" and self._touched[target] & ~used]
        if doubtful:
            fewer = Facts(self.chosen(used))
            if any(fewer.enclose(target)[0].signs != self.enclose(target)[0].signs for target in doubtful):
                return reduce(operator.or_, [self._touched[target] for target in doubtful], used)
        return used

    def chosen(self, used: Used) -> tuple[Theorem, ...]:
        return tuple([theorem for position, theorem in enumerate(self.theorems) if used >> position & 1])


def parts(target: Term) -> Iterator[Term]:
    """The subterms that must be defined for `target` to be, those within definitions included. Innermost first."""
    seen: set[Term] = set()
    stack = [(target, False)]
    while stack:
        part, finished = stack.pop()
        if finished:
            if part.sort == "real":
                yield part
        elif part not in seen and part.sort != "function" and part.op != "forall":
            seen.add(part)
            stack.append((part, True))
            row = TABLE.get(part.op)
            if row is not None and row.definition is not None:
                stack.append((row.definition(*part.args), False))
            elif part.op == "call" and part.args[0].op == "lambda":
                stack.append((body_at(*part.args), False))
            stack += [(arg, False) for arg in reversed(part.args)]


def loses_domain(function: Term, args: Sequence[Term]) -> bool:
    """Whether the body of a lambda at `args` might be defined where one of them is not, as for y -> 1 at 1/x."""
    partial = [variable(name) for name, arg in zip(function.binds, args, strict=True) if not _always_defined(arg)]
    return bool(partial) and not set(parts(function.args[0])).issuperset(partial)


def _always_defined(target: Term) -> bool:
    total = ("variable", "constant", "opaque", "+", "-", "*", "neg")
    return all(part.op in total or part.value is not None for part in subterms(target))


def _bounds_of(relation: Formula) -> Iterator[tuple[Term, Interval]]:
    (left, right), difference = relation.args, RANGES[relation.op]
    yield gap(relation), difference
    if left.value is None and right.value is not None and right.value != 0:
        yield left, difference + Interval.point(right.value)
    if left.value is not None and right.value is None:
        yield right, -difference if left.value == 0 else Interval.point(left.value) - difference
