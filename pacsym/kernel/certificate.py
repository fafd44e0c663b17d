"""Theorems as JSON, and their replay through the rules.

>>> from pacsym.terms.tree import variable
>>> x = variable("x")
>>> loads(dumps([rules.algebra(Facts([rules.assume(x > 1)]), x > 0)])).theorems
(x > 1 |- x > 0,)

A certificate is one object. Terms and steps are referred to by position, from 0, and only by later entries.

| Key | Value |
|---|---|
| `format`, `version` | `"pacsym certificate"`, `1` |
| `theorems` | For each, `[its statement as text, its step, [its hypotheses]]` |
| `labels` | For each named hypothesis, `[the hypothesis, its name]` |
| `terms` | For each node of `terms.tree`, `[op, [args], name, [binds]]` |
| `steps` | For each use of a rule, `[rule, claim, [steps that are its premises], [terms]]` |
| `sha256` | The digest of all the rest, as JSON with sorted keys, no spaces and only ASCII |

The rules stop forgery. The digest only catches damage and casual edits, such as to a statement's text or a label. That
text is for people who open the file: replay never shows it, nor compares it with a printer that may since have changed.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate
from types import MappingProxyType
from typing import Any, TypeVar

from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.facts import Facts
from pacsym.kernel.limits import OutOfTime, Rejected, TooLarge, check_time, shown, time_limit
from pacsym.kernel.theorem import Theorem
from pacsym.terms.substitution import standardised
from pacsym.terms.tree import FUNCTIONS, Formula, Term, node, nodes

FORMAT, VERSION = "pacsym certificate", 1
MAX_CHARACTERS = 50_000_000
_MAX_DEPTH = 2000
_MAX_WIDTH = 1000  # operands, or free names, of one term
_MAX_WRITTEN = 10**9  # characters of one term with its shared parts written out, roughly
_MAX_STATEMENT = 10**6  # the same, for all of a statement, which will be printed
_MAX_LITERAL_BITS = 1 << 28  # of all literals together
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_']*")  # other scripts have letters that look like these
_BUILT_IN = {*FUNCTIONS, "sum", "integer", "defined"}
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_Entry = TypeVar("_Entry")


@dataclass(frozen=True)
class Certificate:
    """Theorems that the rules have just made again. `labels` names some of their hypotheses: it is printable text,
    and nothing else about it is checked."""

    theorems: tuple[Theorem, ...]
    labels: Mapping[Formula, str]

    @property
    def definitions(self) -> list[Term]:
        """The definitions that the statements use, innermost first. A statement shows only their names."""
        used = nodes(*[formula for theorem in self.theorems for formula in _statement(theorem)])
        return [part for part in used if part.sort == "function" and part.name]


def dumps(theorems: Sequence[Theorem], labels: Mapping[Formula, str] = MappingProxyType({})) -> str:
    """The certificate of `theorems`. Raises Rejected for terms or statements that `loads` would refuse."""
    steps = {step: None for theorem in theorems for step in theorem.steps()}
    step_at = {step: position for position, step in enumerate(steps)}
    terms = list(nodes(*[part for step in steps for part in (step.claim, *step.terms)]))
    term_at = {part: position for position, part in enumerate(terms)}
    table = _Table()
    for part in terms:
        table.add(part)
    for theorem in theorems:
        table.check_statement(theorem)
    assumed = {hypothesis for theorem in theorems for hypothesis in theorem.hypotheses}
    content: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "theorems": [[repr(t), step_at[t], sorted(term_at[h] for h in t.hypotheses)] for t in theorems],
        "labels": sorted([term_at[formula], label] for formula, label in labels.items() if formula in assumed),
        "terms": [[t.op, [term_at[arg] for arg in t.args], t.name, t.binds] for t in terms],
        "steps": [
            [s.rule, term_at[s.claim], [step_at[p] for p in s.premises], [term_at[t] for t in s.terms]] for s in steps
        ],
    }
    content["sha256"] = _digest(content)
    return "{\n" + ",\n".join(f'"{key}": {_in_lines(value)}' for key, value in content.items()) + "\n}\n"


def loads(text: str, seconds: float = 60) -> Certificate:
    """Run every step again. Raises InputError if `text` is not a certificate that this version can read, and Rejected
    if it is damaged or wrong, or takes longer than `seconds`."""
    content, table = _parsed(text), _Table()
    terms = table.terms
    steps: list[Theorem] = []
    theorems: list[Theorem] = []
    labels: dict[Formula, str] = {}
    with time_limit(seconds):
        for position, (op, args, name, binds) in _rows(content, "terms", str, list, str, list):
            with _checking(f"term {position}"):
                if max(len(args), len(binds)) > _MAX_WIDTH or not all(isinstance(bound, str) for bound in binds):
                    raise Rejected("it is malformed")
                table.add(node(op, tuple(_at(terms, args)), name, tuple(binds)))
        for position, (rule, claim, premises, given) in _rows(content, "steps", str, int, list, list):
            with _checking(f"step {position} ({rule[:20]!r})"):
                [stated] = _at(terms, [claim])
                steps.append(_replayed(rule, stated, _at(steps, premises), _at(terms, given)))
                if steps[-1].claim is not stated:
                    raise Rejected(f"it gives {shown(steps[-1].claim)}, not {shown(stated)}")
        for position, (_, step, hypotheses) in _rows(content, "theorems", str, int, list):
            with _checking(f"theorem {position} (step {step})"):
                theorems += _at(steps, [step])
                if not theorems[-1].hypotheses.issubset(_at(terms, hypotheses)):
                    raise Rejected("it rests on a hypothesis that is not stated")
                table.check_statement(theorems[-1])
    assumed = {hypothesis for theorem in theorems for hypothesis in theorem.hypotheses}
    for _, (hypothesis, label) in _rows(content, "labels", int, str):
        if 0 <= hypothesis < len(terms) and terms[hypothesis] in assumed:
            labels[terms[hypothesis]] = "".join(c if c.isprintable() else " " for c in label)
    # Last, so that an altered step is reported as that step.
    if content.pop("sha256", None) != _digest(content):
        raise Rejected("the checksum does not match: the certificate was altered after it was written")
    return Certificate(tuple(theorems), labels)


def _replayed(rule: str, claim: Term, premises: list[Theorem], terms: list[Term]) -> Theorem:
    """The premises of a step are the theorems that its rule was handed, then the facts that it used."""
    match rule, premises, terms:
        case "assume", [], []:
            return rules.assume(claim)
        case "axiom", [], []:
            return rules.axiom(claim)
        case "recurrence", [], [sequence]:
            return rules.recurrence(sequence)
        case "generalise", [theorem], []:
            return rules.generalise(theorem, claim.binds, claim.args[:-1])
        case "instance", [statement, *rest], _:
            count = len(statement.claim.args) - 1
            return rules.instance(Facts(rest[count:]), statement, terms, rest[:count])
        case "algebra", _, [] | [_]:
            return rules.algebra(Facts(premises), claim, *terms)
        case "subdivision", _, [_]:  # the count of boxes is only for readers
            return rules.subdivision(Facts(premises), claim)
        case "domain", [theorem], []:
            return rules.domain(theorem, claim)
        case "cases", [if_true, if_false, *facts], [relation]:
            return rules.cases(Facts(facts), relation, if_true, if_false)
        case "absurd", [contradiction], []:
            return rules.absurd(contradiction, claim)
        case "rewrite", [equation, theorem], [hole, pattern]:
            return rules.rewrite(equation, theorem, hole, pattern)
        case "slope", [defined, sign, *facts], [f, order]:
            return rules.slope(Facts(facts), f, order, defined, sign)
        case "induction", [base, step, *facts], []:
            return rules.induction(Facts(facts), base, step, claim)
        case "termwise", [statement, *facts], []:
            return rules.termwise(Facts(facts), statement)
    raise Rejected("no rule has this name, and takes these premises and terms")


class _Table:
    """The terms of a certificate, each after its operands, kept within the limits of size."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self._lengths: dict[Term, int] = {}
        self._bits = 0

    def add(self, new: Term) -> None:
        length = 1 + len(new.name) + sum(map(len, new.binds)) + sum(self._lengths[arg] for arg in new.args)
        width = max(len(new.args), len(new.binds), len(new.free))
        self._bits += 0 if new.value is None else new.value.height_bits()
        if new.depth > _MAX_DEPTH or length > _MAX_WRITTEN or width > _MAX_WIDTH or self._bits > _MAX_LITERAL_BITS:
            raise TooLarge("a term is too large for a certificate")
        self._lengths[new] = length
        self.terms.append(new)

    def check_statement(self, theorem: Theorem) -> None:
        statement = _statement(theorem)
        if sum(self._lengths[formula] for formula in statement) > _MAX_STATEMENT:
            raise TooLarge("a statement is too long to print")
        _check_names(list(nodes(*statement)))


def _check_names(parts: list[Term]) -> None:
    """What is printed must mean what was proved, so no name may pass for something else."""
    variables = {part.name for part in parts if part.op == "variable"}.union(*(part.binds for part in parts))
    quantified = [bound.partition("/")[0] for bound in variables if "/" in bound]
    meanings: dict[str, Term | None] = dict.fromkeys(quantified)  # None for a function about which nothing is known
    for part in parts:
        is_function = part.op in ("opaque", "recursion") or part.op == "lambda" and bool(part.name)
        own = [part.name] if is_function or part.op == "variable" else []
        for name in (*own, *(bound.partition("/")[0] for bound in part.binds)):
            if not _NAME.fullmatch(name) or name in ("e", "pi") or name in _BUILT_IN and name in meanings:
                raise Rejected(f"{name[:40]!r} cannot be a name")
        if not is_function:
            continue
        meaning = None if part.op == "opaque" else standardised(part)
        if part.name in _BUILT_IN or meanings.setdefault(part.name, meaning) is not meaning:
            raise Rejected(f"two different functions are both called {part.name}")
        # A function without arguments is typeset as its bare name.
        if part.name in variables and not (part.args if part.op == "opaque" else part.binds):
            raise Rejected(f"a variable and a function are both called {part.name}")
    # A definition is shown apart, so a sum around its use could bind one of its variables unseen.
    hidden: dict[Term, frozenset[str]] = {}
    for part in parts:
        inner = frozenset().union(*(hidden[arg] for arg in part.args))
        if part.sort == "function" and (captured := inner.intersection(part.binds)):
            raise Rejected(f"a definition depends on {min(captured)}, which is bound where it is used")
        hidden[part] = part.free if part.sort == "function" and part.name else inner


def _statement(theorem: Theorem) -> list[Formula]:
    return [*sorted(theorem.hypotheses, key=lambda hypothesis: hypothesis.digest), theorem.claim]


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"this is not a certificate: it has more than {MAX_CHARACTERS} characters")
    # Python's JSON reader recurses on the C stack.
    brackets = re.sub(r"[^][{}]+", "", _STRING.sub("", text))
    if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0) > 20:
        raise InputError("this is not a certificate: it is nested too deeply")
    try:
        content = json.loads(text)
    except ValueError as error:
        raise InputError(f"this is not a certificate: it is not JSON ({error})") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'this is not a certificate: its "format" is not "{FORMAT}"')
    if type(version := content.get("version")) is not int or version != VERSION:
        raise InputError(f"this certificate has version {version!r:.20}, and this pacsym reads version {VERSION}")
    return content


def _rows(content: dict[str, Any], key: str, *shape: type) -> Iterator[tuple[int, list[Any]]]:
    if not isinstance(rows := content.get(key), list):
        raise Rejected(f"the list of {key} is missing")
    for position, row in enumerate(rows):
        if not isinstance(row, list) or tuple(map(type, row)) != shape:
            raise Rejected(f"{key[:-1]} {position}: it is malformed")
        yield position, row


def _at(entries: list[_Entry], positions: list[object]) -> list[_Entry]:
    found = [entries[position] for position in positions if type(position) is int and 0 <= position < len(entries)]
    if len(found) < len(positions):
        raise Rejected("it refers to an entry that does not come before it")
    return found


@contextmanager
def _checking(entry: str) -> Iterator[None]:
    try:
        check_time()
        yield
    except OutOfTime:
        raise TooLarge(f"{entry}: the time limit has passed") from None
    except (RecursionError, MemoryError):
        raise TooLarge(f"{entry}: it is too large to check") from None
    except Exception as error:  # whatever goes wrong in a step, it is not accepted
        raise Rejected(f"{entry}: {error}") from error


def _digest(content: dict[str, Any]) -> str:
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _in_lines(value: object) -> str:
    if not isinstance(value, list) or not value:
        return json.dumps(value)
    return "[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in value) + "\n]"
