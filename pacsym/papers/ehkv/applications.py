"""Sections 4 and 5: the sample sizes of particular classes. Each O and Omega has an explicit constant and range."""

from pacsym.derivation import (
    Assumed,
    at_least,
    at_most,
    calc,
    conclude,
    equals,
    have,
    induction,
    standard,
)
from pacsym.papers.ehkv import small_cases
from pacsym.papers.ehkv.complexity import BEHW, CONFIDENCE, SMALL, Complexity, suffices
from pacsym.papers.ehkv.corollaries import Corollaries
from pacsym.papers.findings import Cited, Refuted, Tested

TERMS = "(2*n + 1)^k"  # at least the number of monomials of at most k literals
KDNF = "kdnf(n, k)"


class Applications(Corollaries):
    def __init__(self, complexity: Complexity) -> None:
        setting = """Over `n` Boolean variables, `monomials(n)` is the class of monomials, `symmetric(n)` that of
            symmetric functions, and `kdnf(n, k)` that of disjunctions of monomials of at most `k` literals. With at
            most `l` such terms it is `lterm(n, k, l)`, and with `k` terms of any length `kterm(n, k)`. In `n` real
            dimensions, `halfspaces(n)` are the half-spaces and `boxes(n)` the axis-parallel rectangles."""
        super().__init__(complexity, complexity.words.section(setting, title="EHKV, section 4: particular classes"))
        for head, name in {"monomials": "Mon", "symmetric": "Sym", "halfspaces": "Half", "boxes": "Box"}.items():
            self.words.quantity(f"{head}(n)", latex=rf"\mathsf{{{name}}}_{{#1}}")
        self.words.quantity("kdnf(n, k)", latex=r"\mathsf{DNF}_{#1,#2}")
        self.words.quantity("kterm(n, k)", latex=r"\mathsf{Terms}_{#1,#2}")
        self.words.quantity("lterm(n, k, l)", latex=r"\mathsf{DNF}_{#1,#2,#3}")
        self._monomials()
        self._kdnf()
        self._symmetric()
        self._kterm()
        self._lterm()
        self._geometry()

    def _monomials(self) -> None:
        shattered = self.assume(
            "monomials shatter",
            "argued here",
            "vc(monomials(n)) >= n",
            "n >= 1",
            whole="n",
            note="Of the `n` points with a single zero, each variable rejects just one, and they can be chosen freely.",
        )
        note = "A variable occurs plain, negated or not at all. The empty concept is one more."
        size = self.size("monomials", "monomials(n)", "3^n + 1", "n >= 1", "n", note)
        tested = self.add(
            Tested,
            "monomials",
            "monomials, on small cases",
            "Monomials shatter the `n` points with a single zero, and with the empty concept there are `3^n + 1`.",
            sizes="`n <= 4`",
            cases=lambda: range(1, 5),
            holds=small_cases.monomials,
        )
        self.add(
            Refuted,
            "monomials.count",
            "the number of monomials",
            "The monomials over `n` variables define `3^n` concepts.",
            example="For `n == 1` the conjunctions of literals define four concepts, the empty one among them.",
            confirm=small_cases.has_empty_monomial,
            repair=tested,
            note="It is a slip at most, and none if a monomial may not contain a variable and its negation.",
        )
        self.count = self.prove(
            "monomials.logarithm",
            "the logarithm of the number of monomials",
            "ln(3^n + 1) <= 2*n",
            "n >= 1",
            proof=calc(
                "ln(3^n + 1)",
                at_most("ln(2*3^n)", by="1 <= 3^n"),
                equals("ln(2) + n*ln(3)"),
                at_most("n*(ln(2) + ln(3))", by="n >= 1"),
                at_most("2*n"),
            ),
        )
        self.necessary("monomials", "monomials", "monomials(n)", "n", "n >= 2", "n", shattered)
        logarithms = "ln(card(monomials(n))) <= ln(3^n + 1)"
        self.counted("monomials", "monomials", "monomials(n)", "2*n", "n >= 1", "n", size, logarithms, self.count)
        self.monomials_shatter = shattered

    def _kdnf(self) -> None:
        self.kdnf_shatter = self.assume(
            "DNF formulas shatter",
            "argued here",
            f"vc({KDNF}) >= binomial(n, k)",
            "1 <= k <= n",
            whole="n, k",
            note="Of the points with exactly `k` ones, a term of `k` plain variables accepts just one.",
        )
        note = "A term fills `k` places with a literal or a blank, and a formula is a set of terms."
        size = self.size("DNF formulas", KDNF, f"2^({TERMS})", "n >= 1, k >= 1", "n, k", note)
        self.add(
            Tested,
            "kdnf",
            "DNF and CNF formulas",
            f"""`{KDNF}` has at most `2^({TERMS})` concepts, and shatters the `binomial(n, k)` points with `k` ones. So
            do their complements, the CNF formulas with clauses of at most `k` literals.""",
            sizes="`n <= 3`, and every `k` up to `n`",
            cases=lambda: small_cases.widths(3),
            holds=small_cases.kdnf,
        )
        ratio = "(j + k)/k"
        shifted = self.prove(
            "kdnf.binomial.induction",
            "a binomial coefficient from below",
            f"binomial(j + k, k) >= ({ratio})^k",
            "j >= 0, k >= 1",
            whole="j, k",
            proof=induction(
                "k",
                base={1: conclude()},
                step=[
                    have(f"ln({ratio}) <= ln((j + k - 1)/(k - 1))", by=f"{ratio} <= (j + k - 1)/(k - 1)"),
                    calc(
                        "binomial(j + k, k)",
                        equals(f"{ratio}*binomial(j + k - 1, k - 1)"),
                        at_least(f"{ratio}*((j + k - 1)/(k - 1))^(k - 1)", because="the induction hypothesis"),
                        at_least(
                            f"{ratio}*({ratio})^(k - 1)", by=f"((j + k - 1)/(k - 1))^(k - 1) >= ({ratio})^(k - 1)"
                        ),
                        equals(f"({ratio})^k"),
                    ),
                ],
            ),
        )
        self.binomial = self.prove(
            "kdnf.binomial",
            "the order of a binomial coefficient",
            "binomial(n, k) >= (n/k)^k",
            "1 <= k <= n",
            whole="n, k",
            proof=conclude(by=shifted.at(j="n - k")),
        )
        self.choices("kdnf", "DNF formulas", KDNF, self.binomial, self.kdnf_shatter)
        logarithms = f"ln(card({KDNF})) <= ln(2^({TERMS}))"
        self.counted("kdnf", "DNF formulas", KDNF, TERMS, "n >= 1, k >= 1", "n, k", size, logarithms)

    def _symmetric(self) -> None:
        concepts, name = "symmetric(n)", "symmetric functions"
        facts = self.assume(
            name,
            "argued here",
            [f"vc({concepts}) >= n + 1", f"card({concepts}) == 2^(n + 1)"],
            "n >= 1",
            whole="n",
            note="Such a function is a free choice of a value for each number of ones, from `0` to `n`.",
        )
        self.add(
            Tested,
            "symmetric",
            name,
            "There are `2^(n + 1)` symmetric functions, and their dimension is `n + 1`.",
            sizes="`n <= 4`",
            cases=lambda: range(1, 5),
            holds=small_cases.symmetric,
        )
        self.necessary("symmetric", name, concepts, "n + 1", "n >= 1", "n", facts)
        self.counted(
            "symmetric", name, concepts, "n + 1", "n >= 1", "n", facts, f"ln(card({concepts})) <= ln(2^(n + 1))"
        )

    def _kterm(self) -> None:
        concepts, given = "kterm(n, k)", "n >= 1, k >= 1"
        size = self.size("k-term formulas", concepts, "(3^n + 1)^k", given, "n, k", "Each term is a monomial.")
        contains = self.assume(
            "one term",
            "modelling",
            f"vc({concepts}) >= vc(monomials(n))",
            given,
            whole="n, k",
            note="Terms may repeat.",
        )
        self.prove(
            "kterm",
            "the dimension of `k`-term formulas",
            f"vc({concepts}) <= 3*k*n",
            given,
            whole="n, k",
            proof=calc(
                f"vc({concepts})",
                at_most(f"log2(card({concepts}))", by=[size, self.complexity.logarithm.at(C=concepts)]),
                at_most("log2((3^n + 1)^k)", by=size),
                at_most("2*k*n/ln(2)", by=self.count),
                at_most("3*k*n"),
            ),
        )
        self.necessary(
            "kterm", "`k`-term formulas", concepts, "n", "n >= 2, k >= 1", "n, k", contains, self.monomials_shatter
        )
        self.add(
            Tested,
            "kterm.small",
            "`k`-term formulas",
            f"`{concepts}` has at most `(3^n + 1)^k` concepts, and a dimension between `n` and `3*k*n`.",
            sizes="`n <= 3` and `k <= 2`",
            cases=lambda: [(n, k) for n in (1, 2, 3) for k in (1, 2)],
            holds=small_cases.kterm,
            note="The paper writes O for the lower bound on their sample size, where Omega is meant.",
        )
        self.add(
            Cited,
            "kterm.hardness",
            "hardness",
            "For `k >= 2` it is NP-hard to learn `k`-term formulas by hypotheses of the same form.",
            source="Pitt and Valiant",
        )

    def _lterm(self) -> None:
        concepts, order = "lterm(n, k, l)", "l*ln(n/l)"
        blocks = self.assume(
            "blocks of variables",
            "argued here",
            f"vc({concepts}) >= l*r",
            "k >= 1, l >= 1, r >= 0, r <= log2(n/l), n >= 1",
            whole="n, k, l, r",
            note="""Take `l` disjoint blocks of `2^r` variables. For each block take `r` points that are zero outside
            it, and on which its variables show all `2^r` patterns. A variable from each block gives any labelling.""",
        )
        note = "Each of the `k*l` places holds a literal or one of the two constants."
        given = "n >= 1, k >= 1, l >= 1"
        size = self.size("short formulas", concepts, "(2*n + 2)^(k*l)", given, "n, k, l", note)
        bits = "floor(log2(n/l))"
        self.prove(
            "lterm.vc.lower",
            "few short terms: the dimension from below",
            f"vc({concepts}) >= {order}/2",
            "k >= 1, l >= 1, n >= 2, n >= 2*l",
            whole="n, k, l",
            proof=[
                have("log2(n/l) >= 1", by="log2(n/l) >= log2(2)"),
                have(
                    f"{bits} >= 1",
                    by=[standard("floor_above").at(x="log2(n/l)"), standard("integer_gap").at(a=0, b=bits)],
                ),
                calc(
                    f"vc({concepts})",
                    at_least(f"l*{bits}", by=[standard("floor_below").at(x="log2(n/l)"), blocks.at(r=bits)]),
                    at_least(f"l*({bits} + 1)/2"),
                    at_least("l*log2(n/l)/2", by=standard("floor_above").at(x="log2(n/l)")),
                    at_least(f"{order}/2", by=["ln(n/l) >= 0", "ln(2) <= 1"]),
                ),
            ],
        )
        upper = self.prove(
            "lterm.vc.fixed",
            "few short terms: the dimension from above",
            f"vc({concepts}) <= 3*k/gamma*{order}",
            "n >= 3, k >= 1, l >= 1, gamma > 0, l <= n^(1 - gamma)",
            whole="n, k, l",
            proof=[
                have("gamma*ln(n) <= ln(n/l)", by="ln(l) <= ln(n^(1 - gamma))"),
                calc(
                    f"vc({concepts})",
                    at_most(f"log2(card({concepts}))", by=[size, self.complexity.logarithm.at(C=concepts)]),
                    at_most("log2((2*n + 2)^(k*l))", by=size),
                    at_most("k*l*log2(n^2)", by=["2*n + 2 <= n^2", "log2(2*n + 2) <= log2(n^2)"]),
                    at_most("3*k*l*ln(n)"),
                    at_most(f"3*k/gamma*{order}"),
                ),
            ],
        )
        self.add(
            Refuted,
            "lterm.vc",
            "the dimension of formulas with few short terms",
            f"For fixed `k`, `vc({concepts})` is of the order of `{order}`.",
            example="""At `l == n` that order is zero, and the dimension is at least `n`. For `k == 2`, terms that pair
            one of `l` selectors with one of the other variables shatter `l*floor(log2(n - l))` points. At `l == n/2`
            this is of the order of `n*ln(n)`, not `n`. Both sets are checked for small `n`.""",
            confirm=small_cases.many_terms_shatter,
            repair=upper,
            note="""A range is missing, and the finding depends on a reading: the claim holds if
            `l <= n^(1 - gamma)` for a fixed `gamma > 0`, as is surely meant. The repair is its upper half, and
            ehkv.lterm.vc.lower the other. The paper quotes the claim from other work.""",
        )

    def _geometry(self) -> None:
        source = "Wenocur and Dudley"
        shapes = [
            ("halfspaces", "half-spaces", "halfspaces(n)", "n + 1"),
            ("rectangles", "rectangles", "boxes(n)", "2*n"),
        ]
        self.dimensions: dict[str, Assumed] = {}
        for id, name, concepts, v in shapes:
            self.add(Cited, id, name, f"`vc({concepts}) == {v}`.", source=source)
            self.dimensions[id] = known = self.assume(
                f"dimension of {name}", "cited", f"vc({concepts}) == {v}", "n >= 1", whole="n", note=f"See {source}."
            )
            self.necessary(id, name, concepts, v, "n >= 1", "n", known)
            self.prove(
                f"{id}.upper",
                f"{name}: examples that suffice",
                suffices(concepts),
                f"n >= 1, {SMALL}, m >= 26*({CONFIDENCE} + ({v})*ln(1/epsilon))/epsilon",
                whole="m, n",
                heading="corollary",
                proof=conclude(by=[known, self.complexity.by_dimension.at(C=concepts, v=v)]),
            )
        claim = "An efficient learner of rectangles needs of the order of `n*ln(n/delta)/epsilon` examples at most."
        self.add(Cited, "rectangles.smallest", "a learner for rectangles", claim, source=BEHW)
        self.add(
            Cited,
            "open",
            "the open problem",
            f"""Some consistent learners need the factor `ln(1/epsilon)` of Theorem 6(i), and some learner never needs
            more than of the order of `vc(C)*{CONFIDENCE}/epsilon` examples.""",
            source="Haussler, Littlestone and Warmuth",
        )
