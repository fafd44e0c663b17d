"""Checked results as LaTeX. Every formula of a proof is the claim of one of the kernel's theorems."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from pacsym.derivation.facts import Aside, Assumed, Definition, Standard
from pacsym.derivation.flaw import Flaw
from pacsym.derivation.proof import Branch, Chain, Cited, Line, Proof
from pacsym.derivation.report import Report, Result
from pacsym.derivation.statement import Statement, chained, scope
from pacsym.derivation.unknowns import unknowns
from pacsym.derivation.vocabulary import Vocabulary
from pacsym.render.caveats import ARGUED_HERE, PARTLY_CHECKED
from pacsym.render.lines import enumerated
from pacsym.search.lemmas import statement as statement_of
from pacsym.terms.latex import RELATION_SIGNS
from pacsym.terms.layout import align, display
from pacsym.terms.notation import escape
from pacsym.terms.tree import Formula, Term, apply, nodes, subterms, variable
from pacsym.terms.widths import math_width

_INLINE = 15.0  # ems; a wider formula is displayed
_REFERENCE = re.compile("\0([0-9]+)")  # about as wide as the number that it will become
_PREAMBLE = "\\documentclass[11pt]{article}\n\\usepackage{amsmath,amssymb,amsthm}\n\\begin{document}"
_KNOWN_BY_NAME = {
    "sum_split": "splitting the sum",
    "sum_linear": "linearity",
    "sum_shift": "shifting the index",
    "sum_reflect": "summing backwards",
    "sum_telescope": "telescoping",
    "binomial_theorem": "the binomial theorem",
    "integer_gap": "integrality",
}

Item = Report | Assumed
_Introduced = dict[Vocabulary | str, Term | None]  # the settings so far, and what each name was last defined to be


def typeset(reports: Iterable[Report], standalone: bool = False) -> str:
    """The results, each after those that it cites. A fragment needs amsmath, amssymb and amsthm."""
    items = _in_order(reports)
    headings = sorted({_heading(item) for item in items})
    blocks = [
        "\n".join(rf"\ifcsname {name}\endcsname\else{_declaration(name)}\fi" for name in headings),
        r"\begingroup\allowdisplaybreaks[1]\emergencystretch=3em",
    ]
    introduced: _Introduced = {}
    for words, group in groupby(items, _vocabulary):
        blocks += _Writer(words, items).introduction([each for each in items if _vocabulary(each) is words], introduced)
        blocks += [_Writer(words.telling_apart(_formulas(each)), items).item(each) for each in group]
    body = "\n\n".join([*blocks, r"\endgroup"])
    body = _REFERENCE.sub(lambda match: rf"\ref{{{_label(items[int(match[1])], items)}}}", body)
    return f"{_PREAMBLE}\n\n{body}\n\n\\end{{document}}\n" if standalone else f"{body}\n"


def for_notebook(reports: Iterable[Report]) -> str:
    """Statements and verdicts, in the part of LaTeX that MathJax knows."""
    rows = []
    for report in reports:
        statement = report.result.statement
        given = r",\ ".join(map(report.words.latex, statement.premises))
        rows.append(rf"\textbf{{{re.sub(r'[^-A-Za-z0-9. ]', ' ', report.id)}}} \quad \text{{{report.verdict}}}")
        rows.append(rf"\quad {report.words.latex(report.result.goal)}")
        rows += [rf"\quad \text{{given }} {given}"] if given else []
    return "$$\\begin{aligned}\n" + " \\\\\n".join(f"&{row}" for row in rows) + "\n\\end{aligned}$$"


def _in_order(reports: Iterable[Report]) -> list[Item]:
    ordered: dict[object, Item] = {}

    def visit(item: Item) -> None:
        if _source(item) not in ordered:
            for earlier in [*item.cites, *filter(None, [item.repair])] if isinstance(item, Report) else []:
                visit(earlier)
            ordered[_source(item)] = item

    for report in reports:
        visit(report)
    return list(ordered.values())


def _source(item: Item) -> Result | Assumed:
    return item.result if isinstance(item, Report) else item


def _vocabulary(item: Item) -> Vocabulary:
    return _source(item).statement.vocabulary


def _heading(item: Item) -> str:
    return "fact" if isinstance(item, Assumed) else item.result.heading if item.status == "proved" else "remark"


def _declaration(heading: str) -> str:
    declared = rf"\newtheorem{{{heading}}}{{{heading.capitalize()}}}"
    return rf"{{\theoremstyle{{remark}}{declared}}}" if heading == "remark" else declared


def _label(item: Item, items: Sequence[Item]) -> str:
    """It ends in a digest of all the statements, so that different fragments can share a document."""
    digest = hash(tuple([formula.digest for each in items for formula in _source(each).statement.conclusions]))
    name = item.id if isinstance(item, Report) else f"fact:{item.name}"
    return f"{re.sub('[^A-Za-z0-9.:]+', '-', name)}:{digest % 16**4:04x}"


def _tidied(text: str) -> str:
    return re.sub(" *\n *", "\n", text)


def _formulas(item: Item) -> Sequence[Term]:
    return item.formulas if isinstance(item, Report) else item.statement.formulas


class _Reason(NamedTuple):
    sources: Sequence[str]
    formulas: Sequence[str] = ()

    @property
    def margin(self) -> str:
        return ", ".join([*self.sources, *self.formulas]).replace(r"\frac", r"\tfrac")

    @property
    def clause(self) -> str:
        by = [f"by {enumerated(self.sources)}"] if self.sources else []
        return ", ".join([*by, *([f"since {enumerated(self.formulas)}"] if self.formulas else [])])


class _Writer:
    def __init__(self, words: Vocabulary, items: Sequence[Item]) -> None:
        self.words, self.items, self.latex = words, items, cache(words.latex)

    def introduction(self, section: Sequence[Item], introduced: _Introduced) -> Iterator[str]:
        """The setting, and the definitions that these items use, unless they have been given already."""
        words, parts = self.words, nodes(*(formula for item in section for formula in _formulas(item)))
        named = [part for part in parts if part.sort == "function" and part.name]
        definitions = [part for part in named if introduced.get(part.name) is not part]
        if words not in introduced and words.title:
            yield rf"\section*{{{escape(words.title)}}}"
        text = [words.prose_latex(words.setting)] if words not in introduced and words.setting else []
        text += [f"Define{self.gathered(definitions)}".rstrip()] if definitions else []
        introduced.update([(words, None), *((each.name, each) for each in definitions)])
        if text:
            yield "\n".join(text)

    def item(self, item: Item) -> str:
        source, prose = _source(item), self.words.prose_latex
        if isinstance(item, Assumed):
            title, argued = f"{item.name}; {item.kind}", item.kind == ARGUED_HERE
            body = self.statement(item.statement) + ("" if argued else f"\n{prose(item.note)}")
            after = f"\\begin{{proof}}[Argument, not machine-checked]\n{prose(item.note)}\n\\end{{proof}}" * argued
        elif item.proof:
            title, body = item.result.title, f"{self.statement(source.statement)}\n{prose(source.note)}"
            after = f"\\begin{{proof}}\n{self.closed(item, self.proof(item.proof))}\n\\end{{proof}}"
        else:
            title, body, after = item.result.title, self.objection(item), ""
        heading, name = _heading(item), f"[{{{prose(title)}}}]" if title else ""
        opening = f"\\begin{{{heading}}}{name}\\label{{{_label(item, self.items)}}}"
        return f"{opening}\n{body.rstrip()}\n\\end{{{heading}}}\n{after}".rstrip()

    def reference(self, source: object) -> str:
        position = next(position for position, item in enumerate(self.items) if _source(item) is source)
        return f"{_heading(self.items[position]).capitalize()}~\0{position}"

    # Statements

    def inline(self, *links: Term) -> str:
        rest = "".join(f" {RELATION_SIGNS[link.op]} {self.latex(link.args[1])}" for link in links[1:])
        return f"${self.latex(links[0])}{rest}$"

    def is_short(self, formula: Formula) -> bool:
        return math_width(self.latex(formula)) <= _INLINE

    def displayed(self, formula: Formula, stop: str) -> str:
        head, _, tail = display(formula, self.words.notation).rpartition("\n")
        return f"\n{head}{stop}\n{tail}\n"

    def gathered(self, formulas: Sequence[Term]) -> str:
        """Displays that end a sentence: as one, if each fits on a line."""
        shown = [self.displayed(each, "." if each is formulas[-1] else ",") for each in formulas]
        if len(shown) == 1 or any("{align*}" in each for each in shown):
            return "".join(shown).replace("\n\n", "\n")
        rows = " \\\\\n".join(each.split("\n")[2] for each in shown)
        return f"\n\\begin{{gather*}}\n{rows}\n\\end{{gather*}}\n"

    def phrases(self, formulas: Iterable[Formula], stop: str) -> str:
        """A list of formulas in a sentence, with the long ones last, and displayed."""
        formulas = list(formulas)
        short = [self.inline(*links) for links in chained(filter(self.is_short, formulas))]
        long = [formula for formula in formulas if not self.is_short(formula)]
        shown = [self.displayed(formula, stop if formula is long[-1] else "") for formula in long]
        return _tidied(enumerated([*short, *shown]).replace("\n, ", "\nand ")) + ("" if long else stop)

    def statement(self, statement: Statement) -> str:
        whole = enumerated([self.inline(variable(name)) for name in statement.integers])
        text = f"Let {whole} be {'integers' if len(statement.integers) > 1 else 'an integer'}. " if whole else ""
        text += f"Suppose that {self.phrases(statement.relations, '.')} " if statement.relations else ""
        for names, each in statement.quantified:
            where = scope(names, each, lambda name: self.inline(variable(name)), self.phrases(each.relations, ""))
            text += f"For all {where}, suppose that {self.phrases(each.conclusions, '.')} "
        return _tidied(f"{text}{'Then' if text else 'We have'}{self.gathered(statement.conclusions)}").rstrip()

    def objection(self, report: Report) -> str:
        """What is wrong with a flawed statement, or with a proof that failed."""
        assert report.failure is not None
        failure, result = report.failure, report.result
        values = self.phrases((apply("==", *pair) for pair in failure.witness.items()), ".")
        if report.status == "flawed" and report.repair:
            tacit = isinstance(result, Flaw) and result.tacit
            opening = (
                "Without stating it, the text relies on or implies this." if tacit else "The following is claimed."
            )
            text = f"{opening} {self.statement(result.statement)}\nThis {failure.explanation} for {values}"
            repair = f"{self.reference(report.repair.result)} says what holds."
            return " ".join(filter(None, [text, self.words.prose_latex(result.note), repair]))
        text = f"The following is \\emph{{not}} established. {self.statement(result.statement)}\n"
        text += f"At {escape(failure.place)},{self.displayed(failure.claim, '')}{failure.explanation}"
        return f"{text}: take {values}" if failure.witness else f"{text}."

    # Proofs

    def proof(self, proof: Proof) -> str:
        chains = [part for part in proof.parts if isinstance(part, Chain)]
        branches = [part for part in proof.parts if isinstance(part, Branch)]
        last = chains[-1] if chains and not branches else None
        sentences: list[str] = []
        for (inline, final), group in groupby(chains, lambda chain: (self.fits_a_sentence(chain), chain is last)):
            for run in [list(group)] if inline else [[chain] for chain in group]:
                opening = "We have" if not sentences else "Hence" if final else "Next,"
                sentences.append(opening + (self.sentence(run) if inline else self.chain(run[0])))
        if branches and branches[0].role == "base":
            sentences.append(f"We use induction on {self.inline(branches[0].supposition.args[0])}.")
        paragraphs = ["\n".join(sentences), *(self.branch(each, number) for number, each in enumerate(branches, 1))]
        return ("\n\n" if len(branches) > 1 else "\n").join(filter(None, paragraphs))

    def branch(self, branch: Branch, number: int) -> str:
        supposition, proof = self.inline(branch.supposition), self.proof(branch.proof)
        if branch.role == "contradiction":
            return f"Suppose instead that {supposition}.\n{proof}\nThis is a contradiction."
        if branch.role == "step":
            before = self.inline(branch.supposition.args[0] - 1)
            before += ", where the hypotheses hold too" * bool(branch.carried)
            return f"\\emph{{Induction step.}} Let {supposition}, and assume the claim for {before}.\n{proof}"
        name = "Base case" if branch.role == "base" else f"Case {number}:"
        return f"\\emph{{{name}}} {supposition}.\n{proof}"

    def fits_a_sentence(self, chain: Chain) -> bool:
        return len(chain.lines) == 1 and self.is_short(chain.lines[0].theorem.claim)

    def sentence(self, chains: Sequence[Chain]) -> str:
        clauses = [
            f"{self.inline(line.theorem.claim)} {self.reason(line).clause}" for each in chains for line in each.lines
        ]
        return f" {', '.join(clauses[:-1])}, and {clauses[-1]}." if len(clauses) > 1 else f" {clauses[0]}."

    def chain(self, chain: Chain) -> str:
        rows = [(line.theorem.claim.op, line.theorem.claim.args[1], self.reason(line).margin) for line in chain.lines]
        return "\n" + align(chain.lines[0].theorem.claim.args[0], rows, self.words.notation)

    def reason(self, line: Line) -> _Reason:
        """What the author cites or remarks, and failing that, what the certificate shows that the line used."""
        sources = [self.source(cited, line) for cited in line.cited if not isinstance(cited.fact, Aside | Standard)]
        sources += [self.words.prose_latex(line.remark)] if line.remark else []
        formulas = [cited.instances[0].claim for cited in line.cited if isinstance(cited.fact, Aside)]
        for name in (cited.fact.name for cited in line.cited if isinstance(cited.fact, Standard)):
            if name in _KNOWN_BY_NAME:
                sources.append(_KNOWN_BY_NAME[name])
            else:
                formulas.append(statement_of(name).args[-1])
        if sources or formulas:
            return _Reason(list(dict.fromkeys(sources)), list(map(self.inline, formulas)))
        claim, used = line.theorem.claim, [theorem.claim for theorem in line.used()]
        for theorem in line.used():
            if set(theorem.claim.args) == set(claim.args):
                return _Reason(["assumption" if theorem.rule == "assume" else "the above"])
        used = [each for each in used if each.op in RELATION_SIGNS and (claim.op != "==" or each.op == "==")]
        if telling := [each for each in used if unknowns(each)] or used:
            given = all(theorem.rule == "assume" for theorem in line.used())
            elsewhere = "the hypotheses" if given else "the above"
            brief = len(telling) <= 2 and all(map(self.is_short, telling))
            return _Reason([], list(map(self.inline, telling))) if brief else _Reason([elsewhere])
        return _Reason(["algebra" if claim.op == "==" else "direct calculation" if claim.free else "evaluation"])

    def source(self, cited: Cited, line: Line) -> str:
        if isinstance(cited.fact, Definition):
            return "definition"
        if not isinstance(cited.fact, Result | Assumed):
            return "the hypotheses"
        # A value that stands in the line itself goes without saying.
        visible = set(subterms(line.theorem.claim))
        hidden = [
            (name, value) for name, value in cited.values.items() if value.sort == "real" and value not in visible
        ]
        values = [self.inline(apply("==", variable(name), value)) for name, value in hidden if name not in value.free]
        return self.reference(cited.fact) + (f" with {', '.join(values)}" if values else "")

    def closed(self, report: Report, proof: str) -> str:
        """A proof with its last words. A theorem says all that it takes on trust."""
        text = proof + "\nas claimed." * proof.endswith(r"\end{align*}")
        if report.result.heading == "theorem" and report.relies_on:
            facts = [self.reference(fact).partition("~")[2] for fact in self.items if fact in report.relies_on]
            text += f"\nIn all, this rests on Fact{'s' * (len(facts) > 1)}~{enumerated(facts)}"
            text += f" ({PARTLY_CHECKED})." if report.partly_checked else "."
        return text
