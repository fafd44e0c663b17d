"""A statement that does not hold as it was printed."""

from __future__ import annotations

from collections.abc import Mapping
from time import perf_counter

from pacsym.derivation.derivation import Derivation
from pacsym.derivation.failure import Failure, Kind
from pacsym.derivation.knowledge import Knowledge
from pacsym.derivation.report import Report, Result
from pacsym.derivation.statement import Statement
from pacsym.derivation.unknowns import unknowns
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.errors import InputError
from pacsym.kernel.limits import OutOfTime, time_limit
from pacsym.search.context import Context
from pacsym.search.decide import DEFAULT_TIMEOUT
from pacsym.search.goal import Search
from pacsym.search.strategy import STRATEGY
from pacsym.search.witness import holds_at, undefined_at
from pacsym.terms.substitution import replace, substitute
from pacsym.terms.tree import Formula, Term, apply, negation


class Flaw(Result):
    """`witness` gives exact values to the variables and the quantities. The kernel checks that they meet the
    hypotheses, and that the conclusion is false or undefined there. `repair` is what does hold. A `tacit` statement is
    not printed as such: the text relies on it, or implies it."""

    def __init__(
        self,
        id: str,
        show: object,
        *,
        witness: Mapping[object, object],
        repair: Derivation,
        given: object = (),
        integer: object = (),
        vocabulary: Vocabulary | None = None,
        title: str = "",
        note: str = "",
        tacit: bool = False,
    ) -> None:
        words = vocabulary or Vocabulary()
        super().__init__(id, Statement.read(words, show, given, integer), title, "remark", note)
        self.witness = {words.term(unknown): words.term(value) for unknown, value in witness.items()}
        for unknown, value in self.witness.items():
            if value.free or not (unknown.op == "variable" or unknown.op != "call" and unknown in unknowns(unknown)):
                raise InputError(f"a witness gives numbers to variables and quantities, not {unknown} = {value}")
        self.repair, self.tacit = repair, tacit

    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Report:
        repaired, start = self.repair.check(timeout), perf_counter()
        try:
            with time_limit(timeout):
                found = self._examined()
        except OutOfTime:
            found = Failure("the counterexample", "timeout", self.goal)
        if repaired.status != "proved":
            found = Failure("the repair", "citation", self.goal, detail=self.repair.id)
        confirmed = found.place == "the statement"
        return Report(self, "flawed" if confirmed else "failed", perf_counter() - start, failure=found, repair=repaired)

    def _examined(self) -> Failure:
        context = Context(Search(STRATEGY), [])

        point = {unknown.name: value for unknown, value in self.witness.items() if unknown.op == "variable"}
        spelling, values = Knowledge().normal, dict[Term, Term]()

        def there(part: Term) -> Term:
            """A quantity has one value at a point, however its arguments are written."""
            part = substitute(part, point)
            for unknown in unknowns(part):  # innermost first, and an outer one is known by the inner ones as written
                values.setdefault(unknown, values.get(spelling(unknown), unknown))
            return replace(part, values)

        def holds(formula: Formula) -> bool:
            return not there(formula).free and holds_at(context, there(formula), {}) is not None

        needed = []
        for unknown, value in self.witness.items():
            first = values.setdefault(spelling(substitute(unknown, point)), value)
            needed += [apply("==", value, value) if first is value else apply("==", unknown, value)]
        for premise in (*needed, *self.statement.premises):
            if not holds(premise):
                return self._at_witness("the counterexample", "unmet", premise)
        if holds(negation(self.goal)):
            return self._at_witness("the statement", "false", self.goal)
        if not there(self.goal).free and undefined_at(context, there(self.goal), {}):
            return self._at_witness("the statement", "undefined", self.goal)
        return self._at_witness("the counterexample", "unmet", negation(self.goal))

    def _at_witness(self, place: str, kind: Kind, claim: Term) -> Failure:
        return Failure(place, kind, claim, self.witness)
