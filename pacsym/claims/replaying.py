"""Checking a saved certificate with the kernel alone. No part of the search is imported."""

import os
import re
from dataclasses import dataclass
from typing import Any

from pacsym.claims.options import REPLAY_TIMEOUT, seconds
from pacsym.claims.records import ASIDE
from pacsym.claims.wording import conditions
from pacsym.errors import InputError
from pacsym.files import NOT_UTF8, FileName, accessing, is_garbled, opened
from pacsym.kernel.axioms import axioms
from pacsym.kernel.certificate import MAX_CHARACTERS, Certificate, loads
from pacsym.kernel.theorem import Theorem
from pacsym.render.sentences import Math, Sentence, listed, sentence
from pacsym.render.text import text_line
from pacsym.terms.plain import plain
from pacsym.terms.tree import FALSE, Formula, variable

_ASIDES = re.compile(rf"^[ \t]*+{ASIDE}", re.MULTILINE)


def replay(path: FileName, timeout: float = REPLAY_TIMEOUT) -> "Replay":
    """Run every step of the certificate at `path` through the kernel again.

    Raises Rejected if the certificate is wrong or damaged, and InputError if the file is no certificate at all."""
    limit = seconds(timeout)
    with accessing(path, "read"), opened(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    try:
        certificate = loads(_ASIDES.sub("", text) if len(text) <= MAX_CHARACTERS else text, limit)
    except InputError as error:
        cause = NOT_UTF8 if is_garbled(text) else error if text.strip() else "the file is empty"
        raise InputError(f"{os.fspath(path)}: {cause}") from None
    if not certificate.theorems:
        raise InputError(f"{os.fspath(path)}: this certificate states no theorem")
    return Replay(certificate)


@dataclass(frozen=True)
class Replay:
    """What a certificate that the kernel has accepted proves, and from what."""

    certificate: Certificate

    @property
    def theorems(self) -> tuple[Theorem, ...]:
        return self.certificate.theorems

    def rows(self) -> list[dict[str, Any]]:
        """A JSON object for each theorem."""
        return [
            {
                "verdict": "vacuous" if _parts(theorem)[1] is FALSE else "proved",
                "claim": plain(_parts(theorem)[1]),
                "given": [plain(hypothesis) for hypothesis in _parts(theorem)[0]],
                "assumes": [{"name": name, "statement": plain(fact)} for name, fact in self._assumed(theorem)],
                "definitions": [plain(definition) for definition in self.certificate.definitions],
                "axioms": _axioms(theorem),
                "steps": len(theorem.steps()),
            }
            for theorem in self.theorems
        ]

    def latex(self) -> str:
        """A fragment for a document that loads amsmath and amssymb."""
        from pacsym.render.typeset import item, notation_of

        sentences = self._sentences()
        return item("Certificate accepted.", sentences, notation_of(sentences))

    def _repr_latex_(self) -> str:
        from pacsym.render.typeset import notebook

        return notebook([sentence("Certificate accepted."), *self._sentences()])

    def __repr__(self) -> str:
        steps = len({step for theorem in self.theorems for step in theorem.steps()})
        heading = f"accepted: the kernel has checked {steps:,} step{'s' * (steps != 1)}"
        return "\n".join([heading, *(f"  {text_line(each)}" for each in self._sentences())])

    def _sentences(self) -> list[Sentence]:
        sentences = []
        for theorem in self.theorems:
            sentences.append(_statement(theorem))
            for name, fact in self._assumed(theorem):
                sentences.append(sentence(f"It assumes{f' ({name})' if name else ''}: ", fact, "."))
        sentences += [sentence("Definition: ", definition, ".") for definition in self.certificate.definitions]
        if not any(theorem.hypotheses for theorem in self.theorems):
            sentences.append(sentence("No other fact is assumed."))
        if used := sorted({name for theorem in self.theorems for name in _axioms(theorem)}):
            sentences.append(sentence(f"Axioms of the kernel that are used: {', '.join(used)}."))
        return sentences

    def _assumed(self, theorem: Theorem) -> list[tuple[str | None, Formula]]:
        facts = [(self.certificate.labels.get(fact), fact) for fact in theorem.hypotheses]
        return sorted(facts, key=lambda entry: (entry[0] or "", plain(entry[1])))


def _parts(theorem: Theorem) -> tuple[tuple[Formula, ...], Formula]:
    """The premises and the conclusion."""
    claim = theorem.claim
    return (claim.args[:-1], claim.args[-1]) if claim.op == "forall" else ((), claim)


def _statement(theorem: Theorem) -> Sentence:
    premises, conclusion = _parts(theorem)
    if conclusion is FALSE and premises:
        return sentence("There is no point at which ", *conditions(premises), ".")
    names = [Math.of(variable(name.partition("/")[0])) for name in theorem.claim.binds]
    opening = ["For all ", *listed(names), ": "] if names else ["It holds that "]
    return sentence(*opening, *(["if ", *conditions(premises), ", then "] if premises else []), conclusion, ".")


def _axioms(theorem: Theorem) -> list[str]:
    used = {step.claim for step in theorem.steps() if step.rule == "axiom"}
    return [name for name, statement in axioms().items() if statement in used]
