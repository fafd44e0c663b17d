"""Replacing a term by a bound on it, from a hypothesis, a standard lemma or its range.

    p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q)) >= 0        follows from        ln(u) >= 1 - 1/u,   used twice

The goal is written as (multiplier)*(slack) + (rest), where the slack is known to be nonnegative and the multiplier
is chosen to cancel the term. The sample points discard a bound that gives too much away.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice, permutations

from flint import fmpq

from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form, as_exponent
from pacsym.kernel.interval import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from pacsym.kernel.limits import Rejected
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import Item
from pacsym.search.agenda import Move
from pacsym.search.forms import (
    DISCRETE,
    NOTHING,
    by_power,
    collect,
    complexity,
    exponent_of,
    is_transcendental,
    occurrences,
    product,
    single,
    strip,
    times,
)
from pacsym.search.goal import Goal, Inequality
from pacsym.search.lemmas import lemma, statement
from pacsym.search.region import is_range
from pacsym.search.scope import by_cases, equal, new_variable
from pacsym.search.tactics.induction import has_hypothesis
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Formula, Term, term

# A term that lemmas bound: its coefficient, the lemmas' variables, and the names of those above it and below it.
Bounded = tuple[Form, dict[str, Term], tuple[str, ...], tuple[str, ...]]
_LOGARITHM = (("ln_above",), ("ln_below",))
_STIRLING = ("stirling_above", "stirling_below")
_ROUGH_STIRLING = ("stirling_roughly_above", "stirling_roughly_below")
_BASEL = ("basel_above", "basel_below")


@dataclass
class Estimate:
    """The goal less multiplier*slack is simpler. `fact` says that the slack is nonnegative, and is a hypothesis, or
    an instance of the lemma `name`, or holds at sight."""

    multiplier: Term
    fact: Formula
    name: str = ""
    values: dict[str, Term] = field(default_factory=dict)

    @property
    def slack(self) -> Term:
        return -gap(self.fact) if self.fact.op[0] == "<" else gap(self.fact)


def hypotheses(goal: Inequality) -> Iterator[Move]:
    """Cancel a power of an atom, or a whole monomial, against a hypothesis that has it too."""
    estimates = []
    for constraint in goal.context.constraints:
        if constraint.op == "!=" or is_range(constraint.form, constraint.op):
            continue
        multipliers: dict[Term, None] = {}
        for unknown in constraint.form.atoms:
            if unknown.term.free and unknown in goal.form.atoms:
                ours, theirs = (collect(form, {unknown}.__contains__) for form in (goal.form, constraint.form))
                for part in (part for part in theirs if part and part in ours):
                    multipliers[_ratio(ours[part], theirs[part])] = None
        for monomial, coefficient in constraint.form.ordered:
            if monomial and monomial in goal.form.monomials:
                multipliers[term(goal.form.monomials[monomial] / coefficient)] = None
        estimates += [Estimate(multiplier, constraint.theorem.claim) for multiplier in multipliers]
    return _moves(goal, ([estimate] for estimate in estimates))


def inductive_hypothesis(goal: Inequality) -> Iterator[Move]:
    """In an induction's step, a hypothesis that removes every sum and factorial is best used at once."""
    for move in islice(hypotheses(goal), 1) if has_hypothesis(goal) else ():
        rest = move.subgoals[0]
        if isinstance(rest, Inequality) and not occurrences(strip(rest.form).term, *DISCRETE):
            move.decisive = True
            yield move


def balls(goal: Inequality) -> Iterator[Move]:
    """Under x^2 + y^2 <= r, a bound a on a linear form needs Lagrange's multiplier a/(2r), as in Cauchy-Schwarz."""
    estimates = []
    for constraint in goal.context.constraints:
        squared = {part[0][0] for part in constraint.form.monomials if len(part) == 1 and part[0][1] == 2}
        ours = collect(goal.form, squared.__contains__)
        inside = {part[0][0] for part in ours if len(part) == 1 and part[0][1] == 1}
        if constraint.op != "!=" and len(inside) > 1 and goal.term.size < 60:
            bound, radius = (collect(form, inside.__contains__).get(()) for form in (goal.form, constraint.form))
            if bound is not None and radius is not None:
                estimates.append(Estimate(_ratio(bound, radius.scaled(fmpq(2))), constraint.theorem.claim))
    for move in _moves(goal, ([estimate] for estimate in estimates)):
        move.weight = 0.5  # what is left is a sum of squares, though it looks no simpler
        yield move


def branches(goal: Inequality) -> Iterator[Move]:
    """A maximum is at least each of its arguments."""
    return _by_lemmas(goal, _extrema(goal.form))


def lemmas(goal: Inequality) -> Iterator[Move]:
    logarithms = [
        (c, {"u": ln.args[0]}, *_LOGARITHM) for ln, c in _linear_atoms(goal.form) if ln.op == "ln" and ln.free
    ]
    if len(logarithms) > 4:
        yield from _moves(goal, filter(None, [list(_estimates(goal, logarithms))]))
    if len(goal.form.atoms) < 30:
        yield from _by_lemmas(goal, _known_functions(goal.form))


def hoeffding(goal: Inequality) -> Iterator[Move]:
    """ln(a + b*exp(u)) is the cumulant generating function of two points, and so at most a quadratic in u."""
    context = goal.context
    for written, coefficient in _linear_atoms(goal.form) if len(goal.term.free) > 1 else ():
        inner = context.form(written.args[0]) if written.op == "ln" else NOTHING
        groups = collect(inner, lambda unknown: unknown.kind == "exp" and bool(unknown.term.free))
        if len(groups) == 2 and () in groups and context.points.signs(coefficient.term) & NONZERO == NEGATIVE:
            a, (power, b) = groups.pop(()), groups.popitem()
            values = {"a": a.term, "b": b.term, "u": exponent_of(power).term}
            if vanishing := [weight for weight in (a, b) if context.signs(weight) == NONNEGATIVE]:
                yield by_cases(goal, vanishing[0].term > 0)
            else:
                yield from _by_lemmas(goal, [(coefficient, values, ("hoeffding",), ())])


def stirling(goal: Inequality) -> Iterator[Move]:
    """Bound the logarithms of all the factorials at once."""
    logarithms = [(ln, c) for ln, c in _linear_atoms(goal.form) if ln.op == "ln" and ln.args[0].op == "factorial"]
    counts = [ln.args[0].args[0] for ln, _ in logarithms]
    for count in counts:
        if not goal.context.goal(count - 1).solve(20):
            yield by_cases(goal, count >= 1)
            return
    for above, below in (_ROUGH_STIRLING, _STIRLING) if goal.context.search.strategy.for_lemmas else (_STIRLING,):
        bounded = [(c, {"n": n}, (above,), (below,)) for (_, c), n in zip(logarithms, counts, strict=True)]
        if estimates := list(_estimates(goal, bounded)):
            yield from _moves(goal, [estimates])


def _by_lemmas(goal: Inequality, bounded: Iterable[Bounded]) -> Iterator[Move]:
    return _moves(goal, ([estimate] for estimate in _estimates(goal, bounded)))


def _estimates(goal: Inequality, bounded: Iterable[Bounded]) -> Iterator[Estimate]:
    for coefficient, values, above, below in bounded:
        seen = goal.context.points.signs(coefficient.term) & NONZERO
        for name in below if seen == POSITIVE else above if seen == NEGATIVE else ():
            *premises, conclusion = (substitute(part, values) for part in statement(name).args)
            if not any(_fails(goal, premise) for premise in premises):
                yield Estimate((coefficient if seen == POSITIVE else -coefficient).term, conclusion, name, values)


def ranges(goal: Inequality) -> Iterator[Move]:
    """Replace a product of transcendental atoms, or one of them, by an end of its range."""
    estimates = []
    hard = [unknown for unknown in goal.form.atoms if is_transcendental(unknown)]
    groupings = [collect(goal.form, is_transcendental), *(collect(goal.form, {a}.__contains__) for a in hard)]
    for part, coefficient in {part: rest for grouping in groupings for part, rest in grouping.items() if part}.items():
        written, seen = single(part).term, goal.context.points.signs(coefficient.term) & NONZERO
        low, low_open, high, high_open, _ = goal.context.span(written)
        if seen == POSITIVE and low is not None and low.height_bits() < 200:
            estimates.append(Estimate(coefficient.term, written > low if low_open else written >= low))
        if seen == NEGATIVE and high is not None and high.height_bits() < 200:
            estimates.append(Estimate((-coefficient).term, written < high if high_open else written <= high))
    return _moves(goal, ([estimate] for estimate in estimates))


def _linear_atoms(form: Form) -> Iterator[tuple[Term, Form]]:
    """The function values that occur to the first power, with their coefficients."""
    for unknown in form.atoms:
        if unknown.kind == "plain" and unknown.term.args and 1 in (powers := by_power(form, unknown)):
            yield unknown.term, powers[1]


def _extrema(form: Form) -> Iterator[Bounded]:
    for written, coefficient in _linear_atoms(form):
        if (op := written.op) in ("max", "min", "abs"):
            both, operands = (f"{op}_left", f"{op}_right"), dict(zip("ab", written.args, strict=False))
            yield coefficient, operands, both if op == "min" else (), () if op == "min" else both


def _known_functions(form: Form) -> Iterator[Bounded]:
    logarithms: dict[Term, tuple[Form, list[tuple[fmpq, Term]]]] = {}
    for written, coefficient in _linear_atoms(form):
        argument, op = written.args[0], written.op
        if op == "ln" and argument.op == "binomial":
            yield (
                coefficient,
                dict(zip("nk", argument.args, strict=True)),
                ("ln_binomial_above",),
                ("ln_binomial_below",),
            )
        elif op == "ln":
            content, direction = coefficient.primitive
            if direction.ordered[0][1] < 0:
                content, direction = -content, -direction
            logarithms.setdefault(direction.term, (direction, []))[1].append((content, argument))
        elif op in ("floor", "ceil"):
            yield coefficient, {"x": argument}, (f"{op}_below",), (f"{op}_above",)
        elif op in ("sin", "cos", "atan") and written.free:
            names = {
                "sin": (("sin_above",), ("sin_below",)),
                "cos": ((), ("cos_below",)),
                "atan": (("atan_above",), ()),
            }
            yield coefficient, {"u": argument}, *names[op]
        elif op == "binomial":
            yield coefficient, dict(zip("nk", written.args, strict=True)), ("binomial_above",), ()
        elif op == "sum" and written.args[:2] == statement("basel_above").args[-1].args[0].args[:2]:
            yield coefficient, {"n": written.args[2]}, _BASEL[:1], _BASEL[1:]
    harmonics = [(written.args[0], c) for written, c in _linear_atoms(form) if written.op == "harmonic"]
    for (a, coefficient), (b, other) in permutations(harmonics, 2):
        if not (coefficient + other).monomials:
            yield coefficient, {"a": a, "b": b}, ("harmonic_above",), ("harmonic_below",)
    for direction, group in logarithms.values():
        group = [entry for entry in group if entry[1].op not in DISCRETE]
        varying = [entry for entry in group if entry[1].free]
        for chosen in (group, varying, *([entry] for entry in varying)) if varying else ():
            for scale in dict.fromkeys(weight for weight, argument in chosen if argument.free):
                ratio = product(fmpq(1), [(argument, as_exponent(weight / scale)) for weight, argument in chosen])
                if all((weight / scale).height_bits() <= 2 for weight, _ in chosen):
                    yield direction.scaled(scale), {"u": ratio}, *_LOGARITHM
    for part, coefficient in collect(form, lambda unknown: unknown.kind == "exp" and bool(unknown.term.free)).items():
        if part:
            yield coefficient, {"u": exponent_of(part).term}, ("exp_above",), ("exp_below",)


def _ratio(top: Form, bottom: Form) -> Term:
    return top.term / bottom.term if bottom.value is None else top.scaled(1 / bottom.value).term


def _fails(goal: Inequality, premise: Formula) -> bool:
    if premise.op == "integer":
        return False
    return goal.context.points.contradict(Estimate(ONE, premise).slack, premise.op in ("<", ">"))


def _moves(goal: Inequality, choices: Iterable[Sequence[Estimate]]) -> Iterator[Move]:
    """A move for each choice of estimates that the sample points allow, the simplest remainder first."""
    context, points = goal.context, goal.context.points
    found: dict[Term, tuple[float, Form, Sequence[Estimate]]] = {}
    for estimates in choices:
        rest = reduce(Term.__sub__, [times(each.multiplier, each.slack) for each in estimates], goal.term)
        if any(each.fact.op != "==" and points.contradict(each.multiplier, False) for each in estimates):
            continue
        try:
            if not points.contradict(rest, False) and points.defines(rest):
                context.search.work += rest.size / 100
                form = context.cancelled(context.form(rest))
                found.setdefault(form.term, (complexity(strip(form)), form, estimates))
        except Rejected:
            continue
    for _, form, estimates in sorted(found.values(), key=lambda entry: entry[0]):
        move = _move(goal, form, estimates)
        # Giving something away without losing an atom can go on for ever.
        move.weight = 4 if set(goal.form.atoms) <= set(form.atoms) and len(form.monomials) > 3 else 1
        # Among many variables, removing one is worth more than any estimate.
        move.weight *= 2.5 if len(strip(form).term.free) >= max(4, len(goal.term.free)) else 1
        yield move


def _move(goal: Inequality, remainder: Form, estimates: Sequence[Estimate]) -> Move:
    context = goal.context
    multipliers = [context.cancelled(context.form(each.multiplier)) for each in estimates]
    # A strict goal takes its strictness from the first slack where it can.
    from_slack = goal.strict and estimates[0].fact.op in ("<", ">") and not context.points.vanishes(multipliers[0].term)
    rest = context.goal(remainder, goal.strict and not from_slack)
    pairs = list(zip(multipliers, estimates, strict=True))
    signs = [context.goal(m, from_slack and each is estimates[0]) for m, each in pairs if each.fact.op != "=="]

    def conclude(*theorems: Theorem) -> Theorem:
        facts = [
            context.use(lemma(context.search, each.name), **each.values) if each.name else context.show(each.fact)
            for each in estimates
        ]
        witness = sum((m.term * each.slack for m, each in pairs), rest.term)
        return context.algebra(goal.claim, witness, *facts, *theorems)

    hard, first = [sign for sign in signs if sign.theorem is None], estimates[0]
    items: list[Item | Goal] = [rest, *hard]
    text = "it is enough that " + " and ".join(f"{{{k}}}" for k in range(len(items))) + "."
    fact, value = f"{{{len(items)}}}", f"{{{len(items) + 1}}}"
    if first.name in (*_STIRLING, *_ROUGH_STIRLING):
        text, items = f"By Stirling's formula with its error bounds, as in {fact}, {text}", [*items, first.fact]
    elif first.name in _BASEL:
        text, items = f"By Euler's sum of the inverse squares, {fact}, so {text}", [*items, first.fact]
    elif first.name == "hoeffding":
        text, items = f"By Hoeffding's lemma {fact}, so {text}", [*items, context.tidily(first.fact)]
    elif "u" in first.values:
        text = f"As {fact}, used at {value}{' and for the other logarithms' * (len(estimates) > 1)}, {text}"
        u = new_variable(context, "u", "v", "w", "z")
        items += [substitute(statement(first.name).args[-1], {"u": u}), context.tidily(equal(u, first.values["u"]))]
    else:
        known = any(first.fact is constraint.theorem.claim for constraint in context.constraints)
        opening = "It is standard that" if occurrences(first.fact, *DISCRETE) and first.name else "Clearly"
        if known:
            is_inductive = has_hypothesis(goal) and occurrences(first.fact, *DISCRETE)
            opening = "By the induction hypothesis" if is_inductive else "We know that"
        text = f"{opening} {fact}, so {text}"
        items.append(first.fact if first.name else context.tidily(first.fact))
    return Move([rest, *signs], conclude, (text, *items))
