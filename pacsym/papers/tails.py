"""The tails of the binomial distribution, defined as sums, and both Chernoff bounds. Nothing is assumed.

>>> upper.check().verdict, lower.check().verdict
('proved', 'proved')

A paper calls `define_in(vocabulary)`. It may then write `GE(p, m, t)` and `LT(p, m, t)`, and cite these results.
"""

from functools import partial

from pacsym.derivation import (
    Vocabulary,
    at_least,
    at_most,
    calc,
    cases,
    conclude,
    equals,
    have,
    standard,
)
from pacsym.derivation.steps import Calc
from pacsym.papers.paper import Paper
from pacsym.papers.section import Section
from pacsym.papers.summation import Domination
from pacsym.terms.tree import function

TITLE = "The tails of the binomial distribution"
TRIALS = "m >= 0, 0 <= p <= 1"
_WEIGHT = "binomial(m, i)*p^i*(1 - p)^(m - i)"
_TILTED = "binomial(m, i)*(p*e^lambda)^i*(1 - p)^(m - i)"
_MOMENT = "(1 - p + p*e^lambda)^m"


def define_in(words: Vocabulary) -> None:
    """The chances of at least t, and of fewer than t, successes in m independent trials of bias p."""
    words.define("GE(p, m, t)", f"sum({_WEIGHT}, i, ceil(t), m)", latex=r"\mathrm{GE}(#*)")
    words.define("LT(p, m, t)", f"sum({_WEIGHT}, i, 0, ceil(t) - 1)", latex=r"\mathrm{LT}(#*)")


words = Vocabulary(
    """In `m` independent trials of bias `p`, the chance of at least `t` successes is `GE(p, m, t)`, and that of fewer
    is `LT(p, m, t)`. Both are finite sums, so their bounds need no probability theory.""",
    title=TITLE,
)
define_in(words)
_lemma = partial(Section("tails", words).state, whole="m")


def _sum(body: str, low: object, high: object) -> str:
    return f"sum({body}, i, {low}, {high})"


_weight, _tilted = (function(["i"], words.term(body)) for body in (_WEIGHT, _TILTED))

_completing = Domination("tails.completing", words)
_power = _lemma("power", "a power of a product", "(p*e^lambda)^i == e^(lambda*i)*p^i", "i >= 0, p >= 0", whole="i")
_power = _power.proof(
    cases(
        "p > 0",
        then=conclude(),
        otherwise=cases("i > 0", then=conclude(by="p == 0"), otherwise=conclude(by="i == 0")),
    )
)
_term = _lemma(
    "term",
    "tilting one term",
    f"{_WEIGHT} <= e^(-lambda*t)*({_TILTED})",
    "0 <= i <= m",
    "0 <= p <= 1",
    "lambda*(i - t) >= 0",
    whole="i, m",
).calc(
    _WEIGHT,
    at_most(f"e^(lambda*(i - t))*{_WEIGHT}", by="e^(lambda*(i - t)) >= 1"),
    equals(f"e^(-lambda*t)*({_TILTED})", by=_power),
)
_moment = _lemma(
    "moment", "the moment generating function", f"{_sum(_TILTED, 0, 'm')} <= e^(m*p*(e^lambda - 1))", TRIALS
).proof(
    have("1 - p + p*e^lambda > 0"),
    have("ln(1 - p + p*e^lambda) <= p*(e^lambda - 1)", by=standard("ln_above").at(u="1 - p + p*e^lambda")),
    calc(
        _sum(_TILTED, 0, "m"),
        equals(_MOMENT, by=standard("binomial_theorem").at(n="m", x="p*e^lambda", y="1 - p")),
        equals("e^(m*ln(1 - p + p*e^lambda))"),
        at_most("e^(m*p*(e^lambda - 1))"),
    ),
)
_CHERNOFF = "e^(m*p*(e^lambda - 1) - lambda*t)"


def _tilting(tail: str, low: str, high: str) -> Calc:
    return calc(
        tail,
        at_most(
            f"e^(-lambda*t)*{_sum(_TILTED, 0, 'm')}",
            by=_completing.at(f=_weight, g=_tilted, a=low, b=high, c="e^(-lambda*t)").since(_term, ()),
        ),
        at_most(_CHERNOFF, by=_moment),
    )


upper_method = _lemma(
    "upper.method", "Chernoff's method, above", f"GE(p, m, t) <= {_CHERNOFF}", TRIALS, "t >= 0, lambda >= 0"
).proof(
    have("t <= ceil(t)", by=standard("ceil_above").at(x="t")),
    cases(
        "ceil(t) <= m",
        then=_tilting("GE(p, m, t)", "ceil(t)", "m"),
        otherwise=calc("GE(p, m, t)", equals(0, because="the sum is empty"), at_most(_CHERNOFF)),
    ),
)
lower_method = _lemma(
    "lower.method", "Chernoff's method, below", f"LT(p, m, t) <= {_CHERNOFF}", TRIALS, "0 <= t <= m", "lambda <= 0"
).proof(
    have("ceil(t) < t + 1", by=standard("ceil_below").at(x="t")),
    have("ceil(t) - 1 <= m"),
    _tilting("LT(p, m, t)", "0", "ceil(t) - 1"),
)

_third = _lemma(
    "upper.exponent", "the exponent", "(1 + alpha)*ln(1 + alpha) - alpha >= alpha^2/3", "0 <= alpha <= 1", whole=""
).calc(
    "(1 + alpha)*ln(1 + alpha) - alpha",
    at_least("(1 + alpha)*(2*alpha/(2 + alpha)) - alpha", by="ln(1 + alpha) >= 2*alpha/(2 + alpha)"),
    equals("alpha^2/(2 + alpha)"),
    at_least("alpha^2/3", by="alpha <= 1"),
)
upper = _lemma(
    "upper",
    "the Chernoff bound above the mean",
    "GE(p, m, (1 + alpha)*mu) <= e^(-alpha^2*mu/3)",
    TRIALS,
    "m*p <= mu, 0 <= alpha <= 1",
    heading="theorem",
).proof(
    have("mu >= 0", by="m*p >= 0"),
    calc(
        "GE(p, m, (1 + alpha)*mu)",
        at_most(
            "e^(alpha*m*p - (1 + alpha)*mu*ln(1 + alpha))",
            by=upper_method.at(**{"t": "(1 + alpha)*mu", "lambda": "ln(1 + alpha)"}),
        ),
        at_most("e^(-mu*((1 + alpha)*ln(1 + alpha) - alpha))", by="m*p <= mu"),
        at_most("e^(-alpha^2*mu/3)", by=_third),
    ),
)
lower = _lemma(
    "lower",
    "the Chernoff bound below the mean",
    "LT(p, m, (1 - alpha)*m*p) <= e^(-alpha^2*m*p/2)",
    TRIALS,
    "0 <= alpha <= 1",
    heading="theorem",
).proof(
    have("(1 - alpha)*m*p <= m", by="(1 - alpha)*p <= 1"),
    calc(
        "LT(p, m, (1 - alpha)*m*p)",
        at_most(
            "e^(m*p*(e^(-alpha) - 1 + alpha*(1 - alpha)))",
            by=["ceil((1 - alpha)*m*p) - 1 <= m", lower_method.at(**{"t": "(1 - alpha)*m*p", "lambda": "-alpha"})],
        ),
        at_most("e^(-alpha^2*m*p/2)", by="e^(-alpha) <= 1 - alpha + alpha^2/2"),
    ),
)


def paper() -> Paper:
    sums = (_completing, _power, _term, _moment)
    return Paper(TITLE, (*sums, upper_method, lower_method, _third, upper, lower), ())
