"""A lemma about finite sums that a derivation can cite. Its proof goes to the kernel directly, since the steps of a
derivation cannot add up an inequality that holds for each term."""

from time import perf_counter

from pacsym.derivation import Derivation, Report, Vocabulary, for_all
from pacsym.derivation.proof import Chain, Line, Proof
from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.decide import DEFAULT_TIMEOUT
from pacsym.search.goal import Search
from pacsym.search.strategy import STRATEGY
from pacsym.search.sums import Range
from pacsym.terms.tree import ZERO, Term


class Domination(Derivation):
    """Terms f(i) that are at most c g(i) add up to at most c times the whole sum of g, if g is not negative."""

    def __init__(self, id: str, words: Vocabulary) -> None:
        words.quantity("f(i)")
        words.quantity("g(i)")
        given = [
            "0 <= a <= b + 1",
            "b <= m",
            "c >= 0",
            for_all("i", "f(i) <= c*g(i)", given="a <= i <= b", integer="i"),
            for_all("i", "0 <= g(i)", given="0 <= i <= m", integer="i"),
        ]
        show = "sum(f(i), i, a, b) <= c*sum(g(i), i, 0, m)"
        super().__init__(id, show, given=given, integer="a, b, m", vocabulary=words, title="completing a sum")

    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Report:
        if self._report is None:
            start, proof = perf_counter(), self._proof()
            self._report = Report(self, "proved", perf_counter() - start, proof=proof)
        return self._report

    def _proof(self) -> Proof:
        *ranges, dominated, nonnegative = map(rules.assume, self.statement.premises)
        context = Context(Search(STRATEGY), self.statement.variables, ranges)
        i, a, b, c, m, g = map(self.vocabulary.term, [*"iabcm", "g(i)"])
        span = Range(context, i, a, b)

        def spare(low: Term, high: Term) -> list[Theorem]:
            """sum(0) <= sum(g) and sum(0) == 0, on a range that completes the sum."""
            part = span.between(low, high)
            return [part.summed(part.scope.context.use(nonnegative, i=i)), part.linear(ZERO, [(ZERO, g)])]

        summed, scaled = context.apply(rules.termwise, dominated), span.linear(c * g, [(c, g)])
        first = context.algebra(
            summed.claim.args[0] <= c * span.sum(g), gap(summed.claim) + gap(scaled.claim), summed, scaled
        )
        (below, no_below), (above, no_above) = spare(ZERO, a - 1), spare(b + 1, m)
        splits = [span.between(ZERO, high).axiom("sum_split", g, c=cut) for high, cut in ((m, b), (b, a - 1))]
        slack = gap(below.claim) + gap(above.claim) - sum(gap(each.claim) for each in (no_below, no_above, *splits))
        second = context.algebra(
            c * span.sum(g) <= self.goal.args[1], c * slack, below, above, no_below, no_above, *splits
        )
        theorem = context.algebra(self.goal, gap(first.claim) + gap(second.claim), first, second)
        lines = (Line("link 1", first, (), "comparing terms", ()), Line("link 2", second, (), "adding terms", ()))
        closed = rules.generalise(theorem, self.statement.variables, self.statement.premises)
        return Proof((Chain("step 1", lines, theorem),), closed)
