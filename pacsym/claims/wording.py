"""A claim, and what was found out about it, in sentences."""

from collections.abc import Iterable, Mapping, Sequence

from pacsym.claims.values import Comparison, Value
from pacsym.render.sentences import Math, Sentence, Span, chains, listed, sentence
from pacsym.terms.claim import Claim
from pacsym.terms.tree import Formula, Term, apply, variable

NO_EXAMPLE = "No point that meets the hypotheses was found, so this may hold vacuously."


def conditions(hypotheses: Iterable[Formula]) -> list[Span]:
    """n is an integer, 0 < x <= 1 and y > 0"""
    spans: list[Span] = []
    for span in listed(chains(hypotheses)):
        whole = isinstance(span, Math) and span.sides[0].op == "integer"
        spans += [Math(span.sides[0].args), " is an integer"] if whole and isinstance(span, Math) else [span]
    return spans


def statement(claim: Claim) -> Sentence:
    links = listed(chains(claim.links))
    if claim.hypotheses:
        return sentence("If ", *conditions(claim.hypotheses), ", then ", *links, ".")
    names = [Math.of(variable(name)) for name in claim.variables]
    return sentence(*(["For all real ", *listed(names), ", "] if names else ["We have "]), *links, ".")


def at(point: Mapping[str, Term]) -> list[Span]:
    """at x = 1 and y = 2, with a leading space; nothing for a claim without variables."""
    equations = [Math.of(apply("==", variable(name), value)) for name, value in point.items()]
    return [" at ", *listed(equations)] if equations else []


def refutation(link: Formula | None, point: Mapping[str, Term], sides: Comparison) -> Sentence:
    """`link` is the one that fails, if the claim has several."""
    subject: Sequence[Span | Term] = ["It fails"] if link is None else ["The link ", link, " fails"]
    values: list[Span] = []
    if sides.equal and (common := sides.left or sides.right):
        values = [": both sides are ", *_value(common)]
    elif sides.left and sides.right:
        values = [": the left side is ", *_value(sides.left), " and the right side is ", *_value(sides.right)]
    if sides.difference:
        values += ["; left minus right is ", *_value(sides.difference)]
    return sentence(*subject, *at(point), *values, ".")


def _value(value: Value) -> list[Span]:
    return ["about "] * (not value.exact) + [Math.of(value.term)]
