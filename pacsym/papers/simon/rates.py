"""Section 3: (13), (14) and Theorem 3, with explicit constants in place of the O."""

from pacsym.derivation import (
    Derivation,
    at_least,
    at_most,
    calc,
    conclude,
    definition,
    equals,
    have,
    standard,
)
from pacsym.papers.findings import Tested
from pacsym.papers.section import Section
from pacsym.papers.simon import finite
from pacsym.papers.simon.notation import CONFIDENCE, RANGES, Z
from pacsym.papers.simon.theorem5 import BOUND, Theorem5
from pacsym.papers.simon.voting import FAILS, SETS

GROWTH, EACH = "4^K*sqrt(K)", "risk_each(K, delta)"
SETTING = "vc(C) == d, d >= 1, 0 < delta < 1, K >= 1, M >= 2*K - 1"


def complexity(z: str) -> str:
    return f"(d*ell(K, {z}) + K + log(1/delta))"


def _level(risk: str) -> str:
    return f"level(K, m, d, {risk})"


class Rates(Section):
    def __init__(self, theorem5: Theorem5) -> None:
        super().__init__(
            "simon",
            theorem5.words.section(
                """The paper states these bounds up to constant factors. Here the factors are explicit, though not the
                least. As before, `fails(C, K, M, t)` is the probability that the vote of `2*K - 1` on `M` examples has
                an error above `t`; for `K == 1` the vote is the consistent learner itself.""",
                title="Simon, section 3: rates",
            ),
        )
        self.words.define(EACH, f"delta/({SETS}*(2*K - 1))", latex=r"{#2}_{#1}")
        self.words.define(_level("delta"), f"max(8*d + d*ell(K, {Z}), {CONFIDENCE})", latex=r"\Lambda_{#1}(#2, #3, #4)")
        self.theorem5, self.lemma4 = theorem5, theorem5.lemma4
        self.logarithms = theorem5.consistent.logarithms
        self.error_constant = 8 * self.lemma4.factor
        self.size_constant = 21 * self.error_constant
        self.error = f"{self.error_constant}*{GROWTH}/M*{complexity('M/d')}"
        self.size = f"{self.size_constant}*{GROWTH}/epsilon*{complexity('1/epsilon')}"
        self._coefficients()
        self.eq13 = self._equation13()
        self.eq14 = self._equation14()
        self._theorem3()

    def _at_least_two(self, z: str) -> object:
        return have(f"ell(K, {z}) >= 2", by=self.logarithms.total.at(k="K", z=z))

    def _coefficients(self) -> None:
        a = self.lemma4.factor
        self.binomial = self.prove(
            "eq13.binomial",
            "the number of majorities",
            f"{SETS} <= 4^K/(2*sqrt(pi*K))",
            "K >= 1",
            "K",
            proof=calc(
                SETS,
                equals("binomial(2*K, K)/2"),
                at_most("4^K/(2*sqrt(pi*K))", because="Stirling's formula with Robbins's error terms"),
            ),
        )
        self.confidence = self.prove(
            "eq13.confidence",
            "the price of the union bound",
            f"log(2*{SETS}*(2*K - 1)/delta) <= 3*K + log(1/delta)",
            "K >= 1, 0 < delta < 1",
            "K",
            proof=[
                have(f"{SETS} >= 1", by=self.theorem5.some_set),
                calc(SETS, at_most("4^K/(2*sqrt(pi*K))", by=self.binomial), at_most("4^K/2", by="sqrt(pi*K) >= 1")),
                calc(
                    f"log(2*{SETS}*(2*K - 1)/delta)",
                    at_most("log(4^K*(2*K - 1)/delta)", because="the last display"),
                    at_most("log(4^K*2^K/delta)", by="2*K - 1 <= 2^K"),
                    equals("3*K + log(1/delta)"),
                ),
            ],
        )
        relaxed = f"{a}/m*{_level('delta')}"
        self.relaxed = self.prove(
            "eq13.relaxed",
            "the bound of Simon's Lemma 4 with plain numbers",
            f"{BOUND} <= {relaxed}",
            [RANGES, "K >= 1"],
            "K",
            proof=[
                self._at_least_two(Z),
                have("c(K) < 8", by=self.lemma4.bounded.at(k="K")),
                have(f"a(K) <= {a}", by=self.theorem5.factors.at(k="K")),
                calc(
                    BOUND,
                    at_most(f"{a}/m*max(c(K)*d + d*ell(K, {Z}), {CONFIDENCE})", by=f"{CONFIDENCE} > 0"),
                    at_most(relaxed, by="c(K) < 8"),
                ),
            ],
        )

    def _equation13(self) -> Derivation:
        a, total, each = self.lemma4.factor, complexity("M/d"), EACH
        level = _level(EACH)
        some_set = have(f"{SETS} >= 1", by=self.theorem5.some_set)
        levels = self.prove(
            "eq13.level",
            "the maximum, in terms of the whole sample",
            f"{level} <= 7*{total}",
            [RANGES, "K >= 1, M >= m"],
            "K",
            proof=[
                some_set,
                self._at_least_two("M/d"),
                calc(f"log({Z})", at_most("log(8*M/d)", by="2*e*m <= 8*M"), equals("log(M/d) + 3")),
                calc(
                    f"ell(K, {Z})",
                    at_most("ell(K, M/d) + 12/(K + 3)", by=self.logarithms.slow.at(k="K", y=Z, z="M/d", g=3)),
                    at_most("ell(K, M/d) + 3", by="K >= 1"),
                ),
                calc(
                    level,
                    at_most("max(11*d + d*ell(K, M/d), 3*K + log(1/delta))", by=self.confidence),
                    at_most(f"7*{total}", by="d*ell(K, M/d) >= 2*d"),
                ),
            ],
        )
        x = f"{a}/m*{level}"
        blocks = self.prove(
            "eq13.blocks",
            "Simon's (13), for blocks of `m` examples",
            f"{FAILS} <= delta",
            f"vc(C) == d, {RANGES}, K >= 1, (2*K - 1)*m <= M <= 4*K*m, t >= {self.error}",
            "K, M, m, d",
            proof=[
                some_set,
                self._at_least_two(Z),
                have("M > 0", by="(2*K - 1)*m > 0"),
                calc(
                    f"{SETS}*({x})",
                    at_most(f"4^K/(2*sqrt(pi*K))*({x})", by=self.binomial),
                    at_most(f"{2 * a}/sqrt(pi)*({GROWTH}/M)*{level}", by="1/m <= 4*K/M"),
                    at_most(f"{self.error_constant}*{GROWTH}/(7*M)*{level}", by="1/sqrt(pi) <= 4/7"),
                    at_most(self.error, by=levels),
                    at_most("t"),
                ),
                have(f"{each} < 1", by=f"{SETS}*(2*K - 1) >= 1"),
                calc(
                    FAILS,
                    at_most(
                        f"{SETS}*(2*K - 1)*({each})",
                        by=[
                            self.theorem5.small.at(delta=each, y=f"8*d + d*ell(K, {Z})"),
                            self.relaxed.at(delta=each),
                            self.theorem5.vote.at(delta=each, x=x),
                        ],
                    ),
                    equals("delta", by=definition(EACH)),
                ),
            ],
        )
        share = "M/(2*K - 1)"
        m = f"floor({share})"
        return self.prove(
            "eq13",
            "Simon's (13)",
            f"{FAILS} <= delta",
            [SETTING, f"t >= {self.error}"],
            "K, M, d",
            heading="theorem",
            proof=[
                have(f"{m} >= 1", by=f"{share} >= 1"),
                have(f"(2*K - 1)*{m} <= M", by=standard("floor_below").at(x=share)),
                calc(
                    "M",
                    at_most(f"(2*K - 1)*({m} + 1)", by=standard("floor_above").at(x=share)),
                    at_most(f"4*K*{m}", by=f"{m} >= 1"),
                ),
                conclude(by=blocks.at(m=m)),
            ],
        )

    def _equation14(self) -> Derivation:
        """Inverting (13) puts 4^K inside ell_K, where K logarithms reduce it to a constant."""
        spare = f"({2 * self.error_constant})"
        inside = self.prove(
            "eq14.logarithm",
            "the factor in `K`, under `K` logarithms",
            f"ell(K, y) <= ell(K, z) + 19 + w/{spare}",
            f"K >= 1, z > 0, w >= 1, y == {GROWTH}*w*z",
            "K",
            proof=[
                have("y > 0"),
                calc(
                    "log(y)",
                    equals(f"log({GROWTH}*w*z)", because="the hypothesis"),
                    equals("log(z) + 2*K + log(K)/2 + log(w)"),
                    at_most("log(z) + (3*K + log(w))", by="log(K) <= 2*K"),
                ),
                calc(
                    "ell(K, y)",
                    at_most(
                        "ell(K, z) + 4*(3*K + log(w))/(K + 3)", by=self.logarithms.slow.at(k="K", g="3*K + log(w)")
                    ),
                    at_most("ell(K, z) + 12 + log(w)", by="K >= 1"),
                    at_most(f"ell(K, z) + 19 + w/{spare}", by=f"log(w) <= 7 + w/{spare}"),
                ),
            ],
        )
        total, w, constant = complexity("1/epsilon"), f"M*epsilon/({GROWTH}*d)", self.error_constant
        return self.prove(
            "eq14",
            "Simon's (14)",
            "fails(C, K, M, epsilon) <= delta",
            [SETTING, f"epsilon > 0, M >= {self.size}"],
            "K, M, d",
            note="The left side of the printed (14) has `m` in place of `epsilon`.",
            heading="theorem",
            proof=[
                self._at_least_two("1/epsilon"),
                calc(total, at_least("d*ell(K, 1/epsilon)", by="log(1/delta) > 0"), at_least("2*d")),
                calc(
                    w,
                    at_least(f"{self.size_constant}*{total}/d", because="the hypothesis"),
                    at_least(1, because="the last display"),
                ),
                have(f"ell(K, M/d) <= ell(K, 1/epsilon) + 19 + {w}/{spare}", by=inside.at(y="M/d", z="1/epsilon", w=w)),
                calc(
                    self.error,
                    at_most(f"{constant}*{GROWTH}/M*({total} + 19*d) + epsilon/2", because="the last inequality"),
                    at_most(f"{self.size_constant / 2}*{GROWTH}/M*{total} + epsilon/2", by=f"{total} >= 2*d"),
                    at_most("epsilon", because="the hypothesis"),
                ),
                conclude(by=self.eq13.at(t="epsilon")),
            ],
        )

    def _theorem3(self) -> None:
        def fixed(z: str) -> str:
            return f"(d*ell(K, {z}) + log(1/delta))"

        self.add(
            Tested,
            "thm3.one-voter",
            "one voter",
            "For `K == 1` the vote is the learner itself.",
            sizes=finite.SAMPLES,
            cases=finite.samples,
            holds=finite.one_voter_is_the_learner,
        )
        absorbed = self.prove(
            "thm3.absorb",
            "for fixed `K`, a term becomes a factor",
            f"{complexity('z')} <= (K + 1)*{fixed('z')}",
            "d >= 1, 0 < delta < 1, K >= 1, z > 0",
            "K",
            proof=[
                self._at_least_two("z"),
                conclude(by=f"{fixed('z')} >= 1"),
            ],
        )
        error = f"{self.error_constant}*{GROWTH}*(K + 1)/M*{fixed('M/d')}"
        self.prove(
            "thm3",
            "Simon's Theorem 3, the error",
            f"{FAILS} <= delta",
            [SETTING, f"t >= {error}"],
            "K, M, d",
            heading="theorem",
            proof=[
                calc("t", at_least(error), at_least(self.error, by=absorbed.at(z="M/d"))),
                conclude(by=self.eq13),
            ],
        )
        size = f"{self.size_constant}*{GROWTH}*(K + 1)/epsilon*{fixed('1/epsilon')}"
        self.prove(
            "thm3.samples",
            "Simon's Theorem 3, the sample size",
            "fails(C, K, M, epsilon) <= delta",
            [SETTING, f"epsilon > 0, M >= {size}"],
            "K, M, d",
            heading="theorem",
            proof=[
                calc("M", at_least(size), at_least(self.size, by=absorbed.at(z="1/epsilon"))),
                conclude(by=self.eq14),
            ],
        )
