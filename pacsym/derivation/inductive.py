"""Induction as an author writes it: several bases, a step from k - 1 to k, and perhaps hypotheses about k."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pacsym.derivation.failure import Failed
from pacsym.derivation.knowledge import Knowledge
from pacsym.derivation.proof import Branch, Proof
from pacsym.derivation.steps import Induction
from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.theorem import Theorem
from pacsym.render.lines import enumerated
from pacsym.terms.substitution import fresh, substitute
from pacsym.terms.tree import Formula, Term, apply, forall, term, variable

if TYPE_CHECKING:
    from pacsym.derivation.checker import Checker


def by_induction(checker: Checker, step: Induction, goal: Formula, known: Knowledge, place: str) -> Proof:
    """Most inductions need no hypothesis about their index. One that does may use those that pass down from k + 1 to
    k, such as k <= n: only then is the claim for k - 1 there to be used."""
    k = variable(step.index)
    if not any(theorem.claim is apply("integer", k) for theorem in known.theorems):
        raise InputError(f"induction on {k} needs integer={step.index!r}")
    try:
        return _Induction(checker, step, goal, place, []).proof(known)
    except Failed as failed:
        trouble = failed
    ranging = known.without(step.index).assuming(apply("integer", k), k >= min(step.bases))
    about = [each.claim for each in known.theorems if step.index in each.claim.free and each.claim.op in SIGNS]
    about = [each for each in dict.fromkeys(about) if ranging.prove(each) is None]
    if carried := _passing_down(about, k, ranging):
        try:
            return _Induction(checker, step, goal, place, carried).proof(known)
        except Failed as failed:
            trouble = failed
    lost = [checker.vocabulary.text(each) for each in about if each not in carried]
    if lost and not trouble.failure.detail:
        detail = f"the induction cannot use {enumerated(lost)}, which is not known to pass from {k} to {k} - 1"
        raise Failed(replace(trouble.failure, detail=detail))
    raise trouble


def _passing_down(relations: list[Formula], k: Term, known: Knowledge) -> list[Formula]:
    """The most of these relations that hold at k if together they hold at k + 1."""
    above = known.assuming(*(substitute(each, {k.name: k + 1}) for each in relations))
    kept = [each for each in relations if above.prove(each) is not None]
    return kept if len(kept) == len(relations) else _passing_down(kept, k, known)


class _Induction:
    """The kernel's induction is on the statement that the `carried` hypotheses imply the goal."""

    def __init__(self, checker: Checker, step: Induction, goal: Formula, place: str, carried: list[Formula]) -> None:
        self.checker, self.step, self.goal, self.place, self.carried = checker, step, goal, place, carried
        self.k, self.last = variable(step.index), max(step.bases)
        self.statement = forall([], carried, goal) if carried else goal

    def proof(self, known: Knowledge) -> Proof:
        name, k, outer = self.step.index, self.k, known.without(self.step.index)
        whole, bases, branches = apply("integer", k), dict[int, Theorem](), []
        for first, steps in self.step.bases.items():
            where = outer.assuming(*self._at(term(first), *self.carried))
            for earlier in bases.values():
                where = where.knowing(self._applied(earlier, where))
            [goal] = self._at(term(first), self.goal)
            proof = self.checker.proof(steps, goal, where, f"{self.place}base {name} = {first}, ")
            bases[first] = self._implied(proof.theorem, term(first))
            branches.append(Branch("base", apply("==", k, first), proof))

        suppositions = [whole, k >= self.last + 1, *self.carried, *self._at(k - 1, self.goal)]
        onward = self.checker.proof(
            self.step.step, self.goal, outer.assuming(*suppositions), f"{self.place}induction step, "
        )
        branches.append(Branch("step", k >= self.last + 1, onward, tuple(self.carried)))

        # The author goes from k - 1 to k, and the kernel from k to k + 1.
        claim = forall([name], [whole, k >= self.last], self.statement)
        inner = outer.assuming(*claim.args, *self._at(k + 1, *self.carried))
        inner = inner.knowing(self._moved(self._applied(rules.assume(self.statement), inner), k, k + 1 - 1, inner))
        from_before = rules.generalise(onward.theorem, [name], suppositions)
        following = self.checker.instance(from_before, {name: k + 1}, inner, self.place, name)
        successor = rules.generalise(self._implied(following, k + 1), [name], claim.args)
        from_last = outer.apply(rules.induction, bases[self.last], successor, claim)
        return Proof(tuple(branches), self._covering(self.last, known, {**bases, self.last: from_last}))

    def _covering(self, index: int, where: Knowledge, shown: dict[int, Theorem]) -> Theorem:
        """The goal, where k is at most `index` unless that is the last base."""
        k = self.k
        reached = where.assuming(k >= index) if index - 1 in shown else where
        if index == self.last:
            theorem = self.checker.instance(shown[index], {}, reached, f"{self.place}induction", "the induction")
        else:
            theorem = self._moved(shown[index], term(index), k, reached, self.statement)
        theorem = self._applied(theorem, reached)
        if index - 1 not in shown:
            return theorem
        return where.apply(
            rules.cases, k >= index, theorem, self._covering(index - 1, where.assuming(k < index), shown)
        )

    def _at(self, index: Term, *formulas: Formula) -> Sequence[Formula]:
        return [substitute(formula, {self.step.index: index}) for formula in formulas]

    def _implied(self, theorem: Theorem, index: Term) -> Theorem:
        """The statement at an index, from the goal there."""
        return rules.generalise(theorem, [], self._at(index, *self.carried)) if self.carried else theorem

    def _applied(self, theorem: Theorem, where: Knowledge) -> Theorem:
        """The goal at an index, from the statement there."""
        if not self.carried:
            return theorem
        return self.checker.instance(theorem, {}, where, f"{self.place}induction", "the induction")

    def _moved(self, theorem: Theorem, old: Term, new: Term, where: Knowledge, about: Formula | None = None) -> Theorem:
        """The goal, or whatever `about` is, at one spelling of an index instead of another."""
        equation = self.checker.shown(
            f"{self.place}induction", apply("==", old, new), where, detail="no base covers the rest"
        )
        hole = variable(fresh("hole", self.statement.free))
        return rules.rewrite(equation, theorem, hole, *self._at(hole, self.goal if about is None else about))
