import json
import random
from pathlib import Path

import pytest
from random_terms import random_term

from pacsym import InputError, prove
from pacsym.terms.formulas import as_relations, as_term, read_claim
from pacsym.terms.latex import latex
from pacsym.terms.layout import display
from pacsym.terms.notation import Notation
from pacsym.terms.reader import read_relations, read_term
from pacsym.terms.sympy_bridge import to_sympy
from pacsym.terms.tex import reading
from pacsym.terms.tex.setting import Setting
from pacsym.terms.tree import FUNCTIONS, nodes

SAMPLES = [
    json.loads(line)
    for name in ("latex.jsonl", "latex_unseen.jsonl")
    for line in (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("sample", [each for each in SAMPLES if each["plain"]], ids=lambda each: each["latex"])
def test_a_clear_formula_is_read_as_it_is_meant(sample):
    """A label may group factors in another way, as a^2/2 for 1/2*a^2, so the sides are compared after expanding."""
    read = read_claim(f"${sample['latex']}$")
    meant = read_claim(sample["plain"].replace("_prime", "'"), sample.get("given", ()))
    assert read.given == meant.given
    for ours, theirs in zip(read.links, meant.links, strict=True):
        assert ours.op == theirs.op
        for one, other in zip(ours.args, theirs.args, strict=True):
            assert one is other or (to_sympy(one) - to_sympy(other)).doit(sums=False).expand().simplify() == 0


@pytest.mark.parametrize("sample", [each for each in SAMPLES if not each["plain"]], ids=lambda each: each["latex"])
def test_a_doubtful_formula_is_refused_at_its_place(sample):
    with pytest.raises(InputError) as refusal:
        read_claim(f"${sample['latex']}$")
    assert 0 < refusal.value.position <= len(sample["latex"])
