"""Certificates that users have saved must still be accepted. Never make these files anew: migrate them when reading."""

import json
from pathlib import Path

import pytest

from pacsym import replay

STORED = sorted(Path(__file__).parent.glob("certificates/version*/*.json"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_certificate_proves_what_it_did(path):
    statements = [statement for statement, *_ in json.loads(path.read_text("utf-8"))["theorems"]]
    assert list(map(repr, replay(path).theorems)) == statements
