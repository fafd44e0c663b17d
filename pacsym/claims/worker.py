"""A process that decides claims: each line of input holds the arguments of `prove`, and is answered by one line."""

import json
import sys
from typing import Any

from pacsym.claims.proving import prove
from pacsym.errors import InputError
from pacsym.render.text import text_line


def answer(arguments: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The JSON row, and the same in words."""
    try:
        result = prove(**arguments)
    except InputError as error:
        return {"verdict": "error", "reason": str(error)}, str(error).split("\n")
    return result.row(), [text_line(each) for each in result.findings()]


def serve() -> None:
    print("ready", flush=True)
    for request in sys.stdin:
        print(json.dumps(answer(json.loads(request))), flush=True)


if __name__ == "__main__":
    serve()
