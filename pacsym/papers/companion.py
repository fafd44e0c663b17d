"""The companion to the papers, in LaTeX: the derivations, and then the statements in words."""

from collections.abc import Iterable, Sequence

from pacsym.derivation.report import Report
from pacsym.derivation.typeset import typeset
from pacsym.papers.findings import Finding, Outcome
from pacsym.terms.notation import escape

_PREFACE = r"""Every lemma, theorem and corollary below is a theorem of pacsym's kernel, for all values of its
parameters, and the proof shown is the one that was checked. A \emph{Fact} is assumed, and says of what kind it is: from
a textbook, cited from other work, a step of modelling, or argued here in prose that no machine has checked. A
\emph{Remark} gives a printed statement that does not hold as it stands, with a counterexample and a repair. The
numbering is this document's own, and the papers' numbers are in parentheses."""
_CONTENTS = r"\setcounter{secnumdepth}{0}\tableofcontents"
_SMALL_MARGINS = r"\textwidth=6.5in\oddsidemargin=0pt\textheight=9in\topmargin=-0.5in"
_KINDS = {
    "flawed": "Statements in words that do not hold as printed",
    "failed": "Statements in words whose check failed",
    "tested": "Tested on small cases, not proved",
    "cited": "Taken from other work, not checked",
}
_EVIDENCE = {"sizes": "Tested for {}.", "source": "Due to {}.", "example": r"\emph{{But:}} {}"}


def companion(outcomes: Iterable[Outcome], standalone: bool = False, title: str = "") -> str:
    """A fragment needs amsmath, amssymb and amsthm. A whole document with a `title` also gets a preface."""
    outcomes = list(outcomes)
    outcomes += [each.repair for each in outcomes if isinstance(each, Finding) and each.repair]
    findings = list({each.result: each for each in outcomes if isinstance(each, Finding)}.values())
    parts = [typeset(each for each in outcomes if isinstance(each, Report))]
    for status, heading in _KINDS.items():
        if items := [_item(each) for each in findings if each.status == status]:
            parts.append(
                "\n".join(
                    [
                        rf"\section*{{{heading}}}",
                        r"\begin{itemize}\renewcommand{\labelitemi}{--}\sloppy",
                        *items,
                        "\\end{itemize}\n",
                    ]
                )
            )
    if standalone and title:  # long enough to want a table of contents
        parts = [_CONTENTS, *(part.replace(r"\section*", r"\section") for part in parts)]
    return document(parts, title, _PREFACE) if standalone else "\n".join(parts)


def document(parts: Sequence[str], title: str, preface: str, compact: bool = False) -> str:
    preamble = [rf"\documentclass[{10 if compact else 11}pt]{{article}}", r"\usepackage{amsmath,amssymb,amsthm}"]
    preamble += [_SMALL_MARGINS] if compact else []
    front = [rf"\title{{{escape(title)}}}\author{{}}\date{{}}\maketitle", f"\\noindent {preface}\n"] if title else []
    return "\n".join([*preamble, "\\begin{document}\n", *front, *parts, "\\end{document}\n"])


def tag(outcome: Outcome) -> str:
    """The id under which `pacsym verify` reports it."""
    return rf"\texttt{{\small {escape(outcome.id)}}}"


def in_words(finding: Finding) -> list[str]:
    """The claim and its evidence."""
    prose = finding.result.vocabulary.prose_latex
    evidence = [_EVIDENCE[name].format(prose(words)) for name, words in finding.evidence.items()]
    return [prose(finding.result.claim), *evidence]


def _item(finding: Finding) -> str:
    sentences = [*in_words(finding), finding.result.vocabulary.prose_latex(finding.result.note)]
    sentences += [rf"This is \emph{{not}} established: {escape(finding.reason)}."] if finding.reason else []
    if repair := finding.repair:
        sentences.append(f"For what holds, see ``{repair.result.vocabulary.prose_latex(repair.result.title)}''.")
    return "\n".join(filter(None, [rf"\item {tag(finding)}.", *sentences]))
