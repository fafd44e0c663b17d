"""Process time and peak memory of each command and Python function, on a small input and on a large one. Needs Linux.

    python tests/benchmarks/interfaces.py [NAME...]

Each figure is for a fresh process with its workers, imports included. A function's figure includes `.latex()`.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

CHAIN = """from pacsym import Derivation, at_most
lemma = Derivation("chain", "x <= x^2 + {n}")
result = lemma.calc("x", *[at_most(f"x^2 + {{k}}") for k in range(1, {n} + 1)]).check()"""


def cases(is_large):
    """For each name, the arguments of the command and a call of the function."""
    n, ids, digits = (30, [], 90) if is_large else (3, ["ehkv.lemma3"], 9)
    claim = " + ".join(f"ln(1 + {k}*x)" for k in range(1, n + 1)) + f" <= {n * (n + 1) // 2}*x"
    best, vc, trials = "ln(x) <= c*x^(1/3)", 10 ** (n // 3), 10_000 if is_large else 1000
    rows = [{"claim": f"exp({k}*x) >= 1 + {k}*x"} for k in range(1, 10 * n + 1)]
    Path("claims.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return {
        "prove": ([claim, "--given", "x > 0", "--certificate", "proof.json"], f"{claim!r}, given='x > 0'"),
        "replay": (["proof.json"], "'proof.json'"),
        "check": (["claims.jsonl"], "'claims.jsonl'"),
        "tighten": (
            [best, "--given", "x > 0", "--minimize", "c", f"--digits={digits // 2}"],
            f"{best!r}, given='x > 0', minimize='c', digits={digits // 2}",
        ),
        "verify": (ids, repr(ids)),
        "constants": ([f"--digits={digits}"], f"digits={digits}"),
        "latex": (ids, repr(ids)),
        "bounds": ([f"--vc={vc}", f"--eps=1e-{n}", "--delta=0.01"], f"{vc}, '1e-{n}', '0.01'"),
        "simulate": ([f"--trials={trials}"], f"trials={trials}"),
    }


def runs(is_large):
    for name, (arguments, call) in cases(is_large).items():
        yield name, f"pacsym {name}", ["-m", "pacsym", name, *arguments]
        yield name, f"{name}()", ["-c", f"import pacsym; pacsym.{name}({call}).latex()"]
    yield "Derivation", "Derivation", ["-c", CHAIN.format(n=50 if is_large else 5) + "\nresult.latex()"]


def measured(arguments):
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    return f"{usage.ru_utime + usage.ru_stime:6.2f} s {usage.ru_maxrss >> 10:4} MB" + (f" (exit {code})" * bool(code))


def main(names):
    wanted = {*names, "prove"} if "replay" in names else names  # `prove` writes the certificate
    table = {}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for is_large in (False, True):
            for name, label, arguments in runs(is_large):
                if not wanted or name in wanted:
                    table.setdefault(label, []).append(measured(arguments))
    print(f"{'':18}{'small':>16}{'large':>26}")
    for label, (small, large) in table.items():
        print(f"{label:18}{small:26}{large}")


if __name__ == "__main__":
    main(sys.argv[1:])
