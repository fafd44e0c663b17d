"""Section 2: Theorems 1 and 2 on consistent learners, and the bound (4) that replaces Theorem 2's."""

from pacsym.derivation import (
    Derivation,
    above,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    definition,
    equals,
    have,
    standard,
)
from pacsym.papers import tails
from pacsym.papers.findings import Cited
from pacsym.papers.section import Section
from pacsym.papers.simon.constants import Constants, spelled
from pacsym.papers.simon.logarithms import Logarithms
from pacsym.papers.simon.notation import CONFIDENCE, RANGES, Z

SHARP, UB = "eps_vc(m, d, delta)", "eps_ub(m, d, delta)"
MAIN = f"d*log({Z})"


class ConsistentLearners(Section):
    def __init__(self, constants: Constants) -> None:
        self.logarithms = Logarithms(constants)
        super().__init__(
            "simon",
            self.logarithms.words.section(
                """Let `C` be a concept class, and `vc(C)` its VC dimension. Write `risk(C, m, t)` for the probability
                that some concept of `C` agrees with the target on `m` random examples and yet has an error above `t`,
                taken for the worst target and distribution. Let `finite_risk(N, m, t)` be its supremum over the classes
                of at most `N` concepts. A bound on these holds for every consistent learner. Classes are taken to meet
                the usual conditions of measurability, which Simon's Theorem 2 needs.""",
                title="Simon, section 2: consistent learners",
            ),
        )
        words = self.words
        words.quantity("vc(C)", latex=r"\operatorname{VCdim}(#1)")
        words.quantity("risk(C, m, t)", latex="R_{#1}(#2, #3)")
        words.quantity("finite_risk(N, m, t)", latex=r"R_{\le #1}(#2, #3)")
        words.define(SHARP, f"2/m*({MAIN} + {CONFIDENCE})", latex=r"\epsilon'_{ub}(#*)")
        words.define(UB, f"4/m*max({MAIN}, {CONFIDENCE})", latex=r"\epsilon_{ub}(#*)")
        tails.define_in(words)
        self.prove(
            "eq2.chernoff",
            "Simon's (2)",
            "LT(p, m, m*p/2) <= e^(-m*p/8)",
            tails.TRIALS,
            "m",
            proof=conclude(by=tails.lower.at(alpha="1/2")),
        )
        self._theorem1()
        self._theorem2(spelled("thirteen", constants.thirteen, above=1))
        self._equation4()

    def _theorem1(self) -> None:
        union = self.assume(
            "union bound over concepts",
            "textbook",
            "finite_risk(N, m, t) <= N*max(0, 1 - t)^m",
            "N >= 1, m >= 1, t >= 0",
            "m",
            note="One concept of error above `t` survives each example with probability below `1 - t`.",
        )
        ranges = "N >= 1, m >= 1, 0 < delta < 1"
        self.theorem1 = self.prove(
            "thm1",
            "Simon's Theorem 1",
            "finite_risk(N, m, t) <= delta",
            [ranges, "t >= ln(N/delta)/m"],
            "m",
            heading="theorem",
            proof=[
                have("t >= 0", by="ln(N/delta) >= 0"),
                have("max(0, 1 - t) <= e^(-t)", by=standard("exp_below").at(u="-t")),
                calc(
                    "finite_risk(N, m, t)",
                    at_most("N*max(0, 1 - t)^m", by=union),
                    at_most("N*e^(-t*m)", by=self._power().at(x="max(0, 1 - t)", y="-t")),
                    at_most("N*e^(-ln(N/delta))", by="t*m >= ln(N/delta)"),
                    equals("delta"),
                ),
            ],
        )
        enough = self.prove(
            "thm1.rounding.fixed",
            "the sample size of Simon's Theorem 1",
            "finite_risk(N, m, epsilon) <= delta",
            "N >= 1, epsilon > 0, 0 < delta < 1, m >= ceil(ln(N/delta)/epsilon)",
            "m",
            proof=[
                have("m >= ln(N/delta)/epsilon", by=standard("ceil_above").at(x="ln(N/delta)/epsilon")),
                have("m >= 1", by=["ln(N/delta) > 0", "m > 0"]),
                conclude(by=["epsilon >= ln(N/delta)/m", self.theorem1.at(t="epsilon")]),
            ],
        )
        self.refute(
            "thm1.rounding",
            "a sample size without a ceiling",
            "1 <= ln(N/delta)/epsilon",
            "N >= 2, 0 < epsilon < 1, 0 < delta < 1",
            "N",
            witness={"N": 2, "epsilon": "9/10", "delta": "9/10"},
            repair=enough,
            tacit=True,
            note="""Telling two concepts apart takes an example, so the sample size in Simon's Theorem 1 implies this.
            It is a slip: the bound only needs rounding up.""",
        )

    def _power(self) -> Derivation:
        return self.prove(
            "thm1.power",
            "a power of a small number",
            "x^m <= e^(y*m)",
            "m >= 1, 0 <= x <= e^y",
            "m",
            proof=cases(
                "x > 0",
                then=calc("x^m", equals("e^(ln(x)*m)"), at_most("e^(y*m)", by="ln(x) <= y")),
                otherwise=calc("x^m", equals(0, by="x == 0"), at_most("e^(y*m)", because="an exponential")),
            ),
        )

    def _theorem2(self, c: str) -> None:
        self.theorem2 = self.assume(
            "the VC bound",
            "cited",
            "risk(C, m, t) <= delta",
            f"vc(C) == d, d >= 1, m >= d, 0 < delta < 1, t >= {SHARP}",
            "m, d",
            note="This is Simon's Theorem 2, due to Blumer, Ehrenfeucht, Haussler and Warmuth (1989).",
        )
        self.add(
            Cited,
            "thm2",
            "Simon's Theorem 2",
            f"If `vc(C) == d` and `m >= d`, where `d >= 1`, then `risk(C, m, {SHARP}) <= delta`.",
            source="Blumer, Ehrenfeucht, Haussler and Warmuth (1989)",
        )
        self.falls = falls = self.prove(
            "thm2.falls",
            "a logarithm grows more slowly than its argument",
            "log(y)/y <= log(x)/x",
            "e <= x <= y",
            proof=calc(
                "log(y)/y",
                equals("(ln(x) + ln(y/x))/(y*ln(2))"),
                at_most("(ln(x) + (y/x - 1))/(y*ln(2))", by=standard("ln_above").at(u="y/x")),
                at_most("(ln(x) + (y/x - 1)*ln(x))/(y*ln(2))", by=["ln(x) >= 1", "(y/x - 1)*(ln(x) - 1) >= 0"]),
                equals("log(x)/x"),
            ),
        )
        level = f"log({c}/epsilon)"
        room = self.prove(
            "thm2.thirteen",
            "the step that fixes the constant",
            f"16*e*epsilon*{level} <= {c}^2",
            "0 < epsilon < 1",
            proof=calc(
                f"16*e*epsilon*{level}",
                at_most(f"16*e*log({c})", by=falls.at(x=c, y=f"{c}/epsilon")),
                at_most(f"{c}^2"),
            ),
        )
        least = f"16*e*{level}/epsilon"
        first, second = f"8*d/epsilon*{level}", f"4/epsilon*{CONFIDENCE}"
        half = self.prove(
            "thm2.dimension",
            "the term in `d` takes half of `epsilon`",
            f"2/m*({MAIN}) <= epsilon/2",
            f"d >= 1, m >= 1, 0 < epsilon < 1, m >= {first}",
            proof=[
                calc("e", at_most(least, by=f"{level}/epsilon >= 1")),
                have(f"{least} <= {Z}", because="the hypothesis"),
                calc(f"log({least})", at_most(f"log(({c}/epsilon)^2)", by=room), equals(f"2*{level}")),
                calc(
                    f"2/m*({MAIN})",
                    at_most(f"epsilon*log({least})/(4*{level})", by=falls.at(x=least, y=Z)),
                    at_most("epsilon/2", because="the last display"),
                ),
            ],
        )
        self.prove(
            "thm2.samples",
            "the sample size of Simon's Theorem 2",
            f"{SHARP} <= epsilon",
            f"{RANGES}, 0 < epsilon < 1, m >= max({first}, {second})",
            heading="theorem",
            proof=calc(
                SHARP,
                equals(f"2/m*({MAIN}) + 2/m*{CONFIDENCE}", by=definition(SHARP)),
                at_most(f"epsilon/2 + 2/m*{CONFIDENCE}", by=half),
                at_most("epsilon", by=f"m >= {second}"),
            ),
        )

    def _equation4(self) -> None:
        larger = f"max({MAIN}, {CONFIDENCE})"
        self.weaker = self.prove(
            "eq4.lower",
            "the bound (4) is the weaker",
            f"{SHARP} <= {UB}",
            RANGES,
            proof=calc(
                SHARP,
                equals(f"2/m*({MAIN} + {CONFIDENCE})", by=definition(SHARP)),
                at_most(f"4/m*{larger}", because="the larger term"),
                equals(UB, by=definition(UB)),
            ),
        )
        claim = f"{UB} <= 2*{SHARP}"
        twice = self.prove(
            "eq4.upper.fixed",
            "the bound (4) loses a factor `2` at most",
            claim,
            [RANGES, "2*e*m >= d"],
            proof=[
                have(f"log({Z}) >= 0", by=f"{Z} >= 1"),
                calc(
                    UB,
                    equals(f"4/m*{larger}", by=definition(UB)),
                    at_most(f"4/m*({MAIN} + {CONFIDENCE})", because="the signs"),
                    equals(f"2*{SHARP}", by=definition(SHARP)),
                ),
            ],
        )
        self.prove(
            "eq4.upper.sharp",
            "and more outside that range",
            f"{UB} > 2*{SHARP}",
            [RANGES, "2*e*m < d"],
            proof=calc(
                UB,
                at_least(f"4/m*{CONFIDENCE}", by=f"{larger} >= {CONFIDENCE}"),
                above(f"2*{SHARP}", by=f"log({Z}) < 0"),
            ),
        )
        self.refute(
            "eq4.upper",
            "the remark after (4)",
            claim,
            RANGES,
            "m, d",
            witness={"m": 1, "d": 6, "delta": "1/2"},
            repair=twice,
            note="""A range is missing. The range `m >= d` of Simon's Theorem 2 is enough, and nothing depends on the
            remark.""",
        )
