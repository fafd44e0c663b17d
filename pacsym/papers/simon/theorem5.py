"""Section 3, Theorem 5: the error of the majority vote.

The paper's bad events are taken one stage at a time. At each, the common error falls below the next term of Lemma 4's
sequence, or below a threshold, except with probability 2 delta.
"""

from fractions import Fraction

from sympy import Function, Lambda, symbols

from pacsym.derivation import (
    Derivation,
    above,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    contradiction,
    definition,
    equals,
    for_all,
    have,
    induction,
)
from pacsym.papers import tails
from pacsym.papers.findings import Refuted
from pacsym.papers.simon import counterexample
from pacsym.papers.simon.consistent import MAIN, UB
from pacsym.papers.simon.lemma4 import Argument
from pacsym.papers.simon.notation import CONFIDENCE, RANGES, Z
from pacsym.papers.simon.voting import FAILS, SETS, Voting

THETA, BOUND = "theta(m, d, delta)", "bound(K, m, d, delta)"
RISK = f"{SETS}*(2*K - 1)*delta"
SETTING = f"vc(C) == d, {RANGES}"


def _ub(size: str) -> str:
    return f"eps_ub({size}, d, delta)"


def _u(index: str) -> str:
    return f"u({index}, m, d, delta)"


class Theorem5(Voting):
    def __init__(self, lemma4: Argument) -> None:
        super().__init__(lemma4)
        self.lemma4, self.consistent, self.share = lemma4, lemma4.consistent, lemma4.share
        self.chernoff = 2 / (1 - self.share) ** 2
        # The paper's threshold has only the first term. The second keeps the effective sample above d.
        self.threshold = f"max({self.chernoff}*ln(1/delta), {1 / self.share}*d)"
        self.words.define(THETA, f"{self.threshold}/m", latex=r"\theta(#*)")
        self.words.sequence(_u("k"), first=[UB], step=self._next(_u("k - 1")), latex="u_{#1}")
        self._sample_sizes()
        self._stage()
        self._recursion()
        self._theorem()

    def _next(self, mass: str) -> str:
        return f"{mass}*min(1, {_ub(f'{self.share}*{mass}*m')})"

    def _sample_sizes(self) -> None:
        """Theorem 2 for a sample of which only a lower bound on the size is known."""
        at_n, at_m = "d*log(2*e*n/d)", MAIN
        claim = f"{_ub('n')} <= {UB}"
        self.scaled = scaled = self.prove(
            "thm5.monotone.maximum", "scaling a maximum", "max(w*x, w*y) == w*max(x, y)", "w > 0"
        )
        falls = self.prove(
            "thm5.monotone.fixed",
            "the bound (4) falls from `d/2` on",
            claim,
            "d >= 1, 0 < delta < 1, m > 0, n > 0, d/2 <= m <= n",
            proof=[
                have(f"m/n*{at_n} <= {at_m}", by=self.consistent.falls.at(x=Z, y="2*e*n/d")),
                have(f"m/n*{CONFIDENCE} <= {CONFIDENCE}", by=f"{CONFIDENCE} > 0"),
                calc(
                    _ub("n"),
                    equals(f"4/m*max(m/n*{at_n}, m/n*{CONFIDENCE})", by=scaled.at(x=at_n, y=CONFIDENCE, w="m/n")),
                    at_most(f"4/m*max({at_m}, {CONFIDENCE})", because="the above"),
                    equals(UB, by=definition(UB)),
                ),
            ],
        )
        self.refute(
            "thm5.monotone",
            "a tacit step in the proof of Simon's Theorem 5",
            claim,
            "d >= 1, 0 < delta < 1, 1 <= m <= n",
            "d, m, n",
            witness={"d": 2000, "m": 250, "n": 500, "delta": "1/100"},
            repair=falls,
            tacit=True,
            note="The proof puts a lower bound in place of the effective sample size. A range is missing.",
        )
        self.enough = self.prove(
            "thm5.hypothesis.fixed",
            "Simon's Theorem 2 for a sample of at least `x` examples",
            "risk(C, n, t) <= delta",
            ["vc(C) == d, 0 < delta < 1, 1 <= d <= x", "n >= x", f"t >= {_ub('x')}"],
            "n, d",
            proof=[
                calc(
                    "t",
                    at_least(_ub("x")),
                    at_least(_ub("n"), by=falls.at(m="x")),
                    at_least("eps_vc(n, d, delta)", by=self.consistent.weaker.at(m="n")),
                ),
                conclude(by=self.consistent.theorem2.at(m="n")),
            ],
        )
        self.add(
            Refuted,
            "thm5.hypothesis",
            "the bad events in the proof of Simon's Theorem 5",
            f"""Let the first voter err on a mass `p`. With probability at most `delta`, that set receives at least
                `p*m/2` examples of the next block, and yet a concept that is consistent with them has a conditional
                error above `{_ub("p*m/2")}`.""",
            example="""Take the sets of at most `d == 2000` points, the empty target, `20000` equally likely points,
                `m == 10000` and `delta == 1/100`. Let the first voter be `1000` unseen points, so that the bound is
                below `0.123`. The event occurs whenever that set receives from `250` to `877` examples, which has a
                probability above `1 - 10^(-36)`.""",
            confirm=lambda: counterexample.chance_of_bad_event() > 1 - Fraction(1, 10**36),
            repair=self.enough,
            note="""Simon's Theorem 2 is used on fewer than `d` examples. This is a gap in the proof, and the
                theorem stands as printed: where `p*m/2 < d`, the mass `p` is small enough already.""",
        )

    def _stage(self) -> None:
        share, stage = self.share, "stage(C, k, m, p, t)"
        effective = f"{share}*p*m"
        few = self.prove(
            "thm5.chernoff",
            "the effective sample is rarely small",
            f"LT(p, m, {effective}) <= delta",
            f"m >= 1, 0 < delta < 1, 0 < p <= 1, p >= {self.chernoff}*ln(1/delta)/m",
            "m",
            proof=calc(
                f"LT(p, m, {effective})",
                at_most(f"e^(-m*p/({self.chernoff}))", by=tails.lower.at(alpha=1 - share)),
                at_most("e^(-ln(1/delta))", because="the hypothesis"),
                equals("delta"),
            ),
        )
        ranges = "k >= 2, m >= 1"
        nested = self.assume(
            "nesting",
            "modelling",
            f"{stage} == 0",
            f"{ranges}, 0 <= p <= t",
            "k, m",
            note="One more voter cannot enlarge the common error set; this is Simon's (9).",
        )
        hits = self.assume(
            "effective sample",
            "argued here",
            f"{stage} <= LT(p, m, x) + eta",
            [
                f"{ranges}, 0 < p <= 1, 0 < x <= m",  # beyond m + 1, LT(1, m, x) has a negative power of 0
                for_all("n", "risk(C, n, t/p) <= eta", given="n >= x", integer="n"),
            ],
            "k, m",
            note="""This is the paper's argument. Of `m` examples in the next voter's block, a binomial number `n` falls
            into the common error set of mass `p`. Given `n`, these are independent draws from the conditional
            distribution, and the voter is consistent with them. By Simon's (10), the new mass is above `t` only if the
            conditional error is above `t/p`.""",
        )
        total = self.assume(
            "total probability",
            "textbook",
            "common(C, k, m, t) <= common(C, k - 1, m, s) + eta",
            [f"{ranges}, s >= 0", for_all("p", f"{stage} <= eta", given="0 <= p <= 1, p <= s")],
            "k, m",
        )
        at_p, at_s = _ub(effective), _ub(f"{share}*s*m")
        eq7 = self.lemma4.eq7
        shrinks = self.prove(
            "thm5.recursion.order",
            "a smaller mass has a smaller successor",
            f"p*{at_p} <= t",
            [RANGES, "0 < p <= s", "t < p", f"t >= {self._next('s')}"],
            proof=cases(
                f"{at_s} <= 1",
                then=calc(
                    f"p*{at_p}",
                    equals(self.lemma4.successor("p"), by=eq7.at(x="p")),
                    at_most(self.lemma4.successor("s"), by="p <= s"),
                    equals(f"s*{at_s}", by=definition(UB)),
                    at_most("t", by=f"min(1, {at_s}) == {at_s}"),
                ),
                otherwise=contradiction(calc("t", at_least("s", by=f"min(1, {at_s}) == 1"), at_least("p"))),
            ),
        )
        targets = [SETTING, "k >= 2, s > 0", f"t >= {THETA}", f"t >= {self._next('s')}"]
        beyond = self.prove("thm5.stage.maximum", "above one term of a maximum", "p <= s", "x < p <= max(x, s)")
        given_p = self.prove(
            "thm5.stage.conditional",
            "one stage, given the mass before it",
            f"{stage} <= 2*delta",
            [*targets, "0 <= p <= 1", f"p <= max({THETA}, s)"],
            "k, m, d",
            proof=cases(
                "p <= t",
                then=calc(stage, equals(0, by=nested), at_most("2*delta", by="delta > 0")),
                otherwise=[
                    have(f"p > {THETA}"),
                    have("p <= s", by=beyond.at(x=THETA)),
                    have(f"{effective} >= d", by=definition(THETA)),
                    have(f"p >= {self.chernoff}*ln(1/delta)/m", by=definition(THETA)),
                    have("p > 0"),
                    have(f"t/p >= {at_p}", by=shrinks),
                    calc(
                        stage,
                        at_most(
                            f"LT(p, m, {effective}) + delta",
                            by=hits.at(x=effective, eta="delta").since(self.enough.at(x=effective, t="t/p")),
                        ),
                        at_most("2*delta", by=few),
                    ),
                ],
            ),
        )
        self.stage = self.prove(
            "thm5.stage",
            "one stage",
            f"common(C, k, m, t) <= common(C, k - 1, m, max({THETA}, s)) + 2*delta",
            targets,
            "k, m, d",
            proof=conclude(by=total.at(s=f"max({THETA}, s)", eta="2*delta").since(given_p)),
        )

    def _recursion(self) -> None:
        """The sequence u meets Lemma 4's recursion with equality, and bounds the common errors."""
        u, before = _u("k"), _u("k - 1")
        positive = self.prove(
            "thm5.recursion.positive",
            "the sequence is positive",
            f"{u} > 0",
            [RANGES, "k >= 1"],
            "k",
            proof=induction(
                "k",
                base={1: conclude(by=f"{CONFIDENCE} > 0")},
                step=calc(
                    u,
                    equals(self._next(before), by=definition(u)),
                    above(0, by=f"{CONFIDENCE} > 0", because="the induction hypothesis"),
                ),
            ),
        )
        self.factors = self.prove(
            "thm5.recursion.factors",
            "the factors of Simon's Lemma 4",
            f"a(k) <= {self.lemma4.factor}",
            "k >= 1",
            "k",
            proof=induction("k", base={1: conclude(by=definition("a(1)"))}, step=conclude(by=definition("a(k)"))),
        )
        k, *parameters = symbols("k m d delta")
        applied = self.lemma4.lemma.at(k="K", eps=Lambda(k, Function("u")(k, *parameters)))
        self.bounded = self.prove(
            "thm5.recursion.solved",
            "Simon's Lemma 4 applies",
            f"{_u('K')} <= {BOUND}",
            [RANGES, "K >= 1"],
            "K",
            proof=[
                # These say that both sides are defined, which the kernel asks of a lemma about any sequence.
                have(f"{_u('K')} > 0", by=positive.at(k="K")),
                have(f"a(K) <= {self.lemma4.factor}", by=self.factors.at(k="K")),
                have("c(K) < c_limit", by=self.lemma4.bounded.at(k="K")),
                have(f"ell(K, {Z}) >= 2", by=self.consistent.logarithms.total.at(k="K", z=Z)),
                conclude(by=applied.since(positive, [positive.at(k="k - 1"), definition(u)])),
            ],
        )
        self.refute(
            "thm5.recursion",
            "the hypothesis of Simon's Lemma 4, as Simon's Theorem 5 uses it",
            f"eps(1) == {UB}",
            [RANGES, f"0 < eps(1) <= {UB}"],
            "m, d",
            witness={"m": 1, "d": 1, "delta": "1/2", "eps(1)": 1},
            repair=self.lemma4.lemma,
            tacit=True,
            note="""Simon's Lemma 4 is printed for a recursion with equalities, and Simon's Theorem 5 applies it to
            masses that meet only inequalities. This is a slip: the lemma's proof needs no more, and here it is stated
            so.""",
        )
        first = self.assume(
            "the first voter is consistent", "modelling", "common(C, 1, m, t) <= risk(C, m, t)", "m >= 1", "m"
        )

        def level(index: str) -> str:
            return f"max({THETA}, {_u(index)})"

        self.common = self.prove(
            "thm5.claim",
            "the common error of `k` voters",
            f"common(C, k, m, {level('k')}) <= (2*k - 1)*delta",
            [SETTING, "m >= d", "k >= 1"],
            "k, m, d",
            proof=induction(
                "k",
                base={
                    1: calc(
                        f"common(C, 1, m, {level('1')})",
                        at_most(f"risk(C, m, {level('1')})", by=first.at(t=level("1"))),
                        at_most("delta", by=self.enough.at(n="m", x="m", t=level("1"))),
                    )
                },
                step=[
                    have(f"{before} > 0", by=positive.at(k="k - 1")),
                    have(f"{u} == {self._next(before)}", by=definition(u)),
                    calc(
                        f"common(C, k, m, {level('k')})",
                        at_most(
                            f"common(C, k - 1, m, {level('k - 1')}) + 2*delta",
                            by=self.stage.at(s=before, t=level("k")),
                        ),
                        at_most("(2*k - 1)*delta", because="the induction hypothesis"),
                    ),
                ],
            ),
        )

    def _theorem(self) -> None:
        a = self.lemma4.factor
        self.small = self.prove(
            "thm5.small",
            "the threshold is small enough",
            f"{THETA} <= {a}/m*max(y, {CONFIDENCE})",
            [RANGES, "y >= d"],
            proof=[
                have(f"{self.chernoff}*ln(1/delta) <= {a}*{CONFIDENCE}", by="ln(1/delta) > 0"),
                calc(
                    THETA,
                    at_most(f"max({a}*y, {a}*{CONFIDENCE})/m", by=definition(THETA)),
                    equals(f"{a}/m*max(y, {CONFIDENCE})", by=self.scaled.at(w=a, x="y", y=CONFIDENCE)),
                ),
            ],
        )
        self.some_set = self.prove("thm5.sets", "there is a majority", f"{SETS} >= 1", "K >= 1", "K")
        s = f"max({THETA}, {_u('K')})"
        voters = [SETTING, "K >= 1, M >= (2*K - 1)*m"]
        self.vote = self.prove(
            "thm5.vote",
            "the vote",
            f"{FAILS} <= {RISK}",
            [*voters, f"x >= {THETA}", f"x >= {BOUND}", f"t >= {SETS}*x"],
            "K, M, m, d",
            proof=[
                have(f"{SETS} >= 1", by=self.some_set),
                cases(
                    "m >= d",
                    then=[
                        have(f"{_u('K')} <= x", by=self.bounded),
                        calc(f"{SETS}*{s}", at_most(f"{SETS}*x", by=f"{s} <= x"), at_most("t")),
                        calc(
                            FAILS,
                            at_most(f"{SETS}*common(C, K, m, {s})", by=self.majority.at(s=s)),
                            at_most(RISK, by=self.common.at(k="K")),
                        ),
                    ],
                    otherwise=[
                        calc(
                            "x",
                            at_least(THETA),
                            at_least(f"{1 / self.share}*d/m", by=f"{self.threshold} >= {1 / self.share}*d"),
                            at_least(1),
                        ),
                        calc("t", at_least(f"{SETS}*x"), at_least(1)),
                        calc(FAILS, equals(0, by=self.at_most_one), at_most(RISK)),
                    ],
                ),
            ],
        )
        self.theorem = self._equation8()

    def _equation8(self) -> Derivation:
        a, level = self.lemma4.factor, f"c(K)*d + d*ell(K, {Z})"
        return self.prove(
            "thm5",
            "Simon's Theorem 5",
            f"{FAILS} <= {RISK}",
            [SETTING, f"K >= 2, M >= (2*K - 1)*m, t >= {SETS}*{BOUND}"],
            "K, M, m, d",
            heading="theorem",
            note="""The printed proof has three misprints that change nothing: once `(2*K - 1)*delta` stands for
            `1 - (2*K - 1)*delta`, the first block stands for the first voter's, and one bound lacks its `d`.""",
            proof=[
                have("c(K) > 3", by=self.lemma4.floor.at(k="K")),
                have(f"ell(K, {Z}) >= 2", by=self.consistent.logarithms.total.at(k="K", z=Z)),
                calc(
                    THETA,
                    at_most(f"{a}/m*max({level}, {CONFIDENCE})", by=self.small.at(y=level)),
                    equals(BOUND, by=definition("a(K)")),
                ),
                conclude(by=self.vote.at(x=BOUND)),
            ],
        )
