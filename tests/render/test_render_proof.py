"""The writer of proofs, on stories made here, so that nothing depends on which proof the search finds."""

import pytest

from pacsym.kernel import rules
from pacsym.kernel.facts import Facts
from pacsym.render import typeset
from pacsym.render.proof import argument
from pacsym.render.story import CASES, REPHRASED, tell
from pacsym.render.text import text_line, written
from pacsym.terms.reader import read_relations, read_term

SLOPE = "Let ${f}({0}) = {1}$. Then ${f}({2}) = {3}$, and ${f}'({0}) = {4}$."
BOTH = "It is enough that {0} and {1}."


def relation(text):
    [single] = read_relations(text)
    return single


def theorem(claim, story=None, *items):
    made = rules.assume(relation(claim))
    terms = [read_term(item) if isinstance(item, str) else item for item in items]
    return made if story is None else tell(made, story, *terms)


def lines(*theorems):
    return [text_line(each) for each in argument(theorems)]


def latex(*theorems):
    sentences = argument(theorems)
    return typeset.proof(sentences, typeset.notation_of(sentences))


def long_sum(count):
    return " + ".join(f"{k}*x^{k}/(1 + y)" for k in range(1, count + 1))


def test_a_routine_claim_does_not_dangle():
    assert lines(theorem("a > 0", REPHRASED, theorem("b > 0"))) == ["This comes to b > 0, which is clear."]
    assert lines(theorem("a > 0", BOTH, theorem("b > 0"), theorem("c > 0"))) == [
        "It is enough that b > 0 and c > 0; these are clear."
    ]


def test_a_theorem_without_a_story_still_gets_a_sentence():
    def by_algebra(claim, *given):
        return lines(rules.algebra(Facts(list(map(theorem, given))), relation(claim)))[0]

    assert "direct calculation" in by_algebra("e < 3")
    assert by_algebra("x + x == 2*x") == "The two sides simplify to the same expression."
    assert by_algebra("x == 1", "x - 1 == 0").startswith("With the given equations")
    assert lines(theorem("x > 0")) == ["This is one of the hypotheses."]


def test_a_routine_claim_beside_an_argued_one_is_settled():
    assert lines(theorem("a > 0", BOTH, theorem("b > 0", "By one."), theorem("c > 0"))) == [
        "It is enough that (1) b > 0 and c > 0; the second is clear.",
        "For (1): by one.",
    ]


def test_what_took_calculus_is_not_called_clear():
    facts = Facts([theorem("x >= 0"), theorem("x <= 1")])
    side = tell(rules.subdivision(facts, relation("x^2 - x + 1 > 0")), "By boxes.")
    root = rules.algebra(Facts([side]), relation("sqrt(x^2 - x + 1) > 0"))
    assert lines(root) == ["This is clear if x^2 - x + 1 > 0.", "By boxes."]


def test_rephrasings_collapse():
    last = theorem("d > 0", "By magic.")
    first = theorem("a > 0", REPHRASED, theorem("b > 0", "", theorem("c > 0", REPHRASED, last)))
    assert lines(first) == ["This comes to d > 0.", "By magic."]


def test_several_open_claims_are_numbered():
    assert lines(theorem("a > 0", BOTH, theorem("b > 0", "By one."), theorem("c > 0", "By two."))) == [
        "It is enough that (1) b > 0 and (2) c > 0.",
        "  For (1): by one.",
        "  For (2): by two.",
    ]


def test_a_claim_that_is_not_the_last_is_numbered():
    assert lines(theorem("a > 0", "Since {1}, this is {0}.", theorem("b > 0"), theorem("c > 0", "By one."))) == [
        "Since (1) c > 0, this is b > 0, which is clear.",
        "For (1): by one.",
    ]


def test_a_theorem_used_twice_is_argued_once():
    shared = theorem("s > 0", "By one.")
    text = "\n".join(lines(theorem("a > 0", BOTH, *(theorem(f"{v} > 0", "We need {0}.", shared) for v in "bc"))))
    assert text.count("by one") == 1
    assert text.count("(3) s > 0") == 2


def test_cases_do_not_repeat_the_formula():
    branches = theorem("a > 0", "By one."), theorem("a > 0", "By two.")
    split = theorem("a > 0", CASES, relation("x >= 0"), branches[0], relation("x < 0"), branches[1])
    assert lines(split) == ["Either x >= 0 or x < 0.", "  If x >= 0: by one.", "  If x < 0: by two."]


def test_zero_is_not_compared_with_itself():
    assert lines(theorem("x >= 0", SLOPE, "x", "x^3", "0", theorem("0 >= 0"), theorem("3*x^2 >= 0"))) == [
        "Let f(x) = x^3. Then f(0) = 0, and f'(x) = 3*x^2 >= 0."
    ]
    assert lines(theorem("a >= 0", "Since {1}, it is enough that {0}.", theorem("0 >= 0"), relation("a >= b"))) == [
        "Since a >= b, this follows."
    ]


def test_a_new_function_clashes_with_no_variable_and_no_enclosing_function():
    inner = theorem("g > 0", "Let ${f}({0}) = {1}$.", "x", "g")
    outer = theorem("f > 0", "Let ${f}({0}) = {1}$. We need {2}.", "x", "f", inner)
    assert lines(outer) == ["Let h(x) = f. We need g > 0.", "Let F(x) = g."]


def test_a_field_inside_a_formula_gets_its_brackets():
    made = theorem("a > 0", "Note that $2*{0}^2 >= 0$.", "a - b")
    assert lines(made) == ["Note that 2*(a - b)^2 >= 0."]
    assert r"$2 (a - b)^{2} \ge 0$" in latex(made)


def test_mathematics_that_cannot_be_read_is_kept_as_words():
    assert lines(theorem("a > 0", "Let ${0} -> infinity$.", "x")) == ["Let x -> infinity."]


def test_a_very_long_formula_is_described():
    made = theorem("a > 0", REPHRASED, theorem(f"{long_sum(300)} > 0", "By one."))
    assert lines(made)[0] == "This comes to [a sum of 300 terms, not shown] > 0."


def test_each_link_of_a_chain_is_named():
    assert lines(theorem("a < b", "By one."), theorem("b < c", "By two.")) == [
        "For a < b: by one.",
        "For b < c: by two.",
    ]


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("0 < x <= 1", ["0 < x <= 1"]),
        ("x > 0 and 0 < y", ["x > 0", "0 < y"]),
        ("a != b and b != c", ["a != b", "b != c"]),
    ],
)
def test_relations_are_chained_only_in_one_direction(text, chains):
    assert written(read_relations(text)) == chains


def test_long_and_numbered_formulas_fit_the_page(assert_typesets):
    wide = [f"{long_sum(30)} > 0", f"-sqrt({long_sum(9)})/({long_sum(8)}) < 1", f"{long_sum(300)} > 0", "x_1 > 0"]
    parts = [theorem("a > 0", BOTH, theorem(text, "By 100% of a_b."), theorem(text, "By two.")) for text in wide]
    fragment = latex(*parts, theorem("x >= 0", SLOPE, "x", long_sum(12), "1/2", theorem("0 >= 0"), theorem(wide[0])))
    assert r"\tag{8}" in fragment
    assert_typesets(fragment)
