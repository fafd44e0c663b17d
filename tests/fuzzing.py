"""Damaged and random input for each reader, and what must hold whatever the input is.

A trial draws an input from `rng`, and returns it with a check. The check says "read" or "refused", or else it raises.
"""

import ast
import hashlib
import json
import random
import re
import shutil
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import oracle
from oracle import Undefined, Unsure
from printed_notation import read_back

from pacsym import replay
from pacsym.documents.steps import steps_of
from pacsym.errors import InputError
from pacsym.kernel.limits import Rejected
from pacsym.terms.formulas import read_claim
from pacsym.terms.latex import latex
from pacsym.terms.notation import Notation
from pacsym.terms.plain import plain
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.tree import FUNCTIONS, RELATIONS, apply, term, variable

TESTS = Path(__file__).parent

_WORD = re.compile(r"\\[A-Za-z]+|\\.|[A-Za-z]+|[0-9]+|.", re.DOTALL)
_ODD = [*" \t\n\0\x02\x03\u00a0\u200b\u2061\ud800é٣①𝐱ℝ%#&~$\"`'_.,;:!?|", "9" * 30, "1e999"]
_CALLS = "ln( log( max( sum( ln sin Log[ np. log_1( != ** and"
_PLAIN = [*"xyne012()()[]{}||+-*/^<=>²ⁿ⁻₁½√⌊⌋εΔ𝑥𝑦≤ ", *_ODD, *_CALLS.split()]
_COMMANDS = """frac sqrt ln log exp max sum binom over choose left right big lvert rvert lfloor rfloor le in not cdot
    vee hat mathrm mathbb mathcal cal rm text quad forall implies dots Delta epsilon infty overset underbrace abs prime
    tag begin{aligned} end{aligned} begin{array} hspace parbox intertext \\ { } , %"""
_LATEX = [*"xyned012()()[]{}{}||+-*/^^__<=>,  ", *_ODD, "ln", r"\text{for }"]
_LATEX += [f"\\{name} " for name in _COMMANDS.split()]
_STRUCTURE = """def let newcommand newif iffalse if0 else fi input import verb endinput [ ]
    begin{align} end{align} begin{proof} end{proof}"""
_DOCUMENT = [*_LATEX, "\n\n", "$$", "#1", *(f"\\{name}" for name in _STRUCTURE.split())]
_DOCUMENT += [f"\n% pacsym: {mark} " for mark in ("given", "let", "integer", "log =", "assume\n", "check\n", "skip\n")]


@cache
def _samples(key):
    lines = (line for path in sorted(TESTS.glob("terms/data/*.jsonl")) for line in path.read_text("utf-8").splitlines())
    return [text for row in map(json.loads, lines) for name in key if (text := row.get(name))]


def damaged(rng, text, words, edits):
    """With some words dropped, doubled, exchanged, replaced or put in."""
    parts = _WORD.findall(text)
    for _ in range(edits):
        at, other = rng.randrange(len(parts) + 1), rng.randrange(len(parts) + 1)
        here, there, new = parts[at : at + 1], parts[other : other + rng.randint(1, 5)], [rng.choice(words)]
        parts[at : at + 1] = rng.choice([[], here * 2, there, there + here, new, new + here, new + here])
    return "".join(parts)


def _formula(rng, samples, printer, words):
    draw = rng.random()
    if draw < 0.2:
        return "".join(rng.choices(words, k=rng.randint(1, 8))) + " < y"
    if draw < 0.7:
        return damaged(rng, rng.choice(samples), words, rng.choice([1, 1, 2, 3]))
    sides = [oracle.random_term(rng, ["x", "d", "f", "Delta", "t", "T"], depth, _TYPED) for depth in (3, 1)]
    return damaged(rng, printer(apply(rng.choice(RELATIONS), *sides)), words, rng.choice([0, 1, 2]))


_TYPED = [name for name in (*oracle.SMOOTH, *oracle.OTHER) if name != "call"]


def plain_trial(rng, folder):
    if rng.random() < 0.1:
        text = "x"
        for _ in range(rng.randint(1, 6)):
            operand = rng.choice(["", "", "-", "- -"]) + rng.choice(["x", "y", "2", "3"])
            text = rng.choice(["{}{}{}", "{}{}{}", "({}){}{}", "{2}{1}({0})", "{2}{1}{0}"]).format(
                text, rng.choice(["+", "-", "*", "/", "**"]), operand
            )
        return text, partial(_check_precedence, text)
    text = _formula(rng, _samples(("plain", "text")), plain, _PLAIN)
    return text, partial(_check_formula, text)


def latex_trial(rng, folder):
    text = f"${_formula(rng, _samples(('latex',)), latex, _LATEX)}$"
    return text, partial(_check_formula, text)


def _check_precedence(text):
    """Python's own parser is the second opinion."""

    def built(tree):
        if isinstance(tree, ast.BinOp):
            sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}[type(tree.op)]
            return apply(sign, built(tree.left), built(tree.right))
        if isinstance(tree, ast.UnaryOp):
            return -built(tree.operand)
        return variable(tree.id) if isinstance(tree, ast.Name) else term(tree.value)

    assert read_term(text) is built(ast.parse(text, mode="eval").body)
    return "read"


def _check_formula(text):
    try:
        claim = read_claim(text, log_base=2)
    except InputError as error:
        assert 0 <= error.position <= len(text) and "^" in str(error), error
        return "refused"
    for relation in (*claim.links, *claim.given):
        assert read_relations(plain(relation)) == (relation,), relation
        notation = Notation().covering(relation)
        [again] = read_back(tex := latex(relation, notation), notation)
        assert "xlnx" in text or same_value(relation, again), tex  # it prints as x ln x, with 0 ln 0 = 0 understood
    return "read"


def same_value(one, other):
    """Whether two relations have the same sign and variables, and sides that agree wherever they are tried."""
    if one is other:
        return True
    rng = random.Random(0)
    for _ in range(12):
        point = {name: Fraction(rng.randint(1, 6), rng.choice([1, 1, 7])) for name in sorted(one.free | other.free)}
        for ours, theirs in zip(one.args, other.args, strict=True):
            with suppress(Unsure):
                a, b = _value(ours, point), _value(theirs, point)
                if (a is None) != (b is None) or (a is not None and not oracle.close(a, b)):
                    return False
    return one.op == other.op and one.free == other.free


def _value(side, point):
    with suppress(Undefined):
        return oracle.value(side, point)


def document_trial(rng, folder):
    """One file of a sample paper is damaged, beside the others."""
    if not (folder / "papers").exists():
        shutil.copytree(TESTS / "documents" / "papers", folder / "papers")
    source = rng.choice(sorted((TESTS / "documents" / "papers").rglob("*.[ts][et][xy]")))
    path = folder / source.relative_to(TESTS / "documents")
    text = damaged(rng, source.read_text("utf-8"), _DOCUMENT, rng.choice([3, 10, 40]))
    root = next((each / "main.tex" for each in path.parents[:2] if (each / "main.tex").exists()), path)

    def check():
        path.write_text(text, "utf-8", errors="replace")
        try:
            steps = list(steps_of(root))
        finally:
            shutil.copy(source, path)
        for step in steps:
            assert step.place.source is not None and (step.claim or step.reason)
            if claim := step.claim:  # it reaches the prover as text
                assert read_claim(list(map(plain, claim.links)), map(plain, claim.given), claim.integers) == claim
        return "refused" if any(step.verdict == "error" for step in steps) else "read"

    return text, check


@cache
def _certificates():
    texts = [path.read_text() for path in sorted(TESTS.glob("claims/certificates/version1/*.json"))]
    return [text for text in texts if len(text) < 12_000]


def certificate_trial(rng, folder):
    text = rng.choice(_certificates())
    if rng.random() < 0.1:
        text = damaged(rng, text, [*'[]{},:"-01', "null", "1e999", "\\ud800"], 1)
    else:
        content = json.loads(text)
        del content["sha256"]
        for _ in range(rng.choice([1, 1, 2])):
            with suppress(LookupError, TypeError, ValueError):  # after an edit that has spoiled the shape
                rng.choice([_edit_term, _edit_term, _edit_step, _edit_shape])(rng, content)
        if rng.random() < 0.5:
            with suppress(LookupError, TypeError, ValueError):
                _cut_short(rng, content)
        digest = hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
        text = json.dumps({**content, "sha256": digest})
    return text, partial(_check_certificate, text, folder / "certificate.json")


def _edit_term(rng, content):
    at = rng.randrange(len(content["terms"]))
    row = content["terms"][at]
    if row[0] in ("numeral", "variable"):
        row[0], row[2] = rng.choice([("numeral", rng.choice("0123")), ("variable", rng.choice("xnmki"))])
    elif row[3]:
        row[3][rng.randrange(len(row[3]))] = rng.choice("xnmki")
    elif rng.random() < 0.5:
        unary = [name for name, count in FUNCTIONS.items() if count == 1]
        row[0] = rng.choice(RELATIONS if row[0] in RELATIONS else "+-*/^" if len(row[1]) == 2 else unary)
    else:
        row[1] = rng.choice([row[1][::-1], row[1][1:], [*row[1][1:], rng.randrange(at)]])


def _edit_step(rng, content):
    steps = content["steps"]
    row = steps[at := rng.randrange(len(steps))]
    formulas = [position for position, each in enumerate(content["terms"]) if each[0] in (*RELATIONS, "forall")]
    match rng.randrange(5):
        case 0:
            row[0] = rng.choice(steps)[0]
        case 1:
            row[1] = rng.choice(formulas)
        case 2:
            del row[2][rng.randrange(len(row[2]))]
        case 3:
            row[2][rng.randrange(len(row[2]))] = rng.randrange(at)
        case 4:
            row[3][rng.randrange(len(row[3]))] = rng.randrange(len(content["terms"]))


def _edit_shape(rng, content):
    holder, key = content, rng.choice(sorted(content))
    while isinstance(holder[key], list) and holder[key] and rng.random() < 0.85:
        holder, key = holder[key], rng.randrange(len(holder[key]))
    holder[key] = rng.choice([None, True, -1, 10**30, 0.5, "", "x/1", "\x1b[2J", [], [[]], {}])


def _cut_short(rng, content):
    """State an earlier step as the theorem, with whatever it assumes, so that no later step can object."""
    del content["steps"][rng.randrange(len(content["steps"])) + 1 :]
    content["theorems"] = [["", len(content["steps"]) - 1, [row[1] for row in content["steps"] if row[0] == "assume"]]]


def _check_certificate(text, path):
    path.write_text(text, "utf-8", errors="replace")
    try:
        accepted = replay(path, timeout=5)
    except (InputError, Rejected):
        return "refused"
    assert accepted.rows() and accepted.latex() and "\x1b" not in str(accepted)
    for theorem in accepted.theorems:
        _try_to_refute(theorem)
    return "read"


def _try_to_refute(theorem):
    """At some points. A statement with an unknown function, or a quantifier in a hypothesis, cannot be tried."""
    premises, conclusion = list(theorem.hypotheses), theorem.claim
    while conclusion.op == "forall" and not any(each.free & set(conclusion.binds) for each in premises):
        premises, conclusion = [*premises, *conclusion.args[:-1]], conclusion.args[-1]
    formulas, rng = [*premises, conclusion], random.Random(0)
    names = sorted({name for formula in formulas for name in formula.free})
    if any("/" in name for name in names) or any(formula.op == "forall" for formula in formulas):
        return
    for _ in range(25):
        point = {name: oracle.random_number(rng) for name in names}
        with suppress(Unsure):
            assert not all(_is_true(each, point) for each in premises) or _is_true(conclusion, point), (theorem, point)


def _is_true(formula, point):
    with suppress(Undefined):
        return oracle.holds(formula, point)
    return False


TRIALS = {"plain": plain_trial, "latex": latex_trial, "documents": document_trial, "certificates": certificate_trial}
