"""Corollary 5 and Theorem 6, applied to one class of concepts."""

from pacsym.derivation import Assumed, Derivation, Vocabulary, at_least, calc, conclude, have
from pacsym.papers.ehkv.complexity import CONFIDENCE, PROPER, SMALL, Complexity, learned, suffices
from pacsym.papers.section import Section


class Corollaries(Section):
    """In each method `concepts` is the class, `name` what to call it, and `by` what is known of it."""

    def __init__(self, complexity: Complexity, words: Vocabulary) -> None:
        super().__init__("ehkv", words)
        self.complexity = complexity

    def necessary(self, id: str, name: str, concepts: str, v: str, given: str, whole: str, *by: object) -> Derivation:
        """Corollary 5 for a class of dimension at least `v`."""
        return self.prove(
            f"{id}.lower",
            f"{name}: examples needed",
            f"m >= ({CONFIDENCE} + {v})/(68*epsilon)",
            [f"{given}, {SMALL}, m >= 1", learned(concepts)],
            whole=f"m, {whole}",
            heading="corollary",
            proof=conclude(by=[*by, self.complexity.necessary.at(C=concepts, v=v)]),
        )

    def counted(self, id: str, name: str, concepts: str, s: str, given: str, whole: str, *by: object) -> None:
        """Theorem 6(ii) for a class of at most e^s concepts."""
        self.prove(
            f"{id}.upper",
            f"{name}: examples that suffice",
            suffices(concepts),
            f"{given}, {PROPER}, m >= 1, m >= ({CONFIDENCE} + {s})/epsilon",
            whole=f"m, {whole}",
            heading="corollary",
            proof=[
                have(f"ln(card({concepts})) <= {s}", by=by),
                conclude(by=[by[0], self.complexity.by_counting.at(C=concepts, s=s)]),
            ],
        )

    def size(self, name: str, concepts: str, most: str, given: str, whole: str, note: str) -> Assumed:
        """That a class has at least one concept, and at most `most`."""
        show = [f"1 <= card({concepts})", f"card({concepts}) <= {most}"]
        return self.assume(f"counting {name}", "argued here", show, given, whole=whole, note=note)

    def choices(self, id: str, name: str, concepts: str, binomial: Derivation, *shatter: object) -> None:
        """Corollary 5 for a class that shatters binomial(n, k) points."""
        self.prove(
            f"{id}.lower",
            f"{name}: examples needed",
            f"m >= ({CONFIDENCE} + (n/k)^k)/(68*epsilon)",
            [f"k >= 1, n >= 2*k, {SMALL}, m >= 1", learned(concepts)],
            whole="m, n, k",
            heading="corollary",
            proof=[
                calc(
                    "binomial(n, k)",
                    at_least("(n/k)^k", by=binomial),
                    at_least("2^k", by="ln(n/k) >= ln(2)"),
                    at_least(2),
                ),
                calc(
                    "m",
                    at_least(
                        f"({CONFIDENCE} + binomial(n, k))/(68*epsilon)",
                        by=[*shatter, self.complexity.necessary.at(C=concepts, v="binomial(n, k)")],
                    ),
                    at_least(f"({CONFIDENCE} + (n/k)^k)/(68*epsilon)", by=binomial),
                ),
            ],
        )
