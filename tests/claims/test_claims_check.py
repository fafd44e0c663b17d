import json
import sys
from itertools import count, islice

import pytest

from pacsym import InputError, check, check_each
from pacsym.claims import checking, pool
from pacsym.claims.claim_files import Line, lines_of

TRUE, FALSE = {"id": "true", "claim": "x^2 >= 0"}, {"id": "false", "claim": "x^2 > 0"}
# A worker that does as the claim says.
OBEDIENT = """
import json, os, sys, threading
print("ready", flush=True)
for request in sys.stdin:
    order = json.loads(request)["claim"]
    if order == "die":
        os._exit(1)
    if order == "hang":
        threading.Event().wait()
    print(json.dumps([{"verdict": "proved", "worker": os.getpid()}, []]), flush=True)
"""


@pytest.fixture
def obedient_workers(monkeypatch):
    monkeypatch.setattr(pool, "COMMAND", (sys.executable, "-S", "-c", OBEDIENT))


def test_rows_come_in_order_and_a_bad_line_costs_one_claim(claims_file):
    path = claims_file(TRUE, "{", FALSE, "", {"claim": "x <"}, {"claim": "n^2 >= n", "integer": ["n"], "note": 1})
    report = check([path, path], jobs=2)
    assert [(row["line"], row["verdict"]) for row in report.rows()] == 2 * [
        (1, "proved"),
        (2, "error"),
        (3, "refuted"),
        (5, "error"),
        (6, "proved"),
    ]
    assert (report[2].row["id"], report[2].row["witness"]) == ("false", {"x": "0"})
    assert str(report).endswith("10 claims: 4 proved, 2 refuted, 4 errors")
    with pytest.raises(TypeError):
        bool(report)


def test_users_text_stays_text(claims_file, assert_typesets):
    name = "a_b\x1b[2J \\input{x} 100% $ ü 漢"
    report = check(claims_file(FALSE | {"id": name}, {"id": "[", "claim": "x ≤ \x1b]0;$}"}))
    assert report[0].row["id"] == name
    assert "\x1b" not in str(report)
    assert r"\input" not in report.latex() + report._repr_latex_()
    assert_typesets(report.latex(), notebook=report._repr_latex_())


@pytest.mark.parametrize(("order", "reason"), [("die", "died"), ("hang", "time limit")])
def test_a_dead_or_stuck_worker_costs_one_claim(claims_file, obedient_workers, order, reason):
    report = check(claims_file(TRUE, {"claim": order}, TRUE), timeout=0.5)
    assert [entry.verdict for entry in report] == ["proved", "unknown", "proved"]
    assert reason in report[1].row["reason"]


def test_workers_are_renewed_so_that_memory_stays_flat(claims_file, obedient_workers, monkeypatch):
    monkeypatch.setattr(pool, "_LIFETIME", 3)
    assert len({row["worker"] for row in check(claims_file(*[TRUE] * 8)).rows()}) == 3


def test_an_endless_file_is_streamed(claims_file, obedient_workers, monkeypatch):
    monkeypatch.setattr(checking, "lines_of", lambda path: (Line("f", n, n, {"claim": "x"}) for n in count()))
    entries = check_each(claims_file(TRUE), jobs=2)
    assert [entry.row["id"] for entry in islice(entries, 50)] == list(range(50))
    entries.close()


def test_an_interrupt_keeps_what_was_finished_out_of_turn(claims_file, obedient_workers, monkeypatch):
    def interrupted(path):
        yield Line("f", 1, "slow", {"claim": "hang"})
        yield Line("f", 2, "quick", problem="bad")
        raise KeyboardInterrupt

    monkeypatch.setattr(checking, "lines_of", interrupted)
    report = check(claims_file(TRUE))
    assert report.interrupted
    assert [entry.row["id"] for entry in report] == ["quick"]


def test_files_as_people_save_them(tmp_path):
    path = tmp_path / "claims.jsonl"
    path.write_bytes(
        '\ufeff{"id": 3.10, "claim": "ε > 0", "given": "ε > 1", "integer": null}\r\n \r\n{"claim": "1 > 0"}'.encode()
    )
    first, last = lines_of(path)
    assert (first.id, first.arguments) == ("3.10", {"claim": "ε > 0", "given": ["ε > 1"], "integer": []})
    assert (last.number, last.problem) == (3, None)


ODD = {"id": "} // ,] #", "claim": "$x \\le\ne^x +\ty$", "given": ["y > 0"], "note": {"by": [{"a": 1}]}}
ONE, TWO = json.dumps(TRUE), json.dumps(ODD)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (json.dumps([TRUE, ODD]), [1, 1]),
        (json.dumps([TRUE, ODD], indent=1), [2, 6]),
        (json.dumps(TRUE, indent=2) + "\n" + json.dumps(ODD, indent=2), [1, 5]),
        (f"```jsonl\n{ONE}\n{TWO}\n```", [2, 3]),
        (f"{ONE},\n{TWO[:-1]}, }},", [1, 2]),
        (f"// exported\n{ONE} # why\n  # {ONE}\n{TWO[:-1]} // a brace: }}\n}}", [2, 4]),
    ],
    ids=["array", "indented array", "indented objects", "fence", "commas", "comments"],
)
def test_layouts_give_the_same_claims(claims_file, text, numbers):
    lines = list(lines_of(claims_file(text)))
    assert [line.number for line in lines] == numbers
    assert [(line.id, line.arguments) for line in lines] == [
        (each["id"], {"claim": each["claim"], "given": each.get("given", []), "integer": []}) for each in (TRUE, ODD)
    ]


@pytest.mark.parametrize("broken", ['{"claim": "x', '{"given": [', '{"a": {', '{\n  "claim" 1,\n  "id": 2\n}', "{}}"])
def test_a_broken_object_costs_only_itself(claims_file, broken):
    assert [line.id for line in lines_of(claims_file(TRUE, broken, FALSE))] == ["true", None, "false"]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "no claims"),
        (b"[] // none yet", "no claims"),
        (b"x > 0", "not 'x > 0'"),
        (b'[\n {"claim": "1 > 0"\n  "id": 1}]', "Expecting ',' delimiter: line 3, column 3"),
        (b"  {'claim': '1 > 0'}", "double quotes: line 1, column 4"),
        (b'{"claim": "1 > 0"', "never closed"),
        (b'{"claim": "x > 0"}, "given": "x > 1"}', "Extra data: line 1, column 19"),
        (rb'{"claim": "$x \le 1$"}', "column 15); in JSON each backslash is doubled"),
        (rb'{"claim": "$\rho > 0$"}', r"write \rho as \\rho"),
        (rb'{"claim": "x > 0", "given": "$x \ne 0$"}', r"write \ne as \\ne"),
        (rb'{"claim": "$\frac{1}{2} > 0$"}', r"write \frac as \\frac"),
        (b'{"claim": "x > 0", "given": "x > 1", "given": "x < 3"}', '"given" occurs twice'),
        (b'{"steps": [], "sha256": ""}', "pacsym replay"),
        (b'{"claim": true}', 'needs a "claim"'),
        (b'{"claim": "x > 0", "given": [1]}', "list of strings"),
        (b'{"claim": "x > 0", "Given": "x > 1"}', 'as "given"'),
        (b'{"claim": "1 > 0", "id": {}}', '"id"'),
        ((3 * '{"claim": "1 > 0"}\r\n').encode("utf-16"), "UTF-8"),
        (b'{"a": ' + b"[" * 100_000, "too many brackets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_that_cannot_be_read_says_why(tmp_path, content, problem):
    (path := tmp_path / "claims.jsonl").write_bytes(content)
    [line] = lines_of(path)
    assert problem in line.problem


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("paper.tex", {}, "cannot read"),
        ("missing.jsonl", {}, "cannot read"),
        (".", {}, "cannot read"),
        ("claims.jsonl", {"jobs": 0}, "jobs"),
        ("claims.jsonl", {"log_base": 1}, "base"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(claims_file, name, options, message):
    path = claims_file(TRUE)
    with pytest.raises(InputError, match=message):
        check_each([path, path.parent / name], **options)
