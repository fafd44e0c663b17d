"""Whole numbers as whole numbers: trying a few values or remainders one by one, and rounding a strict bound.

floor(n/3) >= n/5   for n >= 3        is checked for n = 3, ..., 10, and holds for every real n >= 11
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import story_of, tell
from pacsym.search.agenda import Move
from pacsym.search.context import Context
from pacsym.search.forms import DISCRETE, NOTHING, by_power, occurrences
from pacsym.search.goal import Inequality
from pacsym.search.hypotheses import next_integer
from pacsym.search.lemmas import lemma
from pacsym.search.scope import by_cases, restate
from pacsym.terms.tree import Term, apply, term

_MAX_VALUES = 300
_MAX_REMAINDER = 7


def _whole_variables(goal: Inequality) -> Iterator[tuple[Term, int | None, int | None]]:
    context = goal.context
    tied = goal.term.free.union(
        *(c.term.free for c in context.constraints if not c.term.free.isdisjoint(goal.term.free))
    )
    for x in sorted(context.variables, key=lambda x: x.name not in goal.term.free):
        if x.name in tied and context.is_whole(x):
            low, _, high, _, _ = context.span(x)
            yield x, None if low is None else int(low.ceil()), None if high is None else int(high.floor())


def few_values(goal: Inequality) -> Iterator[Move]:
    return _one_by_one(goal, few=True)


def many_values(goal: Inequality) -> Iterator[Move]:
    return _one_by_one(goal, few=False)


def _one_by_one(goal: Inequality, few: bool) -> Iterator[Move]:
    finite = [(x, low, high) for x, low, high in _whole_variables(goal) if low is not None and high is not None]
    for x, low, high in sorted(finite, key=lambda entry: entry[2] - entry[1])[:1]:
        alone = len(goal.term.free) == 1
        # Calculus has no hold on a sum or a factorial, so there even many values count as few.
        counted = alone and bool(occurrences(goal.term, *DISCRETE))
        some, many = (_MAX_VALUES if counted else 10, _MAX_VALUES) if alone else (4, 12)
        if 0 < high - low < some if few else 3 <= high - low < many and not counted:
            move = each_value(goal, x, low, high)
            move.decisive = counted and high - low < 60
            move.weight = 0.3 if alone else high - low
            yield move


def each_value(goal: Inequality, x: Term, low: int, high: int) -> Move:
    cases: dict[int, Inequality] = {}

    def halves(context: Context, first: int, last: int) -> list[tuple[Context, int, int]]:
        middle = (first + last) // 2
        return [(context.assuming(x <= middle), first, middle), (context.assuming(x > middle), middle + 1, last)]

    def open_(context: Context, first: int, last: int) -> None:
        if first == last:
            cases[first] = goal.again(context)
        else:
            for half in halves(context, first, last):
                open_(*half)

    def close(context: Context, first: int, last: int) -> Theorem:
        if first == last:
            return restate(cases[first], cases[first].proof, goal.claim)
        proofs = [close(*half) for half in halves(context, first, last)]
        theorem: Theorem = context.apply(rules.cases, x <= (first + last) // 2, *proofs)
        return theorem

    def conclude(*proofs: Theorem) -> Theorem:
        theorem = close(goal.context, low, high)
        if len(goal.term.free) == 1:
            return tell(theorem, "This is checked for each whole {0} from {1} to {2}.", x, term(low), term(high))
        hard = [(value, proof) for value, proof in zip(cases, proofs, strict=True) if story_of(proof) is not None]
        text = "".join(f" For {{{2 * k + 1}}} we need {{{2 * k + 2}}}." for k in range(len(hard)))
        items = [item for value, proof in hard for item in (apply("==", x, value), proof)]
        return tell(theorem, "Take the values of {0} one by one." + text, x, *items)

    open_(goal.context, low, high)
    return Move(list(cases.values()), conclude)


def remainders(goal: Inequality) -> Iterator[Move]:
    """A whole combination between close bounds, such as n - 2*k after naming k = floor(n/2), has few values."""
    context = goal.context
    tied = [c for c in context.constraints if c.op == ">=" and len(c.term.free) > 1 and c.term.free & goal.term.free]
    for first, second in combinations(tied, 2):
        room = (first.form + second.form).value
        if room is not None and 1 <= room <= _MAX_REMAINDER and Normaliser(context.facts).is_integer(first.form):
            move = by_cases(goal, first.term <= 0)
            move.weight = float(room) * (0.6 if occurrences(goal.term, *DISCRETE) else 2)
            yield move
            return


def above_minus_one(goal: Inequality) -> Iterator[Move]:
    """A whole number that is greater than -1 is nonnegative."""
    context, (content, whole) = goal.context, goal.form.primitive
    if not goal.strict and whole.term.free and Normaliser(context.facts).is_integer(whole):
        subgoal = context.goal(whole + Form.number(1), strict=True)

        def conclude(theorem: Theorem) -> Theorem:
            apart = next_integer(context, term(0), subgoal.term, theorem)
            return context.algebra(goal.claim, -gap(apart.claim) * content, apart)

        tied = [constraint for constraint in context.constraints if len(constraint.term.free) > 1]
        if tied:
            story = ("As the left side is a whole number, it is enough that {0}.", subgoal)
            yield Move([subgoal], conclude, story, 1 if any(constraint.op == ">" for constraint in tied) else 2.5)


def whole_powers(goal: Inequality) -> Iterator[Move]:
    """A strict bound k > log_b(n) between whole numbers says that b^k >= n + 1; likewise from below."""
    context = goal.context
    for constraint in context.constraints:
        logarithms = [a for a in constraint.form.atoms if a.term.op == "ln" and a.inner is not None]
        if constraint.op != ">" or [bool(a.term.free) for a in logarithms] != [False, True]:
            continue
        base, number = (a.term.args[0] for a in logarithms)
        sign = by_power(constraint.form, logarithms[1]).get(1, NOTHING).value
        exponent = by_power(constraint.form, logarithms[0]).get(1, NOTHING)
        if sign not in (1, -1) or not exponent.term.free:
            continue
        power = base ** exponent.scaled(-sign).term
        below, above = (power, number) if sign > 0 else (number, power)
        tighter = apply("ln", number - sign) * sign + exponent.term * logarithms[0].term >= 0
        if context.points.contradict(tighter.args[0], False):
            continue
        apart = context.use(
            lemma(context.search, "integer_gap"), context.show(below < above, work=200), a=below, b=above
        )
        logarithmic = context.knowing(apart).use(lemma(context.search, "exp_reflects"), a=tighter.args[0])
        subgoal = goal.again(context.knowing(logarithmic))
        story = "As both sides are whole, {1}. We still need {0}."
        yield Move([subgoal], partial(restate, subgoal, claim=goal.claim), (story, subgoal, apart.claim))


def small_values_apart(goal: Inequality) -> Iterator[Move]:
    """Many bounds are right from some point on: treat the first few values separately."""
    variables = [(x, low, high) for x, low, high in _whole_variables(goal) if low is not None]
    for count in (1, 8, 60) if len(goal.term.free) == 1 else (1,):
        for x, low, high in variables:
            if (high is None or low + count <= high) and low < (100 * count if len(goal.term.free) == 1 else 4):
                move = by_cases(goal, x < low + count)
                move.weight = 1 + abs(low) / (2 * count)
                yield move
