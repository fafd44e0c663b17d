"""Formulas as authors type and paste them, each model-labelled with its meaning in plain text, or as doubtful.

Where the reader does not follow the label, `falls_short` says what it does instead.
"""

import json
from pathlib import Path

import pytest
from fuzzing import same_value

from pacsym import InputError
from pacsym.terms.formulas import read_claim


def samples(are_clear):
    for path in sorted((Path(__file__).parent / "data").glob("*.jsonl")):
        for sample in map(json.loads, path.read_text("utf-8").splitlines()):
            if bool(sample["plain"]) == are_clear and "falls_short" not in sample:
                typed = sample.get("text") or f"${sample['latex']}$"
                yield pytest.param(typed, sample, id=typed)


@pytest.mark.parametrize(("typed", "sample"), list(samples(are_clear=True)))
def test_a_clear_formula_is_read_as_it_is_meant(typed, sample):
    """A label may group factors in another way, as a^2/2 for 1/2*a^2, so values are compared."""
    read = read_claim(typed)
    meant = read_claim(sample["plain"].replace("_prime", "'"), sample.get("given", ()), sample.get("integer", ()))
    assert read.integers == meant.integers and len(read.given) == len(meant.given)
    for ours, theirs in zip(read.links + read.given, meant.links + meant.given, strict=True):
        assert same_value(ours, theirs)


@pytest.mark.parametrize(("typed", "sample"), list(samples(are_clear=False)))
def test_a_doubtful_formula_is_refused_at_its_place(typed, sample):
    with pytest.raises(InputError) as refusal:
        read_claim(typed)
    assert 0 <= refusal.value.position < len(typed)
