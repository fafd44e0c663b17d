"""What is known at a goal: theorems, the constraints that they come to, and sample points that meet them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from pacsym.kernel import rules
from pacsym.kernel.facts import Facts, gap
from pacsym.kernel.form import Form
from pacsym.kernel.interval import NEGATIVE, NULL, POSITIVE, SIGNS, Interval
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import respell
from pacsym.search.constraints import Bound, Constraint
from pacsym.search.forms import factored_term, factors, linear_in
from pacsym.search.goal import Goal, Inequality, Search, Stuck
from pacsym.search.hypotheses import digest
from pacsym.search.points import Points
from pacsym.search.region import Region
from pacsym.search.settling import Settling
from pacsym.search.tidy import tidied
from pacsym.terms.lazy import lazy
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Formula, Term, apply, term, variable

Result = TypeVar("Result")
SIDE_WORK = 60  # for a side condition


class Context(Settling):
    def __init__(self, search: Search, variables: Iterable[str], theorems: Sequence[Theorem] = ()) -> None:
        search.work += 0.5 + sum(theorem.claim.size for theorem in theorems) / 25
        self.search = search
        self.variables = [variable(name) for name in sorted(set(variables)) if "/" not in name]
        self.constraints: list[Constraint] = []
        self.contradiction: Theorem | None = None
        self.facts = Facts()
        self._goals: dict[tuple[Term, bool | None], Any] = {}
        self._bounds: dict[Term, list[Bound]] = {}
        self._related: dict[object, Any] = {}
        digest(self, theorems)

    def constrain(self, constraints: list[Constraint]) -> None:
        """Set the constraints while the context is being built, and forget what was found under the earlier ones."""
        self.constraints, self._goals, self._bounds, self._related = constraints, {}, {}, {}
        for name in ("region", "points"):
            vars(self).pop(name, None)

    # What is known

    @property
    def names(self) -> list[str]:
        return [x.name for x in self.variables]

    @property
    def others(self) -> list[Theorem]:
        """The theorems that are not relations: what is whole, what is defined, and quantified statements."""
        return [theorem for theorem in self.facts.theorems if theorem.claim.op not in SIGNS]

    @property
    def theorems(self) -> list[Theorem]:
        """Enough to rebuild this context."""
        return [*self.others, *(constraint.theorem for constraint in self.constraints)]

    def is_whole(self, x: Term) -> bool:
        return bool(self.facts.answer(("integer", x))[0])

    def span(self, target: Term) -> Interval:
        return self.facts.enclose(target)[0]

    def signs(self, form: Form) -> int:
        """The signs that the kernel cannot rule out at sight."""
        return Normaliser(self.facts).signs(form)

    def bounds(self, x: Term) -> list[Bound]:
        """The constraints that are linear in `x`, solved for it, and then the ends of its range."""
        if x not in self._bounds:
            found = []
            for constraint in self.constraints:
                line = linear_in(constraint.form, x) if x.name in constraint.term.free else None
                if line and constraint.op in (">", ">=") and (signs := self.signs(line[0])) in (NEGATIVE, POSITIVE):
                    side, strict = 1 if signs == POSITIVE else -1, constraint.op == ">"
                    scale = self.positive(line[0] if side > 0 else -line[0])
                    value = self.quotient(-line[1], line[0])
                    found.append(
                        Bound(x, side, value, strict, constraint.term if scale is ONE else constraint.term / scale)
                    )
            low, low_open, high, high_open, _ = self.span(x)
            for side, end, strict in ((1, low, low_open), (-1, high, high_open)):
                if end is not None and not any(bound.side == side and bound.is_number for bound in found):
                    found.append(Bound(x, side, Form.number(end), strict, x - end if side > 0 else term(end) - x))
            self._bounds[x] = found
        return self._bounds[x]

    @lazy
    def region(self) -> Region:
        conditions = [(constraint.form, constraint.op) for constraint in self.constraints]
        return Region({x: self.span(x) for x in self.variables}, conditions, filter(self.is_whole, self.variables))

    @lazy
    def points(self) -> Points:
        self.search.work += 1
        return self.region.sample()

    # Related contexts

    def remembered(self, key: object, build: Callable[[], Result]) -> Result:
        if key not in self._related:
            self._related[key] = build()
        return cast(Result, self._related[key])

    def knowing(self, *theorems: Theorem) -> Context:
        names = {name for theorem in theorems for name in theorem.claim.free}
        return Context(self.search, [*self.names, *names], [*self.theorems, *theorems])

    def assuming(self, *formulas: Formula) -> Context:
        context: Context = self.remembered(formulas, lambda: self.knowing(*map(rules.assume, formulas)))
        return context

    # Goals

    def goal(self, target: Form | Term, strict: bool = False) -> Inequality:
        """The goal that `target` is nonnegative, or positive. It has failed already if a sample point says so."""
        written = target.term if isinstance(target, Form) else target
        form = self.form(written) if self.contradiction is None else Form.number(0)
        if (form.term, strict) not in self._goals:
            self.search.work += 0.3 + form.term.size / 60
            goal = self._goals[form.term, strict] = Inequality(self, form, strict)
            if self.contradiction is not None:
                goal.close(rules.absurd(self.contradiction, goal.claim))
            elif Normaliser(self.facts).holds(goal.claim):
                goal.close(respell(rules.algebra(self.facts, goal.claim), self.tidily(goal.claim, factored=True)))
            elif self.points.contradict(form.term, strict):
                goal.give_up(false=True)
        found: Inequality = self._goals[form.term, strict]
        return found

    def task(self, claim: Formula) -> Goal:
        """The goal of proving any formula, exactly as it is written."""
        if (claim, None) not in self._goals:
            self._goals[claim, None] = Goal(self, claim, self.search.strategy.for_statements)
        found: Goal = self._goals[claim, None]
        return found

    def show(self, claim: Formula, *using: Theorem, work: float = SIDE_WORK) -> Theorem:
        """A proof of a side condition. Raises Stuck."""
        for known in (*using, *self.facts.theorems):
            if known.claim is claim:
                return known
        if using:
            self.learn(*using)
        theorem = self.task(claim).solve(work)
        if theorem is None:
            raise Stuck(claim)
        return theorem

    def sign_of(self, form: Form, work: float = SIDE_WORK) -> int:
        """1 or -1 if `form` has that sign, strictly, and the context now gives it at sight. Otherwise 0."""
        known = self.signs(form)
        if known in (NEGATIVE, POSITIVE):
            return 1 if known == POSITIVE else -1
        seen = self.points.signs(form.term) & ~NULL
        for sign in (1,) if seen == POSITIVE else (-1,) if seen == NEGATIVE else () if seen else (1, -1):
            theorem = self.goal(form if sign > 0 else -form, strict=True).solve(work)
            if theorem is not None:
                self.learn(theorem)
                return sign
        return 0

    def positive(self, form: Form) -> Term:
        """`form`, which is positive or nonnegative at sight, as a term whose enclosure says so."""
        if self.span(form.term).signs & NEGATIVE or self.span(form.term).signs != self.signs(form):
            self.learn(rules.algebra(self.facts, form.term > 0 if self.signs(form) == POSITIVE else form.term >= 0))
        return form.term

    # Steps of the kernel, with their side conditions proved as they arise

    def learn(self, *theorems: Theorem) -> None:
        """Add proved consequences of this context to its facts, as they are written and in normal form."""
        new = [theorem for theorem in theorems if theorem not in self.facts.theorems]
        self.facts = self.facts.plus(*new)
        for theorem in new:
            if theorem.claim.op in SIGNS and (normal := self.normalised(theorem)[1]) is not theorem:
                self.facts = self.facts.plus(normal)

    def normalised(self, theorem: Theorem) -> tuple[Form, Theorem]:
        """A relation as a primitive form that is >, >=, == or != zero."""
        difference, op = gap(theorem.claim), theorem.claim.op
        content, form = self.form(difference, theorem).primitive
        if op in ("<", "<="):
            form, op, content = -form, op.replace("<", ">"), -content
        claim = apply(op, form.term, 0)
        if claim is theorem.claim:
            return form, theorem
        return form, self.algebra(claim, difference if content == 1 else term(1 / content) * difference, theorem)

    def form(self, target: Term, *using: Theorem) -> Form:
        form: Form = self.apply(lambda facts: Normaliser(facts).form(target), using=using)
        return form

    def quotient(self, top: Form, bottom: Form) -> Form:
        """top/bottom, in lowest terms."""
        if bottom.value is not None:
            return top.scaled(1 / bottom.value)
        return self.cancelled(top * self.form(1 / bottom.term))

    def cancelled(self, form: Form) -> Form:
        """`form`, with any factor that its numerator shares with its denominator cancelled."""
        if len(factors(form)[1]) == len(form.factored[1]):
            return form
        return self.form(factored_term(form))

    def tidily(self, target: Term, factored: bool = False) -> Callable[[], Term]:
        """For a story: the term or relation as a person would write it."""
        return partial(tidied, self.facts, target, factored)

    def algebra(self, claim: Formula, witness: Term | None = None, *using: Theorem) -> Theorem:
        theorem: Theorem = self.apply(rules.algebra, claim, witness, using=using)
        return theorem

    def use(self, statement: Theorem, *using: Theorem, **values: Term) -> Theorem:
        """The instance of a quantified statement at `values`. Its premises are side conditions."""
        general = statement.claim
        chosen = {name: values.get(name.partition("/")[0], variable(name.partition("/")[0])) for name in general.binds}
        premises = [self.show(substitute(premise, chosen), *using) for premise in general.args[:-1]]
        theorem: Theorem = self.apply(rules.instance, statement, list(chosen.values()), premises, using=using)
        return theorem

    def evident(self, condition: Formula, using: Sequence[Theorem] = ()) -> bool:
        """Whether `condition` holds at sight, once the signs of its factors are proved where they can be. Those signs
        also let logarithms and roots be split later."""
        if condition.op in SIGNS and not self.apply(_holds, condition, using=using):
            for factor, _ in factors(self.form(gap(condition), *using))[1]:
                self.sign_of(factor)
        return self.apply(_holds, condition, using=using)

    def _settle(self, condition: Formula, using: Sequence[Theorem]) -> None:
        if condition.op in SIGNS and self.evident(condition, using):
            return
        for theorem in using:
            with suppress(Rejected):
                self.learn(rules.domain(theorem, condition))
                return
        self.learn(self.show(condition))


def _holds(facts: Facts, condition: Formula) -> bool:
    return Normaliser(facts).holds(condition)
