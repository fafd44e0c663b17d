"""Sample sizes for a terminal of 80 columns."""

from collections.abc import Sequence

from pacsym.render.caveats import ARGUED_HERE, PARTLY_CHECKED
from pacsym.render.lines import glued, wrapped
from pacsym.sample_sizes.bound import Bound
from pacsym.sample_sizes.crossover import Crossover
from pacsym.sample_sizes.setting import Setting
from pacsym.terms.tree import Term

_LONGEST = 10**18
_HEADINGS = {"lower": "Lower bounds: so many examples are needed", "upper": "Upper bounds: so many are enough"}


def bounds(setting: Setting, rows: Sequence[Bound], lower: int | None, upper: int | None) -> str:
    best = {"lower": ("at least", lower), "upper": ("at most", upper)}
    ends = {row.side: f"{best[row.side][0]} {_size(row)}" for row in rows if row.m and row.m == best[row.side][1]}
    question = f"VC dimension {setting.vc}, epsilon = {setting.epsilon}, delta = {setting.delta}"
    lines = [wrapped(question), wrapped(f"Examples: {' and '.join(ends.values()) or 'unknown'}")]
    column = max(len(_size(row)) for row in rows)
    for side, heading in _HEADINGS.items():
        lines += ["", heading, *(_row(row, column) for row in rows if row.side == side)]
    closing = (
        "The inequality that defines each number is a kernel theorem. That it bounds the sample size rests on what "
    )
    closing += "follows 'from'; a command named there lists what it assumes."
    if any(fact.kind == ARGUED_HERE for row in rows if row.m is not None for fact in row.rule.relies_on):
        closing += f" For '{ARGUED_HERE}': {PARTLY_CHECKED}. --latex prints it."
    if any((row.m or 0) >= _LONGEST for row in rows):
        closing += " Long numbers are rounded the safe way; --json gives them in full."
    return "\n".join([*lines, "", wrapped(closing)])


def crossovers(vc: int, delta: Term, rows: Sequence[Crossover]) -> str:
    def cell(row: Crossover) -> str:
        return "unknown" if row.exponent is None else f"2^-{row.exponent:.2f} = {row.epsilon}"

    opening = f"VC dimension {vc}, delta = {delta}: Simon's bound for L_K asks for fewer examples than Blumer's "
    table = [("", "against the closed form", "against the error bound")]
    table += [(f"K = {a.K}, {a.version}", cell(a), cell(b)) for a, b in zip(rows[::2], rows[1::2], strict=True)]
    closing = "The kernel checked that the order changes at each. That it changes nowhere else is not proved."
    lines = [f"  {label:<18}{first:<28}{second}" for label, first, second in table]
    return "\n".join([wrapped(f"{opening}once epsilon is below about"), "", *lines, "", wrapped(closing)])


def _size(row: Bound) -> str:
    if row.m is None:
        return "-"
    return f"{row.m:,}" if row.m < _LONGEST else "{}e{}".format(*row.rounded())


def _row(row: Bound, column: int) -> str:
    rule, indent = row.rule, column + 4
    details = [f"for   {rule.learners}", f"from  {', '.join(glued(str(fact)) for fact in rule.relies_on)}"]
    lines = [wrapped(f"  {_size(row):>{column}}  {rule.name}: {rule.source}", indent=indent)]
    for detail in [f"{row.status}: {row.reason}"] if row.m is None else details:
        lines.append(wrapped(detail, " " * (indent + 2), indent=indent + 8))
    return "\n".join(lines)
