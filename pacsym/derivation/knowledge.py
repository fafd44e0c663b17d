"""What is known at a step, and the attempts to prove one relation from it.

Most steps of a paper put a known inequality into a formula, perhaps under a logarithm or a maximum. Those are tried
first, so that the proof follows the author's reasons. Any other step goes to the search.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from pacsym.derivation import monotone
from pacsym.derivation.combination import combined
from pacsym.derivation.unknowns import Abstraction, unknowns
from pacsym.kernel import rules
from pacsym.kernel.facts import Facts, gap, parts
from pacsym.kernel.form import Form
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.limits import Rejected
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.search.context import Context
from pacsym.search.goal import Search
from pacsym.search.settling import Settling
from pacsym.search.strategy import STRATEGY
from pacsym.terms.substitution import fresh, substitute
from pacsym.terms.tree import FALSE, Formula, Term, apply, forall, node, term, variable

_WORK = (300, 6000)  # of the search: with the facts that bear on a step, and then with all
_VACUITY_WORK = 700


class Knowledge(Settling):
    """`theorems` are as the author wrote them. `facts` also has their normal forms, and proved side conditions."""

    def __init__(self, theorems: Sequence[Theorem] = (), facts: Facts | None = None) -> None:
        self.theorems, self.facts = tuple(theorems), facts or Facts()

    def knowing(self, *theorems: Theorem) -> Knowledge:
        more = Knowledge([*self.theorems, *theorems], self.facts.plus(*theorems))
        for theorem in sorted(theorems, key=lambda theorem: theorem.claim.size):
            more._take_in(theorem)
        return more

    def assuming(self, *formulas: Formula) -> Knowledge:
        return self.knowing(*map(rules.assume, formulas))

    def with_terms_of(self, theorem: Theorem) -> Knowledge:
        """Also that the terms in a theorem are defined, but not the theorem."""
        more = Knowledge(self.theorems, self.facts)
        more._define_terms(theorem)
        return more

    def without(self, name: str) -> Knowledge:
        """What holds whatever the value of a variable."""

        def kept(theorems: Sequence[Theorem]) -> list[Theorem]:
            return [each for each in theorems if all(name not in part.free for part in (each.claim, *each.hypotheses))]

        return Knowledge(kept(self.theorems), Facts(kept(self.facts.theorems)))

    def _take_in(self, theorem: Theorem) -> None:
        if theorem.claim.op in SIGNS:
            with suppress(Rejected):  # a relation with no normal form is known only as it is written
                self._define_terms(theorem)
                content, form = self.form(gap(theorem.claim), theorem).primitive
                normal = apply(theorem.claim.op, form.term, 0)
                if form.monomials and normal is not theorem.claim:
                    witness = term(1 / content) * gap(theorem.claim)
                    self.facts = self.facts.plus(self.apply(rules.algebra, normal, witness, using=[theorem]))

    def _define_terms(self, theorem: Theorem) -> None:
        """A term of a sequence, or a sum, is defined if it occurs in a theorem, however it is spelled there."""
        sums = [part for part in parts(theorem.claim) if part.op == "sum"]
        for call in (*(unknown for unknown in unknowns(theorem.claim) if unknown.op == "call"), *sums):
            normal, hole = self.normal(call), variable(fresh("hole", call.free))
            if self.facts.answer(("defined", normal))[0]:
                continue
            defined = rules.domain(theorem, apply("defined", call))
            for position, (old, new) in enumerate(zip(call.args, normal.args, strict=True)):
                if old is not new:
                    pattern = node(call.op, (*normal.args[:position], hole, *call.args[position + 1 :]))
                    equation = self.apply(rules.algebra, apply("==", old, new))
                    defined = rules.rewrite(equation, defined, hole, apply("defined", pattern))
            self.facts = self.facts.plus(defined)

    def normal(self, unknown: Term) -> Term:
        """One spelling for `c(k + 1 - 1)` and `c(k)`."""
        try:
            args = [self.form(arg).term if arg.sort == "real" else arg for arg in unknown.args]
        except Rejected:
            return unknown
        return node(unknown.op, tuple(args), unknown.name)

    # The kernel's rules, with their side conditions proved as they arise

    def form(self, target: Term, *using: Theorem) -> Form:
        return self.apply(lambda facts: Normaliser(facts).form(target), using=using)

    def _settle(self, condition: Formula, using: Sequence[Theorem]) -> None:
        if (proof := self._side_condition(condition, using)) is not None:
            self.facts = self.facts.plus(proof)
            self._take_in(proof)

    def _side_condition(self, condition: Formula, using: Sequence[Theorem]) -> Theorem | None:
        for theorem in (*using, *self.theorems):
            with suppress(Rejected):
                return rules.domain(theorem, condition)
        if condition.op == "defined" and condition.args[0] in unknowns(condition):
            return self._sum_defined(condition.args[0]) if condition.args[0].op == "sum" else None
        return self.prove(condition)

    def _sum_defined(self, total: Term) -> Theorem | None:
        """A sum of quantities is defined if each of its terms is."""
        summand, low, high = total.args
        i = variable(summand.binds[0])
        each = forall([i.name], [apply("integer", i), low <= i, i <= high], apply("defined", summand.args[0]))
        theorem = self._quantified(each)
        return theorem and self.apply(rules.termwise, theorem)

    def restated(self, theorem: Theorem, claim: Formula, sign: int = 1) -> Theorem:
        """A relation spelled in another way, or with `sign` -1 turned round."""
        if theorem.claim is claim:
            return theorem
        witness = None if claim.op not in SIGNS else gap(theorem.claim) if sign > 0 else -gap(theorem.claim)
        return monotone.resting_on(self.apply(rules.algebra, claim, witness, using=[theorem]), theorem)

    # Proving

    def prove(self, claim: Formula, cited: Sequence[Theorem] = ()) -> Theorem | None:
        """`cited` are theorems of this knowledge that the author points to."""
        with suppress(Rejected):
            if (found := self.directly(claim, cited)) is not None:
                return found
        if claim.op == "forall":
            return self._quantified(claim)
        relations = [theorem for theorem in self.theorems if theorem.claim.op != "forall"]
        formulas = [claim, *(theorem.claim for theorem in cited)]
        present = {self.normal(unknown) for formula in formulas for unknown in unknowns(formula)}
        bearing = [each for each in relations if present.issuperset(map(self.normal, unknowns(each.claim)))]
        found = self._searched(claim, bearing, _WORK[0]) if len(bearing) < len(relations) else None
        return found or self._searched(claim, relations, _WORK[1])

    def directly(self, claim: Formula, cited: Sequence[Theorem] = ()) -> Theorem | None:
        """A proof without search. Raises Rejected if the claim is not known to be defined."""
        for theorem in self.theorems:
            if theorem.claim is claim:
                return theorem
        if claim.op not in SIGNS:
            return rules.algebra(self.facts, claim)
        if (found := combined(self, claim, cited)) is not None:
            return found
        if (found := monotone.by_arguments(self, claim, cited)) is not None:
            return found
        comparisons = list(monotone.comparisons(self, claim, cited))
        return combined(self.knowing(*comparisons), claim, [*comparisons, *cited]) if comparisons else None

    def _quantified(self, claim: Formula) -> Theorem | None:
        inner = self
        for name in claim.binds:
            inner = inner.without(name)
        theorem = inner.assuming(*claim.args[:-1]).prove(claim.args[-1])
        return theorem and rules.generalise(theorem, claim.binds, claim.args[:-1])

    def is_consistent(self) -> bool | None:
        """None if there is neither a sample point that meets all that is known, nor a proof that none does."""
        premises = Abstraction(FALSE, self.theorems, self.normal).premises
        uses = Counter(name for premise in premises for side in premise.args for name in side.free)
        # A consequence that bounds a variable which occurs nowhere else can always be met.
        for premise, theorem in reversed(list(premises.items())):
            lone = premise.op in SIGNS and any(x.op == "variable" and uses[x.name] == 1 for x in premise.args)
            if lone and theorem.rule != "assume":
                del premises[premise]
                uses.subtract(name for side in premise.args for name in side.free)
        return _is_consistent(tuple(premises))

    def _searched(self, claim: Formula, theorems: Sequence[Theorem], work: float) -> Theorem | None:
        """The search proves the claim for all values of the unknowns, and the kernel puts the unknowns back."""
        plain = Abstraction(claim, theorems, self.normal)
        if (theorem := _context(plain.claim, list(plain.premises)).task(plain.claim).solve(work)) is None:
            return None
        needed = [premise for premise in plain.premises if premise in theorem.hypotheses]
        general = rules.generalise(theorem, list(plain.values), needed)
        premises = [self.restated(plain.premises[each], substitute(each, plain.values)) for each in needed]
        return self.restated(self.apply(rules.instance, general, list(plain.values.values()), premises), claim)


def _context(claim: Formula, premises: Sequence[Formula]) -> Context:
    names = claim.free.union(*(premise.free for premise in premises))
    return Context(Search(STRATEGY), names, [rules.assume(premise) for premise in premises])


@lru_cache(maxsize=256)  # the lemmas of a section often share their hypotheses
def _is_consistent(premises: tuple[Formula, ...]) -> bool | None:
    context = _context(FALSE, premises)
    if context.contradiction is None and context.points:
        return True
    return False if context.contradiction or context.task(FALSE).solve(_VACUITY_WORK) else None
