"""A process that decides claims: each line of input holds the arguments of `prove`, and is answered by one line."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from pacsym.claims.advice import likely_hypotheses, marks_for, other_constant, with_integers
from pacsym.claims.proving import prove
from pacsym.claims.result import Result
from pacsym.errors import InputError
from pacsym.render.sentences import sentence
from pacsym.render.text import text_line, written
from pacsym.terms.depth import deep_recursion


@deep_recursion()
def answer(arguments: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The JSON row, and the same in words. With `advice`, the time that is left goes to a claim that fails."""
    advice, deadline = arguments.pop("advice", None), monotonic() + arguments["timeout"]
    try:
        result = prove(**arguments)
    except InputError as error:
        return {"verdict": "error", "reason": str(error)}, str(error).split("\n")
    row, details = result.row(), [text_line(each) for each in result.findings()]
    with suppress(Exception):  # a fault in the search for advice must not cost the user the verdict
        if advice == "repairs" and result.witness is not None:
            _add_repairs(result, row, details, deadline)
        elif advice == "hypotheses" and result.verdict not in ("proved", "vacuous"):
            stronger = likely_hypotheses(result.decision, deadline - monotonic())
            row |= {"marks": marks_for(stronger, result.claim)} if stronger else {}
    return row, details


def _add_repairs(result: Result, row: dict[str, Any], details: list[str], deadline: float) -> None:
    details[:] = map(text_line, result.remarks())
    repaired = [result.rescue.claim] if result.rescue else []
    is_settled = result.verdict == "undefined" or (result.rescue and not result.rescue.added)
    if not is_settled and (link := other_constant(result.decision, deadline - monotonic())) is not None:
        details.append(text_line(sentence("It is proved with another constant: ", link, ".")))
        repaired.append(replace(result.claim, links=(link,)))
    if result.verdict == "undefined" and (whole := with_integers(result.decision, deadline - monotonic())):
        details.append(f"It is proved if also integer {', '.join(whole.integers[len(result.claim.integers) :])}.")
        repaired.append(whole)
    row["repairs"] = [
        {"claim": repr(each.links[0]), "given": written(each.given), "integer": each.integers} for each in repaired
    ]


def serve() -> None:
    print("ready", flush=True)
    for request in sys.stdin:
        print(json.dumps(answer(json.loads(request))), flush=True)


if __name__ == "__main__":
    serve()
