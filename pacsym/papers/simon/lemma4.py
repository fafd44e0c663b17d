"""Section 3, Lemma 4: how the iterated logarithm arises, and the sequence c_k of its constants."""

from typing import Any

from sympy import Symbol, symbols

from pacsym.derivation import (
    Derivation,
    above,
    at_most,
    below,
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
from pacsym.derivation.steps import Calc, Link, Step
from pacsym.errors import InputError
from pacsym.papers.digits import Constant, decimal
from pacsym.papers.paper import exact
from pacsym.papers.section import Section
from pacsym.papers.simon.consistent import ConsistentLearners
from pacsym.papers.simon.constants import PRINTED, Constants
from pacsym.papers.simon.notation import CONFIDENCE, RANGES, Z

m, d, delta, k, x, y, z, eta = symbols("m d delta k x y z eta")


class Argument(Section):
    """The definitions of Lemma 4, and a method for each of its parts."""

    def __init__(self, constants: Constants) -> None:
        self.offset, self.slope = exact("offset", constants.offset, above=-1), exact("slope", constants.slope, above=0)
        self.share = exact("share", constants.share, above=0, at_most=1)
        if self.share == 1:
            raise InputError("share must be below 1")
        self.factor = 4 / self.share  # a_k, from k = 2 on
        self.scaled_e = "e" if 2 * self.share == 1 else f"{2 * self.share}*e"
        self.second = f"log({8 * self.share}*e)" if constants.second is None else constants.second
        self.ceiling, self.as_printed = constants.ceiling, (self.offset, self.slope) == (0, 1)
        self.consistent = ConsistentLearners(constants)
        super().__init__(
            "simon",
            self.consistent.words.section(
                "Here `eps(k)` is any sequence, and `lambert_lower(x)` is the lower branch of Lambert's function.",
                title="Simon, section 3: Lemma 4",
            ),
        )
        words = self.words
        self.eps = words.quantity("eps(k)", latex=r"\epsilon_{#1}")
        self.c = words.sequence("c(k)", first=[0, self.second], step=self.next("c(k - 1)"), latex="c_{#1}")
        self.a = words.sequence("a(k)", first=[4], step=self.factor, latex="a_{#1}")
        self.bound = words.define(
            "bound(k, m, d, delta)",
            f"a(k)/m*max(c(k)*d + d*ell(k, {Z}), {CONFIDENCE})",
            latex=r"\epsilon_{ub}^{(#1)}(#2, #3, #4)",
        )
        # With s = offset/slope, the fixed point solves (c + s) 2^-(c + s) = 2^-s/(8e slope): Lambert's equation.
        shift = self.offset / self.slope
        self.lambert_argument = f"-ln(2)/({8 * self.slope * 2**shift}*e)"
        closed_form = f"-lambert_lower({self.lambert_argument})/ln(2)" + (f" - {shift}" if shift else "")
        self.limit = words.define("c_limit", closed_form, latex="c")

        logarithms, self.floor = self.consistent.logarithms, self.above_three()
        absorption = self.absorption(logarithms.total, logarithms.one_more)
        steps = self.lemma4(self.floor, logarithms.total, logarithms.one_more, absorption[-1])
        self.results += [self.floor, *absorption, *steps, *self.convergence(self.floor)]
        self.eq7, self.lemma = steps[1], steps[-1]
        self.printed_limit = words.term(constants.ceiling) if constants == PRINTED else None

    def numbers(self) -> list[Constant]:
        words = self.words
        terms = [
            Constant(words, f"simon.lemma4.c{index}", f"term {index} of the sequence c", words.term(self.c(index)))
            for index in range(2, 9)
        ]
        limit = words.term(self.limit)
        return [*terms, Constant(words, "simon.lemma4.limit", "the limit of the sequence c", limit, self.printed_limit)]

    def inner(self, previous: str) -> str:
        return str(self.offset + self.slope * Symbol(previous))

    def next(self, previous: str) -> str:
        """The term of c that follows `previous`."""
        return f"log(8*e) + log({self.inner(previous)})"

    def successor(self, mass: str) -> str:
        """The right side of (7)."""
        return f"{self.factor}/m*max(d*log({self.scaled_e}*{mass}*m/d), {CONFIDENCE})"

    def result(self, id: str, show: object, title: str, *given: object, **details: Any) -> Derivation:
        return self.state(id, title, show, *given, **details)

    def above_three(self) -> Derivation:
        c = self.c
        return self.result("lemma4.increasing.floor", c(k) > 3, "the constants stay large", k >= 2, whole=k).proof(
            induction(
                k,
                base={2: calc(c(2), equals(self.second, by=definition(c(2))), above(3))},
                step=calc(
                    c(k),
                    equals(self.next("c(k - 1)"), by=definition(c(k))),
                    above(self.next("3"), because="the induction hypothesis"),
                    above(3),
                ),
            )
        )

    def convergence(self, floor: Derivation) -> list[Derivation]:
        """c_k rises to the fixed point of its recursion."""
        c, limit, next = self.c, self.limit, self.next
        large = have(c(k - 1) > 3, by=floor.at(k=k - 1))

        def stays_below(bound: str, finish: Link) -> list[Step]:
            """The recursion keeps the order, so c_(k-1) < bound carries over."""
            unfold = equals(next("c(k - 1)"), by=definition(c(k)))
            return [large, calc(c(k), unfold, below(next(bound), because="the induction hypothesis"), finish)]

        increasing = self.result(
            "lemma4.increasing", "c(k) < c(k + 1)", "the constants increase", k >= 1, whole=k
        ).proof(
            induction(
                k,
                base={
                    1: calc(c(1), equals(0, by=definition(c(1))), below(c(2))),
                    2: calc(c(2), below(next("c(2)")), equals(c(3), by=definition(c(3)))),
                },
                step=stays_below("c(k)", equals(c(k + 1), by=definition(c(k + 1)))),
            )
        )
        fixed = self.result("lemma4.fixed-point", f"c_limit == {next('c_limit')}", "the fixed point").proof(
            conclude(
                by=standard("lambert_equation").at(x=self.lambert_argument),
            )
        )
        inner_x, inner_y, slope = self.inner("x"), self.inner("y"), self.slope
        contraction = self.result(
            "lemma4.contraction",
            f"log({inner_y}) - log({inner_x}) <= (y - x)/2",
            "the recursion contracts",
            "3 < x <= y",
        ).calc(
            f"log({inner_y}) - log({inner_x})",
            equals(f"ln(({inner_y})/({inner_x}))/ln(2)"),
            at_most(
                f"(y - x)/(({x + self.offset / slope})*ln(2))",
                by=standard("ln_above").at(u=f"({inner_y})/({inner_x})"),
            ),
            at_most("(y - x)/2", by="x > 3"),
        )

        def halved(low: str, high: str, by: object, because: str = "") -> Calc:
            return calc(
                f"{high} - {low}",
                equals(f"log({self.inner(high)}) - log({self.inner(low)})", by=by, because=because),
                at_most(f"({high} - {low})/2", by=contraction.at(x=low, y=high)),
            )

        unique = self.result(
            "lemma4.unique", "x == c_limit", "the fixed point is unique", x > 3, f"x == {next('x')}"
        ).proof(
            cases(
                x <= limit,
                then=[halved("x", "c_limit", fixed, "the hypothesis"), conclude(by="c_limit - x >= 0")],
                otherwise=[halved("c_limit", "x", fixed, "the hypothesis"), conclude(by="x - c_limit >= 0")],
            ),
        )
        self.bounded = bounded = self.result(
            "lemma4.bounded", c(k) < limit, "the constants are bounded", k >= 1, whole=k
        ).proof(
            induction(
                k,
                base={1: have(c(1) < limit), 2: have(c(2) < limit)},
                step=stays_below("c_limit", equals(limit, by=fixed)),
            )
        )
        rate = self.result("lemma4.rate", "c_limit - c(k) <= 2^(4 - k)", "a geometric rate", k >= 2, whole=k).proof(
            induction(
                k,
                base={2: have("c_limit - c(2) <= 4")},
                step=[
                    large,
                    have(c(k - 1) < limit, by=bounded.at(k=k - 1)),
                    calc(
                        "c_limit - c(k)",
                        equals(
                            f"log({self.inner('c_limit')}) - log({self.inner('c(k - 1)')})",
                            by=[fixed, definition(c(k))],
                        ),
                        at_most("(c_limit - c(k - 1))/2", by=contraction.at(x=c(k - 1), y=limit)),
                        at_most("2^(4 - k)", because="the induction hypothesis"),
                    ),
                ],
            )
        )
        converges = self.result(
            "lemma4.converges",
            "abs(c(k) - c_limit) <= eta",
            "convergence",
            eta > 0,
            k >= 2,
            "k >= 4 - log(eta)",
            whole=k,
        ).calc(
            "abs(c(k) - c_limit)",
            equals("c_limit - c(k)", by=bounded),
            at_most("2^(4 - k)", by=rate),
            at_most(eta, by="k >= 4 - log(eta)"),
        )
        value = decimal(self.words.term(limit), 11)
        digits = self.result("lemma4.limit.value", f"abs(c_limit - {value}) < 1e-10", "the value of the limit")
        ceiling = self.result("lemma4.limit", f"c_limit < {self.ceiling}", "a bound on the limit")
        margin = decimal(self.words.term(f"{self.ceiling} - c_limit"), 3)
        ceiling.note = (
            f"The limit is {value} to ten places, so {self.ceiling} is an upper bound with a margin of {margin}."
        )
        place = self.result("lemma4.fixed-point.range", limit > 3, "the fixed point is above `3`")
        return [increasing, fixed, place, contraction, unique, bounded, rate, converges, ceiling, digits]

    def absorption(self, total: Derivation, one_more: Derivation) -> list[Derivation]:
        """How a constant passes through a logarithm, where the paper loses most. The last result is the step."""
        before, inner = "ell(k - 1, z)", self.inner("x")
        step = self.result(
            "lemma4.absorb",
            f"log(x + {before}) <= log({inner}) + ell(k, z)",
            "one more logarithm",
            x >= 2,
            z > 0,
            k >= 2,
            whole=k,
        ).proof(have(f"{before} >= 2", by=total.at(k=k - 1)))
        if self.as_printed:
            product = self.result("lemma4.sum-product", x + y <= x * y, "a sum is at most a product", x >= 2, y >= 2)
            product = product.calc(
                x + y, equals("x*y + 1 - (x - 1)*(y - 1)"), at_most(x * y, by="(x - 1)*(y - 1) >= 1")
            )
            return [
                product,
                step.calc(
                    f"log(x + {before})",
                    at_most(f"log(x*{before})", by=product.at(y=before)),
                    equals(f"log(x) + log({before})"),
                    at_most("log(x) + ell(k, z)", by=one_more),
                ),
            ]
        product = self.result(
            "lemma4.sum-product", f"x + y <= ({inner})*max(4, y)", "a sum is at most a product", x >= 2, y >= 2
        ).proof(
            cases(
                y <= 4,
                then=calc(
                    x + y, at_most(x + 4, by=y <= 4), at_most(f"4*({inner})"), equals(f"({inner})*max(4, y)", by=y <= 4)
                ),
                otherwise=calc(x + y, at_most(f"({inner})*y", by=y > 4), equals(f"({inner})*max(4, y)", by=y > 4)),
            )
        )
        return [
            product,
            step.calc(
                f"log(x + {before})",
                at_most(f"log(({inner})*max(4, {before}))", by=product.at(y=before)),
                equals(f"log({inner}) + max(2, log({before}))", by="log(4) == 2"),
                equals(f"log({inner}) + ell(k, z)", by=definition("ell(k, z)")),
            ),
        ]

    def lemma4(
        self, floor: Derivation, total: Derivation, one_more: Derivation, absorb: Derivation
    ) -> list[Derivation]:
        """The induction. The recursion is an inequality, which is all that Theorem 5 provides."""
        eps, bound, a, c = self.eps, self.bound, self.a, self.c
        share, later = self.share, self.factor
        e = self.scaled_e
        first = "eps(1) <= eps_ub(m, d, delta)"

        def recursion(before: str, now: str) -> str:
            return f"eps({now}) <= eps({before})*min(1, eps_ub({share}*eps({before})*m, d, delta))"

        def holds(index: str) -> str:
            return f"eps({index}) <= bound({index}, m, d, delta)"

        def either(term: str, factor: object = later) -> str:
            return f"{factor}/m*max({term}, {CONFIDENCE})"

        def level(index: str) -> str:
            return f"c({index})*d + d*ell({index}, {Z})"

        eq7 = self.result(
            "lemma4.eq7",
            f"x*eps_ub({share}*x*m, d, delta) == {self.successor('x')}",
            "Simon's (7)",
            RANGES,
            x > 0,
        ).proof(conclude(by=definition("eps_ub(m, d, delta)")))
        base = self.result("lemma4.base", holds("1"), "the first term", RANGES, first).calc(
            eps(1),
            at_most(either(f"d*log({Z})", 4), by=definition("eps_ub(m, d, delta)"), because="the hypothesis"),
            at_most(either(f"d*ell(1, {Z})", 4), by=definition(f"ell(1, {Z})")),
            equals(bound(1, m, d, delta), by=["a(1) == 4", "c(1) == 0"]),
        )

        def onward(before: str, now: str, factor: object, logarithm: Calc) -> Step:
            """From one term to the next, by which side of the maximum is larger."""
            return cases(
                f"{level(before)} <= {CONFIDENCE}",
                then=calc(
                    f"eps({now})",
                    at_most(f"eps({before})", because="the recursion"),
                    at_most(f"{factor}/m*{CONFIDENCE}", because=f"the bound on `eps({before})`"),
                    at_most(f"bound({now}, m, d, delta)", by=f"a({now}) == {later}"),
                ),
                otherwise=[
                    have(f"eps({before}) <= {factor}/m*({level(before)})", because=f"the bound on `eps({before})`"),
                    logarithm,
                    calc(
                        f"eps({now})",
                        at_most(f"eps({before})*eps_ub({share}*eps({before})*m, d, delta)", because="the recursion"),
                        equals(self.successor(f"eps({before})"), by=eq7.at(x=f"eps({before})")),
                        at_most(either(level(now)), because="the last display"),
                        equals(f"bound({now}, m, d, delta)", by=f"a({now}) == {later}"),
                    ),
                ],
            )

        k2 = self.result(
            "lemma4.k2", holds("2"), "the second term", RANGES, eps(1) > 0, holds("1"), recursion("1", "2")
        )
        k2 = k2.proof(
            onward(
                "1",
                "2",
                4,
                calc(
                    f"log({e}*eps(1)*m/d)",
                    at_most(f"log({8 * share}*e*ell(1, {Z}))", by="c(1) == 0"),
                    at_most(f"log({8 * share}*e) + ell(2, {Z})", by=one_more.at(k=2, z=Z)),
                    at_most(f"c(2) + ell(2, {Z})", by=definition(c(2))),
                ),
            )
        )
        given = [RANGES, k >= 3, eps(k - 1) > 0, holds("k - 1"), recursion("k - 1", "k")]
        step = self.result("lemma4.step", holds("k"), "the later terms", *given, whole=k).proof(
            have(f"a(k - 1) == {later}", by=definition(a(k - 1))),
            have(f"a(k) == {later}", by=definition(a(k))),
            have(c(k - 1) > 3, by=floor.at(k=k - 1)),
            have(f"ell(k - 1, {Z}) >= 2", by=total.at(k=k - 1, z=Z)),
            have(c(k) > 3, by=floor),
            have(f"ell(k, {Z}) >= 2", by=total.at(z=Z)),
            onward(
                "k - 1",
                "k",
                later,
                calc(
                    f"log({e}*eps(k - 1)*m/d)",
                    at_most(f"log(8*e*(c(k - 1) + ell(k - 1, {Z})))", because="the last inequality"),
                    at_most(f"{self.next('c(k - 1)')} + ell(k, {Z})", by=absorb.at(x=c(k - 1), z=Z)),
                    equals(f"c(k) + ell(k, {Z})", by=definition(c(k))),
                ),
            ),
        )
        positive = for_all(k, eps(k) > 0, given=k >= 1, integer=k)
        recurs = for_all(k, recursion("k - 1", "k"), given=k >= 2, integer=k)
        lemma = self.result(
            "lemma4",
            holds("k"),
            "Simon's Lemma 4",
            RANGES,
            k >= 1,
            first,
            positive,
            recurs,
            whole=k,
            heading="theorem",
        ).proof(
            induction(
                k,
                base={1: conclude(by=base), 2: conclude(by=[positive.at(k=1), recurs.at(k=2), k2])},
                step=conclude(by=[positive.at(k=k - 1), recurs, step]),
            )
        )
        return [base, eq7, k2, step, lemma]
