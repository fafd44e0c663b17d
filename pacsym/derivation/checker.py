"""From the steps of a proof to one theorem of the kernel."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from math import inf
from typing import NamedTuple

import sympy

from pacsym.derivation.facts import Aside, Assumed, Citation, Definition, Fact, Standard, Universal
from pacsym.derivation.failure import Failed, Failure, diagnose, with_witness
from pacsym.derivation.knowledge import Knowledge
from pacsym.derivation.monotone import resting_on
from pacsym.derivation.proof import Branch, Chain, Cited, Line, Proof
from pacsym.derivation.report import Result
from pacsym.derivation.statement import TURNED, Statement
from pacsym.derivation.steps import Calc, Cases, Contradiction, Have, Induction, Reason, Steps, as_reason, conclude
from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.limits import OutOfTime, Rejected
from pacsym.kernel.normal import Unsettled
from pacsym.kernel.theorem import Theorem
from pacsym.search.goal import Search
from pacsym.search.lemmas import lemma
from pacsym.search.strategy import STRATEGY
from pacsym.terms.substitution import fresh, substitute, unfolded
from pacsym.terms.tree import FALSE, Formula, Term, apply, forall, function, negation, term, variable


class _Position(NamedTuple):
    """Where to lay the blame if the kernel objects, or the time runs out."""

    place: str
    claim: Formula
    known: Knowledge


class Checker:
    """Its methods raise Failed at the first step that does not hold."""

    def __init__(self, statement: Statement) -> None:
        self.statement, self.vocabulary = statement, statement.vocabulary
        self._current = _Position("the hypotheses", statement.conclusions[0], Knowledge())

    def check(self, steps: Steps) -> Proof:
        """The proof, whose theorem is quantified over every variable and has only assumed facts as hypotheses."""
        [goal], premises = self.statement.conclusions, self.statement.premises
        try:
            known = Knowledge().assuming(*premises)
            proof = self._proof(steps, goal, known, "")
            self._refuse_vacuity(proof, known)
        except Failed as failed:
            raise Failed(with_witness(failed.failure, goal, known)) from None
        except OutOfTime:
            raise Failed(Failure(self._current.place, "timeout", self._current.claim)) from None
        except Unsettled as unsettled:
            raise Failed(
                diagnose(self._current.place, unsettled.condition, self._current.known, "a term needs it")
            ) from None
        except Rejected as rejection:
            raise Failed(Failure(self._current.place, "unknown", self._current.claim, detail=str(rejection))) from None
        return Proof(proof.parts, rules.generalise(proof.theorem, self.statement.variables, premises))

    def _refuse_vacuity(self, proof: Proof, known: Knowledge) -> None:
        """The hypotheses must be consistent with one another, and with what is assumed outside any case."""
        lines = [line for part in proof.parts if isinstance(part, Chain) for line in part.lines]
        assumed = [
            each
            for line in lines
            for cited in line.cited
            if isinstance(cited.fact, Assumed) and not cited.scoped
            for each in cited.instances
        ]
        if known.knowing(*assumed).is_contradictory():
            raise Failed(Failure("the hypotheses", "vacuous", proof.theorem.claim))

    def _proof(self, steps: Steps, goal: Formula, known: Knowledge, place: str) -> Proof:
        chains: list[Chain] = []
        for number, step in enumerate(steps or (conclude(),), 1):
            if isinstance(step, Have | Calc):
                chains.append(self._chain(step, goal, known, f"{place}step {number}"))
                known = known.knowing(chains[-1].theorem)
                continue
            self._current = _Position(f"{place}step {number}", goal, known)
            if isinstance(step, Cases):
                rest = self._cases(step, goal, known, place)
            elif isinstance(step, Induction):
                rest = self._induction(step, goal, known, place)
            else:
                rest = self._contradiction(step, goal, known, place)
            return Proof((*chains, *rest.parts), rest.theorem)
        return Proof(tuple(chains), self._arrival(chains[-1], goal, known))

    def _arrival(self, last: Chain, goal: Formula, known: Knowledge) -> Theorem:
        """The goal, from a last step with the same two sides. No search may bridge a difference."""
        reached = last.theorem.claim
        if reached is goal:
            return last.theorem
        if goal is FALSE:
            return self._shown(last.place, FALSE, known, detail="the steps must end in a contradiction")
        for op, sign in ((reached.op, 1), (TURNED[reached.op], -1)):
            if goal.op in _CONSEQUENCES[op]:
                try:
                    for side, wanted in zip(reached.args[::sign], goal.args, strict=True):
                        known.apply(rules.algebra, apply("==", side, wanted), term(0), using=[last.theorem])
                    return known.restated(last.theorem, goal, sign)
                except Rejected:
                    continue
        raise Failed(Failure(last.place, "short", reached, detail=f"the goal is {self.vocabulary.text(goal)}"))

    # Relations and chains

    def _chain(self, step: Have | Calc, goal: Formula, known: Knowledge, place: str) -> Chain:
        if isinstance(step, Have):
            claim = goal if step.claim is None else self.vocabulary.relation(step.claim)
            line = self._line(claim, step.reason, known, place)
            return Chain(place, (line,), line.theorem)
        sides = [self.vocabulary.term(side) for side in (step.first, *(link.side for link in step.links))]
        lines: list[Line] = []
        for number, link in enumerate(step.links, 1):
            claim = apply(link.op, sides[number - 1], sides[number])
            lines.append(self._line(claim, link.reason, known, f"{place}, link {number}"))
            known = known.with_terms_of(lines[-1].theorem)
        # The strongest sign decides: < is stronger than <=, and that than ==.
        op = min((link.op for link in step.links), key=lambda op: (op == "==", len(op)))
        links = [line.theorem for line in lines]
        total = reduce(operator.add, [gap(link.claim) for link in links])
        ends = known.apply(rules.algebra, apply(op, sides[0], sides[-1]), total, using=links)
        return Chain(place, tuple(lines), resting_on(ends, *links))

    def _line(self, claim: Formula, reason: Reason, known: Knowledge, place: str) -> Line:
        self._current = _Position(place, claim, known)
        cited: list[Cited] = []
        instances: list[Theorem] = []
        informed = known
        for citation in reason.citations:  # in order, so that one may meet the hypotheses of the next
            cited += self._cited(citation, informed, place, instances)
            informed, instances = informed.knowing(*cited[-1].instances), [*instances, *cited[-1].instances]
        return Line(place, self._shown(place, claim, informed, instances), tuple(cited), reason.remark, known.theorems)

    def _shown(
        self, place: str, claim: Formula, known: Knowledge, cited: Sequence[Theorem] = (), detail: str = ""
    ) -> Theorem:
        theorem = known.prove(claim, cited)
        if theorem is None:
            raise Failed(diagnose(place, claim, known, detail))
        return theorem

    # Citations

    def _cited(self, citation: Citation, known: Knowledge, place: str, earlier: Sequence[Theorem]) -> list[Cited]:
        """What is cited for its quantified hypotheses, and then the citation itself."""
        fact = citation.fact
        values = {name: self._value(source) for name, source in citation.values.items()}
        if isinstance(fact, Aside):
            try:
                claim = self.vocabulary.relation(fact.claim)
            except InputError as error:
                advice = f"{place}: by= takes facts and relations, and a remark goes in because="
                raise InputError(f"{advice}; {error.reason}", error.text, error.position) from None
            return [Cited(fact, self.vocabulary.text(claim), {}, (self._shown(place, claim, known, earlier),))]
        if isinstance(fact, Definition):
            call = self.vocabulary.term(fact.call)
            if call.op != "call":
                raise InputError(f"{call} is not a call of a defined function or sequence")
            if unfolded(call) is not None:  # the kernel writes it out by itself
                return [Cited(fact, "the definition", {}, ())]
            general, name = [rules.recurrence(call.args[0])], f"the definition of {call.args[0].name}"
            values = dict(zip(general[0].claim.binds, call.args[1:], strict=True))
        else:
            general, name = self._statements(citation.fact, values, place)
        supporting: list[Cited] = []
        if citation.support:
            chosen = _assignment(general[0], values, place, name)
            wanted = [substitute(premise, chosen) for premise in general[0].claim.args[:-1] if premise.op == "forall"]
            if len(wanted) != len(citation.support):
                raise InputError(f"{place}: since() needs one reason for each for_all of {name}, so {len(wanted)}")
            for premise, by in zip(wanted, citation.support, strict=True):
                *conditions, claim = premise.args
                inner = reduce(Knowledge.without, premise.binds, known).assuming(*conditions)
                line = self._line(claim, as_reason(by), inner, f"{place}, for all {', '.join(premise.binds)}")
                supporting += [replace(each, scoped=True) for each in line.cited]
                known = known.knowing(rules.generalise(line.theorem, premise.binds, conditions))
        instances = [self._instance(each, values, known, place, name, earlier) for each in general]
        return [*supporting, Cited(fact, name, values, tuple(instances))]

    def _statements(self, fact: Fact, values: dict[str, Term], place: str) -> tuple[list[Theorem], str]:
        """The quantified theorems behind a citation, and what to call them."""
        if isinstance(fact, Assumed | Result) and (
            shared := self.vocabulary.shared_quantities(fact.statement.vocabulary)
        ):
            raise InputError(f"{place} cites a fact whose own vocabulary also introduces {shared[0]}; share one")
        if isinstance(fact, Assumed):
            return [rules.assume(formula) for formula in fact.formulas], fact.name
        if isinstance(fact, Standard):
            return [lemma(Search(STRATEGY), fact.name)], fact.name
        if isinstance(fact, Universal):
            formulas = fact.formulas(self.vocabulary)
            if not set(formulas) <= set(self.statement.given):
                raise InputError(f"{place} cites a for_all that is not among the hypotheses: {formulas[0]}")
            return [rules.assume(formula) for formula in formulas], "the hypothesis"
        assert isinstance(fact, Result)
        report = fact.check(inf)  # the citing derivation's time limit applies
        if report.proof is None:
            raise Failed(Failure(place, "citation", self._current.claim, detail=fact.id))
        theorem = report.proof.theorem
        # A function about which nothing is assumed is arbitrary, so another may take its place.
        if functions := sorted(name for name in theorem.claim.free if name.partition("/")[0] in values):
            if any(not assumed.free.isdisjoint(functions) for assumed in theorem.hypotheses):
                raise InputError(f"{place}: {fact.id} assumes facts about a function, so it cannot be replaced")
            theorem = rules.generalise(theorem.premises[0], [*theorem.claim.binds, *functions], theorem.claim.args[:-1])
        return [theorem], fact.id

    def _value(self, source: object) -> Term:
        if isinstance(source, sympy.Lambda):
            return function(
                [self.vocabulary.term(each).name for each in source.variables], self.vocabulary.term(source.expr)
            )
        return source if isinstance(source, Term) and source.op == "lambda" else self.vocabulary.term(source)

    def _instance(
        self,
        general: Theorem,
        values: dict[str, Term],
        known: Knowledge,
        place: str,
        name: str,
        cited: Sequence[Theorem] = (),
    ) -> Theorem:
        chosen = _assignment(general, values, place, name)
        premises: list[Theorem] = []
        for premise in general.claim.args[:-1]:
            premises.append(self._shown(place, substitute(premise, chosen), known, cited, f"{name} requires it"))
        return known.apply(rules.instance, general, list(chosen.values()), premises)

    # Steps that prove the goal

    def _cases(self, step: Cases, goal: Formula, known: Knowledge, place: str) -> Proof:
        relation = self.vocabulary.relation(step.relation)
        known.form(gap(relation))  # it must be defined
        branches = [
            Branch("case", side, self._proof(steps, goal, known.assuming(side), f"{place}case {number}, "))
            for number, (side, steps) in enumerate([(relation, step.then), (negation(relation), step.otherwise)], 1)
        ]
        return Proof(tuple(branches), known.apply(rules.cases, relation, *(each.proof.theorem for each in branches)))

    def _contradiction(self, step: Contradiction, goal: Formula, known: Knowledge, place: str) -> Proof:
        proof = self._proof(step.steps, FALSE, known.assuming(negation(goal)), place)
        theorem = known.apply(rules.cases, goal, rules.assume(goal), rules.absurd(proof.theorem, goal))
        return Proof((Branch("contradiction", negation(goal), proof),), theorem)

    def _induction(self, step: Induction, goal: Formula, known: Knowledge, place: str) -> Proof:
        name, k, last = step.index, variable(step.index), max(step.bases)
        whole, hole = apply("integer", k), variable(fresh("hole", goal.free))
        if not any(theorem.claim is whole for theorem in known.theorems):
            raise InputError(f"induction on {name} needs integer={name!r}")

        def at(index: Term) -> Formula:
            return substitute(goal, {name: index})

        def moved(theorem: Theorem, old: Term, new: Term, where: Knowledge) -> Theorem:
            equation = self._shown(f"{place}induction", apply("==", old, new), where, detail="no base covers the rest")
            return rules.rewrite(equation, theorem, hole, at(hole))

        outer, bases = known.without(name), {}
        for first, steps in step.bases.items():
            bases[first] = self._proof(steps, at(term(first)), outer, f"{place}base {name} = {first}, ")
            outer = outer.knowing(bases[first].theorem)

        # The author goes from k - 1 to k, and the kernel from k to k + 1.
        outer = known.without(name)
        suppositions = [whole, k >= last + 1, at(k - 1)]
        onward = self._proof(step.step, goal, outer.assuming(*suppositions), f"{place}induction step, ")
        claim = forall([name], [whole, k >= last], goal)
        inner = outer.assuming(*claim.args)
        inner = inner.knowing(moved(rules.assume(goal), k, k + 1 - 1, inner))
        from_before = rules.generalise(onward.theorem, [name], suppositions)
        successor = rules.generalise(self._instance(from_before, {name: k + 1}, inner, place, name), [name], claim.args)
        from_last = outer.apply(rules.induction, bases[last].theorem, successor, claim)

        def covering(index: int, where: Knowledge) -> Theorem:
            """The goal, where k is at most `index` unless that is the last base."""
            reached = where.assuming(k >= index) if index - 1 in bases else where
            if index == last:
                theorem = self._instance(from_last, {}, reached, f"{place}induction", "the induction")
            else:
                theorem = moved(bases[index].theorem, term(index), k, reached)
            if index - 1 not in bases:
                return theorem
            return where.apply(rules.cases, k >= index, theorem, covering(index - 1, where.assuming(k < index)))

        branches = [Branch("base", apply("==", k, first), proof) for first, proof in bases.items()]
        return Proof((*branches, Branch("step", k >= last + 1, onward)), covering(last, known))


def _assignment(general: Theorem, values: dict[str, Term], place: str, name: str) -> dict[str, Term]:
    """A value for each quantified name: the author's, or else the variable of that name."""
    stems = {bound.partition("/")[0]: bound for bound in general.claim.binds}
    if stray := sorted(set(values) - set(stems)):
        raise InputError(f"{place}: {name} has no variable {stray[0]}; its variables are {', '.join(stems)}")
    chosen = {bound: values.get(stem, variable(stem)) for stem, bound in stems.items()}
    if any(("/" in bound) != (value.op == "lambda") for bound, value in chosen.items()):
        raise InputError(f"{place}: in {name}, give a function as a sympy.Lambda, and a variable as a term")
    return chosen


_CONSEQUENCES = {
    "<": ("<", "<=", "!="),
    ">": (">", ">=", "!="),
    "==": ("==", "<=", ">="),
    **{op: (op,) for op in ("<=", ">=", "!=")},
}
