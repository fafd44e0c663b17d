"""`pacsym bounds` as people use it."""

import json
import re
import subprocess
import sys

import pytest

from pacsym import bounds
from pacsym.sample_sizes import crossovers

TYPICAL = {"--vc": "10", "--eps": "0.05", "--delta": "0.01"}
RANGES = {"eighth": "0 < x <= 1/8", "best": "0 < x < 1"}


def command(**changes):
    options = TYPICAL | {f"--{name}": value for name, value in changes.items()}
    return ["bounds", *(word for pair in options.items() if pair[1] is not None for word in pair)]


@pytest.mark.parametrize("changes", [{}, {"vc": 10**6, "eps": "1e-9", "delta": "0.05"}, {"vc": 1}, {"eps": "1e-100"}])
def test_the_text_fits_a_terminal_and_names_what_is_not_checked(run_pacsym, changes):
    run = run_pacsym(*command(**changes))
    assert run.code == 0 and max(map(len, run.out.splitlines())) < 80
    assert "the probability argument is not machine-checked" in " ".join(run.out.split())


def test_json_has_only_whole_numbers_and_says_what_it_left_out(run_pacsym):
    run = run_pacsym(*command(vc=5000, delta="0.05"), "--json")
    rows = [json.loads(line) for line in run.out.splitlines()]
    assert [row["name"] for row in rows if row["side"] == "lower"] == ["occupancy.variance"]
    assert all(type(row["m"]) is int and row["relies_on"] for row in rows)
    assert "ehkv: not applicable (it needs delta <= 1/100)" in run.err
    assert "occupancy: not computed (too slow above" in run.err


def test_a_printed_theorem_can_be_proved_again(run_pacsym):
    for row in bounds(10, "0.05", "0.01").json():
        assert run_pacsym("prove", row["theorem"]).code == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        *(({"eps": value}, "epsilon must lie strictly between 0 and 1") for value in ("0", "1", "-0.1", "5")),
        *(({"delta": value}, "delta must be a number such as") for value in ("x", "1/e", "1/0", "nan", "2^-10^10")),
        *(({"vc": value}, "whole number from 1 to 10^15") for value in ("0", "2.5", "-3", "1e16")),
        *(({"eps": value}, "cannot read epsilon") for value in ("", "5)", "0,05")),
        ({"eps": "1e-101"}, "at most 10^100"),
        ({"eps": None}, "--eps"),
        ({"timeout": "0"}, "positive number of seconds"),
    ],
)
def test_bad_input_gets_a_message(run_pacsym, changes, message):
    run = run_pacsym(*command(**changes))
    assert (run.code, run.out) == (2, "") and message in run.err


def test_out_of_time_is_unknown(run_pacsym):
    for arguments in (command(timeout="1e-9"), [*command(eps=None, timeout="1e-9"), "--crossover"]):
        run = run_pacsym(*arguments)
        assert run.code == 3 and "unknown" in run.out


def test_crossovers_as_json(run_pacsym):
    first = json.loads(run_pacsym(*command(eps=None), "--crossover", "--json").out.splitlines()[0])
    assert (first["K"], first["version"], first["against"], first["epsilon"]) == (2, "printed", "blumer", "8.0e-27")


def test_latex(run_pacsym, compile_latex, assert_typesets):
    document = run_pacsym(*command(), "--standalone").out
    assert r"$\ge 132$" in document and "by\ninclusion and exclusion" in document and "shuffle them" in document
    compile_latex(document)
    results = [bounds("1e15", "1e-100", "0.05"), bounds(1, "1/2", "1/2"), crossovers(10, "0.01")]
    assert_typesets("\n\n".join(each.latex() for each in results), "".join(each._repr_latex_() for each in results))


def test_a_long_number_is_rounded_the_safe_way_in_the_table():
    sizes = bounds(3, "1e-20", "0.01")  # two of the bounds are 3.6787944e19 and 1.8891975e24
    assert "3.678e19  ehkv.improved" in str(sizes) and "1.890e24  hanneke" in str(sizes)
    table = sizes.latex()
    assert r"\ge 3.678 \cdot 10^{19}" in table and r"\le 1.890 \cdot 10^{24}" in table


@pytest.mark.parametrize(("name", "start"), [("b.pdf", b"%PDF"), ("b.png", b"\x89PNG")])
def test_plot(run_pacsym, tmp_path, name, start):
    pytest.importorskip("matplotlib")
    run = run_pacsym(*command(vc=1 if name == "b.pdf" else 4, plot=tmp_path / name))
    assert run.code == 0 and "ghost" in run.out
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["b.txt", "missing/b.png"])
def test_a_plot_that_cannot_be_written(run_pacsym, tmp_path, name):
    run = run_pacsym(*command(vc=2, plot=tmp_path / name))
    assert run.code == 2 and run.err.startswith("pacsym: ") and not list(tmp_path.iterdir())


def test_no_heavy_library_is_loaded():
    script = f"import sys; from pacsym.cli import main; main({command(vc='100')}); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "pacsym.sample_sizes" in loaded
    assert not loaded & {"sympy", "mpmath", "numpy", "matplotlib", "pacsym.papers"}


def test_blumers_improved_constants_are_those_that_tighten_proves(run_pacsym):
    routes = json.loads(run_pacsym("tighten", "simon.thm2", "--json").out)["routes"]
    proved = {route["route"]: float(route["safe"]) for route in routes if route["status"] == "proved"}
    for eps, route in (("1/8", "eighth"), ("1/7", "best")):
        constant = re.search(r"log2\(([0-9.]+)/epsilon", bounds(3, eps, "0.1")["blumer.improved"].rule.inequality)[1]
        assert float(constant) == pytest.approx(proved[route], abs=1.5e-4)
        assert run_pacsym("prove", f"16*e*x*log2({constant}/x) <= {constant}^2", "--given", RANGES[route]).code == 0
