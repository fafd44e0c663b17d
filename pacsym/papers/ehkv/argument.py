"""Section 3: Lemmas 2 and 3, and Theorem 1, as functions of their constants."""

from sympy import Eq, Function, Rational, exp, symbols

from pacsym.derivation import (
    Assumed,
    Derivation,
    Vocabulary,
    above,
    at_least,
    at_most,
    below,
    calc,
    cases,
    conclude,
    contradiction,
    equals,
    have,
)
from pacsym.errors import InputError
from pacsym.papers import tails
from pacsym.papers.ehkv.constants import (
    LARGEST_RARE,
    PRINTED,
    TITLE,
    Constants,
    chance_of_error,
    mean_error,
    tail_parameters,
)
from pacsym.papers.paper import exact, titled
from pacsym.papers.section import Section
from pacsym.terms.sympy_bridge import Expression

eps, delta, psi, m, d, p, t, v = symbols("epsilon delta psi m d p t v")


class Argument:
    """The quantities and assumed facts of section 3, and a method for each of its three parts."""

    def __init__(self, constants: Constants) -> None:
        self.rare, self.seen = (
            exact("rare", constants.rare, above=1, at_most=LARGEST_RARE),
            exact("seen", constants.seen, above=0, at_most=1),
        )
        self.divisor, self.delta = (
            exact("divisor", constants.divisor, above=0),
            exact("delta", constants.delta, above=0),
        )
        self.mass, self.few = self.rare * eps, self.seen * d
        self.mean = mean_error(self.rare, self.seen) * eps
        solved = chance_of_error(self.rare, self.seen)
        self.chance = solved if constants.chance is None else exact("chance", constants.chance, above=0)
        if self.chance <= 0:
            raise InputError(f"with these constants the mean error is {self.mean}, which is not above epsilon")
        self.accuracy = [eps > 0, eps <= Rational(1, LARGEST_RARE)]
        self.ranges = [*self.accuracy, d >= 1, m >= 1]
        self.confidence = [delta > 0, delta <= self.delta]
        self.few_examples = m <= d / (self.divisor * eps)
        self.largest_mean = self.rare * d / self.divisor  # of the number of rare draws
        self.excess, self.exponent = tail_parameters(self.rare, self.seen, self.divisor)
        # The supremum of the delta for which Lemma 3 works. It is text, since SymPy would multiply it out.
        self.bound = f"(1 - {exp(-self.exponent)})/({1 / self.chance})"

        self.words = words = Vocabulary(
            f"""Fix a learner `A` that draws `m` examples, and `d + 1` points that its concept class shatters. One
            point, on which `A` may be taken to be right, has mass `{1 - self.mass}`; the other `d` are rare, and share
            the mass `{self.mass}` equally. Let `S` be the event that the sample shows at most `{self.few}` rare points.
            Among the targets that contain the heavy point, fix one on which `A` has the largest mean error given `S`,
            and write `e_A(m, d, epsilon)` for the error. Conditioned on `S`, let `e_S(m, d, epsilon)` be that error,
            `w_S(m, d, epsilon)` the number of rare points that `A` gets wrong, and `l_S(m, d, epsilon)` the number
            that it sees. Finally, `GE(p, m, t)` is the chance of at least `t` successes in `m` independent trials of
            bias `p`, and `psi` is any random variable with finitely many values.""",
            title=titled(TITLE, constants == PRINTED),
        )
        # A random variable is named by a number, so that a textbook fact can speak of all of them at once.
        self.e_A, self.e_S, self.w_S, self.l_S = (
            words.quantity(f"{name}(m, d, epsilon)", latex=name, text=name)(m, d, eps)
            for name in ("e_A", "e_S", "w_S", "l_S")
        )
        self.E = words.quantity("mean(psi)", latex=r"\mathbf{E}(#1)", text="E(#1)")
        self.largest = words.quantity("largest(psi)", latex=r"\max(#1)", text="max(#1)")
        self.exceeds = words.quantity(
            "exceeds(psi, t)", latex=r"\operatorname{\mathbf{Pr}}(#1 > #2)", text="Pr(#1 > #2)"
        )
        self.reaches = words.quantity(
            "reaches(psi, t)", latex=r"\operatorname{\mathbf{Pr}}(#1 \ge #2)", text="Pr(#1 >= #2)"
        )
        self.pr_S = words.quantity("P_S(m, d, epsilon)", latex="P^m(S)", text="Pr(S)")(m, d, eps)
        tails.define_in(words)
        self.GE = Function("GE")
        self.failure = self.exceeds(self.e_A, eps)

    def result(self, id: str, show: object, title: str, *given: object, **wording: str) -> Derivation:
        return Section("ehkv", self.words).state(id, title, show, *given, whole=_whole(given), **wording)

    def assumed(self, name: str, kind: str, show: object, *given: object, note: str = "") -> Assumed:
        return Section("ehkv", self.words).assume(name, kind, show, given, _whole(given), note=note)

    def lemma2(self) -> list[Derivation]:
        """On samples that miss many rare points, the error is often above epsilon. The last result is the lemma."""
        E, largest, exceeds, pr_S = self.E, self.largest, self.exceeds, self.pr_S
        e_S, w_S, l_S, mass, chance = self.e_S, self.w_S, self.l_S, self.mass, self.chance
        given_S = [*self.ranges, pr_S > 0]

        guessing = self.assumed(
            "guessing",
            "argued here",
            "mean(w_S(m, d, epsilon)) >= (d - mean(l_S(m, d, epsilon)))/2",
            *given_S,
            note="""Draw the target uniformly from those that contain the heavy point. The label of a rare point outside
            the sample is then a fair coin, independent of all that `A` has seen, so `A` errs on it half of the time.
            The target that we fixed does at least as badly as this average.""",
        )
        few_seen = self.assumed("definition of S", "modelling", E(l_S) <= self.few, *given_S)
        weights = self.assumed(
            "equal masses",
            "modelling",
            [Eq(E(e_S), mass / d * E(w_S)), Eq(largest(e_S), mass / d * largest(w_S)), largest(w_S) <= d],
            *given_S,
        )
        probabilities = self.assumed("probabilities", "textbook", [exceeds(psi, t) >= 0])
        splitting = self.assumed(
            "splitting the mean", "textbook", "mean(psi) <= t*(1 - exceeds(psi, t)) + largest(psi)*exceeds(psi, t)"
        )
        splitting_strictly = self.assumed(
            "splitting the mean strictly",
            "textbook",
            ["reaches(psi, t) >= 0", "mean(psi) < t*(1 - reaches(psi, t)) + largest(psi)*reaches(psi, t)"],
            self.reaches(psi, t) < 1,
        )
        conditioning = self.assumed("conditioning", "textbook", self.failure >= pr_S * exceeds(e_S, eps), *given_S)

        total = self.result("thm1.mass", f"{1 - mass} + d*({mass / d}) == 1", "the masses add up", d >= 1)
        unseen = self.result("lemma2.unseen", E(w_S) >= (d - self.few) / 2, "mistakes on unseen points", *given_S).calc(
            E(w_S),
            at_least("(d - mean(l_S(m, d, epsilon)))/2", by=guessing),
            at_least((d - self.few) / 2, by=few_seen),
        )
        mean = self.result("lemma2.mean", E(e_S) >= self.mean, "EHKV (2)", *given_S).calc(
            E(e_S),
            equals(f"({mass / d})*mean({w_S})", by=weights),
            at_least(f"({mass / d})*({(d - self.few) / 2})", by=unseen),
            equals(self.mean),
        )
        cap = self.result("lemma2.cap", largest(e_S) <= mass, "EHKV (3)", *given_S).calc(
            largest(e_S),
            equals(f"({mass / d})*largest({w_S})", by=weights),
            at_most(mass, by=weights),
        )

        moments = [eps > 0, E(psi) >= self.mean, largest(psi) <= mass]
        q, r = exceeds(psi, eps), self.reaches(e_S, eps)
        seventh = self.result(
            "lemma2.seventh.fixed", q >= chance, "a bounded variable with a large mean", *moments
        ).proof(
            calc(
                self.mean,
                at_most(E(psi)),
                at_most(f"epsilon*(1 - {q}) + largest(psi)*{q}", by=splitting.at(t=eps)),
                at_most(f"epsilon*(1 - {q}) + {mass}*{q}", by=[probabilities.at(t=eps), moments[2]]),
            ),
            have(q >= chance, because=f"solving for `{q}`"),
        )
        strictly = splitting_strictly.at(psi=e_S, t=eps)
        eq4 = self.result("lemma2.eq4", r > chance, "EHKV (4)", *given_S).proof(
            cases(
                r < 1,
                then=[
                    calc(
                        self.mean,
                        at_most(E(e_S), by=mean),
                        below(f"epsilon*(1 - {r}) + largest({e_S})*{r}", by=strictly),
                        at_most(f"epsilon*(1 - {r}) + {mass}*{r}", by=[cap, strictly]),
                    ),
                    have(r > chance, because=f"solving for `{r}`"),
                ],
                otherwise=calc(r, at_least(1), above(chance)),
            )
        )
        lemma = self.result(
            "lemma2.statement.fixed", self.failure >= chance * pr_S, "EHKV Lemma 2", *self.ranges
        ).proof(
            cases(
                pr_S > 0,
                then=[
                    have(exceeds(e_S, eps) >= chance, by=[mean, cap, seventh.at(psi=e_S)]),
                    calc(self.failure, at_least(pr_S * exceeds(e_S, eps), by=conditioning), at_least(chance * pr_S)),
                ],
                otherwise=calc(
                    self.failure, at_least(0, by=probabilities.at(psi=self.e_A, t=eps)), at_least(chance * pr_S)
                ),
            )
        )
        return [total, unseen, mean, cap, eq4, seventh, lemma]

    def chernoff(self) -> list[Derivation]:
        """The Fact that the paper cites, and the bound from which it follows. That has any bound mu on the mean, and so
        covers every smaller sample."""
        given = [p >= 0, p <= 1, m >= 0, "0 <= alpha <= 1"]
        fact = self.result("lemma3.fact", "GE(p, m, (1 + alpha)*m*p) <= e^(-alpha^2*m*p/3)", "EHKV's Fact", *given)
        return [fact.proof(conclude(by=tails.upper.at(mu="m*p"))), tails.upper]

    def lemma3(self, chernoff: Derivation) -> list[Derivation]:
        """A small sample is often in S. The last result is the lemma."""
        mass, few, alpha, pr_S, chance = self.mass, self.few, self.excess, self.pr_S, self.chance
        tail, mean, worst = self.GE(mass, m, few), few / (1 + alpha), exp(-self.exponent)
        small = [*self.ranges, self.few_examples]
        rare_draws = self.assumed(
            "rare draws",
            "modelling",
            pr_S >= 1 - tail,
            *self.ranges,
            note=f"A sample outside `S` draws a rare point at least `{few}` times.",
        )

        threshold = self.result("lemma3.threshold", mass * m <= mean, "the mean number of rare draws", *small).calc(
            mass * m,
            at_most(f"({mass})*({self.few_examples.rhs})", by=self.few_examples),
            equals(mean) if mean == self.largest_mean else at_most(mean),
        )
        twelfth = self.result("lemma3.twelfth", tail <= worst, "the tail, for every smaller sample", *small).calc(
            tail,
            at_most(
                exp(-self.exponent * d),
                by=[threshold, chernoff.at(p=mass, alpha=alpha, mu=mean)],
            ),
            at_most(worst, by="d >= 1"),
        )
        room, threshold_met = f"{worst} < 1 - {delta / chance}", f"delta < {self.bound}"
        last = self.result("lemma3.delta", room, "the confidence", *self.confidence).calc(
            worst,
            below(1 - self.delta / chance),
            at_most(1 - delta / chance, by=delta <= self.delta),
        )
        supremum = self.result("lemma3.delta.supremum", room, "all `delta` that work", threshold_met)
        supremum = supremum.calc(worst, equals(f"1 - ({1 / chance})*({self.bound})"), below(1 - delta / chance))
        sharp = self.result("lemma3.delta.sharp", threshold_met, "no other `delta` works", room)
        sharp = sharp.calc(delta, equals(f"(1 - ({1 - delta / chance}))/({1 / chance})"), below(self.bound))
        lemma = self.result("lemma3", pr_S > delta / chance, "EHKV Lemma 3", *small, *self.confidence).calc(
            pr_S,
            at_least(1 - tail, by=rare_draws),
            at_least(1 - worst, by=twelfth),
            above(delta / chance, by=last),
        )
        return [threshold, twelfth, last, supremum, sharp, lemma]

    def theorem1(self, lemma2: Derivation, lemma3: Derivation) -> list[Derivation]:
        ranges, needed = [*self.ranges, *self.confidence], self.few_examples.rhs
        combine = self.result("thm1.combine", self.failure > delta, "a small sample fails", *ranges, self.few_examples)
        combine = combine.calc(self.failure, at_least(self.chance * self.pr_S, by=lemma2), above(delta, by=lemma3))
        theorem = self.result("thm1", m > needed, "EHKV Theorem 1", *ranges, self.failure <= delta, heading="theorem")
        theorem = theorem.proof(contradiction(have(self.failure > delta, by=combine)))
        omega = self.result(
            "thm1.omega",
            f"(v - 1)/({self.divisor * eps}) >= {v / (2 * self.divisor * eps)}",
            "in terms of the VC dimension",
            eps > 0,
            v >= 2,
            note="Here `v == d + 1` is the VC dimension.",
        ).proof(conclude(by="v - 1 >= v/2"))
        return [combine, theorem, omega]


def _whole(given: tuple[object, ...]) -> list[Expression]:
    return [x for x in (m, d) if any(x in getattr(each, "free_symbols", ()) for each in given)]
