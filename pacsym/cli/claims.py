"""The commands `prove`, `check` and `replay`."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import partial

from pacsym.claims.options import DEFAULT_TIMEOUT, REPLAY_TIMEOUT
from pacsym.cli.terminal import progress, show, show_json

# In order of precedence.
_EXIT_CODES = {"error": 2, "refuted": 1, "undefined": 1, "vacuous": 1, "rejected": 1, "unknown": 3}


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    prove = commands.add_parser(
        "prove",
        help="decide one claim",
        description="Prove a claim for all real values that meet the hypotheses, or find where it fails.",
        epilog='example: pacsym prove "ln(1+x) <= x" --given "x > -1"',
    )
    prove.add_argument("claim", metavar="CLAIM", help="a relation or a chain of them, in quotes; or '$LaTeX$'")
    prove.add_argument("--given", action="append", default=[], metavar="H", help="a hypothesis; may be repeated")
    prove.add_argument("--integer", action="append", default=[], metavar="m,d", help="variables that are integers")
    prove.add_argument("--certificate", metavar="FILE", help="save the proof, for pacsym replay")
    prove.set_defaults(run=_prove)

    check = commands.add_parser(
        "check",
        help="check every step of a .tex paper, or every claim of a .jsonl file",
        description="Check each link of each display in LaTeX papers, or each claim in JSON Lines files.",
        epilog="a mark in a paper: % pacsym: given 0 < x < 1; "
        'a line of a claims file: {"id": "a", "claim": "2^n > n", "given": ["n >= 0"], "integer": ["n"]}',
    )
    check.add_argument("files", nargs="+", metavar="FILE")
    check.add_argument("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    check.set_defaults(run=_check)

    replay = commands.add_parser(
        "replay",
        help="check a saved certificate",
        description="Check a certificate with the kernel alone, and print what it proves.",
    )
    replay.add_argument("file", metavar="FILE")
    replay.set_defaults(run=_replay)

    for command in (prove, check, replay):
        if command is not replay:
            command.add_argument("--log-base", metavar="B", help="the base of a bare log, such as 2 or e")
        limit, scope = (REPLAY_TIMEOUT, "in all") if command is replay else (DEFAULT_TIMEOUT, "for each claim")
        command.add_argument(
            "--timeout", type=float, default=limit, metavar="SECONDS", help=f"time {scope} (default: {limit:g})"
        )
        formats = command.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON Lines")
        if command is not check:
            formats.add_argument("--latex", action="store_true", help="print a LaTeX fragment")


def _prove(options: argparse.Namespace) -> int:
    from pacsym.claims.proving import prove
    from pacsym.render.text import written

    result = prove(options.claim, options.given, options.integer, options.log_base, options.timeout)
    if options.certificate is not None:
        if result.verdict in ("proved", "vacuous"):
            result.certificate(options.certificate)
        else:
            print(f"pacsym: the claim is {result.verdict}, so no certificate was written", file=sys.stderr)
    if options.json:
        row = result.row()
        if lines := result.proof_lines():
            row["proof"] = lines
        if rescue := result.rescue:
            row["rescue"] = {"claim": " and ".join(written(rescue.claim.links)), "given": written(rescue.claim.given)}
        show_json(row)
    elif options.latex:
        print(result.latex())
    else:
        show(str(result))
    return _exit_code([result.verdict])


def _check(options: argparse.Namespace) -> int:
    from pacsym.claims.entries import tally
    from pacsym.documents.checking import check_each, count

    counts: Counter[str] = Counter()
    entries = check_each(options.files, options.jobs, options.timeout, options.log_base)
    try:
        with closing(entries), progress(partial(count, options.files)) as advance:
            for entry in entries:
                advance(partial(show_json, entry.row) if options.json else partial(show, str(entry)))
                counts[entry.verdict] += 1
    except KeyboardInterrupt:
        print(tally(counts, interrupted=True), file=sys.stderr)
        raise
    print(tally(counts), file=sys.stderr if options.json else sys.stdout)
    return _exit_code(counts)


def _replay(options: argparse.Namespace) -> int:
    from pacsym.claims.replaying import replay
    from pacsym.kernel.limits import Rejected
    from pacsym.render.text import printable

    try:
        replayed = replay(options.file, options.timeout)
    except Rejected as rejection:
        if options.json:
            show_json({"verdict": "rejected", "reason": str(rejection)})
        else:
            show(f"{'% ' * options.latex}rejected: {printable(str(rejection))}")
        return _exit_code(["rejected"])
    if options.json:
        for row in replayed.rows():
            show_json(row)
    elif options.latex:
        print(replayed.latex())
    else:
        show(str(replayed))
    return 0


def _exit_code(verdicts: Iterable[str]) -> int:
    seen = set(verdicts)
    return next((code for verdict, code in _EXIT_CODES.items() if verdict in seen), 0)
