"""What is printed reads back as the term that was checked."""

import random
import re

import pytest
from printed_notation import read_back
from random_terms import NUMERALS, random_term

import pacsym
from pacsym.derivation import typeset, vocabulary
from pacsym.terms.latex import latex
from pacsym.terms.layout import display
from pacsym.terms.notation import Notation
from pacsym.terms.reader import read_term
from pacsym.terms.substitution import recursion_step, replace, unfolded
from pacsym.terms.tex import reading
from pacsym.terms.tree import FUNCTIONS, E, apply, nodes, variable

# What has no print of its own is in the last test.
PRINTABLE = [name for name in (*FUNCTIONS, "sum") if name != "xlnx"]
DECIMALS = [numeral for numeral in NUMERALS if "e" not in numeral]


def has_its_own_print(term):
    return not any(part.op == "log" and (part.args[1] is E or part.args[1].value == 2) for part in nodes(term))


def body(tex):
    return re.sub(r"\\(?:begin|end)\{align\*\}|^\\\[|\\\]$", "", tex)


def test_random_terms():
    rng = random.Random(6)
    terms = [random_term(rng, rng.randint(1, 5), PRINTABLE, numerals=DECIMALS) for _ in range(1500)]
    for term in filter(has_its_own_print, terms):
        notation = Notation().covering(term)
        assert read_back(latex(term, notation), notation) == [term]


def test_a_display_that_is_broken_over_lines():
    sum_ = read_term(" + ".join(f"{k}*ln(1 + x/{k})*sqrt(m - {k})" for k in range(2, 14)))
    relation = apply("exp", sum_) <= sum_ * sum_
    notation = Notation().covering(relation)
    assert (tex := display(relation, notation)).count("\\\\") > 5
    assert read_back(body(tex), notation) == [relation]


def printed_by_the_papers(monkeypatch):
    """Each piece of LaTeX that the printer gave to `pacsym latex`, with its vocabulary and what it should say."""
    printed, current = {}, []
    notation_of = vocabulary.Vocabulary.notation.fget

    def notation(words):
        current[:] = [words]
        return notation_of(words)

    def recorded(printer, said):
        def record(*args, **options):
            printed[tex := printer(*args, **options), current[0]] = said(*args)
            return tex

        return record

    def links(first, rows, notation):
        sides = [first, *(side for _, side, _ in rows)]
        return [apply(op, left, right) for left, (op, right, _) in zip(sides, rows, strict=False)]

    monkeypatch.setattr(vocabulary.Vocabulary, "notation", property(notation))
    monkeypatch.setattr(vocabulary, "latex", recorded(vocabulary.latex, lambda term, notation: [term]))
    monkeypatch.setattr(typeset, "display", recorded(typeset.display, lambda term, notation: [term]))
    monkeypatch.setattr(typeset, "align", recorded(typeset.align, links))
    pacsym.latex()
    return printed


def equations(said):
    """A definition is printed as the equations that it consists of."""
    if said.op == "lambda":
        call = said(*map(variable, said.binds))
        return [apply("==", call, unfolded(call))]
    if said.op == "recursion":
        start, *first, _ = said.args
        index, _, *others = map(variable, said.binds)
        step = recursion_step(said, index, said(index - 1, *others), *others)
        return [
            apply("==", said(at, *others), value) for at, value in [*enumerate(first, int(start.name)), (index, step)]
        ]
    # The numeral 1e-10 has no other print than that of the power.
    powers = {part: read_term(part.name.replace("1e", "10^")) for part in nodes(said) if part.name.startswith("1e")}
    return [replace(said, powers)]


def test_every_formula_of_the_papers(monkeypatch):
    printed, wrong = printed_by_the_papers(monkeypatch), []
    for (tex, words), said in printed.items():
        said = [each for formula in said for each in equations(formula)]
        functions = {**words._functions, **{part.name: part for part in nodes(*said) if part.sort == "function"}}
        try:
            read = read_back(body(tex), words.notation.covering(*said), functions, words._parameters)
        except pacsym.InputError as error:
            read = error.reason
        if read != said:
            wrong.append((tex, said, read))
    assert len(printed) > 100
    assert wrong == []


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1e-3", "10^-3"),
        ("2.5e4", "2.5*10^4"),
        ("log(x, 2)", "log2(x)"),
        ("log(x, e)", "ln(x)"),
        ("xlnx(x)", "x*ln(x)"),
    ],
)
def test_terms_that_print_as_another(written, read):
    assert reading.read_term(latex(read_term(written))) is read_term(read)
