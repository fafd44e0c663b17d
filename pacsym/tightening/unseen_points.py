"""EHKV's Theorem 1 with 1/(2e), by the mean and variance of the number of unseen points."""

from functools import partial

from pacsym.derivation import (
    Assumed,
    Derivation,
    Vocabulary,
    above,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    contradiction,
    equals,
    have,
    standard,
)
from pacsym.papers.section import Section

words = Vocabulary(
    """Let `C` be a concept class, and `vc(C)` its VC dimension. Write `fail(C, m, epsilon)` for the probability of an
    error above `epsilon` after `m` examples, taken for the best learner, which may toss coins, on its worst target and
    distribution. Of `d` points of mass `x` each, `U(m, d, x)` are not among the examples. The chance of more than `t`
    heads in `n` fair tosses is `heads(n, t)`. The class of all subsets of `n` points is `subsets(n)`, and
    `guess(P, n, m)` is the error on it of the learner that labels each unseen point by a coin, where `P` names the
    target and the distribution. Finally, `psi` is any random variable with finitely many values.""",
    title="After Ehrenfeucht, Haussler, Kearns and Valiant (1989): the best constant",
)
words.quantity("vc(C)", latex=r"\operatorname{VCdim}(#1)")
words.quantity("fail(C, m, epsilon)", latex="F_{#1}(#2, #3)")
words.quantity("U(m, d, x)", latex="U_{#1, #2, #3}")
words.quantity("heads(n, t)", latex="H_{#1}(#2)")
words.quantity("subsets(n)", latex="2^{[#1]}")
words.quantity("guess(P, n, m)", latex="G_{#1, #2, #3}")
words.quantity("mean(psi)", latex=r"\mathbf{E}(#1)", text="E(#1)")
words.quantity("variance(psi)", latex=r"\operatorname{\mathbf{Var}}(#1)", text="Var(#1)")
words.quantity("exceeds(psi, t)", latex=r"\operatorname{\mathbf{Pr}}(#1 > #2)", text="Pr(#1 > #2)")

FAIL, U, Q = "fail(C, m, epsilon)", "U(m, d, x)", "(1 - x)^m"
SHATTERED = "vc(C) == d + 1, d >= 1, m >= 1"
FEW = "0 < epsilon <= 1/8, m <= d/(2*e*epsilon)"
assumed = partial(Assumed, vocabulary=words)
lemma = partial(Section("ehkv.thm1", words).state, whole="m, d")

one_point = assumed(
    "one rare point",
    f"{FAIL} >= {Q}/2",
    kind="argued here",
    given=[SHATTERED, "0 < epsilon < x < 1"],
    integer="m, d",
    note="""Give one shattered point the mass `x` and another the rest, and label the first by a fair coin. If the
    sample misses it, the learner is wrong there half of the time. Some target is as bad as this average.""",
)
coins = assumed(
    "unseen labels are coins",
    f"{FAIL} >= exceeds({U}, u)*heads(n, t)",
    kind="argued here",
    given=[SHATTERED, "x > 0, d*x <= 1, 1 <= n <= u + 1, 0 < epsilon <= t*x"],
    integer="m, d, n",
    note="""Give `d` shattered points the mass `x` each and the last one the rest, and label them by fair coins. Given
    the sample, the learner's mistakes on the unseen points are independent fair coins. If more than `u` points are
    unseen then at least `n` are, and more than `t` mistakes make an error above `epsilon`. Some target is as bad as
    this average.""",
)
moments = assumed(
    "moments of a sum of indicators",
    [f"mean({U}) == d*{Q}", f"variance({U}) == d*{Q} + d*(d - 1)*(1 - 2*x)^m - (d*{Q})^2"],
    kind="textbook",
    given="m >= 1, d >= 1, 0 < x < 1/2, d*x <= 1",
    integer="m, d",
)
cantelli = assumed(
    "Cantelli's inequality",
    ["exceeds(psi, mu - s) >= s^2/(v + s^2)"],
    kind="textbook",
    given="s > 0, v >= 0, mean(psi) >= mu, variance(psi) <= v",
)
symmetry = assumed(
    "the middle of fair tosses",
    "heads(n, t) >= 1/2 - (r + 1/2)*sqrt(2/(pi*n))",
    kind="textbook",
    given="n >= 1, r >= 0, t <= n/2 + r",
    integer="n",
    note="""The two tails are equal. Between them lie at most `2*r + 1` values, and none has a probability above
    `sqrt(2/(pi*n))`.""",
)


def _small_dimension() -> Derivation:
    x = "11*epsilon/10"
    survival = lemma(
        "best.survival", "missing one point", f"{Q} >= e^(-m*x/(1 - x))", "m >= 1, 0 < x < 1", whole="m"
    ).calc(
        Q,
        equals("e^(m*ln(1 - x))"),
        at_least("e^(-m*x/(1 - x))", by=[standard("ln_below").at(u="1 - x"), "ln(1 - x) >= -x/(1 - x)"]),
    )
    return lemma("best.small", "small dimensions", f"{FAIL} > 1/100", SHATTERED, FEW, "d < 16").proof(
        have("m*epsilon <= 8/e"),
        calc(f"m*({x})/(1 - {x})", at_most("88/69*m*epsilon", by="epsilon <= 1/8"), at_most("19/5")),
        calc(
            FAIL,
            at_least(f"(1 - {x})^m/2", by=one_point.at(x=x)),
            at_least(f"e^(-m*({x})/(1 - {x}))/2", by=survival.at(x=x)),
            at_least("e^(-19/5)/2", because="the last display"),
            above("1/100"),
        ),
    )


def _many_unseen() -> Derivation:
    masses = "m >= 1, d >= 1, 0 < x < 1/2, d*x <= 1"
    mean = lemma("best.mean", "the mean", f"mean({U}) >= d*(1 - x)/e", masses, "m*x <= 1").proof(
        calc(
            "m*ln(1 - x)",
            at_least("ln(1 - x)/x", by=["ln(1 - x) <= 0", "m <= 1/x"]),
            at_least("ln(1 - x) - 1", by=standard("ln_below").at(u="1 - x")),
        ),
        calc(
            f"mean({U})",
            equals("d*e^(m*ln(1 - x))", by=moments),
            at_least("d*e^(ln(1 - x) - 1)", because="the last display"),
            equals("d*(1 - x)/e"),
        ),
    )
    variance = lemma("best.variance", "the variance", f"variance({U}) <= d/4", masses).proof(
        calc(
            "(1 - 2*x)^m",
            equals("e^(m*ln(1 - 2*x))"),
            at_most("e^(2*m*ln(1 - x))", by="ln(1 - 2*x) <= 2*ln(1 - x)"),
            equals(f"({Q})^2"),
        ),
        calc(
            f"variance({U})",
            equals(f"d*{Q} + d*(d - 1)*(1 - 2*x)^m - (d*{Q})^2", by=moments),
            at_most(f"d*{Q} + d*(d - 1)*({Q})^2 - (d*{Q})^2", because="the last display"),
            equals(f"d/4 - d*({Q} - 1/2)^2"),
            at_most("d/4"),
        ),
    )
    enough = f"exceeds({U}, d/e - 1/4 - sqrt(d)/6)"
    return lemma("best.unseen", "many points are unseen", f"{enough} >= 1/10", masses, "m*x <= 1, d*x <= e/4").proof(
        calc(f"mean({U})", at_least("d*(1 - x)/e", by=mean), at_least("d/e - 1/4", by="d*x <= e/4")),
        calc(
            enough,
            at_least(
                "(sqrt(d)/6)^2/(d/4 + (sqrt(d)/6)^2)",
                by=[variance, cantelli.at(psi=U, mu="d/e - 1/4", s="sqrt(d)/6", v="d/4")],
            ),
            equals("1/10"),
        ),
    )


def _large_dimension() -> Derivation:
    u, x, r = "d/e - 1/4 - sqrt(d)/6", "2*e*epsilon/d", "1/8 + sqrt(d)/12"
    plenty = lemma("best.plenty", "the threshold is large", f"{u} >= 3*d/10", "d >= 16", whole="").calc(
        u, at_least("d/e - d/64 - d/24", by=["sqrt(d) >= 4", "sqrt(d) <= d/4"]), at_least("3*d/10")
    )
    wrong = lemma(
        "best.wrong", "half of them are wrong", "heads(n, d/(2*e)) >= 1/8", f"d >= 16, n >= {u}", whole="n"
    ).proof(
        have("n >= 3*d/10", by=plenty),
        calc("sqrt(2/(pi*n))", at_most("sqrt(9/(4*d))", by="2/(pi*n) <= 9/(4*d)"), equals("3/(2*sqrt(d))")),
        calc(
            "heads(n, d/(2*e))",
            at_least(f"1/2 - ({r} + 1/2)*sqrt(2/(pi*n))", by=symmetry.at(t="d/(2*e)", r=r)),
            at_least(f"1/2 - ({r} + 1/2)*3/(2*sqrt(d))", because="the last display"),
            equals("3/8 - 15/(16*sqrt(d))"),
            at_least("1/8", by="sqrt(d) >= 4"),
        ),
    )
    unseen, heads = f"exceeds(U(m, d, {x}), {u})", "heads(n, d/(2*e))"
    rounded = lemma(
        "best.product",
        "both together",
        f"{FAIL} >= 1/80",
        SHATTERED,
        FEW,
        f"d >= 16, {u} <= n <= {u} + 1",
        whole="m, d, n",
    ).proof(
        have("n >= 1", by=plenty),
        have(f"{unseen} >= 1/10", by=_many_unseen().at(x=x)),
        calc(
            FAIL,
            at_least(f"{unseen}*{heads}", by=coins.at(x=x, u=u, t="d/(2*e)")),
            at_least(f"{unseen}/8", by=wrong),
            at_least("1/80"),
        ),
    )
    return lemma("best.large", "large dimensions", f"{FAIL} >= 1/80", SHATTERED, FEW, "d >= 16").proof(
        conclude(by=[standard("ceil_above").at(x=u), standard("ceil_below").at(x=u), rounded.at(n=f"ceil({u})")])
    )


def theorem() -> Derivation:
    return lemma(
        "best",
        "EHKV Theorem 1, with the best constant",
        "m > d/(2*e*epsilon)",
        SHATTERED,
        f"0 < epsilon <= 1/8, 0 < delta <= 1/100, {FAIL} <= delta",
        heading="theorem",
    ).proof(
        cases(
            "d < 16",
            then=contradiction(have(f"{FAIL} > 1/100", by=_small_dimension())),
            otherwise=contradiction(have(f"{FAIL} >= 1/80", by=_large_dimension())),
        )
    )
