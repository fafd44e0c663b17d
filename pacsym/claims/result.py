"""What `prove` returns. Whatever goes beyond the verdict is worked out only when it is asked for."""

from contextlib import suppress
from functools import cached_property
from typing import Any, NoReturn

from pacsym.claims import wording
from pacsym.claims.rescue import Rescue, rescue
from pacsym.claims.values import Comparison, compare
from pacsym.errors import InputError
from pacsym.files import FileName, write_whole
from pacsym.kernel.facts import parts
from pacsym.kernel.limits import Rejected
from pacsym.render.proof import MAX_SHOWN, argument
from pacsym.render.sentences import Sentence, chains, listed, sentence
from pacsym.render.text import text_line, written
from pacsym.search.decide import Decision, Verdict
from pacsym.terms.claim import Claim
from pacsym.terms.depth import deep_recursion
from pacsym.terms.plain import plain
from pacsym.terms.substitution import substitute
from pacsym.terms.tree import FALSE, Term, subterms


class Result:
    """The verdict on a claim, with its evidence. It has no truth value: compare `verdict` with "proved"."""

    def __init__(self, decision: Decision, seconds: float, timeout: float, fault: str | None = None) -> None:
        self.decision, self.seconds = decision, seconds
        self._timeout, self._fault = timeout, fault

    @property
    def claim(self) -> Claim:
        return self.decision.claim

    @property
    def verdict(self) -> Verdict:
        return self.decision.verdict

    @property
    def witness(self) -> dict[str, Term] | None:
        """The exact point at which the claim is false or undefined."""
        return self.decision.witness if self.verdict in ("refuted", "undefined") else None

    @property
    def example(self) -> dict[str, Term] | None:
        """For a proved claim, a point that meets the hypotheses, if one was found."""
        return self.decision.witness if self.verdict == "proved" else None

    @property
    def reason(self) -> str | None:
        """Why the verdict is unknown."""
        if self.verdict != "unknown":
            return None
        if self._fault:
            return f"the search stopped on an internal error ({self._fault})"
        if self.decision.timed_out:
            return f"the time limit of {self._timeout:g} s passed"
        return "the search ended without a proof or a counterexample"

    @cached_property
    @deep_recursion()
    def rescue(self) -> Rescue | None:
        """A simple change with which a refuted or undefined claim is proved."""
        if self.witness is not None:
            with suppress(Exception):  # a fault in the search for a hint must not cost the user the verdict
                return rescue(self.decision, self._timeout - self.seconds)
        return None

    def proof_lines(self) -> list[str]:
        """The argument, one sentence to a line. It is empty unless the claim is proved or vacuous."""
        return [text_line(each) for each in self._proof]

    def certificate(self, path: FileName | None = None) -> str:
        """The proof as JSON that `replay` checks. With `path`, it is also written there."""
        from pacsym.kernel.certificate import dumps

        if self.verdict not in ("proved", "vacuous"):
            raise InputError(f"the claim is {self.verdict}, so it has no certificate")
        try:
            text = dumps(self.decision.theorems)
        except Rejected as rejection:
            raise InputError(f"the proof cannot be saved: {rejection}") from None
        if path is not None:
            write_whole(path, text)
        return text

    def row(self) -> dict[str, Any]:
        """The result as a JSON object. Formulas are in the plain syntax."""
        claim, decision = self.claim, self.decision
        row: dict[str, Any] = {"claim": " and ".join(written(claim.links)), "verdict": self.verdict}
        row |= {"given": written(claim.given), "integer": list(claim.integers)}
        if decision.witness is not None and self.verdict != "vacuous":
            point = {name: plain(value) for name, value in decision.witness.items()}
            row["example" if self.verdict == "proved" else "witness"] = point
        if self.verdict == "proved":
            row.setdefault("example", None)
        elif self.verdict == "refuted":
            values = {"left": self._sides.left, "right": self._sides.right, "difference": self._sides.difference}
            row["link"] = repr(decision.culprit)
            row |= {name: plain(value.term) for name, value in values.items() if value}
        elif self.verdict == "undefined":
            row["subterm"] = plain(self._undefined_term)
        elif self.verdict == "unknown":
            row |= {"reason": self.reason, "points_tried": decision.points_tried}
            if decision.open_goal is not None:
                row |= {"open_goal": plain(decision.open_goal), "open_given": written(decision.open_hypotheses)}
        return row | {"seconds": round(self.seconds, 6)}

    def latex(self) -> str:
        """A fragment for a document that loads amsmath, amssymb and amsthm."""
        from pacsym.render import typeset

        stated, remarks = wording.statement(self.claim), self.remarks()
        notation = typeset.notation_of([stated, *remarks, *self._proof])
        heading = "Claim." if self.verdict == "proved" else f"Claim ({self.verdict})."
        blocks = [typeset.item(heading, [stated, *remarks], notation)]
        return "\n".join(blocks + ([typeset.proof(self._proof, notation)] if self._proof else []))

    def findings(self) -> list[Sentence]:
        """What was found, apart from a proof and a rescue."""
        decision, point = self.decision, self.decision.witness or {}
        if self.verdict == "refuted":
            return [wording.refutation(decision.culprit if len(self.claim.links) > 1 else None, point, self._sides)]
        if self.verdict == "undefined":
            return [sentence("The term ", self._undefined_term, " has no real value", *wording.at(point), ".")]
        if self.verdict == "vacuous":
            return [sentence("No point meets the hypotheses.")]
        if self.verdict == "unknown":
            return [sentence(f"Undecided: {self.reason}."), *self._open_ends()]
        if self.example is None and self.claim.hypotheses:
            return [sentence(wording.NO_EXAMPLE)]
        return []

    def __str__(self) -> str:
        lines = [f"{self.verdict}: {' and '.join(written(self.claim.links))}"]
        if self.claim.hypotheses:
            lines.append(text_line(sentence("  where ", *wording.conditions(self.claim.hypotheses))))
        return "\n".join([*lines, *(f"  {text_line(each)}" for each in (*self.remarks(), *self._proof))])

    __repr__ = __str__

    def _repr_latex_(self) -> str:
        from pacsym.render.typeset import notebook

        heading = sentence(f"{self.verdict.capitalize()}. ", *wording.statement(self.claim).spans)
        return notebook([heading, *self.remarks(), *self._proof])

    def __bool__(self) -> NoReturn:
        raise TypeError('a result is neither true nor false; write result.verdict == "proved"')

    @cached_property
    @deep_recursion()
    def _proof(self) -> list[Sentence]:
        return argument(self.decision.theorems) if self.verdict in ("proved", "vacuous") else []

    @cached_property
    @deep_recursion()
    def _sides(self) -> Comparison:
        assert self.decision.culprit is not None and self.witness is not None
        return compare(*substitute(self.decision.culprit, self.witness).args)

    @cached_property
    @deep_recursion()
    def _undefined_term(self) -> Term:
        """As the user wrote it: the kernel speaks of x^(1/2) for sqrt(x), and of ln(x) for log2(x)."""
        culprit = self.decision.culprit
        assert culprit is not None
        typed = list(subterms(*self.claim.links))
        return culprit if culprit in typed else next((each for each in typed if culprit in parts(each)), culprit)

    def remarks(self) -> list[Sentence]:
        """The findings, and the rescue if there is one."""
        if self.rescue is None:
            return self.findings()
        if self.rescue.added:
            hint = sentence("It is proved if also ", *wording.conditions(self.rescue.added), ".")
        else:
            hint = sentence("It is proved with equality allowed: ", *listed(chains(self.rescue.claim.links)), ".")
        return [*self.findings(), hint]

    def _open_ends(self) -> list[Sentence]:
        goal, known = self.decision.open_goal, self.decision.open_hypotheses
        tried = sentence(f"No counterexample was found among {self.decision.points_tried:,} points.")
        if goal is None:
            return [tried]
        shown = "a contradiction" if goal is FALSE else goal if goal.size <= MAX_SHOWN else "a very long inequality"
        where = [", where ", *wording.conditions(known)] if known else []
        return [sentence("The open subgoal is ", shown, *where, "."), tried]
