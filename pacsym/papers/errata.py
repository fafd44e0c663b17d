"""A note of errata, in LaTeX: each flawed statement with its counterexample, its weight and its repair."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pacsym.derivation.report import Report
from pacsym.derivation.statement import Statement, chained
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.papers.companion import document, in_words, tag
from pacsym.papers.findings import Finding, Outcome
from pacsym.render.lines import enumerated
from pacsym.terms.latex import RELATION_SIGNS
from pacsym.terms.layout import display
from pacsym.terms.notation import escape
from pacsym.terms.tree import Formula, Term, apply, nodes, variable

_PREFACE = r"""Each entry gives a statement as we read it, a counterexample, a word on how much it matters, and what
holds in its place. The main theorem of each paper survives. The arithmetic of the counterexamples and of the repairs is
machine-checked; that the values given to probabilities really occur is argued in words. The readings and the judgements
are a language model's, made from scanned copies. \texttt{pacsym latex} prints the proof behind any id."""


def errata(outcomes: Iterable[Outcome], standalone: bool = False) -> str:
    flawed = [each for each in outcomes if each.status == "flawed"]
    blocks, defined = [r"\begingroup\emergencystretch=3em"], set[Term]()
    for words, group in groupby(enumerate(flawed, 1), lambda pair: pair[1].result.vocabulary):
        entries = list(group)
        blocks += _setting(words, [each for _, each in entries], defined)
        blocks += [_entry(number, each) for number, each in entries]
    blocks += [] if flawed else ["No flaw was found in these results."]
    body = "\n\n".join([*blocks, "\\endgroup\n"])
    return document([body], "Errata", _PREFACE, compact=True) if standalone else body


def _setting(words: Vocabulary, flaws: Sequence[Outcome], defined: set[Term]) -> Iterator[str]:
    """A section's notation, with those of its definitions that are needed and are not yet `defined`."""
    goals = [each.result.goal for flaw in flaws for each in (flaw, flaw.repair) if isinstance(each, Report)]
    new = [part for part in nodes(*goals) if part.sort == "function" and part.name and part not in defined]
    defined.update(new)
    yield rf"\section*{{{escape(words.title)}}}"
    yield "\n".join([words.prose_latex(words.setting), *(display(each, words.notation) for each in new)])


def _entry(number: int, flaw: Outcome) -> str:
    words = flaw.result.vocabulary
    title = words.prose_latex(flaw.result.title)
    origin = "Implied, not printed" if getattr(flaw.result, "tacit", False) else "Printed"
    lines = [
        rf"\subsection*{{\normalsize {number}. {title[:1].upper()}{title[1:]}}}",
        rf"\emph{{{origin}}} ({tag(flaw)}).",
    ]
    if isinstance(flaw, Finding):
        lines += in_words(flaw)
    elif flaw.failure:
        values = [_inline(words, [apply("==", *pair)]) for pair in flaw.failure.witness.items()]
        lines += [_stated(flaw.result.statement), rf"\emph{{But:}} this {flaw.failure.explanation}"]
        lines[-1] += f" for {enumerated(values)}." if values else "."
    lines.append(words.prose_latex(flaw.result.note))
    if repair := flaw.repair:
        lines.append(f"\n\\smallskip\\noindent\\emph{{Repair}} ({tag(repair)}, {repair.verdict}).")
        lines += in_words(repair) if isinstance(repair, Finding) else [_stated(repair.result.statement)]
        lines.append(repair.result.vocabulary.prose_latex(repair.result.note))
    return "\n".join(filter(None, lines))


def _stated(statement: Statement) -> str:
    """A statement as one sentence, which ends in a display."""
    scope = _scope(statement)
    head, _, end = display(statement.conclusions[0], statement.vocabulary.notation).rpartition("\n")
    return f"{f'For {scope},' if scope else 'We have'}\n{head}.\n{end}"


def _scope(statement: Statement) -> str:
    words = statement.vocabulary
    whole = ", ".join(words.latex(variable(name)) for name in statement.integers)
    conditions = [_inline(words, links) for links in chained(statement.relations)]
    conditions += [f"{_inline(words, each.conclusions)} (for all {_scope(each)})" for _, each in statement.quantified]
    return " with ".join(filter(None, [whole and f"whole ${whole}$", enumerated(conditions)]))


def _inline(words: Vocabulary, links: Sequence[Formula]) -> str:
    rest = "".join(f" {RELATION_SIGNS[link.op]} {words.latex(link.args[1])}" for link in links[1:])
    return f"${words.latex(links[0])}{rest}$"
