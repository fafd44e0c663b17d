"""Turning a context's theorems into constraints, and finding the ranges of its variables.

`m >= max(a, b/eps)` with `eps > 0` becomes `m - a >= 0` and `eps*m - b >= 0`; for a whole `n`, `n > 0` becomes
`n - 1 >= 0`; and `x > y >= 1` gives the range `x > 1`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from flint import fmpq

from pacsym.kernel import rules
from pacsym.kernel.axioms import axioms
from pacsym.kernel.facts import gap, parts
from pacsym.kernel.form import Atom, Form, rational
from pacsym.kernel.functions import domain
from pacsym.kernel.interval import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, RANGES, SIGNS, Interval
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.search.constraints import Constraint
from pacsym.search.forms import NOTHING, by_power, factors, form_of, occurrences, product
from pacsym.search.lemmas import lemma
from pacsym.search.region import is_range
from pacsym.terms.tree import FALSE, Formula, Term, apply, negation, term, variable

if TYPE_CHECKING:
    from pacsym.search.context import Context

_PASSES = 3


def digest(context: Context, theorems: Sequence[Theorem]) -> None:
    context.facts = context.facts.plus(*(theorem for theorem in theorems if theorem.claim.op not in SIGNS))
    # Small hypotheses first: they give the signs that the larger ones need.
    relations = sorted((t for t in theorems if t.claim.op in SIGNS), key=lambda theorem: theorem.claim.size)
    for theorem in relations:
        if context.contradiction is None and not _add_range(context, theorem):
            _add_with_domain(context, theorem)
    for constraint in context.constraints if context.contradiction is None and not context.search.nesting else ():
        for rounded in occurrences(constraint.term, "ceil") if constraint.op == "==" else ():
            with suppress(Rejected):  # N = ceil(u) is at least 1 if u is positive
                if context.sign_of(context.form(rounded.args[0])) == 1:
                    context.learn(context.algebra(rounded.args[0] > 0))
    _refine(context)


@lru_cache(maxsize=1024)
def _as_range(claim: Formula) -> tuple[Term, Interval, Form, str] | None:
    """For a comparison of a variable with a literal: the variable, its range, and the constraint's form and sign."""
    (x, number), op = claim.args, claim.op
    if x.value is not None:
        x, number, op = number, x, op.translate(str.maketrans("<>", "><"))
    if x.op != "variable" or number.value is None or op in ("==", "!="):
        return None
    form = (form_of(x) - Form.number(number.value)).primitive[1]
    return x, RANGES[op] + Interval.point(number.value), form if op[0] == ">" else -form, op.replace("<", ">")


def _add_range(context: Context, theorem: Theorem) -> bool:
    """The usual hypothesis needs no algebra. False if this is not one that simply narrows a variable's range."""
    parsed = _as_range(theorem.claim)
    if parsed is None:
        return False
    x, span, form, op = parsed
    old, end = context.span(x), span.high if span.low is None else span.low
    assert end is not None
    new = span.within(old)
    if new == old:
        return True
    if (
        not (span - old).signs & NULL
        or new.low == new.high
        or old.punctured
        or context.is_whole(x)
        and (op == ">" or end.q != 1)
    ):
        return False
    context.facts = context.facts.plus(theorem)
    _constrain(context, Constraint(form, op, theorem))
    return True


def _constrain(context: Context, new: Constraint) -> None:
    context.constrain([*(old for old in context.constraints if not _superseded(old, new.form, new.op)), new])


def _add_with_domain(context: Context, theorem: Theorem) -> None:
    """Add a relation, after those of its domain conditions that are not known yet."""
    try:
        try:
            Normaliser(context.facts).form(gap(theorem.claim))
        except Rejected:
            for condition in (condition for part in parts(theorem.claim) for condition in domain(part)):
                if not context.evident(condition, [theorem]):
                    _add(context, rules.domain(theorem, condition))
        _add(context, theorem)
    except Rejected:
        # A hypothesis with no normal form is kept as it is written.
        context.facts = context.facts.plus(theorem)


def _add(context: Context, theorem: Theorem) -> None:
    if theorem.claim.op not in SIGNS:
        context.facts = context.facts.plus(theorem)
        return None
    if not (possible := context.signs(context.form(gap(theorem.claim), theorem))) & SIGNS[theorem.claim.op]:
        return _contradict(context, theorem, possible)
    form, theorem = context.normalised(theorem)
    possible, op = context.signs(form), theorem.claim.op
    if possible & ~SIGNS[op] == 0:
        return None
    if op in (">", "!=") and not is_range(form, op) and _nonzero_factors(context, form, theorem):
        return _add(context, theorem)
    form, theorem = _without_signed_factors(context, form, theorem)
    if SIGNS[op] & ~possible and op != "==":
        form, theorem = _sharpened(context, form, theorem)
    if theorem.claim.op == ">" and Normaliser(context.facts).is_integer(form):
        return _add(context, next_integer(context, term(0), form.term, theorem))
    if len(branches := list(_branches(context, form, theorem))) == 2:
        for branch in branches:
            _add(context, branch)
        return None
    op = theorem.claim.op
    if is_range(form, op) and op != "!=":
        [(x, slope)] = [(monomial[0][0].term, c) for monomial, c in form.monomials.items() if monomial]
        claim = apply(op if slope > 0 else op.replace(">", "<"), x, -form.monomials.get((), fmpq(0)) / slope)
        bound = theorem if claim is theorem.claim else context.algebra(claim, form.term / slope, theorem)
        if _add_range(context, bound):
            return None
    context.facts = context.facts.plus(theorem)
    _constrain(context, Constraint(form, op, theorem))
    if len(form.atoms) == 1:
        _narrow(context, context.constraints[-1])
    elif op == ">=" and form.monomials.get(()) == -1 and Normaliser(context.facts).is_integer(form):
        # The kernel looks for k > n, not for k - n - 1 >= 0.
        context.facts = context.facts.plus(context.algebra((form + Form.number(1)).term > 0, form.term + 1))
    return None


def _superseded(old: Constraint, form: Form, op: str) -> bool:
    """Whether a new constraint, which does not follow from the old ones at sight, makes `old` needless."""
    if old.term is form.term or old.term is (-form).term:
        return op in (">", "==")
    if not (is_range(form, op) and is_range(old.form, old.op)) or "!=" in (op, old.op) or form.atoms != old.form.atoms:
        return False
    return (form.ordered[0][1] > 0) == (old.form.ordered[0][1] > 0)


def _contradict(context: Context, theorem: Theorem, possible: int) -> None:
    difference, op = gap(theorem.claim), next(op for op, signs in SIGNS.items() if signs == possible)
    known = context.algebra(apply(op, difference, 0))
    assumed = context.algebra(apply(theorem.claim.op, difference, 0), difference, theorem)
    context.contradiction = clash(context, assumed, known)


def clash(context: Context, first: Theorem, second: Theorem) -> Theorem:
    """0 < 0, from relations `t ? 0` about one term that have no sign in common."""
    if SIGNS[first.claim.op] & NULL:
        first, second = second, first
    # Write t in two ways, each with its own sign. As the first is not zero, the witness is negative; yet it is 0.
    target = first.claim.args[0]
    one = variable("x") ** 0  # unlike 1, it keeps a number from being evaluated in spite of its facts
    nonzero, opposite = target * one, one * target * one
    signs = [
        rules.algebra(context.facts.plus(theorem), apply(theorem.claim.op, copy, 0), target)
        for theorem, copy in ((first, nonzero), (second, opposite))
    ]
    return context.algebra(FALSE, nonzero * opposite - nonzero**2, *signs)


def _sharpened(context: Context, form: Form, theorem: Theorem) -> tuple[Form, Theorem]:
    """With what was known before, >= may be > or ==, and != may be a sign."""
    facts = context.facts.plus(theorem)
    signs = Normaliser(facts).signs(form)
    if signs == NEGATIVE:
        form, signs = -form, POSITIVE
    if signs not in (POSITIVE, NULL):
        return form, theorem
    return form, rules.algebra(facts, form.term > 0 if signs == POSITIVE else apply("==", form.term, 0))


def _nonzero_factors(context: Context, form: Form, theorem: Theorem) -> bool:
    """A nonnegative factor of a product that is not zero is positive. True if that was news."""
    pieces = factors(form)[1]
    for factor, exponent in pieces if len(pieces) > 1 or pieces and pieces[0][1] != 1 else ():
        signs = context.signs(factor)
        if exponent > 0 and signs in (NONNEGATIVE, NONPOSITIVE):
            positive = (factor if signs == NONNEGATIVE else -factor).term > 0
            zero = context.algebra(apply("==", form.term, 0), None, rules.assume(negation(positive)))
            absurd = rules.absurd(clash(context, theorem, zero), positive)
            _add(context, context.apply(rules.cases, positive, rules.assume(positive), absurd))
            return context.signs(factor) != signs
    return False


def _without_signed_factors(context: Context, form: Form, theorem: Theorem) -> tuple[Form, Theorem]:
    if is_range(form, ">") or not form.term.free:
        return form, theorem
    coefficient, all_factors = factors(form)
    rest, dropped = Form.number(1 if coefficient > 0 else -1), []
    for factor, exponent in all_factors:
        if (signs := context.signs(factor)) in (NEGATIVE, POSITIVE):
            dropped.append((context.positive(factor if signs == POSITIVE else -factor), exponent))
            rest = -rest if signs == NEGATIVE and exponent % 2 else rest
        elif signs == NONZERO and theorem.claim.op == "==" and context.span(factor.term).signs == NONZERO:
            dropped.append((factor.term, exponent))
        elif exponent.denominator == 1 and exponent > 0:
            rest *= factor.raised(int(exponent))
        else:
            return form, theorem
    if not dropped or not rest.term.free:
        return form, theorem
    context.facts = context.facts.plus(theorem)
    witness = form.term / product(abs(coefficient), dropped)
    return rest, context.algebra(apply(theorem.claim.op, rest.term, 0), witness)


def _branches(context: Context, form: Form, theorem: Theorem) -> Iterator[Theorem]:
    """A bound on a maximum or an absolute value from above, or on a minimum from below, is two bounds."""
    if theorem.claim.op not in (">", ">=") or context.search.strategy.for_lemmas is None:
        return
    for unknown in form.atoms:
        written, powers = unknown.term, by_power(form, unknown)
        if unknown.kind == "plain" and written.op in ("max", "min", "abs") and set(powers) <= {0, 1}:
            coefficient = powers[1] if written.op == "min" else -powers[1]
            if not context.signs(coefficient) & NEGATIVE:
                weight, operands = context.positive(coefficient), dict(zip("ab", written.args, strict=False))
                for side in ("left", "right"):
                    slack = context.use(lemma(context.search, f"{written.op}_{side}"), theorem, **operands)
                    witness = form.term + weight * gap(slack.claim)
                    claim = apply(theorem.claim.op, context.form(witness, theorem).term, 0)
                    yield context.algebra(claim, witness, theorem, slack)
                return


def next_integer(context: Context, below: Term, above: Term, theorem: Theorem) -> Theorem:
    """below + 1 <= above, from the theorem that `above - below`, written so, is positive."""
    whole = [context.algebra(apply("integer", side)) for side in (below, above)]
    less = context.algebra(below < above, -gap(theorem.claim), theorem)
    gap_axiom = rules.axiom(axioms()["integer_gap"])
    return context.apply(rules.instance, gap_axiom, [below, above], [*whole, less], using=[theorem])


def _refine(context: Context) -> None:
    """Pass ranges along the constraints that tie several unknowns together."""
    for _ in range(_PASSES):
        tied = [constraint for constraint in context.constraints if len(constraint.form.atoms) > 1]
        if context.contradiction is not None or not sum(_narrow(context, constraint) for constraint in tied):
            return


def _narrow(context: Context, constraint: Constraint) -> bool:
    """Learn a range for each unknown in which, or in whose root, the constraint is linear. True if one shrank."""
    shrank = False
    for unknown in constraint.form.atoms:
        powers = by_power(constraint.form, unknown)
        rest, [(power, slope), *more] = powers.pop(0, NOTHING), powers.items()
        is_root = power.denominator != 1 and power > 0 and unknown.term.op == "variable"
        if unknown.kind != "plain" or not unknown.term.free or more or power != 1 and not is_root:
            continue
        if constraint.op != "!=" and context.span(slope.term).signs in (NEGATIVE, POSITIVE):
            # The unknown is identically this term, which interval arithmetic can bound.
            solved = (constraint.term - rest.term) / slope.term
            solved = solved ** (1 / rational(power)) if is_root else solved
            for side in (1, -1) if context.contradiction is None else ():
                shrank |= _learn_end(context, unknown, solved, side, constraint)
    return shrank


def _learn_end(context: Context, unknown: Atom, solved: Term, side: int, constraint: Constraint) -> bool:
    x = unknown.term
    old, new = (context.span(each) if side > 0 else -context.span(each) for each in (x, solved))
    if new.low is None or new.low.height_bits() > 2000 and len(constraint.form.atoms) > 1:
        return False
    exact = len(constraint.form.atoms) == 1 and solved.op == "/"
    end, strict = (new.low, new.low_open) if exact or new.low.height_bits() <= 24 else (_rounded_down(new.low), True)
    whole = x.op in ("floor", "ceil") or context.is_whole(x)
    if whole and (strict or end.q != 1):
        end, strict = fmpq(end.floor()), True
    reached = Interval(end + 1, False, None, True) if whole and strict else Interval(end, strict, None, True)
    if old.low is not None and (reached.within(old) == old or not (exact or whole or _much_above(end, old.low))):
        return False
    signed = x if side > 0 else -x
    witness = (solved if side > 0 else -solved) - end
    if whole and strict:
        _add(context, next_integer(context, term(end), signed, context.algebra(signed - end > 0, witness)))
    elif not exact and x.op == "variable":
        _add(context, context.algebra(signed - end > 0 if strict else signed - end >= 0, witness))
    else:
        op = (">" if side > 0 else "<") + ("" if strict else "=")
        context.facts = context.facts.plus(context.algebra(apply(op, x, end * side), solved - end * side))
    return True


def _much_above(new: fmpq, old: fmpq) -> bool:
    return 8 * (new - old) >= max(abs(new), abs(old))


def _rounded_down(value: fmpq) -> fmpq:
    """A rational of about six digits just below `value`."""
    scale = fmpq(10) ** (6 - int((value.p.bit_length() - value.q.bit_length()) * 0.30103))
    return ((value * scale).ceil() - 1) / scale
