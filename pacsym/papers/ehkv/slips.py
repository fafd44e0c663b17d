"""What in section 3 does not hold as printed, and that section on small cases. Theorem 1 survives all of it."""

from collections.abc import Mapping

from sympy import Rational

from pacsym.derivation import Derivation, Flaw
from pacsym.learning import distinct_points
from pacsym.papers.ehkv import small_cases
from pacsym.papers.ehkv.argument import Argument, d, delta, eps, m, psi
from pacsym.papers.findings import Tested


def flaws(argument: Argument, proofs: Mapping[str, Derivation]) -> list[Flaw]:
    eighth, words, chance, size = Rational(1, 8), argument.words, argument.chance, argument.few_examples.rhs
    law = {1: chance, eighth: 1 - chance}
    none_seen = distinct_points(1, 1, mass=1)[0]  # a learner that remembers can err only then
    return [
        Flaw(
            "ehkv.lemma2.seventh",
            argument.exceeds(psi, eps) > chance,
            given=proofs["ehkv.lemma2.seventh.fixed"].statement.given,
            vocabulary=words,
            witness={
                eps: eighth,
                argument.E(psi): sum(value * weight for value, weight in law.items()),
                argument.largest(psi): max(law),
                argument.exceeds(psi, eps): sum(weight for value, weight in law.items() if value > eighth),
            },
            repair=proofs["ehkv.lemma2.seventh.fixed"],
            title="the strict bound in the proof of EHKV Lemma 2",
            note=f"""Here `psi` is `{argument.mass}` with probability `{chance}`, and otherwise `epsilon`. It is a slip
            between two events: the bound is strict for `psi >= epsilon`, which is what (4) states.""",
        ),
        Flaw(
            "ehkv.lemma2.statement",
            argument.failure > chance * argument.pr_S,
            given=argument.ranges,
            integer=[m, d],
            vocabulary=words,
            witness={eps: eighth, d: 1, m: 1, argument.pr_S: none_seen, argument.failure: none_seen},
            repair=proofs["ehkv.lemma2.statement.fixed"],
            title="EHKV Lemma 2 as printed",
            note="""The learner remembers its one example. It is a slip, in a corner where `S` cannot occur, and
            Theorem 1 needs only the weak inequality. We read a scan, in which a sign may have lost its bar.""",
        ),
        Flaw(
            "ehkv.lemma3.integer",
            f"floor({size}) == {size}",
            given=[*argument.accuracy, d >= 1],
            integer=d,
            vocabulary=words,
            witness={eps: eighth, d: 1},
            repair=proofs["ehkv.lemma3.twelfth"],
            tacit=True,
            title="the sample size in EHKV Lemma 3",
            note=f"""The proof draws exactly `{size}` examples, and the theorem then applies it to fewer. It is a small
            gap in the proof, which changes no result.""",
        ),
        Flaw(
            "ehkv.thm1.ending",
            argument.failure > delta,
            given=[*argument.confidence, argument.failure >= delta],
            vocabulary=words,
            witness={delta: argument.delta, argument.failure: argument.delta},
            repair=proofs["ehkv.thm1.combine"],
            tacit=True,
            title="the last step of EHKV Theorem 1",
            note="""The proof ends at a chance of failure of at least `delta`, which a learner is allowed. It is a slip
            of wording, since the lemmas give more.""",
        ),
    ]


def tests(argument: Argument) -> list[Tested]:
    return [
        Tested(
            "ehkv.lemma2.learners",
            """Every deterministic learner has a target on which its mean error given `S` is at least `2*epsilon`, and
            its error exceeds `epsilon` with at least a seventh of the probability of `S`.""",
            title="EHKV Lemma 2",
            sizes="`d == 1` with up to two examples, and `d == 2` with one, at `epsilon == 1/16`",
            cases=small_cases.learners,
            holds=small_cases.fails_often,
            vocabulary=argument.words,
        )
    ]
