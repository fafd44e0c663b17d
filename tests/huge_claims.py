"""Claims too large to work out, each with its truth, and a run of the command on one under a cap on memory."""

import resource
import subprocess
import sys

MEMORY = 4 << 30
HOLDS, FAILS, REFUSED, UNKNOWN = 0, 1, 2, 3  # exit codes


def joined(pattern, count, separator=" + "):
    return separator.join(pattern.format(k=k, next=k + 1) for k in range(1, count + 1))


# name: whether it is true, the claim, and further arguments
CLAIMS = {
    "tower": (True, "10^10^10^10 > 1"),
    "towers compared": (False, "10^10^10^10 < 9^9^9^9"),
    "tiny power": (True, "(1/3)^(10^12) > 0"),
    "tiny powers compared": (False, "(1/3)^(10^12) > (1/2)^(10^12)"),
    "factorial": (True, "factorial(10^15) > 10^100"),
    "factorial of a factorial": (False, "factorial(factorial(factorial(10))) < 5"),
    "polynomial power": (True, "(x + y + z + 1)^100000 >= 0"),
    "odd polynomial power": (False, "(x + y + z + 1)^100001 >= x"),
    "long sum": (True, "sum(1/i^2, i, 1, 10^30) < 2"),
    "long false sum": (False, "sum(1/i, i, 1, 10^30) < 60"),
    "brackets": (True, "(" * 20_000 + "x^2" + ")" * 20_000 + " >= 0"),
    "nested sums": (True, "sum(sum(sum(sum(i*j*k*l, l, 1, 399), k, 1, 399), j, 1, 399), i, 1, 399) > 0"),
    "binomial": (False, "binomial(10^20, 10^19) < 10^10^10"),
    "harmonic number": (True, "harmonic(10^10^3) > 100"),
    "sine": (False, "sin(10^10^10) > 1"),
    "floor": (True, "floor(exp(10^9)) > 5"),
    "floor of a tiny number": (True, "ceil(2^(-2^1000)) == 1"),
    "root": (False, "2^(1/10^10^5) < 1"),
    "high root": (True, "x^(1/10^30) <= 1 + x", "--given", "x >= 0"),
    "exponentials": (True, "exp(exp(exp(exp(exp(x))))) > x"),
    "huge degree": (True, "x^(10^9) <= x", "--given", "0 <= x <= 1"),
    "huge negative base": (True, "(-3)^(10^12 + 1) < 0"),
    "long numerals": (False, "7" * 4000 + "*x^2 < " + "3" * 4000),
    "logarithm of a long prime": (True, "ln(2^4423 - 1) + ln(2^4253 - 1) == ln((2^4423 - 1)*(2^4253 - 1))"),
    "huge hypothesis": (True, "x > 1", "--given", "x > 10^10^10^10"),
    "huge range": (False, "x^2 < 10^10^9", "--given", "0 < x < 10^10^10"),
    "tiny range": (True, "ln(x) < 0", "--given", "0 < x < 10^(-10^10)"),
    "huge whole range": (False, "2^n < n^(10^6)", "--given", "2 <= n <= 10^1000", "--integer", "n"),
    "many variables": (True, joined("x{k}^2", 300) + " >= " + joined("x{k}*x{next}", 299)),
    "many hypotheses": (True, "x1 < x201", "--given", joined("x{k} < x{next}", 200, ", ")),
    "many logarithms": (True, joined("ln(1 + {k}*x)", 300) + " <= 45150*x", "--given", "x > 0"),
    "many denominators": (True, joined("1/(x + {k})", 200) + " <= 200/x", "--given", "x > 0"),
    "many factors": (False, joined("(x{k} + 1)", 60, "*") + " >= 1"),
    "many maxima": (True, "max(" + joined("x{k}", 40, ", ") + ") <= " + joined("abs(x{k})", 40)),
    "long chain": (True, joined("x + {k}", 500, " < ")),
    "deep functions": (False, "sin(" * 90 + "x" + ")" * 90 + " > 1/2"),
    "deep powers": (True, "(" * 80 + "x" + "^2 + 1)" * 80 + " >= 1"),
}


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*arguments):
    """The exit code, all that was printed, and the process time that it took."""
    start = _children_seconds()
    process = subprocess.run(
        [sys.executable, "-m", "pacsym", *arguments],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
        timeout=120,
    )
    return process.returncode, process.stdout + process.stderr, _children_seconds() - start


def fault(is_true, code, output):
    if code not in (HOLDS if is_true else FAILS, REFUSED, UNKNOWN):
        return f"exit code {code}: {output[-300:]}"
    return output[-300:] if "Traceback" in output or "internal error" in output else None
