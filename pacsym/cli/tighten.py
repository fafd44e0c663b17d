"""The command `tighten`, for a claim or for a paper's result."""

from __future__ import annotations

import argparse

from pacsym.claims.options import DEFAULT_TIMEOUT
from pacsym.cli.terminal import show, show_json

_EXIT_CODES = {"none": 1, "vacuous": 1, "loose": 3, "partial": 3, "unknown": 3}


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "tighten",
        help="the best constant of a claim, or a paper's result with better constants",
        description="Find and certify the best constant of a claim, or improve the constants of a paper's result.",
        epilog='example: pacsym tighten "ln(x) <= c*sqrt(x)" --given "x > 0" --minimize c',
    )
    parser.add_argument("subject", metavar="CLAIM|ID", help="a relation in quotes, or an id such as ehkv.thm1")
    parser.add_argument("--digits", type=int, metavar="N", help="significant digits (default: 9; 6 for an id)")
    parser.add_argument(
        "--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="SECONDS", help="for each result (default: 10)"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON Lines")
    output.add_argument("--latex", action="store_true", help="print LaTeX")
    parser.add_argument("--standalone", action="store_true", help="a whole LaTeX document, not a fragment")

    claim = parser.add_argument_group("for a claim")
    claim.add_argument("--minimize", "--minimise", metavar="c", help="find the least value of this variable")
    claim.add_argument("--maximize", "--maximise", metavar="c", help="find the greatest value of this variable")
    claim.add_argument("--given", action="append", metavar="H", help="a hypothesis; may be repeated")
    claim.add_argument("--integer", action="append", metavar="m,d", help="variables that are integers")
    claim.add_argument("--log-base", metavar="B", help="the base of a bare log, such as 2 or e")

    paper = parser.add_argument_group("for an id")
    paper.add_argument("--route", metavar="NAME", help="one of the proofs that the output lists (default: best)")
    paper.add_argument(
        "--set", action="append", dest="constants", metavar="NAME=VALUE", help="rerun the paper's proof with this"
    )
    paper.add_argument("--slack", action="store_true", help="both sides of each step (default route: printed)")
    paper.add_argument("--at", action="append", metavar="NAME=VALUE", help="where to measure the slack")
    parser.set_defaults(run=_tighten)


def _tighten(options: argparse.Namespace) -> int:
    from pacsym.optimum.result import BestConstant
    from pacsym.tightening import tighten

    names: tuple[str, ...] = ("minimize", "maximize", "given", "integer", "log_base", "digits", "timeout")
    names += ("route", "constants", "slack", "at")
    result = tighten(options.subject, **{name: getattr(options, name) for name in names})
    if options.json:
        show_json(result.row() if isinstance(result, BestConstant) else result.json())
    elif options.latex or options.standalone:
        print(result.latex(options.standalone))
    else:
        (show if isinstance(result, BestConstant) else print)(str(result))
    return _EXIT_CODES.get(result.outcome, 0) if isinstance(result, BestConstant) else int(not result.ok)
