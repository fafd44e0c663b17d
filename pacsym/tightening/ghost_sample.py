"""Simon's Theorem 5 with 2 for 8. A ghost sample on the common error set replaces Chernoff's bound and Theorem 2."""

from pacsym.derivation import (
    Derivation,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    definition,
    equals,
    for_all,
    have,
    induction,
    standard,
)
from pacsym.papers import tails
from pacsym.papers.section import Section
from pacsym.papers.simon import Argument, Z
from pacsym.papers.simon.voting import FAILS, SETS, Voting
from pacsym.terms.tree import function

CONFIDENCE, RANGES = "log(4/delta)", "1 <= d <= m, 0 < delta < 1"
RISK = f"(2*{SETS} - 1)*delta"
TRACES = "sum(binomial(2*m, i)*p^i, i, 0, d)"


def _y(index: str) -> str:
    return f"y({index}, m, d, delta)"


def _shrunk(level: str) -> str:
    return f"log(2*e*{level}) + {CONFIDENCE}/d"


def _level(index: str) -> str:
    return f"b({index}) + ell({index}, {Z})"


class GhostSample(Section):
    def __init__(self, lemma4: Argument) -> None:
        voting, self.logarithms = Voting(lemma4).words, lemma4.consistent.logarithms
        self.borrowed = (self.logarithms.total, tails.paper()["tails.completing"])
        super().__init__(
            "simon",
            voting.section(
                f"""{voting.setting} The points on which `k` given voters all err will have a mass of at most
                `d/m*{_y("k")}`. Before the first voter, that set is the whole domain.""",
                title="After Simon (2015): Theorem 5 with a ghost sample",
            ),
        )
        step = f"min({_y('k - 1')}, {_shrunk(_y('k - 1'))})"
        self.words.sequence(_y("k"), start=0, first=["m/d"], step=step, latex="y_{#1}")
        self.words.sequence("b(k)", first=[0], step="log(4*e) + log(1 + b(k - 1)/4)", latex="b_{#1}")
        self.large = self.prove(
            "thm5.best.large",
            "the levels are at least `1`",
            f"{_y('k')} >= 1",
            [RANGES, "k >= 0"],
            "k",
            proof=induction(
                "k",
                base={0: calc(_y("0"), equals("m/d", by=definition(_y("0"))), at_least(1))},
                step=calc(
                    _y("k"),
                    equals(step, by=definition(_y("k"))),
                    at_least(1, by=[f"log(2*e*{_y('k - 1')}) >= 1", f"{CONFIDENCE} > 0"]),
                ),
            ),
        )
        self.vote = self._vote(self._stage(self._traces()))
        self.theorem = self._theorem(self._levels())

    def _traces(self) -> Derivation:
        """Sauer's bound, averaged over the number of draws that fall into a set of mass p."""
        given, ratio = "1 <= d <= m, v >= 1, 0 < p <= d/m*v", "(d/(2*m))"
        term, tilted = "binomial(2*m, i)*p^i", f"binomial(2*m, i)*{ratio}^i"
        each = self.prove(
            "thm5.best.term",
            "one term",
            f"{term} <= (2*v)^d*({tilted})",
            [given, "0 <= i <= d"],
            "m, d, i",
            proof=[
                have(f"ln(p) <= ln(2*v) + ln({ratio})"),
                calc(
                    "p^i",
                    equals("e^(i*ln(p))"),
                    at_most(f"e^(i*ln(2*v) + i*ln({ratio}))"),
                    at_most(f"e^(d*ln(2*v) + i*ln({ratio}))", by="ln(2*v) >= 0"),
                    equals(f"(2*v)^d*{ratio}^i"),
                ),
                conclude(),
            ],
        )
        f, g = (function(["i"], self.words.term(body)) for body in (term, tilted))
        completing = self.borrowed[1]
        assert isinstance(completing, Derivation)
        return self.prove(
            "thm5.best.traces",
            "the mean number of traces",
            f"{TRACES} <= (2*e*v)^d",
            given,
            "m, d",
            proof=calc(
                TRACES,
                at_most(
                    f"(2*v)^d*sum({tilted}, i, 0, 2*m)",
                    by=completing.at(f=f, g=g, a=0, b="d", c="(2*v)^d", m="2*m").since(each, ()),
                ),
                equals(f"(2*v)^d*(1 + {ratio})^(2*m)", by=standard("binomial_theorem").at(n="2*m", x=ratio, y=1)),
                at_most("(2*v)^d*e^d", by=f"(1 + {ratio})^(2*m) <= e^d"),
                equals("(2*e*v)^d"),
            ),
        )

    def _stage(self, traces: Derivation) -> Derivation:
        ghost = self.assume(
            "a ghost sample on the common error set",
            "argued here",
            f"stage(C, k, m, p, t) <= 4*2^(-t*m)*{TRACES}",
            "vc(C) == d, d >= 1, k >= 1, m >= 1, 0 < p <= 1, t > 0",
            "k, m, d",
            note="""Let `A` be the earlier common error set. Suppose that the next block misses some concept's errors
            in `A`, and that these have a mass above `t`. Then `m` further draws hit them at least `floor(t*m)` times
            with probability at least `1/2`, since a binomial median is at least the floor of the mean. Swap the two
            samples place by place at random: so many hits all stay among the further draws with probability at most
            `2*2^(-t*m)`. If `N` of the `2*m` draws lie in `A`, Sauer's lemma allows `sum(binomial(N, i), i, 0, d)` sets
            of hits, and `binomial(N, i)` has the mean `binomial(2*m, i)*p^i`. All events are taken as measurable.""",
        )
        before, t = _y("k - 1"), f"d/m*{_y('k')}"
        exponent = f"d*log(2*e*{before}) + {CONFIDENCE}"
        return self.prove(
            "thm5.best.stage",
            "one stage",
            f"stage(C, k, m, p, {t}) <= delta",
            ["vc(C) == d", RANGES, "k >= 1, p <= 1", f"{t} < p <= d/m*{before}"],
            "k, m, d",
            proof=[
                have(f"{before} >= 1", by=self.large.at(k="k - 1")),
                have("p > 0", by=self.large),
                have(f"{_y('k')} < {before}"),
                have(f"{_y('k')} == {_shrunk(before)}", by=definition(_y("k"))),
                calc(
                    f"stage(C, k, m, p, {t})",
                    at_most(f"4*2^(-d*{_y('k')})*{TRACES}", by=[self.large, ghost.at(t=t)]),
                    at_most(f"4*2^(-d*{_y('k')})*(2*e*{before})^d", by=traces.at(v=before)),
                    at_most(f"4*2^(-({exponent}))*(2*e*{before})^d", by=f"d*{_y('k')} == {exponent}"),
                    equals("delta"),
                ),
            ],
        )

    def _vote(self, stage: Derivation) -> Derivation:
        t, voters = f"d/m*{_y('k')}", f"K >= 1, M >= (2*K - 1)*m, t >= {SETS}*d/m*{_y('K')}"
        masses = ["1 <= k <= K", "p <= 1", f"{t} < p <= d/m*{_y('k - 1')}"]
        prefixes = self.assume(
            "union bound over prefixes",
            "argued here",
            f"{FAILS} <= (2*{SETS} - 1)*eta",
            [
                RANGES,
                voters,
                "eta >= 0",
                for_all("k, p", f"stage(C, k, m, p, {t}) <= eta", given=masses, integer="k"),
            ],
            "K, M, m, d",
            note=f"""Where the vote errs, some `K` voters all err. If their common error is above its level, then some
            prefix of them is the first to be so. The prefixes of length `k` are the sets of `k` among the first
            `K - 1 + k` voters, and over all lengths these number `2*{SETS} - 1`.""",
        )
        return self.prove(
            "thm5.best.vote",
            "the vote",
            f"{FAILS} <= {RISK}",
            ["vc(C) == d", RANGES, voters],
            "K, M, m, d",
            heading="theorem",
            proof=conclude(by=prefixes.at(eta="delta").since(stage)),
        )

    def _levels(self) -> Derivation:
        """Lemma 4 again, for a sum in place of a maximum."""
        total, rate = self.logarithms.total, f"{CONFIDENCE}/d"
        self.signs = self.prove(
            "thm5.best.signs",
            "the constants are not negative",
            "b(k) >= 0",
            "k >= 1",
            "k",
            proof=induction("k", base={1: conclude()}, step=conclude(by=definition("b(k)"))),
        )
        absorb = self.prove(
            "thm5.best.absorb",
            "one turn of the recursion",
            "min(v, log(2*e*v) + r) <= 2*max(log(4*e) + log(1 + B/4) + max(2, log(l)), r)",
            "B >= 0, l >= 2, 0 < v <= 2*max(B + l, r)",
            proof=cases(
                "B + l <= r",
                then=calc(
                    "min(v, log(2*e*v) + r)",
                    at_most("v"),
                    at_most("2*r"),
                    at_most("2*max(log(4*e) + log(1 + B/4) + max(2, log(l)), r)"),
                ),
                otherwise=[
                    calc("v", at_most("2*(B + l)"), at_most("2*(1 + B/4)*max(4, l)")),
                    calc(
                        "min(v, log(2*e*v) + r)",
                        at_most("log(2*e*v) + r"),
                        at_most("log(4*e*(1 + B/4)*max(4, l)) + r"),
                        equals("log(4*e) + log(1 + B/4) + max(2, log(l)) + r", by="log(max(4, l)) == max(2, log(l))"),
                        at_most("2*max(log(4*e) + log(1 + B/4) + max(2, log(l)), r)"),
                    ),
                ],
            ),
        )
        before, ell = _y("k - 1"), f"ell(k - 1, {Z})"
        return self.prove(
            "thm5.best.levels",
            "the levels fall as in Lemma 4",
            f"{_y('k')} <= 2*max({_level('k')}, {rate})",
            [RANGES, "k >= 1"],
            "k",
            proof=induction(
                "k",
                base={
                    1: calc(
                        _y("1"),
                        at_most(f"log({Z}) + {rate}", by=definition(_y("1"))),
                        at_most(f"2*max({_level('1')}, {rate})", by=f"log({Z}) <= {_level('1')}"),
                    )
                },
                step=[
                    have(f"{before} >= 1", by=self.large.at(k="k - 1")),
                    have("b(k - 1) >= 0", by=self.signs.at(k="k - 1")),
                    have(f"{ell} >= 2", by=total.at(k="k - 1", z=Z)),
                    calc(
                        _y("k"),
                        equals(f"min({before}, {_shrunk(before)})", by=definition(_y("k"))),
                        at_most(
                            f"2*max(log(4*e) + log(1 + b(k - 1)/4) + max(2, log({ell})), {rate})",
                            by=absorb.at(v=before, r=rate, B="b(k - 1)", l=ell),
                        ),
                        at_most(f"2*max({_level('k')}, {rate})", by=[definition("b(k)"), definition(f"ell(k, {Z})")]),
                    ),
                ],
            ),
        )

    def _theorem(self, levels: Derivation) -> Derivation:
        bounded = self.assume("no error exceeds 1", "textbook", f"{FAILS} == 0", "K >= 1, M >= 2*K - 1, t >= 1", "K, M")
        larger = f"max(d*({_level('K')}), {CONFIDENCE})"
        return self.prove(
            "thm5.best",
            "Simon's Theorem 5, with `2` for `8`",
            f"{FAILS} <= {RISK}",
            ["vc(C) == d, m >= 1, d >= 1, 0 < delta < 1, K >= 1, M >= (2*K - 1)*m", f"t >= {SETS}*2/m*{larger}"],
            "K, M, m, d",
            heading="theorem",
            proof=[
                have(f"{SETS} >= 1"),
                cases(
                    "m >= d",
                    then=[
                        calc(
                            f"d*{_y('K')}",
                            at_most(f"2*d*max({_level('K')}, {CONFIDENCE}/d)", by=levels.at(k="K")),
                            equals(f"2*{larger}"),
                        ),
                        have(f"t >= {SETS}*d/m*{_y('K')}"),
                        conclude(by=self.vote),
                    ],
                    otherwise=[
                        have(f"{_level('K')} >= 2", by=[self.signs.at(k="K"), self.logarithms.total.at(k="K", z=Z)]),
                        calc(larger, at_least(f"d*({_level('K')})"), at_least("2*d"), at_least("m")),
                        calc("t", at_least(f"{SETS}*2/m*{larger}"), at_least(f"2*{SETS}"), at_least(1)),
                        calc(FAILS, equals(0, by=bounded), at_most(RISK)),
                    ],
                ),
            ],
        )
