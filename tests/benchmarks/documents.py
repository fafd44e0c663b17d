"""What reading a paper costs, beside pdflatex on the same file: python tests/benchmarks/documents.py

Every display is different, so that nothing is saved by repetition. Times are processor seconds, the best of three.
Reading is all that comes before deciding: it ends with each link's claim. It is timed in a fresh process, with the
parser's construction, and with and without Python's start and imports.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,amsthm}
\newcommand{\eps}{\varepsilon}
\newcommand{\paren}[1]{\left(#1\right)}
\begin{document}
% pacsym: given 0 < \eps < 1, 0 < \delta < 1, m \ge 1
"""
DISPLAYS = [
    r"\[ \frac{#}{\eps}\ln\frac{2}{\delta} \le \frac{2 \cdot #}{\eps\delta} . \]",
    r"\begin{align*} #\paren{1-\eps}^m &\le # e^{-\eps m} \\ &\le \frac{#}{1 + \eps m} . \end{align*}",
    r"\begin{equation} \max\{m, #\} \le m + # \label{eq:#} \end{equation}",
]
PROSE = "We now bound the chance that a hypothesis $h$ with error above $\\eps$ survives all $m$ examples. " * 5


def paper(count, prose):
    displays = (DISPLAYS[number % len(DISPLAYS)].replace("#", str(number + 1)) for number in range(count))
    return PREAMBLE + "".join(f"{prose}\n{display}\n\n" for display in displays) + "\\end{document}\n"


def child_seconds(command, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def read(path):
    from pacsym.documents.steps import steps_of

    start = time.process_time()
    steps = list(steps_of(Path(path)))
    assert all(step.claim for step in steps)
    print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def main():
    print("paper          displays  reading  with start  pdflatex  peak MB")
    with tempfile.TemporaryDirectory() as folder:
        for name, prose in (("with prose", PROSE), ("displays only", "Next,")):
            for count in (100, 300, 1000):
                Path(folder, "paper.tex").write_text(paper(count, prose))
                runs = [
                    child_seconds([sys.executable, Path(__file__).resolve(), "paper.tex"], folder) for _ in range(3)
                ]
                whole, output = min(runs)
                reading, peak = map(float, output.split())
                tex = min(child_seconds(["pdflatex", "-interaction=batchmode", "paper"], folder)[0] for _ in range(3))
                print(f"{name:14} {count:8} {reading:8.3f} {whole:11.3f} {tex:9.3f} {peak:8.0f}")


if __name__ == "__main__":
    read(sys.argv[1]) if sys.argv[1:] else main()
