"""What `best_constant` returns."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NoReturn

from pacsym.claims import wording
from pacsym.claims.result import Result
from pacsym.optimum.bracket import Findings, Outcome, numeral
from pacsym.optimum.problem import Problem
from pacsym.optimum.tightness import Position, Tightness
from pacsym.render.sentences import Math, Sentence, Span, listed, sentence
from pacsym.render.text import text_line, written
from pacsym.terms.plain import plain
from pacsym.terms.tree import Term, apply

_PLACES = {"interior": "inside the range, at ", "boundary": "on the boundary, at ", "limit": "in a limit: "}
_VERBS = {(True, False): " tends to ", (True, True): " tends to about ", (False, True): " near "}


class BestConstant:
    """Certified values on both sides of the best constant. It has no truth value: look at `outcome`."""

    def __init__(self, problem: Problem, findings: Findings, seconds: float, trouble: str | None = None) -> None:
        self.problem, self.seconds, self._found, self._trouble = problem, seconds, findings, trouble

    @property
    def safe(self) -> Decimal | None:
        """A value with which the claim is proved."""
        return self._found.safe.value if self._found.safe else None

    @property
    def unsafe(self) -> Decimal | None:
        """A value with which the claim is refuted."""
        end = self._found.unsafe
        return end.value if end and end.result.verdict == "refuted" else None

    @property
    def exact(self) -> Term | None:
        """A closed form that agrees with the numerical optimum, and with which the claim is proved."""
        return None if self._found.exact is None else self._found.guess

    @property
    def proof(self) -> Result | None:
        """What `prove` would return for the claim with `exact`, or else with `safe`, or else for a range of values."""
        found = self._found
        if found.exact is not None:
            return found.exact
        return found.safe.result if found.safe else found.general

    @property
    def refutation(self) -> Result | None:
        """What `prove` would return for the claim with `unsafe`."""
        return self._found.unsafe.result if self._found.unsafe else None

    @property
    def outcome(self) -> Outcome:
        found = self._found
        if found.settled:
            return found.settled
        if found.safe and found.unsafe:
            return "bracketed" if self._is_narrow(found.safe.value, found.unsafe.value) else "loose"
        return "partial" if found.safe or found.unsafe or found.exact is not None else "unknown"

    def row(self) -> dict[str, Any]:
        """The result as a JSON object. Decimals are strings, so that no reader rounds them."""
        problem, claim, found = self.problem, self.problem.claim, self._found
        row: dict[str, Any] = {"claim": " and ".join(written(claim.links)), "given": written(claim.given)}
        row |= {"integer": list(claim.integers), "constant": problem.name, "goal": "min" if problem.sign > 0 else "max"}
        row |= {"outcome": self.outcome, "safe": _text(self.safe), "unsafe": _text(self.unsafe)}
        row["exact"] = None if self.exact is None else plain(self.exact)
        row |= {"estimate": _text(found.estimate), "tight": found.tight.kind if found.tight else None}
        if self.refutation is not None and self.refutation.witness is not None:
            row["witness"] = {name: plain(value) for name, value in self.refutation.witness.items()}
            row["nothing_better"] = found.nothing_better or self.outcome == "none"
        if found.escape is not None:
            row["escape"] = {name: plain(value) for name, value in found.escape.items()}
        if self.outcome in ("loose", "partial", "unknown"):
            row["reason"] = " ".join(map(text_line, [self._headline(), *self._open_ends()]))
        return row | {"seconds": round(self.seconds, 6)}

    def latex(self, standalone: bool = False) -> str:
        """The findings and the proof, as a fragment for amsmath, amssymb and amsthm, or as a whole document."""
        from pacsym.render import typeset

        sentences = [self._question(), self._headline(), *self._remarks()]
        blocks = [typeset.item("Best constant.", sentences, typeset.notation_of(sentences))]
        fragment = "\n".join(blocks + ([] if self.proof is None else [self.proof.latex()]))
        preamble = "\\documentclass{article}\n\\usepackage{amsmath,amssymb,amsthm}\n\\begin{document}"
        return f"{preamble}\n{fragment}\n\\end{{document}}" if standalone else fragment

    def __str__(self) -> str:
        claim = self.problem.claim
        lines = [f"{self.outcome}: {' and '.join(written(claim.links))}"]
        if claim.hypotheses:
            lines.append(text_line(sentence("  where ", *wording.conditions(claim.hypotheses))))
        return "\n".join([*lines, *(f"  {text_line(each)}" for each in (self._headline(), *self._remarks()))])

    __repr__ = __str__

    def _repr_latex_(self) -> str:
        from pacsym.render.typeset import notebook

        return notebook([self._question(), self._headline(), *self._remarks()])

    def __bool__(self) -> NoReturn:
        raise TypeError("a best constant is neither true nor false; look at its outcome")

    def _is_narrow(self, safe: Decimal, unsafe: Decimal) -> bool:
        """Whether they are at most two units of the last digit apart."""
        size = max(safe.copy_abs(), unsafe.copy_abs()).adjusted() + 1 if safe and unsafe else 0
        return abs(safe - unsafe) <= (1 if self.problem.whole else Decimal(2).scaleb(size - self.problem.digits))

    @property
    def _best(self) -> str:
        return "least" if self.problem.sign > 0 else "greatest"

    def _question(self) -> Sentence:
        claim = self.problem.claim
        where = [" where ", *wording.conditions(claim.hypotheses)] if claim.hypotheses else []
        links = listed([Math.of(link) for link in claim.links])
        return sentence(f"We seek the {self._best} ", self.problem.constant, " for which ", *links, *where, ".")

    def _headline(self) -> Sentence:
        found, c, outcome = self._found, self.problem.constant, self.outcome
        if outcome == "vacuous":
            return sentence("No point meets the hypotheses, whatever ", c, " is.")
        if outcome == "any":
            return sentence("Any value works: it is proved for every ", c, " that the hypotheses allow.")
        if outcome == "unbounded" and found.general is not None:
            everywhere = found.general.claim.given[-1]
            return sentence(f"There is no {self._best} value: it is proved for every ", everywhere, ".")
        if found.escape is not None and found.unsafe:
            onward = self.problem.short_of(numeral(found.unsafe.value))
            return sentence("No value works: every ", onward, " is proved to fail", *wording.at(found.escape), ".")
        if outcome == "none":
            return sentence("No value works: it fails at one point for every ", c, " that the hypotheses allow.")
        if found.endless:
            return sentence("No value seems to work, but that is not proved.")
        if outcome == "edge" and found.edge is not None:
            return sentence(f"The {self._best} value is set by the hypothesis ", found.edge, ", not by the claim.")
        if found.safe and found.unsafe:
            # The two ends alone leave room for a better value far away.
            verbs = ("is", "has") if found.nothing_better else ("seems to be", "seems to have")
            if self.problem.whole and outcome == "bracketed":
                return sentence(f"The best whole value {verbs[0]} ", self._equation(found.safe.value), ".")
            low, high = (numeral(value) for value in sorted((found.safe.value, found.unsafe.value)))
            ending = "." if outcome == "bracketed" else "; more digits could not be certified."
            return sentence(f"The best value {verbs[1]} ", Math((low, c, high), ("<=", "<=")), ending)
        if found.estimate is None:
            return sentence("No best value was found.")
        certified = {"partial": "; only one end is certified", "unknown": "; neither end is certified"}
        return sentence("The best value seems to be about ", numeral(found.estimate), certified.get(outcome, ""), ".")

    def _remarks(self) -> Iterator[Sentence]:
        found, c = self._found, self.problem.constant
        if self.exact is not None and (self.exact.value is None or self.exact.value != _rational(self.safe)):
            yield sentence("Exact: it is proved with ", apply("==", c, self.exact), ".")
        if found.safe:
            label = "Safe and exact" if self.exact is not None and self.exact.value == _rational(self.safe) else "Safe"
            yield sentence(f"{label}: it is proved with ", self._equation(found.safe.value), ".")
        if found.unsafe:
            result = found.unsafe.result
            verdict = f"Unsafe: it is {result.verdict} with "
            yield sentence(verdict, self._equation(found.unsafe.value), *wording.at(result.witness or {}), ".")
            worse = "smaller" if self.problem.sign > 0 else "larger"
            if found.nothing_better and (self.outcome != "none" or found.escape):
                yield sentence(f"Every {worse} value is proved to fail too.")
            elif not found.endless and self.outcome != "none":
                yield sentence(f"That every {worse} value fails too was only seen numerically.")
        refuted = found.guess is not None and self.unsafe is not None and found.guess.value == _rational(self.unsafe)
        at_edge = found.edge is not None
        if found.guess is not None and self.exact is None and not (self.problem.whole or refuted or at_edge):
            yield sentence("The number looks like ", found.guess, ", but the claim is not proved with that.")
        if found.tight:
            yield _where(found.tight, found.endless)
        if self.outcome in ("any", "unbounded") and self.problem.coupled:
            yield sentence("This counts the values of ", c, " with which no point meets the hypotheses.")
        if self.proof is not None and self.proof.verdict == "proved" and self.proof.example is None:
            yield sentence(wording.NO_EXAMPLE)
        yield from self._open_ends()

    def _open_ends(self) -> Iterator[Sentence]:
        found = self._found
        if found.blocked is not None and found.estimate is not None:
            verdict = found.blocked.reason or f"it is {found.blocked.verdict}"
            verdict = "time ran out" if found.blocked.decision.timed_out else verdict
            yield sentence("With the value just on the safe side, " + verdict + ".")
        if self._trouble:
            yield sentence(f"Stopped early: {self._trouble}.")

    def _equation(self, value: Decimal) -> Term:
        return apply("==", self.problem.constant, numeral(value))


def _where(tight: Tightness, endless: bool) -> Sentence:
    spans: list[Span] = []
    for position in sorted(tight.positions, key=lambda each: each.variable.name):
        spans += [", " if spans else "", *_position(position)]
    opening = "Numerically it is worst " if endless else "Numerically it is tight "
    return sentence(opening + _PLACES[tight.kind], *filter(None, spans), ".")


def _position(position: Position) -> list[Span]:
    x, value = position.variable, position.value
    if value is None:
        return [Math.of(x), f" tends to {'minus ' * (position.side < 0)}infinity"]
    if position.approached or position.rounded:
        return [Math.of(x), _VERBS[position.approached, position.rounded], Math.of(value)]
    return [Math.of(apply("==", x, value))]


def _text(value: Decimal | None) -> str | None:
    return None if value is None else f"{value:f}"


def _rational(value: Decimal | None) -> object:
    return None if value is None else numeral(value).value
