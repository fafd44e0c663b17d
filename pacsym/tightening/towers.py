"""Simon's Lemma 4 with the least constant that serves for every k.

A constant c passes through a logarithm almost unharmed where the other summand is at least some large T: from
c + max(T, l) comes log(8e) + log(1 + c/T) + max(log T, log l). Descending the tower 65536, 16, 4, 2 gives the optimum.
"""

from itertools import pairwise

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
)
from pacsym.papers.section import Section
from pacsym.papers.simon import CONFIDENCE, RANGES, Argument, Z

# Any start up to 2^65536 would do. This one leaves the constant within 10^-24 of the optimum.
START, TOWER = "2^64", (65536, 16, 4, 2)
_PAST_FIXED_POINT = "7.315"  # from here on, log(8*e*u) <= u


def _next(before: str) -> str:
    return f"{before}*min(1, eps_ub(1/2*{before}*m, d, delta))"


def _bound(level: str) -> str:
    return f"8/m*max(d*({level}), {CONFIDENCE})"


class Towers(Section):
    """`theorem` holds with the number `constant`, and `attained` shows that it is false below `floor`."""

    def __init__(self, lemma4: Argument) -> None:
        super().__init__(
            "simon",
            lemma4.words.section(
                "Here `eps(k)` is any sequence that meets the recursion of Simon's Lemma 4.",
                title="After Simon (2015): the best constant in Lemma 4",
            ),
        )
        self.lemma4, self.logarithms = lemma4, lemma4.consistent.logarithms
        self.positive = for_all("k", "eps(k) > 0", given="k >= 1", integer="k")
        self.recurs = for_all("k", f"eps(k) <= {_next('eps(k - 1)')}", given="k >= 2", integer="k")
        self.sequence = [RANGES, "k >= 2", "eps(1) <= eps_ub(m, d, delta)", self.positive, self.recurs]
        self.step, self.second = self._step(), self._second()

        constant, height = "5", START
        lemma = self._start(constant, height)
        for number, lower in enumerate(TOWER, 1):
            self.words.define(f"b_{number}", f"log(8*e) + log(1 + {constant}/{height})")
            lemma = self._descend(lemma, (constant, height), (f"b_{number}", str(lower)))
            constant, height = f"b_{number}", str(lower)
        self.name, self.constant = constant, self.words.term(constant)
        self.theorem = self.prove(
            "lemma4.best",
            "Simon's Lemma 4, with the best constant",
            f"eps(k) <= {_bound(f'{constant} + ell(k, {Z})')}",
            self.sequence,
            "k",
            heading="theorem",
            proof=[
                have(f"ell(k, {Z}) >= 2", by=self.logarithms.total.at(z=Z)),
                calc(
                    "eps(k)",
                    at_most(_bound(f"{constant} + max(2, ell(k, {Z}))"), by=lemma),
                    at_most(_bound(f"{constant} + ell(k, {Z})"), by=f"max(2, ell(k, {Z})) == ell(k, {Z})"),
                ),
            ],
        )
        self._attained()

    def value(self, above: str) -> Derivation:
        return self.prove("lemma4.best.value", "the constant", f"{self.name} < {above}")

    def _step(self) -> Derivation:
        """One turn of the recursion, from x to y."""
        before, after = "B + max(T, l)", "b + max(S, L)"
        constants = "B >= 0, T >= 2, l >= 2, S >= log(T), L >= log(l), b >= log(8*e) + log(1 + B/T)"
        absorb = self.prove(
            "lemma4.best.absorb",
            "a constant beside a large term",
            f"log(8*e*({before})) <= {after}",
            constants,
            proof=[
                have("log(max(T, l)) <= max(S, L)"),
                calc(
                    f"log(8*e*({before}))",
                    at_most("log(8*e*(1 + B/T)*max(T, l))", by="B <= B/T*max(T, l)"),
                    equals("log(8*e) + log(1 + B/T) + log(max(T, l))"),
                    at_most(after),
                ),
            ],
        )
        return self.prove(
            "lemma4.best.step",
            "one turn of the recursion",
            f"y <= {_bound(after)}",
            [RANGES, constants, f"0 < x <= {_bound(before)}", f"y <= {_next('x')}"],
            proof=cases(
                f"d*({before}) <= {CONFIDENCE}",
                then=calc(
                    "y",
                    at_most("x", because="the recursion"),
                    at_most(f"8/m*{CONFIDENCE}", because="the bound on `x`"),
                    at_most(_bound(after)),
                ),
                otherwise=[
                    have(f"x <= 8/m*d*({before})", because="the bound on `x`"),
                    calc("log(e*x*m/d)", at_most(f"log(8*e*({before}))"), at_most(after, by=absorb)),
                    calc(
                        "y",
                        at_most("x*eps_ub(1/2*x*m, d, delta)", because="the recursion"),
                        equals(self.lemma4.successor("x"), by=self.lemma4.eq7),
                        at_most(_bound(after), because="the last display"),
                    ),
                ],
            ),
        )

    def _second(self) -> Derivation:
        level, paper = f"b + max(S, ell(2, {Z}))", {result.id: result for result in self.lemma4.results}
        first_two = [self.positive.at(k=1), self.recurs.at(k=2), paper["simon.lemma4.base"], paper["simon.lemma4.k2"]]
        return self.prove(
            "lemma4.best.second",
            "the second term",
            f"eps(2) <= {_bound(level)}",
            [RANGES, "b >= log(4*e)", *self.sequence[2:]],
            proof=[
                calc(
                    "eps(2)",
                    at_most("bound(2, m, d, delta)", by=first_two),
                    equals(_bound(f"log(4*e) + ell(2, {Z})"), by=["a(2) == 8", "c(2) == log(4*e)"]),
                    at_most(_bound(level), by=f"log(4*e) + ell(2, {Z}) <= {level}"),
                ),
            ],
        )

    def _holds(self, index: str, constant: str, height: str) -> str:
        return f"eps({index}) <= {_bound(f'{constant} + max({height}, ell({index}, {Z}))')}"

    def _onward(self, before: tuple[str, str], after: tuple[str, str]) -> object:
        (B, T), (b, S) = before, after
        step = self.step.at(x="eps(k - 1)", y="eps(k)", B=B, T=T, b=b, S=S, l=f"ell(k - 1, {Z})", L=f"ell(k, {Z})")
        logarithms = [self.logarithms.total.at(k="k - 1", z=Z), self.logarithms.one_more.at(z=Z)]
        return conclude(by=[self.positive.at(k="k - 1"), self.recurs, *logarithms, step])

    def _start(self, constant: str, height: str) -> Derivation:
        level = constant, height
        return self.prove(
            "lemma4.best.start",
            "a bound that reproduces itself",
            self._holds("k", *level),
            self.sequence,
            "k",
            proof=induction(
                "k", base={2: conclude(by=self.second.at(b=constant, S=height))}, step=self._onward(level, level)
            ),
        )

    def _descend(self, lemma: Derivation, before: tuple[str, str], after: tuple[str, str]) -> Derivation:
        return self.prove(
            f"lemma4.best.from{after[1]}",
            f"down to `{after[1]}`",
            self._holds("k", *after),
            self.sequence,
            "k",
            proof=induction(
                "k",
                base={2: conclude(by=self.second.at(b=after[0], S=after[1]))},
                step=[have(self._holds("k - 1", *before), by=lemma.at(k="k - 1")), self._onward(before, after)],
            ),
        )

    def _attained(self) -> None:
        """The recursion with equality, at a sample size where the sixth logarithm is exactly 2.

        No arithmetic reaches that size, so both results hold on ranges that include it and small sizes too."""
        factor = "eps_ub(1/2*x*m, d, delta)"
        rises = self.prove(
            "lemma4.ceiling.step",
            "one turn, from below",
            "y >= 8*d/m*v",
            [RANGES, f"u >= {_PAST_FIXED_POINT}, v <= log(8*e*u), x >= 8*d/m*u", f"y >= {_next('x')}"],
            proof=[
                have("x > 0"),
                calc("v", at_most("log(8*e*u)"), at_most("u", by=f"u >= {_PAST_FIXED_POINT}")),
                calc("v", at_most("log(8*e*u)"), at_most("log(e*x*m/d)")),
                cases(
                    f"{factor} <= 1",
                    then=calc(
                        "y",
                        at_least(f"x*{factor}", by=f"min(1, {factor}) == {factor}"),
                        equals(self.lemma4.successor("x"), by=self.lemma4.eq7),
                        at_least("8*d/m*log(e*x*m/d)", because="a maximum"),
                        at_least("8*d/m*v"),
                    ),
                    otherwise=calc(
                        "y", at_least("x", by=f"min(1, {factor}) == 1"), at_least("8*d/m*u"), at_least("8*d/m*v")
                    ),
                ),
            ],
        )
        self.words.define("g(u)", "log(8*e*u)")
        z, first, second = "2^(2^(2^t))", f"log({Z})", f"log(log({Z}))"
        levels = [f"{first}/2", second, f"log(8*e) + log({second})"]
        for _ in range(3):
            levels.append(f"g({levels[-1]})")
        self.floor = self.words.term(f"g(g(g(log(8*e) + {TOWER[0]}))) - 2")
        recurs = for_all("k", f"eps(k) >= {_next('eps(k - 1)')}", given="k >= 2", integer="k")
        below = self.prove(
            "lemma4.ceiling.logarithm",
            "one more logarithm",
            "ell(k, z) <= v",
            "k >= 1, 0 < ell(k - 1, z) <= u, log(u) <= v, v >= 2",
            "k",
            proof=calc(
                "ell(k, z)",
                equals("max(2, log(ell(k - 1, z)))", by=definition("ell(k, z)")),
                at_most("v", by="log(ell(k - 1, z)) <= log(u)"),
            ),
        )
        self.corner = self.prove(
            "lemma4.ceiling.corner",
            "the sample size",
            f"ell(6, {z}) == 2",
            f"3 <= t <= {TOWER[0]}",
            proof=[
                *(
                    have(f"ell({k}, {z}) <= {v}", by=below.at(k=k, z=z, u=u, v=v))
                    for k, (u, v) in enumerate(pairwise(TOWER), 4)
                ),
                conclude(),
            ],
        )
        self.attained = self.prove(
            "lemma4.ceiling",
            "no smaller constant is true",
            f"eps(6) >= 8*d/m*{levels[-1]}",
            [RANGES, "m >= 2^256*d", "eps(1) >= eps_ub(m, d, delta)", recurs],
            heading="theorem",
            note=f"Take the recursion with equality, `t == {TOWER[0]}` and `{Z} == {z}`. Then `ell(6, {Z}) == 2`, "
            f"so for small `{CONFIDENCE}` the constant is at least `g(g(g(log(8*e) + {TOWER[0]}))) - 2`.",
            proof=[
                have(f"{first} >= 256"),
                have(f"{second} >= 8", by=f"{first} >= 256"),
                have(f"{levels[2]} >= 7.44", by=f"{second} >= 8"),
                have(f"{levels[3]} >= 7.33", by=f"{levels[2]} >= 7.44"),
                have(f"{levels[4]} >= {_PAST_FIXED_POINT}"),
                have(f"eps(1) >= 8*d/m*({levels[0]})", by=definition("eps_ub(m, d, delta)")),
                *(
                    have(
                        f"eps({k}) >= 8*d/m*({v})",
                        by=[recurs.at(k=k), rises.at(x=f"eps({k - 1})", y=f"eps({k})", u=u, v=v)],
                    )
                    for k, (u, v) in enumerate(pairwise(levels), 2)
                ),
            ],
        )
