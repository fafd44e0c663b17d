"""Whole papers. A comment `% expect: ...` gives the verdicts of the relation signs in its line."""

import json
import re
from pathlib import Path

import pytest

from pacsym import check

PAPERS = Path(__file__).parent / "papers"
ROOTS = ["bandits/main.tex", "oldstyle/main.tex", "descent.tex", "boosting.tex", "sgd/main.tex"]


def expected(root):
    files = [root] if root.parent == PAPERS else root.parent.rglob("*.tex")
    return sorted(
        (str(file), number, verdict)
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        for verdict in line.partition("% expect:")[2].split()
    )


def test_the_draft(run_pacsym):
    run = run_pacsym("check", PAPERS / "draft.tex", "--json")
    rows = [json.loads(line) for line in run.out.splitlines()]
    wanted = [json.loads(line) for line in (PAPERS / "draft.expected.jsonl").read_text().splitlines()]
    assert [{"line": row["line"], "verdict": row["verdict"]} for row in rows] == wanted
    assert (run.code, run.err) == (1, "8 steps: 4 proved, 2 refuted, 1 skipped, 1 unchecked\n")


@pytest.mark.parametrize("name", ROOTS)
def test_every_planted_mistake_is_found_and_nothing_else(name):
    found = sorted((row["file"], row["line"], row["verdict"]) for row in check(PAPERS / name).rows())
    assert found == expected(PAPERS / name)


def test_a_paper_without_marks_raises_no_alarm(run_pacsym, tmp_path):
    (path := tmp_path / "bare.tex").write_text(re.sub("% pacsym:.*", "", (PAPERS / "draft.tex").read_text()))
    run = run_pacsym("check", path)
    assert run.code == 0
    assert run.out.endswith("9 steps: 1 proved, 3 skipped, 5 unchecked\n")
    assert "% pacsym: given x > 0" in run.out
