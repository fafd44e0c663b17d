"""Sample sizes as LaTeX, for a paper (amsmath suffices) or for a notebook."""

from collections.abc import Sequence

from pacsym.render.caveats import ARGUED_HERE
from pacsym.render.lines import enumerated
from pacsym.sample_sizes.bound import Bound
from pacsym.sample_sizes.certifying import relations
from pacsym.sample_sizes.crossover import Crossover
from pacsym.sample_sizes.reliance import Reliance
from pacsym.sample_sizes.setting import Setting
from pacsym.terms.latex import latex
from pacsym.terms.layout import display
from pacsym.terms.notation import escape
from pacsym.terms.tree import Term

_LONGEST_IN_TABLE = 10**12  # a larger number is rounded the safe way there, and given in full below
_BREAKABLE_COMMA = r"{,}\allowbreak\mskip0mu plus2mu "  # a line of nothing but digits must be able to stretch


def finished(fragment: str, standalone: bool) -> str:
    preamble = "\\documentclass{article}\n\\usepackage{amsmath}\n\\begin{document}"
    return f"{preamble}\n{fragment}\n\\end{{document}}" if standalone else fragment


def bounds(setting: Setting, rows: Sequence[Bound]) -> str:
    certified = [row for row in rows if row.m is not None]
    facts = dict.fromkeys(fact for row in certified for fact in row.rule.relies_on if not fact.is_result)
    table = [r"Bound & Learners & Examples \\"]
    for side in ("lower", "upper"):
        table += [r"\hline", *(" & ".join(_cells(row)) + r" \\" for row in rows if row.side == side)]
    paragraphs = [
        rf"\noindent Sample sizes for {_question(setting)}.",
        _table("lll", table),
        r"\noindent Each inequality below is a theorem of pacsym's kernel at the values given. "
        "That it bounds the sample size rests on the facts named after it; a command named there lists its own.",
        *map(_inequality, rows),
        *map(_fact, facts),
    ]
    return "\\begingroup\\sloppy\n" + "\n\n".join(paragraphs) + "\n\\par\\endgroup"


def bounds_in_notebook(setting: Setting, rows: Sequence[Bound]) -> str:
    def line(row: Bound) -> str:
        support = ", ".join(map(str, row.rule.relies_on)) if row.m else row.status
        return rf"\text{{{row.name}}} & {_signed(row)} & \text{{{row.rule.learners}}} & \text{{{support}}}"

    return _array("llll", [rf"\text{{Bound}} & {_values(setting)} & \text{{For}} & \text{{From}}", *map(line, rows)])


def crossovers(vc: int, delta: Term, rows: Sequence[Crossover]) -> str:
    table = [r"Simon's bound & Blumer's closed form & Blumer's error bound \\", r"\hline"]
    table += [" & ".join(f"${cell}$" for cell in cells) + r" \\" for cells in _crossover_cells(rows)]
    opening = (
        rf"\noindent For VC dimension ${_grouped(vc)}$ and $\delta = {latex(delta)}$, Simon's bound for $L_K$ asks for "
        r"fewer examples than Blumer's once $\epsilon$ is below about the following. Each change of order is checked "
        "by pacsym's kernel; that there is no other is not proved."
    )
    return f"{opening}\n{_table('lll', table)}"


def crossovers_in_notebook(rows: Sequence[Crossover]) -> str:
    heading = r"\text{Simon's bound} & \text{beats Blumer's closed form below} & \text{and the error bound below}"
    return _array("lll", [heading, *(" & ".join(cells) for cells in _crossover_cells(rows))])


def _crossover_cells(rows: Sequence[Crossover]) -> list[list[str]]:
    def cell(row: Crossover) -> str:
        return r"\text{unknown}" if row.exponent is None else f"2^{{-{row.exponent:.2f}}}"

    pairs = zip(rows[::2], rows[1::2], strict=True)
    return [[rf"K = {a.K}\text{{, {a.version}}}", cell(a), cell(b)] for a, b in pairs]


def _question(setting: Setting) -> str:
    epsilon, delta = latex(setting.epsilon), latex(setting.delta)
    return rf"VC dimension $d = {_grouped(setting.vc)}$, error $\epsilon = {epsilon}$ and risk $\delta = {delta}$"


def _values(setting: Setting) -> str:
    return rf"d = {setting.vc},\ \epsilon = {latex(setting.epsilon)},\ \delta = {latex(setting.delta)}"


def _table(columns: str, lines: Sequence[str]) -> str:
    roomy = r"\renewcommand{\arraystretch}{1.2}"  # or exponents touch the rules
    opening = [rf"\begin{{center}}\small{roomy}", rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}", r"\hline"]
    return "\n".join([*opening, *lines, r"\hline", r"\end{tabular}", r"\end{center}"])


def _array(columns: str, lines: Sequence[str]) -> str:
    return f"$\\begin{{array}}{{{columns}}}\n" + " \\\\\n".join(lines) + "\n\\end{array}$"


def _cells(row: Bound) -> list[str]:
    return [escape(row.rule.source), escape(row.rule.learners), row.status if row.m is None else f"${_signed(row)}$"]


def _signed(row: Bound) -> str:
    if row.m is None:
        return "-"
    sign = r"\ge" if row.side == "lower" else r"\le"
    if row.m < _LONGEST_IN_TABLE:
        return f"{sign} {_grouped(row.m)}"
    mantissa, power = row.rounded()
    return rf"{sign} {mantissa} \cdot 10^{{{power}}}"


def _grouped(number: int) -> str:
    return f"{number:,}".replace(",", "{,}" if number < _LONGEST_IN_TABLE else _BREAKABLE_COMMA)


def _run_in(heading: str, body: str) -> str:
    return rf"\medskip\noindent\textbf{{{heading}.}} {body}"


def _inequality(row: Bound) -> str:
    rule = row.rule
    heading = escape(rule.source)
    if row.m is None:
        reason = escape(row.reason)
        if row.unmet:
            reason = "it needs " + enumerated([f"${latex(relations(text)[0])}$" for text in row.unmet])
        return _run_in(heading, f"{row.status.capitalize()}: {reason}.")
    values = " and ".join(f"${name} = {_grouped(value)}$" for name, value in row.at.items())
    verdict = "too few" if row.side == "lower" else "enough"
    opening = f"For {escape(rule.learners)}, $m$ examples are {verdict} if"
    closing = f"This holds at {values}. From: {', '.join(map(_named, rule.relies_on))}."
    needs = [latex(relation) for text in (*rule.hypotheses, *rule.conditions) for relation in relations(text)]
    needs += [rf"{rule.parts} \mid m"] * (rule.parts > 1)
    provided = f"provided that {', '.join(f'${need}$' for need in needs)}. " if needs else ""
    return _run_in(heading, f"{opening}\n{display(relations(rule.inequality)[0])}\n{provided}{closing}")


def _named(fact: Reliance) -> str:
    return rf"\texttt{{{escape(str(fact))}}}" if fact.is_result else escape(str(fact))


def _fact(fact: Reliance) -> str:
    caveat = " Arithmetic checked; the probability argument is not machine-checked." * (fact.kind == ARGUED_HERE)
    return _run_in(escape(str(fact)[0].upper() + str(fact)[1:]), fact.note + caveat)
