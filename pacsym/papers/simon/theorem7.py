"""Section 4, Theorem 7: three voters are optimal on the class of sets with at most d points."""

from pacsym.derivation import Derivation, at_most, below, calc, cases, conclude, equals, have, standard
from pacsym.papers.section import Section
from pacsym.papers.simon.consistent import ConsistentLearners
from pacsym.papers.simon.constants import Constants, spelled
from pacsym.papers.simon.notation import RANGES
from pacsym.papers.simon.voting import Voting

TRACES = "sum(binomial(2*d, i), i, 0, d)"


class Theorem7(Section):
    def __init__(self, constants: Constants, consistent: ConsistentLearners, voting: Voting) -> None:
        super().__init__(
            "simon",
            voting.words.section(
                """Let `sparse(d)` be the class of the sets with at most `d` points. As for Simon's Theorem 5,
                `fails(C, 2, M, t)` is the probability that the vote of three errs on a mass above `t`, and
                `common(C, 2, m, t)` the probability that two given voters both do.""",
                title="Simon, section 4: Theorem 7",
            ),
        )
        self.words.quantity("sparse(d)", latex="C_{#1}")
        self.pair = self._pair(consistent)
        self._equation15(spelled("eighteen", constants.eighteen, above=0), voting)

    def _pair(self, consistent: ConsistentLearners) -> Derivation:
        term = "binomial(2*d, i)"
        count = self.prove(
            "thm7.count",
            "the traces of `sparse(d)` on `2*d` points",
            f"{TRACES} < 4^d",
            "d >= 1",
            "d",
            proof=calc(
                TRACES,
                below(f"sum({term}, i, 0, 2*d)", because="the further terms are positive"),
                equals("4^d", because="the binomial theorem"),
            ),
        )
        logarithm = self.prove(
            "thm7.log",
            "their logarithm",
            "ln(4^d/delta) <= 2*d + ln(1/delta)",
            "d >= 1, 0 < delta < 1",
            proof=calc("ln(4^d/delta)", equals("d*ln(4) + ln(1/delta)"), at_most("2*d + ln(1/delta)", by="ln(4) < 2")),
        )
        traces = self.assume(
            "few common error sets",
            "argued here",
            "common(sparse(d), 2, m, t) <= finite_risk(N, m, t)",
            f"d >= 1, m >= 1, N >= {TRACES}",
            "m, d",
            note="""Fix the blocks up to that of the first voter, which errs on at most `2*d` points. The common error
            set depends only on the trace of the second voter on those points, so it is one of at most `N` sets, and the
            second voter's block misses it. Take these sets, the empty one among them, as a class with the empty target.
            """,
        )
        pair = self.prove(
            "thm7.small.fixed",
            "the common error of two voters",
            "common(sparse(d), 2, m, t) <= delta",
            [RANGES, "t >= (2*d + ln(1/delta))/m"],
            "m, d",
            proof=[
                have("t >= ln(4^d/delta)/m", by=logarithm),
                calc(
                    "common(sparse(d), 2, m, t)",
                    at_most("finite_risk(4^d, m, t)", by=[count, traces.at(N="4^d")]),
                    at_most("delta", by=consistent.theorem1.at(N="4^d")),
                ),
            ],
        )
        self.refute(
            "thm7.small",
            "a case that the proof of Simon's Theorem 7 leaves out",
            "8*ln(1/delta)/m <= 2/m*(2*d + ln(1/delta))",
            "m >= 1, d >= 1, 0 < delta < 1/9",
            "m, d",
            witness={"m": 100, "d": 1, "delta": "1/100"},
            repair=pair,
            tacit=True,
            note="""The proof follows that of Simon's Theorem 5, which stops once the first error is below the left
            side; here that is not small enough. This is a gap in the proof. The theorem stands, and needs no Chernoff
            bound.""",
        )
        return pair

    def _equation15(self, eighteen: str, voting: Voting) -> None:
        m, each, total = "floor(M/3)", "(2*d + ln(3/delta))", "(2*d + ln(9/delta))"
        fails, bound = "fails(sparse(d), 2, M, t)", f"{eighteen}/M*{total}"
        blocks = self.prove(
            "eq15.blocks",
            "three blocks of whole size",
            f"3*{m} >= M - 2",
            whole="M",
            proof=conclude(by=[standard("floor_above").at(x="M/3"), standard("integer_gap").at(a="M", b=f"3*{m} + 3")]),
        )
        rounding = self.prove(
            "eq15.rounding",
            "the spare `ln(3)` pays for rounding",
            f"3*{each}/m <= {bound}",
            f"d >= 1, 0 < delta < 1, m >= 1, M >= 3, 3*m >= M - 2, {bound} <= 1",
            proof=[
                calc(
                    each,
                    equals(f"{total} - ln(3)"),
                    at_most(f"{total} - 2/{eighteen}", because="evaluation"),
                    at_most(f"{total}*(M - 2)/M", by=f"{bound} <= 1"),
                ),
                calc(
                    f"3*{each}/m",
                    at_most(f"3*{total}*(M - 2)/(M*m)", because="the last display"),
                    at_most(f"9/M*{total}", by="M - 2 <= 3*m"),
                    at_most(bound, by=f"{total} > 0"),
                ),
            ],
        )
        s = f"{each}/{m}"
        theorem = self.prove(
            "eq15",
            "Simon's Theorem 7, the error in (15)",
            f"{fails} <= delta",
            f"M >= 3, d >= 1, 0 < delta < 1, t >= {bound}",
            "M, d",
            heading="theorem",
            proof=cases(
                "t >= 1",
                then=calc(fails, equals(0, by=voting.at_most_one.at(C="sparse(d)", K=2)), at_most("delta")),
                otherwise=[
                    have(f"{m} >= 1"),
                    calc(f"3*{s}", at_most(bound, by=[blocks, rounding.at(m=m)]), at_most("t")),
                    calc(
                        fails,
                        at_most(
                            f"3*common(sparse(d), 2, {m}, {s})",
                            by=[standard("floor_below").at(x="M/3"), voting.majority.at(C="sparse(d)", K=2, m=m, s=s)],
                        ),
                        at_most("delta", by=self.pair.at(m=m, t=s, delta="delta/3")),
                    ),
                ],
            ),
        )
        self.prove(
            "eq15.samples",
            "the sample size in (15)",
            "fails(sparse(d), 2, M, epsilon) <= delta",
            f"M >= 3, d >= 1, epsilon > 0, 0 < delta < 1, M >= {eighteen}/epsilon*{total}",
            "M, d",
            heading="corollary",
            proof=conclude(by=theorem.at(t="epsilon")),
        )
