"""`pacsym tighten CLAIM`."""

import json
import subprocess
import sys

import pytest

LOG = ["tighten", "ln(x) <= c*sqrt(x)", "--given", "x > 0", "--minimize", "c"]


def test_json(run_pacsym):
    run = run_pacsym(*LOG, "--digits", 3, "--json")
    row = json.loads(run.out)
    assert (run.code, row["safe"], row["unsafe"], row["exact"]) == (0, "0.736", "0.735", "2/e")
    assert row["nothing_better"] is True and list(row["witness"]) == ["x"]


def test_a_threshold_in_latex_notation(run_pacsym):
    run = run_pacsym("tighten", r"$\log(1/\delta) \ge 3$", "--log-base", 2, "--maximize", "δ", "--json")
    assert json.loads(run.out)["exact"] == "1/8"


@pytest.mark.parametrize(
    ("arguments", "code", "start"),
    [
        (["x^2 + c^2 >= 0"], 0, "any"),
        (["c*x^2 > 0"], 1, "none"),
        (["x <= c", "--given", "1 < x < 0"], 1, "vacuous"),
        (["x <= c"], 1, "none"),
        (["c >= -1", "--given", "c^2 >= 4"], 3, "partial"),
    ],
)
def test_exit_codes(run_pacsym, arguments, code, start):
    run = run_pacsym("tighten", *arguments, "--minimize", "c")
    assert (run.code, run.out.split(":")[0]) == (code, start)


@pytest.mark.parametrize(
    ("arguments", "message"), [(["x <= c"], "--minimize"), (["x <= (c", "--minimize", "c"], "column")]
)
def test_bad_input(run_pacsym, arguments, message):
    run = run_pacsym("tighten", *arguments)
    assert (run.code, run.out) == (2, "") and message in run.err


def test_a_whole_document(run_pacsym, compile_latex):
    assert compile_latex(run_pacsym(*LOG, "--standalone").out).exists()


def test_a_claim_loads_neither_sympy_nor_the_papers():
    script = f"import sys; from pacsym.cli import main; main({LOG}); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "pacsym.optimum" in loaded and not loaded & {"sympy", "mpmath", "pacsym.papers"}
