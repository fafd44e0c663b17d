"""Section 4, Theorem 6: a consistent learner that needs (d/epsilon) ln(1/epsilon) examples, and one that does not."""

from sympy import Lambda, Symbol

from pacsym.derivation import (
    Derivation,
    Vocabulary,
    above,
    at_least,
    at_most,
    below,
    calc,
    conclude,
    equals,
    for_all,
    have,
    induction,
    standard,
)
from pacsym.papers.section import Section

SIZES = "d >= 1, n > d"
Z, SPREAD = "wait(n, d)", "sqrt(2/d)*n"
HARMONIC = "n*(harmonic(n) - harmonic(d))"
NEEDED = "n*(ln(n/d) - 1 - sqrt(2/d))"
ENOUGH = "2*(d/e + 1)/epsilon"


class Theorem6(Section):
    def __init__(self) -> None:
        words = Vocabulary(
            """The domain is the positive integers, and the concepts are its subsets of at most `d` points. Two learners
            return the positive examples, filled up to `d` points. One fills up with the lowest unseen points; let
            `low(n, d, m)` be its error after `m` examples, for the empty target and the uniform distribution on the
            first `n` points. The other takes the points that follow the largest example; let `high(d, m)` be its error,
            for any fixed target and distribution. `wait(n, d)` is the number of uniform draws from `n` points until
            `n - d` distinct ones have come up, and `psi` is any nonnegative random variable of finite variance.""",
            title="Simon, section 4: Theorem 6",
        )
        super().__init__("simon", words)
        # A random variable is named by a number, so that a textbook fact can speak of all of them at once.
        words.quantity("low(n, d, m)", latex=r"\mathrm{low}_{#1, #2}(#3)")
        words.quantity("high(d, m)", latex=r"\mathrm{high}_{#1}(#2)")
        words.quantity(Z, latex="Z_{#1, #2}")
        words.quantity("expectation(psi)", latex=r"\mathbf{E}[#1]", text="E[#1]")
        words.quantity("variance(psi)", latex=r"\mathbf{Var}[#1]", text="Var[#1]")
        words.quantity("within(psi, t)", latex=r"\operatorname{\mathbf{Pr}}[#1 \le #2]", text="Pr[#1 <= #2]")
        self._moments()
        self._logarithm()
        self._lower_bound()
        self._other_ties()

    def _moments(self) -> None:
        chance = "((n - i + 1)/n)"
        means, variances = f"sum(1/{chance}, i, 1, n - d)", f"sum((1 - {chance})/{chance}^2, i, 1, n - d)"
        phases = self.assume(
            "geometric phases",
            "textbook",
            [f"expectation({Z}) == {means}", f"variance({Z}) == {variances}"],
            SIZES,
            "n, d",
            note="The waits for each next new point are independent and geometric.",
        )
        self.mean = self.prove(
            "thm6.mean",
            "the mean wait",
            f"expectation({Z}) == {HARMONIC}",
            SIZES,
            "n, d",
            proof=calc(
                f"expectation({Z})",
                equals(means, by=phases),
                equals("n*sum(1/i, i, d + 1, n)", because="summing backwards"),
                equals(HARMONIC, because="definition"),
            ),
        )
        i = Symbol("i")
        telescope = standard("sum_telescope").at(f=Lambda(i, 1 / i), a="d + 1", b="n")
        variance = self.prove(
            "thm6.variance",
            "its variance",
            f"variance({Z}) < n^2/d",
            SIZES,
            "n, d",
            proof=calc(
                f"variance({Z})",
                equals(variances, by=phases),
                equals("n*sum((n - i)/i^2, i, d + 1, n)", because="summing backwards"),
                below("-n^2*sum(1/i - 1/(i - 1), i, d + 1, n)", because="comparing terms"),
                equals("n^2*(1/d - 1/n)", by=telescope),
                below("n^2/d"),
            ),
        )
        chebyshev = self.assume(
            "Chebyshev's inequality",
            "textbook",
            "within(psi, x) <= variance(psi)/t^2",
            "t > 0, x <= expectation(psi) - t",
        )
        self.rarely = self.prove(
            "thm6.chebyshev",
            "the wait is rarely short",
            f"within({Z}, x) < 1/2",
            [SIZES, f"x <= expectation({Z}) - {SPREAD}"],
            "n, d",
            proof=calc(
                f"within({Z}, x)",
                at_most(f"variance({Z})/({SPREAD})^2", by=chebyshev.at(psi=Z, t=SPREAD)),
                below(f"(n^2/d)/({SPREAD})^2", by=variance),
                equals("1/2"),
            ),
        )

    def _logarithm(self) -> None:
        lower = self.prove(
            "thm6.harmonic.lower",
            "harmonic numbers from below",
            "harmonic(n) > ln(n + 1)",
            "n >= 1",
            "n",
            proof=induction(
                "n",
                base={1: conclude()},
                step=calc(
                    "harmonic(n)",
                    equals("harmonic(n - 1) + 1/n", because="definition"),
                    above("ln(n) + 1/n", because="the induction hypothesis"),
                    at_least("ln(n + 1)", by=standard("ln_above").at(u="(n + 1)/n")),
                ),
            ),
        )
        upper = self.prove(
            "thm6.harmonic.fixed",
            "harmonic numbers from above",
            "harmonic(n) <= 1 + ln(n)",
            "n >= 1",
            "n",
            proof=induction(
                "n",
                base={1: conclude()},
                step=calc(
                    "harmonic(n)",
                    equals("harmonic(n - 1) + 1/n", because="definition"),
                    at_most("1 + ln(n - 1) + 1/n", because="the induction hypothesis"),
                    at_most("1 + ln(n)", by=standard("ln_above").at(u="(n - 1)/n")),
                ),
            ),
        )
        scan = "It may well be damage from the scan that was read, which elsewhere drops the bar of such a sign."
        self.refute(
            "thm6.harmonic",
            "a strict bound on harmonic numbers",
            "harmonic(n) < 1 + ln(n)",
            "n >= 1",
            "n",
            witness={"n": 1},
            repair=upper,
            note=f"The proof uses it at `n == d`, which may be `1`. This slip changes no result. {scan}",
        )
        self.chain = self.prove(
            "thm6.chain.fixed",
            "the last display of the proof",
            f"expectation({Z}) - {SPREAD} > {NEEDED}",
            SIZES,
            "n, d",
            proof=calc(
                f"expectation({Z}) - {SPREAD}",
                equals(f"{HARMONIC} - {SPREAD}", by=self.mean),
                above(f"n*(ln(n) - harmonic(d)) - {SPREAD}", by=[lower, "ln(n + 1) > ln(n)"]),
                at_least(NEEDED, by=upper.at(n="d")),
            ),
        )
        self.refute(
            "thm6.chain",
            "a strict link in the last display",
            f"{HARMONIC} - {SPREAD} > {HARMONIC} - sqrt(2*d)/epsilon",
            [SIZES, "n == d/epsilon"],
            "n, d",
            witness={"d": 2, "n": 4, "epsilon": "1/2"},
            repair=self.chain,
            note=f"The two sides are always equal, and the next link keeps the chain strict. {scan}",
        )

    def _lower_bound(self) -> None:
        large, early = "min(d, n - s)/n > epsilon", "0 <= s < n - d"
        still_wrong = self.prove(
            "thm6.iff.fixed",
            "the error after `s` distinct points",
            large,
            [SIZES, early, "epsilon*n < d"],
            proof=calc("min(d, n - s)/n", equals("d/n", by="d <= n - s"), above("epsilon", by="epsilon*n < d")),
        )
        self.refute(
            "thm6.iff",
            "the number of points in the proof of Simon's Theorem 6",
            large,
            [SIZES, early, "n == d/epsilon"],
            "n, d, s",
            witness={"d": 1, "n": 4, "s": 1, "epsilon": "1/4"},
            repair=still_wrong,
            note="""The left side is the largest possible error after `s` distinct points. With `n == d/epsilon` it is
            never above `epsilon`, so no learner fails. This is a gap in the proof, which one point fewer closes.""",
        )
        succeeds = "within(low(n, d, m), epsilon)"
        collecting = self.assume(
            "collecting points",
            "modelling",
            f"{succeeds} <= within({Z}, m)",
            [SIZES, "m >= 0", for_all("s", large, given=early, integer="s")],
            "n, d, m",
            note="After `s` distinct points, the learner errs on `min(d, n - s)` of the `n`.",
        )
        fails = self.prove(
            "thm6.points",
            "the lower bound, on `n` points",
            f"{succeeds} < 1/2",
            [SIZES, "epsilon*n < d", f"0 <= m <= {NEEDED}"],
            "n, d, m",
            proof=calc(
                succeeds,
                at_most(f"within({Z}, m)", by=collecting.at().since(still_wrong)),
                below("1/2", by=[self.chain, self.rarely.at(x="m")]),
            ),
        )
        self.theorem = self._order_of_growth(fails, succeeds)

    def _order_of_growth(self, fails: Derivation, succeeds: str) -> Derivation:
        few = "d/(4*epsilon)*ln(1/epsilon)"
        return self.prove(
            "thm6.statement.fixed",
            "Simon's Theorem 6, for the learner that takes the lowest points",
            f"{succeeds} < 1/2",
            f"d >= 1, 0 < epsilon <= 1/512, d/epsilon - 1 <= n < d/epsilon, 0 <= m <= {few}",
            "n, d, m",
            heading="theorem",
            note="There is such an `n` for every `d` and `epsilon`, namely `ceil(d/epsilon) - 1`.",
            proof=[
                have("n >= d/(2*epsilon)", by="d/epsilon >= 2"),
                have("n > d"),
                calc(
                    "ln(n/d) - 1 - sqrt(2/d)",
                    at_least("ln(1/(2*epsilon)) - 1 - sqrt(2/d)", by="n/d >= 1/(2*epsilon)"),
                    at_least("ln(1/(2*epsilon)) - 1 - sqrt(2)", by="d >= 1"),
                    at_least("ln(1/epsilon)/2", by="epsilon <= 1/512"),
                ),
                calc(
                    NEEDED,
                    at_least("n*ln(1/epsilon)/2", because="the last display"),
                    at_least(few, by="n >= d/(2*epsilon)"),
                    at_least("m"),
                ),
                conclude(by=fails),
            ],
        )

    def _other_ties(self) -> None:
        """The learner that fills up beyond its sample also returns a largest concept, and needs no logarithm."""
        error = "high(d, m)"
        missed = self.prove(
            "thm6.statement.missed",
            "the mean mass that one point loses",
            "p*(1 - p)^m <= 1/(e*m)",
            "0 <= p <= 1, m >= 1",
            "m",
            proof=calc(
                "p*(1 - p)^m",
                at_most("p*e^(-p*m)", by="1 - p <= e^(-p)"),
                at_most("1/(e*m)", by=standard("exp_below").at(u="p*m - 1")),
            ),
        )
        filling = self.assume(
            "filling up beyond the sample",
            "argued here",
            f"expectation({error}) <= d*x + 1/(m + 1)",
            ["d >= 1, m >= 1", for_all("p", "p*(1 - p)^m <= x", given="0 <= p <= 1")],
            "d, m",
            note="""The learner errs only on unseen points of the target and on points beyond the largest example. A
            point of mass `p` is unseen with probability `(1 - p)^m`, and the target has at most `d`. By symmetry, a new
            draw exceeds `m` earlier ones with probability at most `1/(m + 1)`.""",
        )
        markov = self.assume("Markov's inequality", "textbook", "within(psi, t) >= 1 - expectation(psi)/t", "t > 0")
        self.prove(
            "thm6.statement.refutation",
            "a largest-concept learner that needs no logarithm",
            f"within({error}, epsilon) >= 1/2",
            f"d >= 1, m >= 1, epsilon > 0, m >= {ENOUGH}",
            "d, m",
            heading="proposition",
            proof=[
                calc(
                    f"expectation({error})",
                    at_most("d/(e*m) + 1/(m + 1)", by=filling.at(x="1/(e*m)").since(missed)),
                    at_most("(d/e + 1)/m"),
                    at_most("epsilon/2", by=f"m >= {ENOUGH}"),
                ),
                calc(
                    f"within({error}, epsilon)",
                    at_least(f"1 - expectation({error})/epsilon", by=markov.at(psi=error, t="epsilon")),
                    at_least("1/2", because="the last display"),
                ),
            ],
        )
        self.prove(
            "thm6.statement.order",
            "no constant rescues the printed order",
            f"{ENOUGH} + 1 < x*d/epsilon*ln(1/epsilon)",
            "d >= 1, 0 < epsilon < 1, x*ln(1/epsilon) >= 4",
            proof=calc(
                f"{ENOUGH} + 1",
                below("(2*d/e + 3)/epsilon", by="epsilon < 1"),
                at_most("4*d/epsilon", by="2*d/e + 3 <= 4*d"),
                at_most("x*d/epsilon*ln(1/epsilon)", by="x*ln(1/epsilon) >= 4"),
            ),
        )
        self.refute(
            "thm6.statement",
            "Simon's Theorem 6 for every way of breaking ties",
            f"ceil({ENOUGH}) > d/epsilon*(ln(1/epsilon) - 1) - sqrt(2*d)/epsilon",
            "d >= 1, 0 < epsilon < 1",
            "d",
            witness={"d": 1, "epsilon": "1/1000"},
            repair=self.theorem,
            tacit=True,
            note="""The right side is the printed lower bound. The left side suffices for the learner that fills up
            beyond its sample, by an argument whose probabilistic step is not machine-checked. The finding depends on
            reading the theorem as about every learner that returns a largest consistent concept. Read as about some
            such learner it holds, and the paper needs no more.""",
        )
