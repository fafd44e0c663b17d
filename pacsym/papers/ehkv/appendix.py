"""The appendix: a decision list is a linear threshold, and so its class has dimension of the order of n^k."""

from pacsym.derivation import Assumed, Derivation, at_least, at_most, calc, cases, conclude, equals, have, induction
from pacsym.derivation.steps import Step
from pacsym.papers.ehkv import small_cases
from pacsym.papers.ehkv.applications import KDNF, TERMS, Applications
from pacsym.papers.ehkv.complexity import CONFIDENCE, SMALL, suffices
from pacsym.papers.ehkv.corollaries import Corollaries
from pacsym.papers.findings import Cited, Refuted, Tested

LISTS = "kdl(n, k)"


class Appendix(Corollaries):
    def __init__(self, applications: Applications) -> None:
        setting = """Fix a decision list and an input, and count the items from the end, going on past the first
            with any items at all. Item `j` has the label `b(j)`,
            and `x(j)` is `1` if its literal is true, and otherwise `0`. The last `j` items form a list with the value
            `L(j)`. The paper's rules give that list a linear form with the value `P(j)`, whose weights add up to
            `W(j)`, and a threshold `tau(j)`. The class of decision lists over `n` variables whose tests are monomials
            of at most `k` literals is `kdl(n, k)`."""
        super().__init__(
            applications.complexity, applications.words.section(setting, title="EHKV, appendix: decision lists")
        )
        self.applications = applications
        for name in ("b", "x", "L", "P", "W"):
            self.words.quantity(f"{name}(j)", latex=f"{name}_{{#1}}")
        self.words.quantity("tau(j)", latex=r"\tau_{#1}")
        self.words.quantity(LISTS, latex=r"\mathsf{DL}_{#1,#2}")
        self._finite(self._rules())
        self._theorem7()

    def _rules(self) -> Derivation:
        empty = self.assume(
            "the empty list",
            "modelling",
            ["L(0) == 0", "P(0) == 0", "W(0) == 0", "tau(0) == 1"],
            note="With this start, the rule for the label `1` gives a last item the weight `1`, as in the paper.",
        )
        one = self.assume(
            "the rule for the label 1",
            "modelling",
            [
                "P(j) == P(j - 1) + tau(j - 1)*x(j)",
                "W(j) == W(j - 1) + tau(j - 1)",
                "tau(j) == tau(j - 1)",
                "L(j) == x(j) + (1 - x(j))*L(j - 1)",
            ],
            "j >= 1, b(j) == 1",
            whole="j",
        )
        zero = self.assume(
            "the rule for the label 0",
            "modelling",
            [
                "P(j) == P(j - 1) + (1 + W(j - 1))*(1 - x(j))",
                "W(j) == 2*W(j - 1) + 1",
                "tau(j) == tau(j - 1) + 1 + W(j - 1)",
                "L(j) == (1 - x(j))*L(j - 1)",
            ],
            "j >= 1, b(j) != 1",
            whole="j",
        )
        bit = self.assume("truth values", "modelling", "x(j) == 0", "j >= 1, x(j) != 1", whole="j")
        share = self.assume("truth values are bounded", "modelling", "0 <= x(j) <= 1", "j >= 1", whole="j")
        before = [f"{each} >= 0" for each in _signs("j - 1")]

        def stays_nonnegative(rule: Assumed, *values: str) -> list[Step]:
            pairs = zip(_signs("j"), values, strict=True)
            return [*(calc(each, equals(value, by=rule), at_least(0)) for each, value in pairs), conclude()]

        slack, weight = "(W(j - 1) - P(j - 1))", "(1 + W(j - 1))"
        after_one = ["P(j - 1) + tau(j - 1)*x(j)", f"{slack} + tau(j - 1)*(1 - x(j))", "tau(j - 1)"]
        after_zero = [f"P(j - 1) + {weight}*(1 - x(j))", f"{slack} + {weight}*x(j)", f"tau(j - 1) + {weight}"]

        signs = self.prove(
            "thm7.signs",
            "the form lies between `0` and the total weight",
            "min({}, min({}, {})) >= 0".format(*_signs("j")),
            "j >= 0",
            whole="j",
            proof=induction(
                "j",
                base={0: conclude(by=empty)},
                step=[
                    *(have(each, because="the induction hypothesis") for each in before),
                    have("W(j - 1) >= 0"),
                    have("x(j) >= 0", by=share),
                    have("x(j) <= 1", by=share),
                    cases(
                        "b(j) == 1",
                        then=stays_nonnegative(one, *after_one),
                        otherwise=stays_nonnegative(zero, *after_zero),
                    ),
                ],
            ),
        )
        blocked = self.prove(
            "thm7.zero-rule",
            "an item with the label `0` that fires",
            "P(j) <= tau(j) + W(j)",
            "j >= 0",
            whole="j",
            note="Such an item adds nothing to the form, and raises the threshold to `tau(j) + W(j) + 1`.",
            proof=calc("P(j)", at_most("W(j)", by=signs), at_most("tau(j) + W(j)", by=signs)),
        )

        def margin(j: str) -> str:
            return f"(2*L({j}) - 1)*(2*P({j}) - 2*tau({j}) + 1)"

        def passes(rule: Assumed) -> list[Step]:
            return [
                have("L(j) == L(j - 1)", by=[bit, rule]),
                have("P(j) - tau(j) == P(j - 1) - tau(j - 1)", by=[bit, rule]),
                calc(
                    margin("j"),
                    equals("(2*L(j - 1) - 1)*(2*P(j) - 2*tau(j) + 1)"),
                    equals(margin("j - 1")),
                    at_least(1, because="the induction hypothesis"),
                ),
            ]

        accepts = [
            have("L(j) == 1", by=one),
            have("P(j - 1) >= 0", by=signs.at(j="j - 1")),
            have("P(j) >= tau(j)", by=one),
            conclude(),
        ]
        rejects = [
            have("L(j) == 0", by=zero),
            calc(
                "P(j)",
                equals("P(j - 1)", by=zero),
                at_most("tau(j - 1) + W(j - 1)", by=blocked.at(j="j - 1")),
                equals("tau(j) - 1", by=zero),
            ),
            conclude(),
        ]
        return self.prove(
            "thm7.rules",
            "a decision list is a threshold",
            f"{margin('j')} >= 1",
            "j >= 0",
            whole="j",
            heading="theorem",
            note="That is, `P(j) >= tau(j)` if the list accepts, and `P(j) <= tau(j) - 1` if it rejects.",
            proof=induction(
                "j",
                base={0: conclude(by=empty)},
                step=cases(
                    "x(j) == 1",
                    then=cases("b(j) == 1", then=accepts, otherwise=rejects),
                    otherwise=cases("b(j) == 1", then=passes(one), otherwise=passes(zero)),
                ),
            ),
        )

    def _finite(self, rules: Derivation) -> None:
        self.add(
            Refuted,
            "thm7.base",
            "the base case of EHKV Theorem 7",
            "Deleting last items with the label `0` leaves a list that ends with the label `1`.",
            example="A list whose labels are all `0` shrinks to the empty list, for which there is no base case.",
            confirm=small_cases.zero_list_is_left_out,
            repair=rules,
            tacit=True,
            note="It is a small gap in the proof: the induction can start from the empty list and the threshold `1`.",
        )
        self.add(
            Tested,
            "thm7.rules.small",
            "the rules of the appendix",
            "The weights and the threshold that the rules give to a list of literals compute the same function.",
            sizes="lists of up to three items over two variables",
            cases=small_cases.short_lists,
            holds=small_cases.is_threshold,
        )
        self.add(
            Cited,
            "kdl.proper",
            "decision lists",
            f"For `k < n`, `{LISTS}` strictly contains the DNF formulas of width `k`, and likewise the CNF formulas.",
            source="Rivest",
            note="The paper takes `k` as fixed, and so leaves out this range. At `k == n` the three classes are equal.",
        )
        self.add(
            Tested,
            "kdl.proper.small",
            "decision lists",
            f"""`{LISTS}` contains the DNF and the CNF formulas of width `k`, strictly just if `k < n`, and its
            dimension is between `binomial(n, k)` and `{TERMS} + 1`.""",
            sizes="`n <= 3`, and every `k` up to `n`",
            cases=lambda: small_cases.widths(3),
            holds=small_cases.decision_lists,
        )

    def _theorem7(self) -> None:
        given = f"n >= 1, k >= 1, p >= {TERMS}"
        contains = self.assume(
            "lists contain formulas",
            "cited",
            f"vc({LISTS}) >= vc({KDNF})",
            "n >= 1, k >= 1",
            whole="n, k",
            note="This is due to Rivest.",
        )
        embedding = self.assume(
            "a variable for each monomial",
            "argued here",
            f"vc({LISTS}) <= vc(halfspaces(p))",
            given,
            whole="n, k, p",
            note="""There are at most `p` monomials. With a coordinate for each, a list tests single coordinates, and
            the rules above make it a half-space. The images of a shattered set are then shattered by half-spaces.""",
        )
        dimension = self.prove(
            "thm7",
            "EHKV Theorem 7",
            f"vc({LISTS}) <= p + 1",
            given,
            whole="n, k, p",
            heading="theorem",
            note="""The first assumed fact is most of the theorem. Its arithmetic is ehkv.thm7.rules, but the passage
            from there to dimensions is argued in words.""",
            proof=calc(
                f"vc({LISTS})",
                at_most("vc(halfspaces(p))", by=embedding),
                equals("p + 1", by=[f"{TERMS} >= 1", self.applications.dimensions["halfspaces"].at(n="p")]),
            ),
        )
        self.prove(
            "thm7.lower",
            "EHKV Theorem 7, from below",
            f"vc({LISTS}) >= (n/k)^k",
            "1 <= k <= n",
            whole="n, k",
            proof=calc(
                f"vc({LISTS})",
                at_least(f"vc({KDNF})", by=contains),
                at_least("binomial(n, k)", by=self.applications.kdnf_shatter),
                at_least("(n/k)^k", by=self.applications.binomial),
            ),
        )
        self.choices(
            "kdl", "decision lists", LISTS, self.applications.binomial, contains, self.applications.kdnf_shatter
        )
        note = "No monomial need occur twice, so each of `p` places is empty, or holds a monomial with a label."
        size = self.size("decision lists", LISTS, "(3*p)^p", given, "n, k, p", note)
        self.prove(
            "kdl.samples",
            "decision lists: examples that suffice",
            suffices(LISTS),
            [f"{given}, {SMALL}, m >= 1", f"m >= 52*({CONFIDENCE} + p*min(ln(1/epsilon), ln(3*p)))/epsilon"],
            whole="m, n, k, p",
            heading="corollary",
            note="For fixed `k`, `p` is of the order of `n^k`, and `ln(3*p)` of the order of `ln(n)`.",
            proof=[
                have("p >= 1", by=f"{TERMS} >= 1"),
                cases(
                    "ln(1/epsilon) <= ln(3*p)",
                    then=conclude(by=[dimension, self.complexity.by_dimension.at(C=LISTS, v="2*p")]),
                    otherwise=[
                        have(f"ln(card({LISTS})) <= ln((3*p)^p)", by=size),
                        conclude(by=[size, self.complexity.by_counting.at(C=LISTS, s="p*ln(3*p)")]),
                    ],
                ),
            ],
        )


def _signs(j: str) -> list[str]:
    """What is never negative."""
    return [f"P({j})", f"W({j}) - P({j})", f"tau({j})"]
