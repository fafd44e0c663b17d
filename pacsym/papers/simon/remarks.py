"""Section 5: voters that see only their own block, and a number of voters that grows with the sample."""

from pacsym.derivation import at_most, calc, conclude, definition, equals, have, induction
from pacsym.papers.findings import Cited
from pacsym.papers.section import Section
from pacsym.papers.simon.rates import GROWTH, SETTING, Rates
from pacsym.papers.simon.theorem5 import RISK
from pacsym.papers.simon.voting import FAILS


class Remarks(Section):
    def __init__(self, rates: Rates) -> None:
        super().__init__(
            "simon",
            rates.words.section(
                """Let `fails_apart(C, K, M, t)` be the probability of an error above `t` when each voter is learned
                from its own block alone. As before, `fails(C, K, M, t)` covers every way to choose the voters.""",
                title="Simon, section 5: variants",
            ),
        )
        self.words.quantity("fails_apart(C, K, M, t)", latex="F'_{#1, #2}(#3, #4)")
        self._separate_blocks(rates)
        self._log_star(rates)
        self.add(
            Cited,
            "efficiency",
            "efficiency",
            """A family of classes whose VC dimension grows polynomially can be learned properly and efficiently
            exactly when a concept that is consistent with a sample can be found efficiently, perhaps by tossing coins.
            The vote needs only `2*K - 1` such searches.""",
            source="Pitt and Valiant (1988), for the first sentence",
        )

    def _separate_blocks(self, rates: Rates) -> None:
        apart = self.assume(
            "separate blocks",
            "modelling",
            f"fails_apart(C, K, M, t) <= {FAILS}",
            "K >= 1, M >= 2*K - 1",
            "K, M",
            note="Such a voter is still consistent with its block, which is all that was asked of it.",
        )
        for id, title, lemma, error, risk in [
            ("lprime", "Simon's Theorem 5", rates.theorem5.theorem, "t", RISK),
            ("lprime.eq13", "Simon's (13)", rates.eq13, "t", "delta"),
            ("lprime.eq14", "Simon's (14)", rates.eq14, "epsilon", "delta"),
        ]:
            fails = f"fails_apart(C, K, M, {error})"
            self.prove(
                id,
                f"{title} for separate blocks",
                f"{fails} <= {risk}",
                lemma.statement.given,
                lemma.statement.integers,
                heading="corollary",
                proof=calc(fails, at_most(f"fails(C, K, M, {error})", by=apart.at(t=error)), at_most(risk, by=lemma)),
            )

    def _log_star(self, rates: Rates) -> None:
        total, before = rates.logarithms.total, "ell(k - 1, z)"
        descends = self.prove(
            "logstar.descent",
            "each logarithm takes off at least `1`",
            "ell(k, z) <= max(2, z - k)",
            "z >= 2, k >= 1",
            "k",
            proof=induction(
                "k",
                base={1: conclude(by="log(z) <= z - 1")},
                step=[
                    have(f"{before} >= 2", by=total.at(k="k - 1")),
                    calc(
                        "ell(k, z)",
                        equals(f"max(2, log({before}))", by=definition("ell(k, z)")),
                        at_most(f"max(2, {before} - 1)", by=f"log({before}) <= {before} - 1"),
                        at_most("max(2, z - k)", because="the induction hypothesis"),
                    ),
                ],
            ),
        )
        reached = self.prove(
            "logstar.definition.fixed",
            "the value `2` is reached",
            "ell(K, z) == 2",
            "z >= 2, K >= 1, K >= z - 2",
            "K",
            proof=conclude(by=[total.at(k="K"), descends.at(k="K")]),
            note="So the number of voters may be set by the least `K >= 1` with `ell(K, M) == 2`.",
        )
        self.refute(
            "logstar.definition",
            "the condition that is to fix the number of voters",
            "ell(K, M) < 1",
            "K >= 1, M >= 1",
            "K, M",
            witness={"K": 1, "M": 4},
            repair=reached,
            note="""The paper takes the least `K` with this property. But no `K` has it, for any `M`, since the function
            is truncated at `2`. This is a slip in a definition, on which no theorem depends.""",
        )
        bound = f"{rates.error_constant}*{GROWTH}/M*(2*d + K + log(1/delta))"
        self.prove(
            "logstar.bound",
            "Simon's (13) with that many voters",
            f"{FAILS} <= delta",
            [SETTING, f"ell(K, M) == 2, t >= {bound}"],
            "K, M, d",
            heading="corollary",
            proof=[
                have("M >= 1"),
                calc(
                    "ell(K, M/d)",
                    at_most("ell(K, M)", by=rates.logarithms.slow.at(k="K", y="M/d", z="M", g=0)),
                    equals(2),
                ),
                calc(rates.error, at_most(bound, because="the last display"), at_most("t")),
                conclude(by=rates.eq13),
            ],
        )
