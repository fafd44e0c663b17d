"""Theorems about finite sums, put together from the axioms: linearity, termwise comparison, part of a range."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.forms import NOTHING, collect
from pacsym.search.lemmas import lemma
from pacsym.search.scope import Scope, equal
from pacsym.terms.substitution import body_at, fresh, substitute
from pacsym.terms.tree import ZERO, Formula, Term, apply, function, summation, variable

_TERMWISE_WORK = 150


@dataclass(frozen=True)
class Range:
    """The whole numbers `index` from `low` to `high`."""

    context: Context
    index: Term
    low: Term
    high: Term

    @staticmethod
    def of(context: Context, total: Term) -> "Range":
        return Range(context, variable(fresh("i", {*context.names, *total.free})), *total.args[1:])

    def between(self, low: Term, high: Term) -> "Range":
        return Range(self.context, self.index, low, high)

    def summand(self, total: Term) -> Term:
        return body_at(total.args[0], self.index)

    def sum(self, body: Term) -> Term:
        return summation(body, self.index.name, self.low, self.high)

    @property
    def scope(self) -> Scope:
        i = self.index
        return Scope.of(self.context, [i.name], [apply("integer", i), self.low <= i, i <= self.high])

    def geometric(self, body: Term) -> tuple[Term, Term] | None:
        """(a, r) if `body` is a r^i."""
        i, inner = self.index, self.scope.context
        if any(unknown.term is i and unknown.kind == "plain" for unknown in inner.form(body).atoms):
            return None
        ratio = inner.cancelled(inner.form(substitute(body, {i.name: i + 1}) / body)).term
        return None if i.name in ratio.free else (self.context.form(substitute(body, {i.name: ZERO})).term, ratio)

    def summed(self, each: Theorem) -> Theorem:
        """A relation between terms, proved in the scope, as one between their sums."""
        theorem: Theorem = self.context.apply(rules.termwise, self.scope.close(each))
        return theorem

    def termwise(self, relation: Formula) -> Theorem:
        return self.summed(self.scope.context.show(relation, work=_TERMWISE_WORK))

    def axiom(self, name: str, f: Term, **values: Term) -> Theorem:
        """An axiom about sums from a to b, on this range. Bodies `f` and `g` are terms in the index."""
        bodies = {key: function([self.index.name], body) for key, body in {"f": f, **values}.items() if key in "fg"}
        return self.context.use(lemma(self.context.search, name), **{"a": self.low, "b": self.high, **values, **bodies})

    def linear(self, body: Term, parts: Sequence[tuple[Term, Term]]) -> Theorem:
        """sum(body) == c*sum(g) + ..., where `body` is identically c*g + ... for the pairs (c, g) of `parts`."""
        (c, g), steps = parts[0], []
        merged, total = g, c * self.sum(g)
        for position, (c, g) in enumerate(parts):
            weight = c if position else c - 1
            steps.append(self.axiom("sum_linear", g, g=merged, c=weight))
            merged, total = weight * g + merged, total + c * self.sum(g) if position else total
        return chained(self.context, self.sum(body), total, self.termwise(equal(body, merged)), *steps)

    def count(self) -> Theorem:
        """The sum of ones."""
        i = self.index
        steps = [self.termwise(equal(i**0, i - (i - 1))), self.axiom("sum_telescope", i)]
        return chained(self.context, self.sum(i**0), self.high - self.low + 1, *steps)

    def nonnegative(self, body: Term, strict: bool) -> Theorem:
        op, zero = ">" if strict else ">=", self.linear(0 * body, [(0 * self.low, body)])
        above = self.termwise(apply(op, body, 0 * body))
        return self.context.algebra(apply(op, self.sum(body), 0), gap(above.claim) + gap(zero.claim), above, zero)


def sums_in(form: Form) -> tuple[list[tuple[Form, Term]], Form]:
    """A form as a combination of sums, and the rest. No sums, if it is not linear in them."""
    groups = collect(form, lambda unknown: unknown.term.op == "sum")
    rest = groups.pop((), NOTHING)
    linear = all(len(part) == 1 and part[0][1] == 1 for part in groups)
    return [(coefficient, part[0][0].term) for part, coefficient in groups.items() if linear], rest


def chained(context: Context, left: Term, right: Term, *equations: Theorem) -> Theorem:
    """left == right, from equations whose differences add up to that of the two."""
    witness = sum((gap(equation.claim) for equation in equations[1:]), gap(equations[0].claim))
    return context.algebra(equal(left, right), witness, *equations)
