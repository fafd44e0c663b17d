import json
import os
import signal
import subprocess
import sys

import pytest

import pacsym

COMMAND = [sys.executable, "-m", "pacsym"]
TRUE, FALSE = {"claim": "x^2 >= 0"}, {"claim": "x^2 > 0"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.mark.parametrize(
    ("arguments", "verdict", "code"),
    [
        (["ln(1+x) <= x", "--given", "x > -1"], "proved", 0),
        (["-ln(x)>=1-x", "--given", "-1<x", "--given=0<x"], "proved", 0),
        (["--integer", "m,n", "m^2 + n^2 >= m + n"], "proved", 0),
        (["log(8) == 3", "--log-base", "2"], "proved", 0),
        (["x > 0"], "refuted", 1),
        (["x/x == 1"], "undefined", 1),
        (["x > 0", "--given", "1 < x < 0"], "vacuous", 1),
        (["exp(x) > x", "--timeout", "1e-9"], "unknown", 3),
    ],
)
def test_prove_gives_the_verdict_and_its_exit_code(run_pacsym, arguments, verdict, code):
    plain, machine = run_pacsym("prove", *arguments), run_pacsym("prove", *arguments, "--json")
    assert plain.out.startswith(f"{verdict}: ")
    assert json.loads(machine.out)["verdict"] == verdict
    assert (plain.code, machine.code, plain.err, machine.err) == (code, code, "", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["prove", "-x+<1"], "(column 4)\n  -x+<1\n     ^"),
        (["prove", "log(x) < x"], "--log-base"),
        (["prove", "x > 0", "--timeout", "-1"], "timeout"),
        (["prove", "x", ">", "0"], "needs quotes"),
        (["prove", "1 > 0", "--json", "--latex"], "not allowed"),
        (["check", "paper.tex"], "cannot read paper.tex"),
        (["replay", "no\x1b[2Jfile"], r"cannot read no\x1b[2Jfile"),
    ],
)
def test_bad_input_exits_2_with_a_message(run_pacsym, arguments, message):
    run = run_pacsym(*arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_version_and_help(run_pacsym):
    assert run_pacsym("--version").out == f"pacsym {pacsym.__version__}\n"
    assert all(command in run_pacsym().out for command in ("prove", "check", "replay"))


def test_json_has_the_proof_or_the_rescue(run_pacsym):
    assert (
        json.loads(run_pacsym("prove", "exp(x) > x", "--json").out)["proof"] == pacsym.prove("exp(x) > x").proof_lines()
    )
    assert json.loads(run_pacsym("prove", "x^2 > 0", "--json").out)["rescue"] == {"claim": "x^2 >= 0", "given": []}


def test_latex_is_all_that_is_printed(run_pacsym):
    assert run_pacsym("prove", "exp(x) > x", "--latex").out == pacsym.prove("exp(x) > x").latex() + "\n"


def test_a_certificate_is_saved_replayed_and_rejected_when_altered(run_pacsym, tmp_path):
    path = tmp_path / "proof.json"
    assert "no certificate" in run_pacsym("prove", "x^2 > 0", "--certificate", path).err
    assert not path.exists()
    assert run_pacsym("prove", "x^2 >= 0", "--certificate", path).code == 0
    assert run_pacsym("replay", path).code == 0
    path.write_text(path.read_text().replace('">="', '">"'))
    run = run_pacsym("replay", path, "--json")
    assert (run.code, json.loads(run.out)["verdict"]) == (1, "rejected")


@pytest.mark.parametrize(("lines", "code"), [([TRUE], 0), ([TRUE, FALSE], 1), (["?", FALSE], 2)])
def test_check_prints_only_json_on_stdout(run_pacsym, claims_file, lines, code):
    run = run_pacsym("check", claims_file(*lines), "--json")
    assert [json.loads(line)["line"] for line in run.out.splitlines()] == list(range(1, len(lines) + 1))
    assert run.code == code


def test_long_lines_wrap_to_the_columns(run_pacsym, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = run_pacsym("prove", " + ".join(f"x_{k}^2" for k in range(20)) + " >= 0").out.splitlines()
    assert 70 < max(map(len, lines)) <= 80


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_no_color(run_pacsym, monkeypatch, no_color, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("\x1b" in run_pacsym("prove", "1 > 0").out) == coloured


def test_progress_is_shown_on_a_terminal(run_pacsym, claims_file, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    run = run_pacsym("check", claims_file(TRUE, TRUE), "--json")
    assert "2/2" in run.err
    assert [json.loads(line)["verdict"] for line in run.out.splitlines()] == ["proved", "proved"]


@pytest.fixture
def long_check(claims_file):
    """A run that has printed its first row, and has more to print than a pipe holds."""
    arguments = ["check", claims_file(*[TRUE] * 5000), "--json"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        assert json.loads(process.stdout.readline())["verdict"] == "proved"
        yield process
        process.kill()


@posix_only
def test_a_closed_pipe_ends_the_run_quietly(long_check):
    long_check.stdout.close()
    assert (long_check.stderr.read(), long_check.wait()) == (b"", 141)


@posix_only
def test_ctrl_c_keeps_the_rows(long_check):
    long_check.send_signal(signal.SIGINT)
    out, err = long_check.communicate()
    assert all(json.loads(line)["verdict"] == "proved" for line in out.splitlines())
    assert err.startswith(b"Interrupted after") and b"Traceback" not in err
    assert long_check.returncode == 130
