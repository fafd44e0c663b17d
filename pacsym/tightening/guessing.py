"""No proof takes EHKV's constant beyond 1/(2e): on all subsets of n points, guessing the unseen labels does as well."""

from pacsym.derivation import Derivation, at_least, at_most, calc, cases, conclude, equals, for_all, have, standard
from pacsym.tightening.unseen_points import assumed, lemma

ERROR, FAIL = "guess(P, n, m)", "fail(subsets(n), m, epsilon)"
SIZES, MASS = "n >= 1, m >= 1", "0 < p <= 1"

moments = assumed(
    "the guesser's moments",
    [f"mean({ERROR}) <= n*a/2", f"variance({ERROR}) <= n*b/2"],
    kind="argued here",
    given=[SIZES, for_all("p", "p*(1 - p)^m <= a", given=MASS), for_all("p", "p^2*(1 - p)^m <= b", given=MASS)],
    integer="n, m",
    note="""A point of mass `p` adds `p` to the error with probability `(1 - p)^m/2`. No two of these terms have a
    positive covariance, since `1 - p - q <= (1 - p)*(1 - q)`.""",
)
one_learner = assumed(
    "the guesser is a learner",
    f"{FAIL} <= delta",
    kind="modelling",
    given=[SIZES, for_all("P", f"exceeds({ERROR}, epsilon) <= delta")],
    integer="n, m",
)
chebyshev = assumed(
    "Chebyshev's inequality",
    "exceeds(psi, t) <= v/s^2",
    kind="textbook",
    given="s > 0, t >= mean(psi) + s, variance(psi) <= v",
)


def _peak() -> Derivation:
    top = "(j/(e*m))^j"
    return lemma("ceiling.peak", "the worst mass", f"p^j*(1 - p)^m <= {top}", MASS, "m >= 1, j > 0", whole="m").proof(
        cases(
            "p < 1",
            then=[
                have("j*ln(p) <= j*ln(j/m) + m*p - j", by=standard("ln_above").at(u="m*p/j")),
                have("m*ln(1 - p) <= -m*p", by=standard("ln_above").at(u="1 - p")),
                calc(
                    "p^j*(1 - p)^m",
                    equals("e^(j*ln(p) + m*ln(1 - p))"),
                    at_most("e^(j*ln(j/m) - j)", because="the above"),
                    equals(top),
                ),
            ],
            otherwise=calc("p^j*(1 - p)^m", equals(0, by="p == 1"), at_most(top)),
        )
    )


def ceiling() -> Derivation:
    peak, s, v = _peak(), "eta*n/(2*e*m)", "2*n/(e*m)^2"
    given = [SIZES, "epsilon > 0, delta > 0, eta > 0, n >= 8/(delta*eta^2), m >= (1 + eta)*n/(2*e*epsilon)"]
    both = moments.at(a="1/(e*m)", b="(2/(e*m))^2").since(peak.at(j=1), peak.at(j=2))
    large = f"exceeds({ERROR}, epsilon)"
    each = lemma("ceiling.each", "the guesser rarely fails", f"{large} <= delta", *given, whole="n, m").proof(
        have(f"variance({ERROR}) <= {v}", by=both),
        calc("epsilon", at_least(f"n/(2*e*m) + {s}"), at_least(f"mean({ERROR}) + {s}", by=both)),
        calc(
            large,
            at_most("8/(n*eta^2)", by=chebyshev.at(psi=ERROR, t="epsilon", s=s, v=v)),
            at_most("delta", because="the hypothesis on `n`"),
        ),
    )
    return lemma(
        "ceiling", "no larger constant is true", f"{FAIL} <= delta", *given, whole="n, m", heading="theorem"
    ).proof(conclude(by=one_learner.at().since(each)))
