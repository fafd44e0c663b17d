"""The probabilities behind Theorems 5 and 7, and the facts about them that both proofs assume."""

from pacsym.papers.simon.lemma4 import Argument
from pacsym.papers.simon.section import Section

SETS = "binomial(2*K - 1, K)"  # of K voters
FAILS = "fails(C, K, M, t)"


class Voting(Section):
    def __init__(self, lemma4: Argument) -> None:
        super().__init__(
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
            )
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
