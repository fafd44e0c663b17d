"""Simon's Theorem 7 with 3 for 18, by an exponential moment. It uses that each voter has seen all earlier blocks."""

from pacsym.derivation import Derivation, at_least, at_most, calc, cases, conclude, equals, for_all, have, standard
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.papers.section import Section

FAILS, MOMENT, TOTAL = "nested_fails(d, M, t)", "moment(d, m)", "(2*d + ln(9/delta))"


class NestedVoters(Section):
    def __init__(self) -> None:
        super().__init__(
            "simon",
            Vocabulary(
                """The concepts are the sets of at most `d` points, and `f` is the target. As in Simon's algorithm, `M`
                examples are cut into three blocks of almost equal size, and voter `h_j` is a concept that is chosen
                from the first `j` blocks alone, and is consistent with them. Write `nested_fails(d, M, t)` for the
                probability that the majority has an error above `t`, and `moment(d, m)` for the mean of `e^(m*x)`,
                where `x` is that error and each block has at least `m` examples. And `missed(i, j, m)` is the mean of
                `e^(m*x)` for a mass `x` of two parts: those of at most `i` given points that two such blocks both miss,
                and those of at most `j` other points, chosen between the two blocks, that the second misses. Each
                is a supremum over all choices.""",
                title="After Simon (2015): the best constant in Theorem 7",
            ),
        )
        self.words.quantity(FAILS, latex="F_{#1}(#2, #3)")
        self.words.quantity(MOMENT, latex="G_{#1}(#2)")
        self.words.quantity("missed(i, j, m)", latex="H_{#1, #2}(#3)")
        self.theorem = self._theorem(self._moment())

    def _moment(self) -> Derivation:
        errors = self.assume(
            "where nested voters err",
            "argued here",
            f"{MOMENT} <= a*b",
            "d >= 1, m >= 1, missed(d, d, m) <= a, missed(0, d, m) <= b",
            "d, m",
            note="""Where the majority errs, `h_2` or `h_3` does, so the first two blocks miss that point. It lies
            in `f` or in `h_1`, or else it lies in `h_2` and the third block misses it too. Take the mean over the third
            block first, and then over the other two.""",
        )
        chance = "0 < w <= 1"
        product = self.assume(
            "the missed mass",
            "argued here",
            "missed(i, j, m) <= a^i*b^j",
            [
                "i >= 0, j >= 0, m >= 1",
                for_all("w", "1 + (1 - w)*w <= a", given=chance),
                for_all("w", "1 + (1/w - 1)*w <= b", given=chance),
            ],
            "i, j, m",
            note="""Give a point of mass `p` the weight `w == e^(-m*p)`. A block misses a given set with probability at
            most the product of its weights. Now `e^(m*x)` is a product of factors `1 + (1/w - 1)*I`, where `I`
            indicates a miss. Multiply out: the mean over the second block is at most what comes of putting `w` for
            each `I`. Each of the `i` points is then left with `1 + (1 - w)*J`, where `J` indicates a miss by the first
            block, and the same step applies again.""",
        )
        return self.prove(
            "thm7.best.moment",
            "the exponential moment",
            f"{MOMENT} <= 5^d",
            "d >= 1, m >= 1",
            "d, m",
            proof=[
                have("missed(d, d, m) <= (5/4)^d*2^d", by=product.at(i="d", j="d", a="5/4", b=2)),
                have("missed(0, d, m) <= 2^d", by=product.at(i=0, j="d", a="5/4", b=2)),
                calc(MOMENT, at_most("(5/4)^d*2^d*2^d", by=errors.at(a="(5/4)^d*2^d", b="2^d")), equals("5^d")),
            ],
        )

    def _theorem(self, moment: Derivation) -> Derivation:
        markov = self.assume(
            "Markov's inequality",
            "textbook",
            f"{FAILS} <= {MOMENT}*e^(-m*t)",
            "d >= 1, m >= 1, M >= 3*m",
            "d, m, M",
        )
        bounded = self.assume("no error exceeds 1", "textbook", f"{FAILS} == 0", "d >= 1, M >= 3, t >= 1", "d, M")
        blocks = self.prove(
            "thm7.best.blocks",
            "blocks of `m` examples",
            f"{FAILS} <= delta",
            "d >= 1, m >= 1, M >= 3*m, 0 < delta < 1, m*t >= d*ln(5) + ln(1/delta)",
            "d, m, M",
            proof=calc(
                FAILS,
                at_most(f"{MOMENT}*e^(-m*t)", by=markov),
                at_most("5^d*e^(-m*t)", by=moment),
                at_most("5^d*e^(-(d*ln(5) + ln(1/delta)))", because="the hypothesis"),
                equals("delta"),
            ),
        )
        m = "floor(M/3)"
        return self.prove(
            "thm7.best",
            "Simon's Theorem 7, with the best constant",
            f"{FAILS} <= delta",
            f"M >= 3, d >= 1, 0 < delta < 1, t >= 3/M*{TOTAL}",
            "M, d",
            heading="theorem",
            proof=cases(
                "t >= 1",
                then=calc(FAILS, equals(0, by=bounded), at_most("delta")),
                otherwise=[
                    have("t > 0", by=f"{TOTAL} > 0"),
                    calc(
                        f"{m}*t",
                        at_least("(M/3 - 1)*t", by=standard("floor_above").at(x="M/3")),
                        at_least(f"{TOTAL} - 1", because="the bounds on `t`"),
                        at_least("d*ln(5) + ln(1/delta)", by=["ln(5) < 2", "ln(9) > 1"]),
                    ),
                    conclude(by=[f"{m} >= 1", standard("floor_below").at(x="M/3"), blocks.at(m=m)]),
                ],
            ),
        )
