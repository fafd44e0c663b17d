import random

import pytest
from random_terms import random_term

from pacsym.terms.layout import align, display
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.tree import forall

LEMMA_4 = [
    "min(x, (8/m)*max(d*log2(e*x*m/d), log2(2/delta)))",
    "(8/m)*max(d*log2(4*e) + d*max(2, log2(max(2, log2(2*e*m/d)))), log2(2/delta))",
    "(8/m)*max(d*(log2(8*e) + log2(c)) + d*max(2, log2(max(2, log2(max(2, log2(2*e*m/d)))))), log2(2/delta))",
]
LONG = " + ".join(f"{k}*x^{k}" for k in range(1, 25))
REASONS = [None, "Lemma 2", r"since $\ln u \le u - 1$ at $u = m/d$", "by a reason that goes on and on, " * 5]


def test_a_short_formula_stays_on_one_line():
    assert display(*read_relations("ln(x) < x")) == "\\[\n\\ln x < x\n\\]"


def test_lines_break_at_relations_before_sums():
    side = " + ".join("abcdefghijkl")
    assert display(*read_relations(f"{side} < {side}")).splitlines()[1:3] == [rf"&{side} \\", rf"&\quad < {side}"]


def test_a_reason_that_does_not_fit_has_its_own_line():
    rows = [("<=", read_term(" + ".join("abcdefghijklmn")), REASONS[2])]
    assert align(read_term("x"), rows).splitlines()[2] == rf"&\qquad \text{{{REASONS[2]}}}"


@pytest.mark.parametrize("size", ["10pt", "11pt"])
def test_nothing_leaves_the_page(compile_latex, size):
    first, *rest = map(read_term, LEMMA_4)
    displays = [align(first, [("<=", side, reason) for side in rest]) for reason in REASONS]
    shapes = ("{}", "1/({})", "sqrt({})", "2^({})", "binomial({}, 2)", "sum(i, i, 1, {})", "0." + "123" * 50)
    displays += [display(read_term(shape.format(LONG)) > 0) for shape in shapes]
    displays.append(display(read_term("(1/({0}))^({0})".format(" + ".join("abcdefghijkl"))) > 0))
    displays.append(display(forall(["x", "m"], [side > 0 for side in rest], first > 0)))
    rng = random.Random(size)
    for _ in range(40):
        rows = [("<=", random_term(rng, rng.randint(2, 6)), rng.choice(REASONS)) for _ in range(2)]
        displays.append(align(random_term(rng, rng.randint(0, 5)), rows))
    compile_latex("\n\n".join(displays), size)
