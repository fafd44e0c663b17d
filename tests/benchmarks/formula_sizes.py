"""How reading and printing grow with the input, and how soon what is too large is refused.

python tests/benchmarks/formula_sizes.py [WORD]

Each kind of input is timed at a tenth of its size and at its size, which is just below a limit. Linear growth is a
ratio of 10. Times are processor seconds. WORD chooses the kinds with it in their name.
"""

import sys
import tempfile
import time
from pathlib import Path

import sympy

from pacsym.documents.steps import steps_of
from pacsym.errors import InputError
from pacsym.terms.formulas import read_claim
from pacsym.terms.latex import latex
from pacsym.terms.layout import display
from pacsym.terms.plain import plain


def repeated(piece, count, between=""):
    return between.join(piece.replace("@", str(number + 1)) for number in range(count))


def nested(opening, count, closing):
    return opening * count + "x" + closing * count


def tower(count):
    expression = sympy.Symbol("x")
    for _ in range(count):
        expression = sympy.Basic.__new__(sympy.sin, expression)
    return sympy.Basic.__new__(sympy.Le, expression, sympy.S.One)


FORMULAS = {
    "text, sum": (1990, lambda n: repeated("@*ln(1 + x/@)", n, " + ") + " > 0"),
    "text, names": (1990, lambda n: repeated("x@", n, " ") + " > 0"),
    "text, chain": (6000, lambda n: repeated("x+@", n, "<")),
    "text, signs": (1990, lambda n: "-" * n + "x > 0"),
    "text, powers": (1990, lambda n: "x^" * n + "x > 0"),
    "text, fractions": (200, lambda n: nested("1/(1 + ", n, ")") + " > 0"),
    "text, digits": (49_000, lambda n: "7" * n + " > x"),
    "text, list": (6000, lambda n: repeated("x@", n, ", ") + " > 0"),
    "LaTeX, sum": (1990, lambda n: "$" + repeated(r"\frac{\ln @}x", n, " + ") + " > 0$"),
    "LaTeX, product": (1990, lambda n: "$" + repeated(r"(1 + x^{@})", n) + " > 0$"),
    "LaTeX, chain": (1500, lambda n: "$x" + repeated(r"&< @x \quad\text{(by)}", n, r"\\") + "$"),
    "LaTeX, rows": (1990, lambda n: "$x" + repeated(r"+ @x", n, r"\\ &") + " > 0$"),
    "LaTeX, claims": (2000, lambda n: "$" + repeated(r"x^2 < @ + x", n, r",\quad ") + "$"),
    "LaTeX, list": (5000, lambda n: "$" + repeated("x_{@}", n, ",") + " > 0$"),
    "LaTeX, conditions": (
        900,
        lambda n: "$" + repeated("x^@", 9, "<") + r"\text{ for }" + repeated("x > @", n, ",") + "$",
    ),
    "LaTeX, fractions": (99, lambda n: "$" + nested(r"\frac1{1 + ", n, "}") + " > 0$"),
    "LaTeX, brackets": (200, lambda n: "$" + nested(r"\ln\left(1 + ", n, r"\right)") + " > 0$"),
    "LaTeX, factorials": (1990, lambda n: "$" + repeated(r"@!\cdot", n) + " x > 0$"),
    "SymPy, sum": (1900, lambda n: sympy.Le(sympy.Add(*sympy.symbols(f"x:{n}")), 1, evaluate=False)),
    "SymPy, product": (1900, lambda n: sympy.Le(-sympy.Mul(*sympy.symbols(f"x:{n}")), 1, evaluate=False)),
    "SymPy, nested": (199, tower),
    "refused text": (20_000, lambda n: nested("(", n, ")") + " > 0"),
    "refused LaTeX, brackets": (20_000, lambda n: "$" + nested("(", n, ")") + " > 0$"),
    "refused LaTeX, braces": (20_000, lambda n: "$" + nested("{", n, "}") + " > 0$"),
    "refused LaTeX, words": (2500, lambda n: "$x" + r"\quad\text{a $b$}" * n + "$"),
    "refused LaTeX, spaces": (6000, lambda n: "$x < 1" + r"\;\;x" * n + "$"),
    "refused SymPy": (20_000, tower),
}
BOMB = r"\def\d#1{}\def\c{" + r"\d x" * 20 + r"}\def\b{" + r"\c" * 20 + r"}\def\a{" + r"\b" * 20 + "}"
PAPERS = {
    "paper, prose": (
        190_000,
        lambda n: (
            "A line of prose, with $x_1 \\le \\epsilon$ in it, an \\emph{aside} and a \\cite{key}, and then more.\n" * n
        ),
    ),
    "paper, macros": (20_000, lambda n: repeated(r"\newcommand{\m}[1]{\left(#1 + @\right)}" + "\n", n)),
    "paper, marks": (500, lambda n: repeated("% pacsym: given x > @\n\\[ x > @ \\]\n", n)),
    "paper, definitions": (500, lambda n: repeated("% pacsym: let c_{@} = x + @\n\\[ c_{@} > 0 \\]\n", n)),
    "refused paper, macro bomb": (100_000, lambda n: BOMB + "\\a\n" * n),
    "refused paper, runaway macro": (100_000, lambda n: r"\def\r{\r\begin{a}\r}" + "\\r\n" * n),
    "refused paper, cycle": (20_000, lambda n: "\\input{paper}\n" * n),
    "refused paper, unclosed": (100_000, lambda n: "\\newcommand{\\a}{ {x} \n" * n),
    "refused paper, conditionals": (100_000, lambda n: "\\iffalse\n" * n),
    "refused paper, environments": (100_000, lambda n: "\\begin{a}\\end{b}\n" * n),
    "refused paper, display": (1_000_000, lambda n: "\\[" + "x + \\alpha % a\n" * n + "\\]"),
    "refused paper, file": (30_000_000, lambda n: "x" * n),
}


def timed(action, *args):
    start = time.process_time()
    try:
        result = action(*args)
    except InputError:
        result = None
    return result, time.process_time() - start


def formula_times(source):
    claim, reading = timed(read_claim, source)
    printers = {"plain": plain, "latex": latex, "display": display} if claim else {}
    return {"read" if claim else "refuse": reading} | {
        name: timed(each, claim.links[0])[1] for name, each in printers.items()
    }


def paper_times(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "paper.tex")).write_text(text)
        return {"read": timed(lambda: sum(1 for _ in steps_of(path)))[1]}


def main(word=""):
    read_claim(r"$x > 0$", ["x > 0", sympy.Symbol("x") > 0])  # imports and parsers
    for kinds, times in ((FORMULAS, formula_times), (PAPERS, paper_times)):
        for name, (size, make) in kinds.items():
            if word in name:
                small, large = times(make(size // 10)), times(make(size))
                figures = (f"{job} {small.get(job, 0):.3f} {large[job]:.3f}" for job in large)
                print(f"{name:29} {size:10,}", *figures, sep="  ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
