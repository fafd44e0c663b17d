"""Processor time and memory of `pacsym verify` as a whole process, beside `python -c "import sympy"`.

    python tests/benchmarks/verify_process.py [RUNS]

Exits with 1 if the full run takes more than 20 times as long as the import, or more than 500 MB.
"""

import os
import subprocess
import sys
from statistics import median

MOST_RATIO, MOST_MEGABYTES = 20, 500
PACSYM = "import sys; from pacsym.cli import main; sys.exit(main())"
COMMANDS = {
    "import sympy": ["-c", "import sympy"],
    "verify": ["-c", PACSYM, "verify"],
    "verify tails ehkv": ["-c", PACSYM, "verify", "tails", "ehkv"],
    "verify simon": ["-c", PACSYM, "verify", "simon"],
    "verify ehkv.lemma3.delta": ["-c", PACSYM, "verify", "ehkv.lemma3.delta"],
    "constants --digits 1000": ["-c", PACSYM, "constants", "--digits", "1000"],
}


def measured(arguments):
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(runs):
    # The commands take turns, so that a busy moment slows them all alike.
    rounds = [{name: measured(arguments) for name, arguments in COMMANDS.items()} for _ in range(runs)]
    seconds = {name: median(each[name][0] for each in rounds) for name in COMMANDS}
    megabytes = {name: max(each[name][1] for each in rounds) for name in COMMANDS}
    for name in COMMANDS:
        print(
            f"{name:28}{seconds[name]:6.2f} s{seconds[name] / seconds['import sympy']:6.1f} x{megabytes[name]:6.0f} MB"
        )
    return seconds["verify"] > MOST_RATIO * seconds["import sympy"] or megabytes["verify"] > MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 7))
