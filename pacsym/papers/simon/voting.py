"""The probabilities behind Theorems 5 and 7, and the facts about them that both proofs assume."""

from sympy import Function, Lambda, symbols

from pacsym.derivation import at_most, calc, conclude, equals, for_all, have, induction, standard
from pacsym.papers.findings import Tested
from pacsym.papers.section import Section
from pacsym.papers.simon import finite
from pacsym.papers.simon.lemma4 import Argument

SETS = "binomial(2*K - 1, K)"  # of K voters
FAILS = "fails(C, K, M, t)"


class Voting(Section):
    def __init__(self, lemma4: Argument) -> None:
        super().__init__(
            "simon",
            lemma4.words.section(
                """Cut a sample into blocks of at least `m` examples. Voter `j` is a concept of `C` that is chosen from
                the first `j` blocks and is consistent with block `j`; the voters of Simon's algorithm are of this kind.
                Each probability below is a supremum over targets, distributions and ways to choose the voters.
                `fails(C, K, M, t)` is the probability that the majority of `2*K - 1` voters, on `M` examples in blocks
                of almost equal size, has an error above `t`. `common(C, k, m, t)` is the probability that the points on
                which `k` given voters all err have a mass above `t`. And `stage(C, k, m, p, t)` is the same, given any
                earlier blocks after which that mass is `p` for the first `k - 1` of them; it is `0` if there are none.
                As before, `risk(C, m, t)` is the chance that some consistent concept has an error above `t`.""",
                title="Simon, section 3: the majority vote",
            ),
        )
        words = self.words
        words.quantity(FAILS, latex="F_{#1, #2}(#3, #4)")
        words.quantity("common(C, k, m, t)", latex="Q_{#1, #2}(#3, #4)")
        words.quantity("stage(C, k, m, p, t)", latex=r"Q_{#1, #2}(#3, #5 \mid #4)")
        self.majority = self.assume(
            "union bound over majorities",
            "textbook",
            f"{FAILS} <= {SETS}*common(C, K, m, s)",
            f"K >= 1, m >= 1, M >= (2*K - 1)*m, t >= {SETS}*s",
            "K, m, M",
            note="Where the vote errs, some `K` voters all err.",
        )
        self.at_most_one = self.assume(
            "no error exceeds 1", "textbook", f"{FAILS} == 0", "K >= 1, M >= 2*K - 1, t >= 1", "K, M"
        )
        self.add(
            Tested,
            "thm5.majority",
            "where the vote errs",
            "The majority of `2*K - 1` voters errs on a point exactly when some `K` of them all do.",
            sizes="every label and every pattern of votes, for `K <= 4`",
            cases=finite.ballots,
            holds=finite.errs_with_a_majority,
        )
        self.add(
            Tested,
            "thm5.voters",
            "the algorithms' voters",
            "Each voter is consistent with its block, whether it learns from the earlier blocks too or not.",
            sizes=finite.SAMPLES,
            cases=finite.samples,
            holds=finite.voters_fit_their_blocks,
        )
        self._products()

    def _products(self) -> None:
        """(9) to (11), for any masses that are multiplied by a conditional probability at each stage."""
        self.words.quantity("q(k)", latex="q_{#1}")
        falls = for_all("k", "eps(k) == e^q(k)*eps(k - 1)", given="k >= 1", integer="k")
        chance = for_all("k", "q(k) <= 0", given="k >= 1", integer="k")
        total, i = "sum(q(i), i, 1, {})".format, symbols("i")
        split = standard("sum_split").at(f=Lambda(i, Function("q")(i)), a=1, b="k", c="k - 1")
        chained = self.prove(
            "thm5.product",
            "Simon's (10) and (11)",
            f"eps(k) == e^{total('k')}",
            ["eps(0) == 1, k >= 0", falls],
            "k",
            note="Here `e^q(k)` is the error of voter `k` given that the earlier ones err, as long as that is not `0`.",
            proof=induction(
                "k",
                base={0: conclude()},
                step=[
                    have(f"{total('k')} == {total('k - 1')} + q(k)", by=split),
                    calc(
                        "eps(k)",
                        equals("e^q(k)*eps(k - 1)", by=falls),
                        equals(f"e^({total('k - 1')} + q(k))", because="the induction hypothesis"),
                        equals(f"e^{total('k')}"),
                    ),
                ],
            ),
        )
        before = "eps(j + n - 1)"
        self.prove(
            "thm5.product.nesting",
            "Simon's (9)",
            "eps(j + n) <= eps(j)",
            ["eps(0) == 1, j >= 0, n >= 0", falls, chance],
            "j, n",
            proof=induction(
                "n",
                base={0: conclude()},
                step=[
                    have(f"{before} > 0", by=chained.at(k="j + n - 1")),
                    calc(
                        "eps(j + n)",
                        equals(f"e^q(j + n)*{before}", by=falls.at(k="j + n")),
                        at_most(before, by=chance.at(k="j + n")),
                        at_most("eps(j)", because="the induction hypothesis"),
                    ),
                ],
            ),
        )
