"""A slice of tests/benchmarks/fuzz_readers.py."""

import random

import pytest
from fuzzing import TRIALS


@pytest.mark.parametrize(("reader", "count"), [("plain", 700), ("latex", 700), ("documents", 25), ("certificates", 60)])
def test_input_is_read_rightly_or_refused(reader, count, tmp_path):
    checks = (TRIALS[reader](random.Random(seed), tmp_path)[1] for seed in range(count))
    assert {check() for check in checks} == {"read", "refused"}
