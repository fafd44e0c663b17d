"""The command about sample sizes: bounds."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from pacsym.cli.terminal import show_json
from pacsym.errors import InputError

if TYPE_CHECKING:
    from pacsym.sample_sizes import Bounds, Crossovers

CERTIFIED, UNKNOWN = 0, 3


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "bounds",
        help="certified sample sizes, lower and upper",
        description="Certified sample sizes for PAC learning. Numbers are exact: 1/8, 0.125 and 1e-3 are all accepted.",
    )
    parser.set_defaults(run=_run)
    parser.add_argument("--vc", required=True, metavar="D", help="the VC dimension")
    question = parser.add_mutually_exclusive_group(required=True)
    question.add_argument("--eps", "--epsilon", metavar="E", help="the error allowed")
    question.add_argument(
        "--crossover", action="store_true", help="find the epsilon below which Simon's bound beats Blumer's"
    )
    parser.add_argument("--delta", required=True, metavar="P", help="the probability of a larger error")
    parser.add_argument("--plot", metavar="FILE", help="draw the bounds against epsilon, as .pdf, .png or .svg")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON Lines")
    output.add_argument("--latex", action="store_true", help="print LaTeX: the table, the inequalities, the arguments")
    parser.add_argument("--standalone", action="store_true", help="a whole LaTeX document, not a fragment")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for each bound (default: 10)")


def _run(options: argparse.Namespace) -> int:
    from pacsym.render.plots import check_plot
    from pacsym.sample_sizes import bounds, crossovers

    if options.json and options.standalone:
        raise InputError("--standalone is for LaTeX, and does not go with --json")
    if options.crossover:
        if options.plot is not None:
            raise InputError("--plot draws the bounds around some --eps, and does not go with --crossover")
        return _report(crossovers(options.vc, options.delta, options.timeout), options)
    if options.plot is not None:
        check_plot(options.plot)
    sizes = bounds(options.vc, options.eps, options.delta, options.timeout)
    if options.plot is not None:
        sizes.plot(options.plot)
    for row in sizes if options.json else ():
        if row.m is None:
            print(row, file=sys.stderr)
    return _report(sizes, options)


def _report(result: Bounds | Crossovers, options: argparse.Namespace) -> int:
    if options.json:
        for row in result.json():
            show_json(row)
    else:
        print(result.latex(options.standalone) if options.latex or options.standalone else result)
    return CERTIFIED if result.ok else UNKNOWN
