"""The command that runs the learners: simulate."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pacsym.cli.terminal import progress, show_json

_PARAMETERS = ("problem", "vc", "examples", "voters", "trials", "delta", "points", "seed")


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "simulate",
        help="Simon's learners against their bounds",
        description="Run a consistent learner L, and Simon's votes L_K, L'_K and L_* over it, on the same samples.",
    )
    parser.set_defaults(run=_run)
    add = parser.add_argument
    add("problem", nargs="?", metavar="PROBLEM", help="auer-ortner (the default), monomials or monomials-uniform")
    add("--vc", metavar="D", help="the VC dimension; for monomials, the number of variables (default: 10)")
    add("--examples", "-m", nargs="+", action="extend", metavar="M", help="sample sizes (default: 100 1000 10000)")
    add("--voters", nargs="+", action="extend", metavar="V", help="odd numbers of voters, 2K - 1 (default: 3)")
    add("--trials", metavar="T", help="samples of each size (default: 1000)")
    add("--delta", metavar="P", help="the risk for quantiles and bounds (default: 0.05)")
    add("--points", metavar="N", help="fix the mass of a point at 1/N (default: hard for L at each size)")
    add("--seed", metavar="S", help="default: 0")
    add("--plot", metavar="FILE", help="draw error against sample size, as .pdf, .png or .svg")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON Lines")
    output.add_argument("--latex", action="store_true", help="print the table as LaTeX")


def _run(options: argparse.Namespace) -> int:
    from pacsym.learning.simulation import simulate
    from pacsym.render.plots import check_plot

    if options.plot is not None:
        check_plot(options.plot)
    given = {name: value for name in _PARAMETERS if (value := getattr(options, name)) is not None}
    with _bar() as report:
        result = simulate(**given, progress=report)
    try:
        if options.json:
            for row in result.json():
                show_json(row)
        else:
            print(result.latex() if options.latex else result, flush=True)
    finally:  # a closed pipe must not cost the plot
        if options.plot is not None:
            result.plot(options.plot)
    return 0


@contextmanager
def _bar() -> Iterator[Callable[[float], None]]:
    """The progress bar, in hundredths."""
    with progress(lambda: 100) as advance:
        shown = 0

        def report(done: float) -> None:
            nonlocal shown
            while shown < int(100 * done):
                shown += 1
                advance(lambda: None)

        yield report
