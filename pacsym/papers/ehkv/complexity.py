"""The rest of section 3, and Theorem 6: how many examples a class needs, with explicit constants."""

from pacsym.derivation import (
    Derivation,
    Flaw,
    Vocabulary,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    equals,
    have,
    standard,
)
from pacsym.papers.findings import Cited, Refuted
from pacsym.papers.section import Section

SMALL = "0 < epsilon <= 1/8, 0 < delta <= 1/100"
PROPER = "0 < epsilon < 1, 0 < delta < 1"
CONFIDENCE = "ln(1/delta)"
BEHW = "Blumer, Ehrenfeucht, Haussler and Warmuth"


def learned(concepts: str) -> str:
    """That some learner for these concepts succeeds with m examples."""
    return f"best({concepts}, m, epsilon) <= delta"


def suffices(concepts: str) -> str:
    """That every consistent learner does."""
    return f"worst({concepts}, m, epsilon) <= delta"


class Complexity(Section):
    def __init__(self, earlier: Vocabulary, theorem1: Derivation, omega: Derivation) -> None:
        setting = """Let `C` be a concept class of finite VC dimension `vc(C)`, and `card(C)` its size, or `0` if it is
            infinite. Let `nontrivial(C)` be `1` if two of its concepts agree on one point and differ on another, and
            otherwise `0`. A learner's risk is its chance of an error above `epsilon`, for the worst target and
            distribution. With `m` examples, let `best(C, m, epsilon)` be the least risk of any learner, and
            `worst(C, m, epsilon)` the largest risk of one that returns a consistent concept of `C`. Let
            `mean_loss(m, d)` be the least worst-case mean error that is possible on all subsets of `d + 1` points. As
            in the paper, a class on a Euclidean domain is taken to meet the usual conditions of measurability."""
        super().__init__("ehkv", earlier.section(setting, title="EHKV, sections 3 and 4: bounds for any class"))
        self.words.quantity("vc(C)", latex=r"\operatorname{VCdim}(#1)")
        self.words.quantity("card(C)", latex=r"\lvert #1\rvert")
        self.words.quantity("nontrivial(C)", latex=r"\nu(#1)")
        self.words.quantity("best(C, m, epsilon)", latex=r"\underline{R}(#*)")
        self.words.quantity("worst(C, m, epsilon)", latex=r"\overline{R}(#*)")
        self.words.quantity("mean_loss(m, d)", latex=r"\bar{e}(#*)")
        self._logarithm()
        self._mean_error()
        self._corollary5(self._theorem4(), theorem1, omega)
        self._theorem6()

    def _logarithm(self) -> None:
        shattering = self.assume(
            "shattering",
            "textbook",
            "2^vc(C) <= card(C)",
            "card(C) >= 1",
            note="Each subset of a shattered set is cut out by a different concept.",
        )
        self.logarithm = self.prove(
            "vc.log",
            "the dimension of a finite class",
            "vc(C) <= log2(card(C))",
            "card(C) >= 1",
            proof=calc("vc(C)", equals("log2(2^vc(C))"), at_most("log2(card(C))", by=shattering)),
        )

    def _mean_error(self) -> None:
        unseen = self.assume(
            "unseen points",
            "argued here",
            "mean_loss(m, d) >= d*p*(1 - p)^m/2",
            "m >= 1, d >= 1, p > 0, d*p <= 1",
            whole="m, d",
            note="""Give `d` of the points the mass `p` each, and draw their labels by fair coins. Each is missed by the
            sample with probability `(1 - p)^m`, and is then guessed wrongly half of the time.""",
        )
        missed = self.prove(
            "remark.missed",
            "missing a light point",
            "(1 - p)^m >= 1/e",
            "m >= 1, p > 0, (m + 1)*p <= 1",
            proof=[
                have("p <= 1/2", by="p <= m*p"),
                have("m*p/(1 - p) <= 1"),
                calc(
                    "(1 - p)^m",
                    equals("e^(m*ln(1 - p))"),
                    at_least("e^(-m*p/(1 - p))", by=standard("ln_below").at(u="1 - p")),
                    at_least("e^(-1)"),
                ),
            ],
        )
        mass = "2*e*epsilon/d"
        repaired = self.prove(
            "remark.expected.fixed",
            "the mean error",
            "mean_loss(m, d) >= epsilon",
            ["m >= 1, d >= 1", "0 < epsilon <= 1/(2*e)", "m + 1 <= d/(2*e*epsilon)"],
            whole="m, d",
            heading="theorem",
            proof=[
                have(f"(1 - {mass})^m >= 1/e", by=missed.at(p=mass)),
                calc(
                    "mean_loss(m, d)", at_least(f"e*epsilon*(1 - {mass})^m", by=unseen.at(p=mass)), at_least("epsilon")
                ),
            ],
        )
        self.prove(
            "remark.guessing",
            "the mean error of guessing, on two points",
            "(p*(1 - p)^4 + (1 - p)*p^4)/2 <= 1/24",
            proof=calc("(p*(1 - p)^4 + (1 - p)*p^4)/2", equals("1/24 - (1 - 6*p*(1 - p))^2/24"), at_most("1/24")),
        )
        self.add(
            Flaw,
            "remark.expected",
            "EHKV's remark on the mean error",
            "mean_loss(m, d) >= epsilon",
            given="m >= 1, d >= 1, epsilon > 0, m < d/(2*e*epsilon)",
            integer="m, d",
            witness={"m": 4, "d": 1, "epsilon": "1/22", "mean_loss(m, d)": "1/24"},
            repair=repaired,
            note="""Remember the labels seen, and toss a coin for the rest. On points of mass `p` and `1 - p` the mean
            error is `(p*(1 - p)^4 + (1 - p)*p^4)/2`, which is at most `1/24`. It is a slip by one example, and a range
            for `epsilon` is missing. Nothing depends on the remark, which the paper quotes from Haussler,
            Littlestone and Warmuth.""",
        )

    def _theorem4(self) -> Derivation:
        self.add(
            Cited,
            "thm4",
            "EHKV Theorem 4",
            f"For small `epsilon` and `delta`, a nontrivial class needs of the order of `{CONFIDENCE}/epsilon + vc(C)` "
            "examples.",
            source=BEHW,
            note="Nothing here rests on this: its first term is argued anew, and Theorem 1 covers the second.",
        )
        two = self.assume(
            "two concepts",
            "argued here",
            "best(C, m, epsilon) >= (1 - p)^m/2",
            ["nontrivial(C) >= 1, m >= 1", "0 < epsilon < p < 1"],
            whole="m",
            note="""Take two concepts, and put the mass `p` on a point where they differ, and the rest on one where they
            agree. With probability `(1 - p)^m` the sample misses the first point. The learner's guess there is then
            wrong at least half of the time, for one of the two targets.""",
        )
        return self.prove(
            "thm4.confidence",
            "the price of confidence",
            f"m >= {CONFIDENCE}/(4*epsilon)",
            [f"{SMALL}, nontrivial(C) >= 1, m >= 1", learned("C")],
            whole="m",
            proof=[
                calc(
                    "ln(1 - 2*epsilon)",
                    at_least("1 - 1/(1 - 2*epsilon)", by=standard("ln_below").at(u="1 - 2*epsilon")),
                    at_least("-8*epsilon/3", by="1/(1 - 2*epsilon) <= 1 + 8*epsilon/3"),
                ),
                calc(
                    "ln(delta)",
                    at_least("ln((1 - 2*epsilon)^m/2)", by=[two.at(p="2*epsilon"), "delta >= (1 - 2*epsilon)^m/2"]),
                    equals("m*ln(1 - 2*epsilon) - ln(2)"),
                    at_least("-8*epsilon*m/3 - ln(2)", because="the last display"),
                    at_least("-8*epsilon*m/3 + ln(delta)/3", by="ln(delta) <= -3*ln(2)"),
                ),
                conclude(because="solving for `m`"),
            ],
        )

    def _corollary5(self, confidence: Derivation, theorem1: Derivation, omega: Derivation) -> None:
        restriction = self.assume(
            "restriction",
            "argued here",
            "exceeds(e_A(m, d, epsilon), epsilon) <= best(C, m, epsilon)",
            ["vc(C) >= d + 1, d >= 1, m >= 1", "0 < epsilon <= 1/8"],
            whole="m, d",
            note="""From here on, `A` is a learner whose worst chance of failure on the `d + 1` points, with their fixed
            masses, is least over the targets that contain the heavy point. Since `C` shatters `d + 1` points, each such
            target extends to a concept, so a learner for `C` is one of its rivals. Making a rival right on the heavy
            point raises no error.""",
        )
        given = [f"{SMALL}, m >= 1", learned("C")]
        dimension = self.prove(
            "cor5.dimension",
            "EHKV Theorem 1, for a class",
            "m >= v/(64*epsilon)",
            ["vc(C) >= v, v >= 2", *given],
            whole="m, v",
            proof=calc(
                "m",
                at_least("(v - 1)/(32*epsilon)", by=[restriction.at(d="v - 1"), theorem1.at(d="v - 1")]),
                at_least("v/(64*epsilon)", by=omega),
            ),
        )
        total = f"({CONFIDENCE} + v)/(68*epsilon)"
        merged = self.prove(
            "cor5.merge",
            "EHKV Corollary 5",
            f"m >= {total}",
            ["nontrivial(C) >= 1, vc(C) >= v, v >= 1", *given],
            whole="m, v",
            heading="theorem",
            proof=[
                have(f"m >= {CONFIDENCE}/(4*epsilon)", by=confidence),
                cases(
                    "v >= 2",
                    then=calc("m", at_least("m/17 + v/(68*epsilon)", by=dimension), at_least(total)),
                    otherwise=calc(
                        "m", at_least(f"{CONFIDENCE}/(4*epsilon)"), at_least(total, by=["v < 2", f"{CONFIDENCE} >= 2"])
                    ),
                ),
            ],
        )
        nontrivial = self.assume("two shattered points", "textbook", "nontrivial(C) >= 1", "vc(C) >= 2")
        self.necessary = self.prove(
            "cor5",
            "EHKV Corollary 5, from the dimension alone",
            f"m >= {total}",
            ["vc(C) >= v, v >= 2", *given],
            whole="m, v",
            heading="corollary",
            proof=conclude(by=[nontrivial, merged]),
        )
        toss = self.prove("thm4.toss", "a set or its complement is light", "min(p, 1 - p) <= 1/2")
        self.add(
            Refuted,
            "thm4.range",
            "the range of EHKV Theorem 4 and Corollary 5",
            "EHKV Theorem 4 and Corollary 5 hold with one constant for all `epsilon` and `delta` below `1`.",
            tacit=True,
            example="""At `epsilon == 1/2` and `delta == 1/2`, a coin toss between the empty set and the whole domain
            learns every class, whatever its dimension: one of the two has an error of at most `1/2`.""",
            confirm=lambda: toss.check().status == "proved",
            repair=merged,
            note="""This depends on a reading. The paper gives no range, and if its bounds are read as asymptotic in
            `epsilon` and `delta`, nothing is wrong.""",
        )

    def _theorem6(self) -> None:
        accuracy = "ln(1/epsilon)"
        self.add(
            Cited,
            "thm6.vc",
            "EHKV Theorem 6(i)",
            f"A consistent learner needs at most of the order of `({CONFIDENCE} + vc(C)*{accuracy})/epsilon` examples.",
            source=f"Vapnik; {BEHW}",
        )
        least = "8*v*log2(13/epsilon)/epsilon"
        cited = self.assume(
            "consistent learners",
            "cited",
            "worst(C, m, epsilon) <= 2^(1 - epsilon*m/4)",
            f"0 < epsilon < 1, vc(C) <= v, v >= 1, m >= {least}",
            whole="m",
            note=f"""This is EHKV Theorem 6(i), due to {BEHW}, with the constants that Simon (2015) quotes, solved for
            `delta`.""",
        )
        self.by_dimension = self.prove(
            "thm6.vc.explicit",
            "EHKV Theorem 6(i), with constants",
            suffices("C"),
            f"{SMALL}, vc(C) <= v, v >= 1, m >= 26*({CONFIDENCE} + v*{accuracy})/epsilon",
            whole="m",
            heading="theorem",
            proof=[
                calc(
                    least, at_most(f"26*v*{accuracy}/epsilon", by=f"8*log2(13/epsilon) <= 26*{accuracy}"), at_most("m")
                ),
                calc("4*log2(2/delta)", at_most(f"26*{CONFIDENCE}", by="delta <= 1/100"), at_most("epsilon*m")),
                calc(
                    "worst(C, m, epsilon)",
                    at_most("2^(1 - epsilon*m/4)", by=cited),
                    at_most("2^(1 - log2(2/delta))", because="the last display"),
                    equals("delta"),
                ),
            ],
        )
        union = self.assume(
            "union bound",
            "textbook",
            "worst(C, m, epsilon) <= card(C)*(1 - epsilon)^m",
            "0 < epsilon < 1, m >= 1, card(C) >= 1",
            whole="m",
            note="A concept of error above `epsilon` survives each example with probability below `1 - epsilon`.",
        )
        self.by_counting = self.prove(
            "thm6.finite",
            "EHKV Theorem 6(ii)",
            suffices("C"),
            f"{PROPER}, m >= 1, card(C) >= 1, ln(card(C)) <= s, m >= ({CONFIDENCE} + s)/epsilon",
            whole="m",
            heading="theorem",
            proof=calc(
                "worst(C, m, epsilon)",
                at_most("card(C)*(1 - epsilon)^m", by=union),
                equals("e^(ln(card(C)) + m*ln(1 - epsilon))"),
                at_most("e^(s - m*epsilon)", by="ln(1 - epsilon) <= -epsilon"),
                at_most(f"e^(-{CONFIDENCE})", by=f"m*epsilon >= {CONFIDENCE} + s"),
                equals("delta"),
            ),
        )
