"""No input makes the kernel abort, stall or fill the memory."""

from itertools import islice

import pytest
from flint import arb, fmpq
from kernel_examples import DOUBLING, binomial, factorial, harmonic, interval, k, sin, sqrt, x, y

from pacsym.kernel import ball, boxes, calculus, facts, form, normal, rules
from pacsym.kernel.facts import Facts
from pacsym.kernel.form import Form, atom
from pacsym.kernel.limits import MAX_BITS, OutOfTime, Rejected, TooLarge, shown, time_limit
from pacsym.kernel.normal import Normaliser
from pacsym.terms.substitution import standardised, substitute
from pacsym.terms.tree import apply, node, summation, term, variable

TEN = term(10)
TINY = 1 / 2 ** (term(2) ** 1000)


@pytest.mark.parametrize(
    "target",
    [
        TEN**TEN**TEN**10,
        (term(1) / 3) ** TEN**12,
        term(-1) ** TEN**30,
        apply("factorial", TEN**15),
        apply("binomial", TEN**15, TEN**14),
        apply("floor", apply("exp", TEN**30)),
        (x + y + variable("z") + 1) ** 100000,
        node("sum", (node("lambda", (1 / x,), binds=("x",)), term(1), TEN**30)),
        node("sum", (node("lambda", (x,), binds=("x",)), TINY, TINY)),
        node("recursion", (term(0), term(3), y * y), "squares", ("x", "y"))(300),
    ],
    ids=range(10),
)
def test_huge_numbers_neither_abort_nor_stall(target):
    with time_limit(20):
        Facts().enclose(target)
        with pytest.raises(Rejected):
            rules.algebra(Facts(), target < -1)


def form_of(target):
    return Normaliser(Facts()).form(target)


def polynomial(name, length, coefficient=1):
    unknown = atom(variable(name))
    return Form({((unknown, power + 1),): fmpq(coefficient) for power in range(length)})


@pytest.mark.parametrize(
    "target",
    [
        (x + 1) ** 41,
        (x + y + variable("z") + 1) ** 30,
        (x + 2**10_000) ** 10,
        (3 * x) ** 100_000,
        (2**1000 * x) ** 1000,
        factorial(6000),
        harmonic(6000),
        binomial(12_000, 6000),
        binomial(2**1000, 1000),
        binomial(apply("floor", x) ** 2, 20),
    ],
    ids=range(10),
)
def test_what_is_too_long_to_write_out_stays_one_unknown(target):
    normal_form = form_of(target)
    assert len(normal_form.monomials) == len(normal_form.atoms) == 1
    assert form.height_bits(normal_form.monomials) <= MAX_BITS


@pytest.mark.parametrize("target", [(term(3) / 2) ** -(10**6), 1 / term(2) ** 10**6, sqrt(3) ** -(10**6)], ids=repr)
def test_a_large_negative_power_stays_a_power(target):
    assert form_of(target).value is None


def test_a_long_sum_or_recursion_is_not_written_out():
    with pytest.raises(Rejected):
        form_of(summation(k, "k", 1001, 1500))
    with pytest.raises(TooLarge), time_limit(20):
        form_of(DOUBLING(500))


def test_a_product_of_many_long_numbers_is_refused():
    product = term(2) ** (MAX_BITS // 2)
    for _ in range(6):
        product *= product
    with pytest.raises(TooLarge):
        form_of(product)


@pytest.mark.parametrize(
    "expansion",
    [
        lambda: polynomial("x", 11) * polynomial("y", 11),
        lambda: polynomial("x", 30) * polynomial("x", 30),
        lambda: polynomial("x", 20, 2**1_000_000) * polynomial("x", 20),
        lambda: polynomial("x", 20) * polynomial("x", 20, 2**1_000_000),
        lambda: Form.total([(((atom(x + y, "base", polynomial("x", 10)), 1),), fmpq(1))] * 300),
    ],
    ids=["terms", "products", "long on the left", "long on the right", "reductions"],
)
def test_a_large_expansion_is_refused(expansion, monkeypatch):
    monkeypatch.setattr(form, "MAX_MONOMIALS", 100)
    with pytest.raises(TooLarge):
        expansion()


@pytest.mark.parametrize("target", [x**100 - 1, x ** (term(2) / 7) * y**2 - 1], ids=repr)
def test_a_polynomial_of_high_degree_is_not_factored(target):
    assert len(Normaliser(Facts([rules.assume(x > 0)])).form(target).factored[1]) == 1


def test_a_polynomial_of_many_terms_is_not_factored():
    assert len((polynomial("x", 25) * polynomial("y", 25)).cleared[1].factored[1]) == 1


def test_a_long_number_is_not_factored():
    assert len(form_of(apply("ln", (2**61 - 1) * (2**31 - 1))).monomials) == 1


def test_a_long_form_is_not_written_as_a_deep_term():
    assert polynomial("x", 200).term.depth < 20 and (polynomial("x", 2) - polynomial("y", 200)).term.depth < 20


def test_remembered_forms_are_limited(monkeypatch):
    monkeypatch.setattr(normal, "_MAX_REMEMBERED", 5)
    form_of(sum(variable(f"remembered_{index}") for index in range(20)))
    assert len(normal._results) <= 6


def test_a_shared_part_is_visited_once():
    doubled = x
    for _ in range(60):
        doubled += doubled
    assert len(list(islice(facts.parts(doubled), 100))) == 61
    assert standardised(substitute(doubled, {"x": y})).free == {"y"}


def test_a_message_never_writes_out_a_long_term():
    doubled = x
    for _ in range(12):
        doubled += doubled
    assert shown(x + 1) == "x + 1"
    assert shown(doubled) == shown(variable("x" * 3000) + 1) == "a very long expression"


FRESH = variable("never_seen")  # so that no cache has the answer
SLOW = {
    "substitution": lambda: substitute(x, {"x": y}),
    "number": lambda: ball.enclose_number(sin(987_654)),
    "sum of numbers": lambda: ball.Balls({}, 1).of(summation(k, "k", 1, 2)),
    "range": lambda: facts.enclose_step(x, None),
    "normal form": lambda: form_of(-FRESH),
    "product": lambda: polynomial("x", 20) * polynomial("x", 20),
    "reduction": lambda: Form.of(atom(x + y, "base", polynomial("x", 2))),
    "continuity": lambda: calculus.continuous(-FRESH, FRESH.name),
    "derivative": lambda: calculus._derivative(-FRESH, FRESH.name),
    "boxes": lambda: boxes.count_boxes(x, True, {x: interval("[1, 2]")}, [], 1),
    "series": lambda: boxes._coefficients(-x, {x: arb(1)}, x, 2),
}


@pytest.mark.parametrize("work", SLOW)
def test_each_kind_of_work_stops_at_the_time_limit(work):
    with pytest.raises(OutOfTime), time_limit(-1):
        SLOW[work]()
