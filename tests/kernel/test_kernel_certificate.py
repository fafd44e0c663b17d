"""Certificates replay to the same theorems, and no edit gets a false one through."""

import json
import random
from contextlib import suppress
from hashlib import sha256

import pytest
from kernel_examples import DOUBLING, examples, given, unequal, x, y
from oracle import TRIALS

from pacsym.errors import InputError
from pacsym.kernel import certificate, rules
from pacsym.kernel.certificate import dumps, loads
from pacsym.kernel.limits import Rejected
from pacsym.terms.tree import apply, forall, function, opaque, recursion, summation, term, variable

EXAMPLES = examples()


def signed(content):
    """The text of a certificate with its checksum put right, as a forger would."""
    content = {key: value for key, value in content.items() if key != "sha256"}
    digest = sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    return json.dumps(content | {"sha256": digest})


def content_of(name):
    return json.loads(dumps([EXAMPLES[name]]))


def statements(theorems):
    return [(theorem.hypotheses, theorem.claim) for theorem in theorems]


def test_every_rule_replays():
    theorems = list(EXAMPLES.values())
    text = dumps(theorems)
    assert statements(loads(text).theorems) == statements(theorems)
    assert dumps(loads(text).theorems) == text and json.loads(text)["version"] == 1
    assert loads(signed(json.loads(text))).definitions == [DOUBLING]


def test_labels_name_hypotheses_and_are_printable():
    text = dumps([EXAMPLES["algebra"]], {x > 1: "Lemma 2\x1b[2K", y > 1: "unused"})
    assert loads(text).labels == {x > 1: "Lemma 2 [2K"}


def test_a_label_on_anything_but_a_hypothesis_is_dropped():
    content = content_of("assume")
    count = len(content["terms"])
    content["labels"] = [[position, "Lemma 2"] for position in (-1, 0, count)]
    assert loads(signed(content)).labels == {}


def test_a_long_proof_takes_linear_space():
    theorem = rules.assume(x > 0)
    for _ in range(3000):
        theorem = rules.cases(given(), y > 0, theorem, theorem)
    text = dumps([theorem])
    assert len(text) < 120_000 and len(loads(text).theorems[0].steps()) == 3001


def test_a_step_records_the_fact_that_hid_a_sign():
    # x < 2 contradicts x > 5 and replaces it. Without x > 5, the other two would give the sign of x.
    facts = given(x > 5, x > 1, x < 2)
    assert facts.needed([("signs", x)], also=0b110) == 0b111


@pytest.mark.parametrize(
    "text",
    ["", "x > 0", "[]", "{}", '{"format": "other", "version": 1}', "[" * 100_000, '"' + '\\"' * 100_000, "1" * 5000]
    + [f'{{"format": "pacsym certificate", "version": {version}}}' for version in ("2", "true", "1.0", '"1"')],
    ids=lambda text: text[:50],
)
def test_other_text_is_bad_input(text):
    with pytest.raises(InputError):
        loads(text)


@pytest.mark.parametrize(("old", "new"), [("|- x^2 > x", "|- x^2 > 9"), ("Lemma 2", "Lemma 3"), ("sha256", "sha1")])
def test_the_checksum_catches_edited_text(old, new):
    with pytest.raises(Rejected, match="checksum"):
        loads(dumps([EXAMPLES["algebra"]], {x > 1: "Lemma 2"}).replace(old, new))


def test_a_forged_statement_is_never_shown():
    content = content_of("algebra")
    content["theorems"][0][0] = "|- 0 > 1"
    assert statements(loads(signed(content)).theorems) == statements([EXAMPLES["algebra"]])


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in ("assume", "absurd")])
def test_a_forged_claim_is_rejected_at_its_step(name):
    content = content_of(name)
    last, count = len(content["steps"]) - 1, len(content["terms"])
    content["terms"] += [["numeral", [], "0", []], [">", [count, count], "", []]]
    content["steps"][last][1] = count + 1
    for text in (json.dumps(content), signed(content)):
        with pytest.raises(Rejected, match=f"step {last} "):
            loads(text)


@pytest.mark.parametrize("name", [name for name, theorem in EXAMPLES.items() if theorem.premises])
def test_a_missing_or_circular_premise_is_rejected(name):
    last = len(content_of(name)["steps"]) - 1
    for premises in ([], [last], [-1]):
        content = content_of(name)
        content["steps"][last][2] = premises
        with pytest.raises(Rejected, match=f"step {last} "):
            loads(signed(content))


@pytest.mark.parametrize("reference", [-1, True, 99, "0"])
def test_a_reference_to_no_entry_is_rejected(reference):
    content = content_of("algebra")
    content["steps"][-1][2].append(reference)
    content["steps"].insert(0, content["steps"][0])
    content["theorems"][0][1] += 1
    with pytest.raises(Rejected, match="does not come before"):
        loads(signed(content))


def test_each_statement_is_checked():
    content = json.loads(dumps([rules.assume(x > 0), rules.assume(y > 0)]))
    content["terms"][content["terms"].index(["variable", [], "y", []])][2] = "e"
    with pytest.raises(Rejected, match="theorem 1"):
        loads(signed(content))


def test_a_hidden_hypothesis_is_rejected():
    content = content_of("algebra")
    content["theorems"][0][2] = []
    with pytest.raises(Rejected, match="not stated"):
        loads(signed(content))


def test_random_damage_raises_only_the_two_errors():
    rng = random.Random(1)
    junk = [None, True, -1, 0, 1, 2, 3, 5, 10**30, 1.5, "", "x", "/", "<", "forall", "assume", "\ud800", [], [0], {}]
    for _ in range(600 * TRIALS):
        content = holder = content_of(rng.choice(list(EXAMPLES)))
        key = rng.choice(["terms", "terms", "steps", "steps", *content])
        while isinstance(holder[key], list) and holder[key] and rng.random() < 0.9:
            holder, key = holder[key], rng.randrange(len(holder[key]))
        before, holder[key] = json.dumps(holder[key]), rng.choice(junk)
        with suppress(InputError, Rejected):
            loads(signed(content))
        if json.dumps(holder[key]) != before:
            with pytest.raises((InputError, Rejected)):
                loads(json.dumps(content))


def assumption(terms):
    """A certificate that assumes that the last of `terms` is defined."""
    last = len(terms)
    rows = {"terms": [*terms, ["defined", [last - 1], "", []]], "steps": [["assume", last, [], []]]}
    return content_of("assume") | rows | {"theorems": [["", 0, [last]]]}


X = ["variable", [], "x", []]


@pytest.mark.parametrize(
    "terms",
    [
        [X, *(["*", [n, n], "", []] for n in range(100))],
        [X, *(["*", [n, n], "", []] for n in range(22))],
        [X, *(["neg", [n], "", []] for n in range(5000))],
        [X, ["max", [0] * 5000, "", []]],
        [["numeral", [], "1e999999999", []]],
        [["numeral", [], "1", []], ["numeral", [], "7e9999", []], *(["/", [n + 1, 1], "", []] for n in range(1000))],
    ],
    ids=["exponential", "unprintable", "deep", "wide", "numeral", "quotients"],
)
def test_oversized_terms_are_rejected(terms):
    assert loads(signed(assumption([X]))).theorems
    with pytest.raises(Rejected):
        loads(signed(assumption(terms)))


@pytest.mark.parametrize(
    "terms",
    [
        [X, *(["*", [n, n], "", []] for n in range(40))],
        [["variable", [], "x" * 10_000, []], *(["*", [n, n], "", []] for n in range(20))],
        [X, ["lambda", [0], "", ["y" * 10_000]], ["call", [1, 0], "", []]]
        + [["*", [n, n], "", []] for n in range(2, 22)],
        [*(["variable", [], f"x{n}", []] for n in range(1001)), ["max", [*range(1000)], "", []]]
        + [["+", [1000, 1001], "", []]],
    ],
    ids=["exponential", "long name", "long bound name", "many names"],
)
def test_an_oversized_term_is_rejected_even_if_no_statement_uses_it(terms):
    with pytest.raises(Rejected, match="too large"):
        loads(signed(assumption([*terms, X])))


@pytest.mark.parametrize(
    "row", [["max", [0] * 1001, "", []], ["lambda", [0], "", ["x"] * 1001], ["lambda", [0], "", [1]]]
)
def test_a_malformed_row_is_rejected_before_it_is_built(row):
    with pytest.raises(Rejected, match="term 1: it is malformed"):
        loads(signed(assumption([X, row])))


def test_the_text_and_the_time_are_limited(monkeypatch):
    text = dumps([EXAMPLES["assume"]])
    with pytest.raises(Rejected, match="time limit"):
        loads(text, seconds=-1)
    monkeypatch.setattr(certificate, "MAX_CHARACTERS", len(text) - 1)
    with pytest.raises(InputError):
        loads(text)


def test_definitions_that_unfold_exponentially_meet_the_time_limit():
    terms = [X, ["sin", [0], "", []], ["lambda", [1], "", ["x"]]]
    for last in range(2, 2 + 3 * 22, 3):
        terms += [["call", [last, 0], "", []], ["call", [last, last + 1], "", []], ["lambda", [last + 2], "", ["x"]]]
    content = assumption(terms[:-1])
    content["steps"][0][0] = "algebra"
    with pytest.raises(Rejected, match="step 0"):
        loads(signed(content), seconds=0.3)


@pytest.mark.parametrize(
    "claim",
    [
        function(["x"], x, "f")(y) < function(["x"], x + 1, "f")(y),
        function(["x"], x, "f")(y) < opaque("f", y),
        function(["x"], x, "ln")(y) > 0,
        variable("e") > 3,
        variable("1") > 3,
        variable("x + y") > 3,
        variable("pi") > 4,
        variable("\N{CYRILLIC SMALL LETTER IE}") > 3,
        variable("\N{GREEK SMALL LETTER EPSILON}") > variable("epsilon"),
        opaque("1 + f", x) > 0,
        summation(x, "e", 1, 3) > 0,
        recursion("a", "k", "p", [], 0, [x], x)(1) < DOUBLING(1),
        forall(["f/1"], [], function(["t"], term(1), "f")(0) > 0),
        forall(["ln/1"], [], apply("ln", 2) > 0),
        function([], term(5), "x")() > x,
        summation(opaque("x"), "x", 1, 3) > 0,
        summation(function(["t"], x, "f")(0), "x", 1, 3) > 0,
    ],
    ids=repr,
)
def test_a_name_may_not_pass_for_something_else(claim, monkeypatch):
    with pytest.raises(Rejected):
        dumps([rules.assume(claim)])
    with monkeypatch.context() as patched:
        patched.setattr(certificate._Table, "check_statement", lambda *_: None)
        text = dumps([rules.assume(claim)])
    with pytest.raises(Rejected, match="theorem 0"):
        loads(text)


def test_a_recursion_needs_a_name():
    content = content_of("recurrence")
    [row] = [row for row in content["terms"] if row[0] == "recursion"]
    row[2] = ""
    with pytest.raises(Rejected):
        loads(signed(content))


def test_the_names_in_a_hypothesis_are_checked_too():
    with pytest.raises(Rejected):
        dumps([rules.domain(rules.assume(variable("e") < 1 / x), unequal(x, 0))])


@pytest.mark.parametrize(
    "claim",
    [
        function(["x"], x, "f")(y) <= function(["y"], y, "f")(y),
        opaque("f", x) <= opaque("f", y),
        opaque("x", x) <= function(["t"], x, "y")(y),
        opaque("c") <= function([], x, "d")(),
        summation(function(["t"], x)(0), "x", 1, 3) > 0,
        forall(["x"], [], function(["t"], x, "f")(0) <= x),
    ],
    ids=repr,
)
def test_names_that_cannot_be_confused_are_kept(claim):
    assert loads(dumps([rules.assume(claim)])).theorems[0].claim is claim
