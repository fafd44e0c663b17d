"""The vectorised simulation against the exact objects, and its command."""

import json
from argparse import Namespace
from decimal import Decimal
from math import e, log, log2

import numpy as np
import pytest

from pacsym import bounds, simulate
from pacsym import learning as pac
from pacsym.cli import simulate as command
from pacsym.learning.simulation import Experiment, Simulation
from pacsym.learning.simulation.problems import named

SMALL = ("simulate", "--examples", 30, 3000, "--trials", 40)
CASES = {
    "auer-ortner": (list(range(7)), pac.PointSet(), pac.pad_lowest(4)),
    "monomials": ([(1, 1, 1, 1), *pac.shattered_by_monomials(4).points], pac.Monomial(), pac.eliminate(4)),
    "monomials-uniform": ([bits[::-1] for bits in pac.cube(4)], pac.Monomial((1, 2)), pac.eliminate(4)),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("m", [1, 2, 8])
def test_vectorised_learners_are_the_plain_ones(name, m):
    (points, target, learner), problem = CASES[name], named(name, 4, m, None if "uniform" in name else 7)
    draws = problem.draw(np.random.default_rng(0), (60, m))
    hypotheses = [learner(pac.labelled((points[i] for i in row), target)) for row in draws]
    wanted = [[h(x) != target(x) for x in points] for h in hypotheses]
    halves = map(problem.summary, (draws[:, : m // 2], draws[:, m // 2 :]))
    for summary in (problem.summary(draws), problem.joined(*halves)):
        assert problem.mistakes(summary).tolist() == wanted


def test_means_are_near_the_exact_ones():
    uniform, bad, target = pac.uniform(range(4)), pac.pad_lowest(2), pac.PointSet()
    runs = [
        simulate(vc=2, points=4, examples=5, trials=20_000),
        simulate(Experiment(uniform, target, bad, 2), examples=5),
    ]
    votes = {"L": bad, "L_2": pac.nested_vote(bad), "L'_2": pac.disjoint_vote(bad), "L_*": pac.adaptive_vote(bad)}
    for name, learner in votes.items():
        exact = sum(error * chance for error, chance in uniform.error_law(learner, target, 5).items())
        for mean in (run[name, 5].mean for run in runs):
            assert abs(mean.value - exact) < mean.high - mean.low < 0.03


def test_rows_depend_only_on_seed_and_size(run_pacsym):
    rows = [json.loads(line) for line in run_pacsym(*SMALL, "--json").out.splitlines()]
    assert rows[:4] == simulate(examples=30, trials=40).json() != simulate(examples=30, trials=40, seed=1).json()
    assert all(row["quantile"]["value"] < row["bound"] for row in rows[4:7])


def test_latex_and_plot(run_pacsym, compile_latex, tmp_path):
    compile_latex(run_pacsym(*SMALL, "--latex", "--plot", tmp_path / "p.pdf").out)
    assert (tmp_path / "p.pdf").read_bytes().startswith(b"%PDF")


def test_a_long_table_is_typeset_as_mathematics_and_fits_its_pages(compile_latex):
    sizes = [30, 100, 1000, 10**5]
    table = simulate("monomials", examples=sizes, voters=range(3, 15, 2), trials=40, delta=1e-5).latex()
    assert table.count(r"\begin{array}") == 2 and "\n1000 & L'_{7} & " in table
    assert r"$\delta = 10^{-5}$" in table and r"$1/(\max(m, d) + 1)$" in table
    compile_latex(table)
    row = r"100 & L & (1.57 \pm 0.01) \cdot 10^{-1} & \mbox{} & 1.72\;[1.72, 1.72] \cdot 10^{-1} & \mbox{--} \\"
    assert row in simulate(examples=100).latex()


def test_a_closed_pipe_does_not_cost_the_plot(monkeypatch):
    def closed(row):
        raise BrokenPipeError

    drawn = []
    monkeypatch.setattr(command, "show_json", closed)
    monkeypatch.setattr(Simulation, "plot", lambda self, path: drawn.append(path))
    with pytest.raises(BrokenPipeError):
        command._run(Namespace(**dict.fromkeys(command._PARAMETERS) | {"trials": 1}, json=True, plot="p.png"))
    assert drawn == ["p.png"]


def test_without_matplotlib(run_pacsym, monkeypatch, tmp_path):
    monkeypatch.setattr("pacsym.render.plots.find_spec", lambda name: None)
    assert "pip install matplotlib" in run_pacsym("simulate", "--plot", tmp_path / "p.png").err


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("--voters 4", "odd"),
        ("--voters 5 --examples 4", "at least 5"),
        ("--examples 1e12", "5,000,000"),
        ("--examples 5e6 --trials 1e9", "10^12"),
        ("--trials many", "a number"),
        ("--delta 1", "between"),
        ("monomials-uniform --vc 40", "1 to 16"),
        ("circles", "auer-ortner"),
        ("--plot p.txt", ".pdf"),
    ],
)
def test_impossible_parameters(run_pacsym, words, limit):
    run = run_pacsym("simulate", *words.split())
    assert (run.code, run.out) == (2, "") and limit in run.err


@pytest.mark.parametrize(
    "ten", ["1e1", "1_0", " +10. ", "20/2", "2*5", "$10$", np.int64(10), np.float32(10), Decimal(10)]
)
def test_simulate_and_bounds_read_the_same_numbers(ten):
    assert simulate(vc=ten, examples=9, trials=5).json() == simulate(vc=10, examples=9, trials=5).json()
    assert bounds(ten, 0.1, 0.1).setting.vc == 10


def test_the_bounds_shown_are_the_papers():
    run = simulate(vc=2, examples=3001, voters=[3, 5], trials=1, delta=0.1)
    assert run["L", 3001].bound == pytest.approx(2 / 3001 * (2 * log2(e * 3001) + log2(20)))
    assert run["L_2", 3001].bound == pytest.approx(18 / 3001 * (4 + log(90)))
    vote = simulate("monomials", vc=2, examples=3001, trials=1, delta=0.1)["L_2", 3001]
    assert vote.bound == pytest.approx(24 / 1000 * 2 * (log2(4 * e) + log2(log2(1000 * e))))
