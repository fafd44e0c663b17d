"""The two halves of an argument by calculus: a function's value at an anchor, and its rise from there."""

from dataclasses import dataclass

from pacsym.kernel import rules
from pacsym.kernel.calculus import continuous, derivative
from pacsym.kernel.facts import gap
from pacsym.kernel.form import Form
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.render.story import Item
from pacsym.search.constraints import between
from pacsym.search.context import Context
from pacsym.search.forms import times
from pacsym.search.functions import Function, continued
from pacsym.search.goal import Goal, Inequality
from pacsym.search.scope import Scope, new_variable, without
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import ONE, Formula, Term, apply, function


class Leg:
    """That the function `f` does not fall on the way up from the left side of `order` to its right (side 1), or on the
    way down (side -1). Its slope is signed in the `outer` context, for a variable strictly within `bounds`."""

    def __init__(self, outer: Context, f: Term, order: Formula, bounds: list[Formula], side: int = 1) -> None:
        self.order, self.side, self._outer, self._f, self._closed = order, side, outer, f, bounds
        self._inside = Scope.of(outer, f.binds, [apply("<", *bound.args) for bound in bounds])
        self._slope = derivative(f.args[0], f.binds[0])
        inner = self._inside.context
        rising = self._slope if side > 0 else -self._slope
        self.goal = inner.goal(rising if inner.contradiction else inner.cancelled(inner.form(rising)), order.op == "<")

    @staticmethod
    def to(
        context: Context, f: Term, x: Term, anchor: Term, side: int, strict: bool = False, remote: bool = False
    ) -> "Leg":
        """From `anchor` to x, which lies above it (side 1) or below it (side -1).

        The derivative's sign is proved for all x within its bounds; or, if `remote`, for a new variable between the
        anchor and x, so that every hypothesis about x is kept."""
        if remote:
            t, outer, far = new_variable(context, "t", "s"), context, [(x, False)]
        else:
            t, outer = x, without(context, x)
            far = [(bound.value.term, bound.strict) for bound in context.bounds(x) if bound.side != side]
        bounds = [between(anchor, t, side, False), *(between(end, t, -side, open_) for end, open_ in far)]
        return Leg(
            outer, function([t.name], substitute(f, {x.name: t})), between(anchor, x, side, strict), bounds, side
        )

    def rise(self, context: Context) -> tuple[Term, Theorem]:
        """f(x) - f(anchor) as a term, and the theorem that gives its sign."""
        inner, [name] = self._inside.context, self._f.binds
        op = self.goal.claim.op if self.side > 0 else self.goal.claim.op.replace(">", "<")
        claim = apply(op, self._slope, 0)
        if inner.contradiction is not None:
            sign = rules.absurd(inner.contradiction, claim)
        else:
            sign = inner.algebra(claim, self.side * self.goal.term, self.goal.proof)
        closed = Scope.of(self._outer, [name], self._closed)
        defined = closed.close(closed.context.show(apply("defined", continuous(self._f.args[0], name)), work=300))
        theorem = context.apply(rules.slope, self._f, self.order, defined, self._inside.close(sign))
        return self.side * gap(theorem.claim), theorem


@dataclass
class Anchored:
    """A function's value at an anchor, as a goal about the other variables."""

    written: Term  # the function, continued to the anchor
    anchor: Term
    value: Form
    outer: Context

    @staticmethod
    def at(context: Context, f: Function, anchor: Term) -> "Anchored | None":
        outer = without(context, f.x)
        for is_continued in (False, True):
            try:
                written = continued(context, f, anchor) if is_continued else f.form.term
                value = substitute(written, {f.x.name: anchor})
                if outer.points.contradict(value, False):
                    return None
                if outer.points.defines(value) or outer.points.signs(anchor) and _is_defined(outer, value):
                    return Anchored(written, anchor, outer.cancelled(outer.form(value)), outer)
            except Rejected:
                continue
        return None


def _is_defined(context: Context, target: Term) -> bool:
    """Whether the kernel finds `target` defined at sight: rounding cannot show that sqrt(y - y) is."""
    try:
        Normaliser(context.facts).form(target)
    except Rejected:
        return False
    return True


def introduction(goal: Inequality, f: Function) -> tuple[str, list[Item | Goal]]:
    """The opening of a story, and its first three items."""
    opening = "Let" if f.divisor is ONE else "Divide by {2} and let"
    text = opening + " ${f}({0}) = {1}$, which is to be " + ("positive." if goal.strict else "nonnegative.")
    return text, [f.x, goal.context.tidily(f.form.term), goal.context.tidily(f.divisor)]


def combined(goal: Inequality, context: Context, f: Function, least: Inequality, leg: Leg) -> Theorem:
    for each in (context, least.context):
        if each.contradiction is not None:
            return rules.absurd(each.contradiction, goal.claim)
    rise, theorem = leg.rise(context)
    return context.algebra(goal.claim, times(f.divisor, rise + least.term), theorem, least.proof, *f.positivity)


def beyond(x: Term, anchor: Term, side: int) -> Formula:
    return x > anchor if side > 0 else x < anchor
