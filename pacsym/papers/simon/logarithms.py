"""Section 1: the truncated iterated logarithm, and what later sections need to know about it."""

from pacsym.derivation import (
    Vocabulary,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    definition,
    equals,
    have,
    induction,
    standard,
)
from pacsym.papers.paper import titled
from pacsym.papers.section import Section
from pacsym.papers.simon.constants import PRINTED, TITLE, Constants


class Logarithms(Section):
    def __init__(self, constants: Constants) -> None:
        super().__init__(
            "simon",
            Vocabulary(
                "As in the paper, `log(x)` has base `2`.",
                title=f"{titled(TITLE, constants == PRINTED)}: iterated logarithms",
                log_base=2,
            ),
        )
        # The paper truncates only the last logarithm, which leaves ell_k undefined for large k.
        self.words.sequence(
            "ell(k, z)", start=0, first=["z"], step="max(2, log(ell(k - 1, z)))", latex=r"\ell_{#1}(#2)"
        )
        self.prove("intro.atoms", "four logarithms of `10^80`", "log(log(log(log(10^80)))) < 1.6")
        self._domain()
        self._equation1()
        self._growth()

    def _domain(self) -> None:
        def truncated(index: str, inner: str) -> object:
            term = f"ell({index}, z)"
            return calc(term, equals(f"max(2, log({inner}))", by=definition(term)), at_least(2, because="a maximum"))

        self.total = self.prove(
            "ell.domain.fixed",
            "the truncated logarithm exists",
            "ell(k, z) >= 2",
            "z > 0, k >= 1",
            "k",
            proof=induction("k", base={1: truncated("1", "z")}, step=truncated("k", "ell(k - 1, z)")),
        )
        self.refute(
            "ell.domain",
            "the truncated logarithm as printed",
            "max(2, log(log(z))) >= 2",
            "z > 0",
            witness={"z": 1},
            repair=self.total,
            note="The left side is the paper's `ell(2, z)`. Truncating after every logarithm mends it.",
        )

    def _equation1(self) -> None:
        stands_for = "Here `y` stands for the untruncated logarithm of order `k - 1`, where that exists."
        self.prove(
            "eq1",
            "Simon's (1), first link",
            "log(y) <= log(max(2, y))",
            "y > 0",
            proof=conclude(by="y <= max(2, y)"),
            note=stands_for,
        )
        self.prove(
            "eq1.agree",
            "truncating early changes no value",
            "max(2, log(max(2, y))) == max(2, log(y))",
            "y > 0",
            proof=cases(
                "y <= 2",
                then=calc("max(2, log(max(2, y)))", equals(2, by="y <= 2"), equals("max(2, log(y))", by="log(y) <= 1")),
                otherwise=conclude(by="max(2, y) == y"),
            ),
            note="So, index by index, `ell(k, z)` is the paper's function wherever that is defined.",
        )
        self.one_more = self.prove(
            "eq1.truncated",
            "Simon's (1), second link",
            "log(ell(k - 1, z)) <= ell(k, z)",
            "z > 0, k >= 2",
            "k",
            proof=[
                have("ell(k - 1, z) >= 2", by=self.total.at(k="k - 1")),
                calc(
                    "log(ell(k - 1, z))",
                    at_most("max(2, log(ell(k - 1, z)))", because="a maximum"),
                    equals("ell(k, z)", by=definition("ell(k, z)")),
                ),
            ],
        )

    def _growth(self) -> None:
        """Each logarithm shrinks a difference, which is what makes (14) uniform in K."""
        shrinks = self.prove(
            "ell.contraction",
            "a logarithm shrinks a difference",
            "log(x) <= log(y) + 3*g/4",
            "y >= 2, g >= 0, 0 < x <= y + g",
            proof=calc(
                "log(x)",
                at_most("log(y*(1 + g/2))", by="x <= y*(1 + g/2)"),
                equals("log(y) + ln(1 + g/2)/ln(2)"),
                at_most("log(y) + g/(2*ln(2))", by=standard("ln_above").at(u="1 + g/2")),
                at_most("log(y) + 3*g/4", by="ln(2) > 2/3"),
            ),
        )
        shifted = self.prove(
            "ell.shift",
            "truncation keeps a difference",
            "max(2, x) <= max(2, y) + g",
            "g >= 0, x <= y + g",
            proof=calc("max(2, x)", at_most("max(2 + g, y + g)", because="the hypotheses"), equals("max(2, y) + g")),
        )
        y, z = "ell(k - 1, y)", "ell(k - 1, z)"
        self.slow = self.prove(
            "ell.growth",
            "a factor hardly matters",
            "ell(k, y) <= ell(k, z) + 4*g/(k + 3)",
            "y > 0, z > 0, g >= 0, log(y) <= log(z) + g, k >= 1",
            "k",
            proof=induction(
                "k",
                base={1: conclude(by=shifted.at(x="log(y)", y="log(z)"))},
                step=[
                    have(f"{y} >= 2", by=self.total.at(k="k - 1", z="y")),
                    have(f"{z} >= 2", by=self.total.at(k="k - 1")),
                    calc(
                        f"log({y})",
                        at_most(f"log({z}) + 3*g/(k + 2)", by=shrinks.at(x=y, y=z, g="4*g/(k + 2)")),
                        at_most(f"log({z}) + 4*g/(k + 3)", by="3/(k + 2) <= 4/(k + 3)"),
                    ),
                    calc(
                        "ell(k, y)",
                        equals(f"max(2, log({y}))", by=definition("ell(k, y)")),
                        at_most(
                            f"max(2, log({z})) + 4*g/(k + 3)",
                            by=shifted.at(x=f"log({y})", y=f"log({z})", g="4*g/(k + 3)"),
                        ),
                        equals("ell(k, z) + 4*g/(k + 3)", by=definition("ell(k, z)")),
                    ),
                ],
            ),
        )
