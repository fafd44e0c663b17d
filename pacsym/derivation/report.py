"""What checking a result found."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pacsym.derivation.facts import Aside, Assumed
from pacsym.derivation.failure import Failure
from pacsym.derivation.proof import Proof
from pacsym.derivation.statement import Statement, chained, scope
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.errors import InputError
from pacsym.kernel import certificate
from pacsym.kernel.theorem import Theorem
from pacsym.render.caveats import ARGUED_HERE, PARTLY_CHECKED
from pacsym.render.lines import enumerated, field, glued, heading
from pacsym.render.text import printable
from pacsym.search.decide import DEFAULT_TIMEOUT
from pacsym.terms.sympy_bridge import Expression
from pacsym.terms.tree import Formula, Term, apply


class Result(ABC):
    """A named statement that can be checked."""

    def __init__(self, id: str, statement: Statement, title: str, heading: str, note: str) -> None:
        if not isinstance(id, str):
            raise InputError(f"the first argument is a name for the result, as text, not {id!r}")
        if len(statement.conclusions) != 1:
            raise InputError(f"{id} must show one relation; state the ends of a chain, and prove it with calc")
        self.id, self.statement, self.title, self.heading, self.note = id, statement, title, heading, note
        self.vocabulary, self.goal = statement.vocabulary, statement.conclusions[0]

    @abstractmethod
    def check(self, timeout: float = DEFAULT_TIMEOUT) -> Report: ...

    @property
    def conclusion(self) -> Expression:
        """As a SymPy relation."""
        return self.statement.sympy(self.goal)

    @property
    def hypotheses(self) -> list[Expression]:
        """As SymPy relations."""
        return [self.statement.sympy(premise) for premise in self.statement.premises]

    def latex(self, standalone: bool = False) -> str:
        return self.check().latex(standalone)

    def _repr_latex_(self) -> str:
        return self.check()._repr_latex_()

    def __repr__(self) -> str:
        return "\n".join([printable(self.id), *stated(self.statement)])


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """For a flawed statement, `failure` is its counterexample."""

    result: Result
    status: Literal["proved", "flawed", "failed"]
    seconds: float
    proof: Proof | None = None
    failure: Failure | None = None
    repair: Report | None = None

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def theorem(self) -> Theorem | None:
        """The kernel's theorem. Its only hypotheses are the assumed facts."""
        return self.proof.theorem if self.proof else None

    @property
    def formulas(self) -> list[Term]:
        """All that is shown of it."""
        steps = [line.theorem.claim for line in self.proof.lines()] if self.proof else []
        trouble = [self.failure.claim, *self.failure.witness] if self.failure else []
        return [*self.result.statement.formulas, *steps, *trouble]

    @cached_property
    def words(self) -> Vocabulary:
        return self.result.vocabulary.telling_apart(self.formulas)

    @cached_property
    def cites(self) -> list[Report | Assumed]:
        """The results and assumed facts that its own steps cite."""
        facts = dict.fromkeys(each.fact for line in (self.proof.lines() if self.proof else ()) for each in line.cited)
        return [
            fact.check() if isinstance(fact, Result) else fact for fact in facts if isinstance(fact, Result | Assumed)
        ]

    @cached_property
    def relies_on(self) -> list[Assumed]:
        """The assumed facts that are hypotheses of the theorem."""
        left = self.theorem.hypotheses if self.theorem else frozenset()
        cited = [fact for each in self.cites for fact in (each.relies_on if isinstance(each, Report) else [each])]
        return [fact for fact in dict.fromkeys(cited) if not left.isdisjoint(fact.formulas)]

    @property
    def partly_checked(self) -> bool:
        return any(fact.kind == ARGUED_HERE for fact in self.relies_on)

    @cached_property
    def warnings(self) -> list[str]:
        """Steps and citations that the theorem does not use, and assumed facts that simply are the conclusion."""
        return list(_warnings(self.proof, self.result.goal)) if self.proof else []

    def certificate(self) -> str:
        """JSON from which the kernel alone can make the theorem again."""
        if self.theorem is None:
            raise InputError(f"{self.id} is {self.status}, so it has no certificate")
        labels = {formula: repr(fact) for fact in self.relies_on for formula in fact.formulas}
        return certificate.dumps(
            [self.theorem], {each: labels[each] for each in labels if each in self.theorem.hypotheses}
        )

    def json(self) -> dict[str, Any]:
        text = self.words.text
        row: dict[str, Any] = {
            "id": self.id,
            "status": self.status,
            "relies_on": [fact.name for fact in self.relies_on],
        }
        kinds = {fact.name: fact.kind for fact in self.relies_on}
        # Of two facts with one name, that which is less sure must show.
        kinds |= {fact.name: fact.kind for fact in self.relies_on if fact.kind == ARGUED_HERE}
        row |= {"kinds": kinds} if kinds else {}
        row |= {"claim": repr(self.result.goal), "given": list(map(repr, self.result.statement.premises))}
        row |= {"repair": self.repair.id} if self.repair else {}
        if self.failure:
            row |= {"step": self.failure.place, "reason": " ".join(self._trouble(self.failure).split())}
            row["witness"] = {text(unknown): repr(value) for unknown, value in self.failure.witness.items()}
        row |= {"warnings": self.warnings} if self.warnings else {}
        return row | {"seconds": round(self.seconds, 4)}

    def latex(self, standalone: bool = False) -> str:
        """The statement and proof, after all that they rest on."""
        from pacsym.derivation.typeset import typeset

        return typeset([self], standalone)

    def _repr_latex_(self) -> str:
        from pacsym.derivation.typeset import for_notebook

        return for_notebook([self])

    @property
    def verdict(self) -> str:
        count = len(self.relies_on)
        return f"proved from {count} assumed fact{'s' * (count > 1)}" if count else self.status

    def _trouble(self, failure: Failure) -> str:
        what = "it" if self.status == "flawed" else glued(self.words.text(failure.claim))
        return f"{what} {failure.explanation}" + (f" ({failure.detail})" if failure.detail else "")

    def __repr__(self) -> str:
        words = self.words
        lines = [heading(self.id, self.verdict), *stated(self.result.statement, words)]
        if self.relies_on:
            lines.append(field("from", ", ".join(glued(fact.name) for fact in self.relies_on)))
        if self.partly_checked:
            lines.append(field("", PARTLY_CHECKED))
        if self.failure:
            values = ", ".join(glued(words.text(apply("==", *pair))) for pair in self.failure.witness.items())
            if self.status == "flawed":
                lines.append(field("but", f"{self._trouble(self.failure)} at {values}"))
            else:
                lines.append(field("at", f"{self.failure.place}: {self._trouble(self.failure)}"))
                lines += [field("model" if self.failure.kind == "gap" else "where", values)] if values else []
        lines += (
            [field("note", words.prose_text(self.result.note))] if self.result.note and self.status != "failed" else []
        )
        lines += [field("repair", self.repair.id)] if self.repair else []
        return "\n".join([*lines, *(field("warning", warning) for warning in self.warnings)])


def stated(statement: Statement, words: Vocabulary | None = None) -> list[str]:
    """The lines of a report that give a statement."""
    text = (words or statement.vocabulary.telling_apart(statement.formulas)).text

    def chain(links: Sequence[Formula]) -> str:
        return glued(text(links[0]) + "".join(f" {link.op} {text(link.args[1])}" for link in links[1:]))

    lines = [field("claim", ", ".join(map(chain, chained(statement.conclusions))))]
    whole = [glued(f"whole {enumerated(statement.integers)}")] if statement.integers else []
    given = [", ".join([*whole, *map(chain, chained(statement.relations))])]
    for names, each in statement.quantified:
        where = scope(names, each, str, ", ".join(map(chain, chained(each.relations))))
        given.append(f"{chain(each.conclusions)} {glued(f'for all {where}')}")
    return lines + [field("" if position else "given", each) for position, each in enumerate(filter(None, given))]


def _warnings(proof: Proof, goal: Formula) -> Iterator[str]:
    if not proof.exemplified:
        yield "no point was found that meets the hypotheses"
    used = set(proof.theorem.steps())
    # An assumed fact may well finish a proof in which lemmas establish its hypotheses.
    alone = not any(isinstance(each.fact, Result) for line in proof.lines() for each in line.cited)
    for chain in proof.chains():
        if chain.theorem not in used:
            yield f"{chain.place} is not used"
            continue
        for line in chain.lines:
            for cited in line.cited:
                if cited.instances and not isinstance(cited.fact, Aside) and used.isdisjoint(cited.instances):
                    yield f"{line.place} does not need {cited.name}"
                elif alone and isinstance(cited.fact, Assumed) and any(each.claim is goal for each in cited.instances):
                    yield f"{line.place} assumes the conclusion itself, as {cited.fact.name}"
