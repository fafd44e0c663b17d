"""From the steps of a proof to one theorem of the kernel."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import reduce
from math import inf
from typing import NamedTuple

import sympy

from pacsym.derivation.facts import Aside, Assumed, Citation, Definition, Fact, Standard, Universal
from pacsym.derivation.failure import Failed, Failure, diagnose, with_witness
from pacsym.derivation.inductive import by_induction
from pacsym.derivation.knowledge import Knowledge
from pacsym.derivation.monotone import resting_on
from pacsym.derivation.plausibility import objection
from pacsym.derivation.proof import Branch, Chain, Cited, Line, Proof
from pacsym.derivation.report import Result
from pacsym.derivation.statement import TURNED, Statement
from pacsym.derivation.steps import Calc, Cases, Contradiction, Have, Induction, Reason, Steps, as_reason, conclude
from pacsym.derivation.unknowns import unknowns
from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.facts import gap
from pacsym.kernel.limits import OutOfTime, Rejected
from pacsym.kernel.normal import Unsettled
from pacsym.kernel.theorem import Theorem
from pacsym.search.goal import Search
from pacsym.search.lemmas import lemma
from pacsym.search.strategy import STRATEGY
from pacsym.terms.substitution import substitute, unfolded
from pacsym.terms.tree import FALSE, Formula, Term, apply, function, negation, term, variable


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
        self.vocabulary.check_names(goal, *premises)
        try:
            known = Knowledge().assuming(*premises)
            for each in (each for each in premises if each.op == "forall"):
                self._refuse_implausible([each], "the hypotheses")
            proof = self.proof(steps, goal, known, "")
            exemplified = self._is_exemplified(proof, known)
            theorem = rules.generalise(proof.theorem, self.statement.variables, premises)
            if theorem.hypotheses and not unknowns(goal):  # facts that look harmless one by one may together be false
                self._refuse_implausible([theorem.claim], "the conclusion drawn from the assumed facts")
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
        return Proof(proof.parts, theorem, exemplified)

    def _is_exemplified(self, proof: Proof, known: Knowledge) -> bool:
        """Whether a sample point meets the hypotheses, and all that the assumed facts were made to yield without a
        further supposition. It is a failure if none can."""
        standing = {*self.statement.premises, *proof.theorem.hypotheses}
        trusted = standing.difference(each for each in self.statement.premises if each.op != "forall")
        instances = (each for line in proof.lines() for cited in line.cited for each in cited.instances)
        assumed = [each for each in instances if each.hypotheses <= standing and each.hypotheses & trusted]
        known = known.knowing(*dict.fromkeys(assumed))
        if (consistent := known.is_consistent()) is None:  # the conclusion may say where to look, as x == 2 does
            consistent = known.knowing(proof.theorem).is_consistent()
        if consistent is False:
            raise Failed(Failure("the hypotheses", "vacuous", proof.theorem.claim))
        return bool(consistent)

    def _refuse_implausible(self, formulas: Sequence[Formula], place: str) -> None:
        if (found := objection(formulas, place)) is not None:
            raise Failed(found)

    def proof(self, steps: Steps, goal: Formula, known: Knowledge, place: str) -> Proof:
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
                rest = by_induction(self, step, goal, known, place)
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
            return self.shown(last.place, FALSE, known, detail="the steps must end in a contradiction")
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
        return Line(place, self.shown(place, claim, informed, instances), tuple(cited), reason.remark, known.theorems)

    def shown(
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
            return [Cited(fact, self.vocabulary.text(claim), {}, (self.shown(place, claim, known, earlier),))]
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
                supporting += line.cited
                known = known.knowing(rules.generalise(line.theorem, premise.binds, conditions))
        instances = [self.instance(each, values, known, place, name, earlier) for each in general]
        return [*supporting, Cited(fact, name, values, tuple(instances))]

    def _statements(self, fact: Fact, values: dict[str, Term], place: str) -> tuple[list[Theorem], str]:
        """The quantified theorems behind a citation, and what to call them."""
        if isinstance(fact, Assumed | Result) and (
            shared := self.vocabulary.shared_quantities(fact.statement.vocabulary)
        ):
            raise InputError(f"{place} cites a fact whose own vocabulary also introduces {shared[0]}; share one")
        if isinstance(fact, Assumed):
            fact.statement.vocabulary.check_names(*fact.formulas)
            self._refuse_implausible(fact.formulas, f"the assumed fact {fact.name}")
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

    def instance(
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
            premises.append(self.shown(place, substitute(premise, chosen), known, cited, f"{name} requires it"))
        return known.apply(rules.instance, general, list(chosen.values()), premises)

    # Steps that prove the goal

    def _cases(self, step: Cases, goal: Formula, known: Knowledge, place: str) -> Proof:
        relation = self.vocabulary.relation(step.relation)
        known.form(gap(relation))  # it must be defined
        branches = [
            Branch("case", side, self.proof(steps, goal, known.assuming(side), f"{place}case {number}, "))
            for number, (side, steps) in enumerate([(relation, step.then), (negation(relation), step.otherwise)], 1)
        ]
        return Proof(tuple(branches), known.apply(rules.cases, relation, *(each.proof.theorem for each in branches)))

    def _contradiction(self, step: Contradiction, goal: Formula, known: Knowledge, place: str) -> Proof:
        proof = self.proof(step.steps, FALSE, known.assuming(negation(goal)), place)
        theorem = known.apply(rules.cases, goal, rules.assume(goal), rules.absurd(proof.theorem, goal))
        return Proof((Branch("contradiction", negation(goal), proof),), theorem)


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
