"""The kernel against the oracle, on random terms at points where domains end."""

import operator
import random
from contextlib import suppress
from fractions import Fraction

import pytest
from flint import arb, ctx, fmpq
from oracle import (
    SMOOTH,
    TRIALS,
    Undefined,
    Unsure,
    close,
    compare,
    holds,
    inside,
    literal,
    mp,
    random_number,
    random_term,
    rounded,
    value,
)

from pacsym.kernel import rules
from pacsym.kernel.ball import Balls
from pacsym.kernel.calculus import continuous, derivative
from pacsym.kernel.certificate import dumps, loads
from pacsym.kernel.facts import Facts, parts
from pacsym.kernel.functions import TABLE, domain
from pacsym.kernel.interval import Interval
from pacsym.kernel.limits import OutOfTime, Rejected, time_limit
from pacsym.kernel.normal import Normaliser
from pacsym.terms.substitution import standardised, substitute
from pacsym.terms.tree import RELATIONS, E, apply, subterms, variable

x, y = variable("x"), variable("y")


def interval_around(rng, number):
    def end(direction):
        distance = rng.choice([None, 0, 0, abs(number), Fraction(1, 3), 1, 5])
        if distance is None:
            return None, True
        return literal(number + direction * distance).value, distance > 0 and rng.random() < 0.5

    return Interval(*end(-1), *end(1), number != 0 and rng.random() < 0.2)


def random_point(rng):
    return {"x": random_number(rng), "y": random_number(rng)}


def true_facts(rng, target, point):
    """Some of the things that are true at `point` about the parts of `target`."""
    candidates = [x, y, x, y, *rng.choices([part for part in subterms(target) if part.sort == "real"], k=4)]
    found = []
    for part in candidates:
        bound = 0 if rng.random() < 0.6 else literal(random_number(rng))
        guesses = [apply(op, *rng.sample([part, bound], 2)) for op in rng.sample(RELATIONS, 2)]
        for guess in [*guesses, apply(rng.choice(["integer", "integer", "defined"]), part)]:
            with suppress(Undefined, Unsure):
                if rng.random() < 0.7 and holds(guess, point):
                    found.append(rules.assume(guess))
    return Facts(found)


def cases(seed, count, depth=3):
    rng = random.Random(seed)
    for _ in range(count * TRIALS):
        target = random_term(rng, ["x", "y"], rng.randint(1, depth))
        # One term under several sets of facts, which also tries the cache of normal forms.
        for _ in range(3):
            point = random_point(rng)
            yield rng, target, point, true_facts(rng, target, point)


def test_interval_arithmetic_includes_every_result():
    rng = random.Random(1)
    for _ in range(2000 * TRIALS):
        a, b = random_number(rng), random_number(rng)
        left, right = interval_around(rng, a), interval_around(rng, b)
        for operation in (operator.add, operator.sub, operator.mul):
            assert inside(operation(a, b), operation(left, right)), (operation, left, right)
        assert inside(abs(a), abs(left)) and inside(-a, -left), left
        assert inside(max(a, b), left.maximum(right)) and inside(b, left.hull(right)), (left, right)
        assert inside(a, left.within(interval_around(rng, a)))
        assert a == 0 or inside(1 / a, left.reciprocal()), left
        assert left.signs & 1 << compare(a) + 1
        with suppress(Undefined, Unsure):
            assert inside(value(x**y, {"x": a, "y": b}), left.power(literal(b).value)), (left, b)


def test_products_of_empty_intervals_end():
    ends = [None, fmpq(-1), fmpq(0), fmpq(1)]
    intervals = [Interval(low, True, high, True) for low in ends for high in ends]
    assert all(left * right.reciprocal() and left * right for left in intervals for right in intervals)


@pytest.mark.parametrize("name", [name for name, row in TABLE.items() if row.enclosure])
def test_each_enclosure_includes_the_value(name):
    rng = random.Random(name)
    target = apply(name, x, y) if name in ("max", "min", "binomial") else apply(name, x)
    for _ in range(150 * TRIALS):
        point = random_point(rng)
        ranges = [interval_around(rng, point[arg.name]) for arg in target.args]
        enclosure = TABLE[name].enclosure(*ranges)
        with suppress(Undefined, Unsure):
            assert inside(value(target, point), enclosure), (ranges, point)


def test_facts_and_balls_enclose_the_value():
    for _, target, point, facts in cases(2, 350):
        interval, used = facts.enclose(target)
        with ctx.workprec(100):
            [ball] = Balls({variable(name): [arb(literal(at).value)] for name, at in point.items()}, 1).of(target)
        with suppress(Undefined, Unsure):
            number = value(target, point)
            assert inside(number, interval), (target, point, facts.chosen(used))
            assert inside(number, Interval.around(ball)), (target, point)


def test_normal_forms_keep_value_sign_and_domain():
    accepted = 0
    for _, target, point, facts in cases(3, 600, depth=4):
        sides = Normaliser(facts)
        with suppress(Rejected, Unsure, OutOfTime), time_limit(2):
            form = sides.form(target)
            context = (target, form.term, point, facts.theorems)
            try:
                number, normal = value(target, point), value(form.term, point)
            except Undefined:
                pytest.fail(f"accepted though undefined: {context}")
            accepted += 1
            assert close(number, normal), context
            assert not sides.is_zero(target) or close(number, Fraction(0)), context
            assert sides.signs(form) & 1 << compare(number) + 1, context
            assert not sides.is_integer(form) or holds(apply("integer", target), point), context
    assert accepted > 500


def test_a_step_holds_wherever_the_facts_that_it_recorded_do():
    for rng, target, _, facts in cases(4, 150):
        for op in RELATIONS:
            with suppress(Rejected):
                theorem = rules.algebra(facts, apply(op, target, 0))
                for point in [random_point(rng) for _ in range(4)]:
                    if all(is_true(hypothesis, point) for hypothesis in theorem.hypotheses):
                        with suppress(Unsure):
                            assert holds(theorem.claim, point), (theorem, point)


def is_true(formula, point):
    with suppress(Undefined, Unsure):
        return holds(formula, point)


def test_a_step_replays_even_from_contradictory_facts():
    for rng, target, _, facts in cases(5, 150):
        mixed = [*facts.theorems, *true_facts(rng, target, random_point(rng)).theorems]
        rng.shuffle(mixed)
        proved = []
        for claim in (apply("defined", target), target > 0, target <= 0, apply("integer", target)):
            with suppress(Rejected):
                proved.append(rules.algebra(Facts(mixed), claim))
        assert [theorem.claim for theorem in loads(dumps(proved)).theorems] == [theorem.claim for theorem in proved]


def test_a_defined_term_meets_the_domain_conditions_of_its_parts():
    rng = random.Random(6)
    for _ in range(500 * TRIALS):
        target, point = random_term(rng, ["x", "y"], 3), random_point(rng)
        if is_true(apply("defined", target), point):
            for part in parts(target):
                with suppress(Unsure):
                    assert all(holds(condition, point) for condition in (apply("defined", part), *domain(part)))


def test_substitution_and_renaming_keep_the_value():
    rng = random.Random(7)
    for _ in range(500 * TRIALS):
        target, point = random_term(rng, ["x", "y"], 4, ("sum", "call")), random_point(rng) | {"i": Fraction(2)}
        other = random_term(rng, ["x", "y", "i"], 1)
        with suppress(Undefined, Unsure):
            expected = value(target, point | {"x": value(other, point)})
            assert close(expected, value(standardised(substitute(target, {"x": other})), point)), (target, other)


def test_a_defined_derivative_is_the_slope_on_both_sides():
    rng, step, checked = random.Random(8), Fraction(1, 10**36), 0
    for _ in range(800 * TRIALS):
        target, point = random_term(rng, ["x", "x", "y"], 3, (*SMOOTH, "call", "log", "floor")), random_point(rng)
        with suppress(Rejected, Undefined, Unsure):
            same = continuous(target, "x")
            here = value(same, point)
            try:
                assert close(here, value(target, point)), (target, point)
            except Undefined:
                pytest.fail(f"{same} is defined at {point}, but {target} is not")
            slope = rounded(value(derivative(target, "x"), point))
            for h in (step, -step):
                quotient = (rounded(value(same, point | {"x": point["x"] + h})) - rounded(here)) / rounded(h)
                assert abs(quotient - slope) < 1e-3 * (1 + abs(slope)), (target, point)
            checked += 1
    assert checked > 300


def test_subdivision_accepts_no_false_claim():
    rng, accepted = random.Random(9), 0
    for _ in range(70 * TRIALS):
        target = random_term(rng, rng.choice([["x"], ["x", "y"]]), 3, SMOOTH)
        corner, width = random_point(rng), rng.choice([Fraction(1, 4), Fraction(1), Fraction(3)])
        bounds = [variable(name) >= literal(low) for name, low in corner.items()]
        bounds += [variable(name) <= literal(low + width) for name, low in corner.items()]
        facts = Facts(map(rules.assume, bounds))
        points = [{name: low + width * rng.randint(0, 8) / 8 for name, low in corner.items()} for _ in range(12)]
        with suppress(Undefined, Unsure):
            least = min(rounded(value(target, point)) for point in points)
            floor = Fraction(int(mp.floor(least * 10**6)), 10**6)
            with pytest.raises(Rejected):
                rules.subdivision(facts, target - literal(floor + Fraction(2, 10**6)) >= 0, most=60)
            with suppress(Rejected):
                rules.subdivision(facts, target - literal(floor - 1) > 0, most=60)
                accepted += 1
    assert accepted > 10


def test_an_atom_does_not_carry_over_what_other_facts_gave():
    power = E ** apply("ln", x**y + 1)
    positive = Normaliser(Facts([rules.assume(x > 0)])).form(apply("ln", x**y + 1))
    form = Normaliser(Facts([rules.assume(x**y > 0)])).form(power)
    assert positive.atoms and all(unknown.kind == "plain" for unknown in form.atoms)
