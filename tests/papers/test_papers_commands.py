import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import mpmath
import pytest

from pacsym.errors import InputError
from pacsym.papers import constants, digits, latex, library, simon, verify
from pacsym.terms.reader import read_term
from pacsym.tightening import tighten

SCRIPTS = sorted((Path(__file__).parents[2] / "derivations").glob("*.py"))


def rows(run):
    return {row["id"]: row for row in map(json.loads, run.out.splitlines())}


def test_verify_fits_a_terminal(run_pacsym):
    run = run_pacsym("verify")
    assert run.code == 0 and run.out.endswith(" 0 failed.\n")
    assert max(map(len, run.out.splitlines())) < 80 and run.out.isascii()


def test_verify_as_json(run_pacsym):
    found = rows(run_pacsym("verify", "ehkv.lemma2", "ehkv.lemma3.delta", "--json"))
    assert found["ehkv.lemma3.delta"]["status"] == "proved" and found["ehkv.lemma3.delta"]["relies_on"] == []
    assert found["ehkv.lemma2.seventh"]["status"] == "flawed" and found["ehkv.lemma2.seventh"]["repair"] in found
    assert found["ehkv.lemma2.seventh"]["witness"]["Pr(psi > epsilon)"] == "1/7"
    assert found["ehkv.lemma2.mean"]["kinds"]["guessing"] == "argued here" and "ehkv.thm1" not in found


@pytest.mark.parametrize("command", ["verify", "latex"])
def test_a_failed_result_exits_with_1(run_pacsym, monkeypatch, command):
    monkeypatch.setattr(library, "as_printed", lambda name: simon.paper(simon.Constants(ceiling="7.31")))
    run = run_pacsym(command, "simon.lemma4.limit")
    assert run.code == 1 and "is false" in run.out


def test_one_id_does_not_pay_for_the_rest():
    program = """if True:
        import sys
        from pacsym.papers import library, verify
        verify("ehkv.lemma2.cap")
        checked = [each.id for each in library.as_printed("ehkv").results if getattr(each, "_report", None)]
        print(checked, "pacsym.papers.simon" in sys.modules)"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "['ehkv.lemma2.cap'] False\n", run.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "simon.lema4"], "simon.lemma4"),
        (["verify", "lemma3"], "ehkv.lemma3"),
        (["latex", "ekhv"], "ehkv"),
        (["verify", ""], "ehkv"),
        (["verify", "--timeout", "0"], "positive"),
        (["constants", "ehkv.thm1"], "no constant"),
        (["constants", "--digits", "0"], "from 1 to"),
        (["tighten", "ehkv.thm"], "ehkv.thm1"),
        (["tighten", "ehkv.thm1", "--minimize", "c"], "is not a claim"),
    ],
)
def test_bad_input(run_pacsym, arguments, message):
    run = run_pacsym(*arguments)
    assert run.code == 2 and run.out == "" and message in run.err


def test_constants_against_reference_values(run_pacsym):
    found = rows(run_pacsym("constants", "--digits", 50, "--json"))
    assert found["simon.lemma4.limit"]["value"] == "7.3131973316008143998083496092905490238327807953388"
    assert found["simon.lemma4.c8"]["value"] == "7.3128386386619742201807841849047167483533473247546"
    assert found["ehkv.lemma3.delta"]["value"] == "0.011422226481525250300977810849468966903830352148575"
    assert (found["simon.lemma4.limit"]["printed"], found["simon.lemma4.limit"]["margin"]) == ("7.35", "0.03680")


def test_thousands_of_digits_solve_the_equation():
    [limit] = constants("simon.lemma4.limit", digits=3000)
    with mpmath.workdps(3020):
        c = mpmath.mpf(limit.value)
        assert len(limit.value) == 3001 and abs(c - mpmath.log(8 * mpmath.e * c, 2)) < mpmath.mpf(10) ** -2999


def test_arb_refuses_a_wrong_digit(monkeypatch):
    monkeypatch.setattr(digits, "_evaluated", lambda *_: mpmath.mpf("2.7182818"))
    assert digits.decimal(read_term("e"), 8) == "2.7182818"
    with pytest.raises(InputError, match="could not be confirmed"):
        digits.decimal(read_term("e"), 9)


@pytest.mark.parametrize(
    ("form", "direction", "expected"),
    [("e", 1, "2.72"), ("e", -1, "2.71"), ("-e", 1, "-2.71"), ("0.9996", 0, "1.00"), ("e^10", 0, "22000")],
)
def test_rounding(form, direction, expected):
    assert digits.decimal(read_term(form), 3, direction) == expected


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("short", ["12.6109", "12.6108"])
def test_rounding_leaves_a_short_decimal_alone(short, direction):
    assert digits.decimal(read_term(short), 6, direction) == short


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_the_scripts_print_latex_that_compiles(script, capsys, assert_typesets):
    runpy.run_path(str(script))
    source = capsys.readouterr().out
    assert set(re.findall(r"\\ref\{(.*?)\}", source)) <= set(re.findall(r"\\label\{(.*?)\}", source))
    assert "align*" in source and "established" not in source
    if script.stem.startswith("tighter"):  # the others print parts of the companion, which is compiled below
        assert_typesets(source)


def test_other_latex_compiles(compile_latex, assert_typesets):
    compile_latex(latex(standalone=True))
    fragments = [tighten("ehkv.thm1").latex(), tighten("simon.lemma4").latex(), constants(digits=120).latex()]
    labels = re.findall(r"\\label\{(.*?)\}", "".join([*fragments, latex()]))
    assert len(labels) == len(set(labels))
    assert_typesets("\n".join(fragments), verify("simon.lemma4.k2")._repr_latex_()[1:-1])
