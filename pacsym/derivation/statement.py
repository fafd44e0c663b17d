"""Hypotheses and conclusions, read once and then given back as formulas, as SymPy relations or in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import sympy

from pacsym.derivation.vocabulary import Vocabulary
from pacsym.errors import InputError
from pacsym.render.lines import enumerated
from pacsym.terms.formulas import listed, read_claim
from pacsym.terms.sympy_bridge import Expression, assumptions, name_of
from pacsym.terms.tree import ONE, Formula, apply, forall, variable

TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


@dataclass(frozen=True)
class Statement:
    """The conclusions hold for all values of the variables that meet the hypotheses."""

    vocabulary: Vocabulary
    conclusions: tuple[Formula, ...]
    given: tuple[Formula, ...]
    integers: tuple[str, ...]
    symbols: Mapping[str, Expression] = field(default_factory=dict)  # the author's own, with their assumptions

    @staticmethod
    def read(vocabulary: Vocabulary, show: object, given: object, integer: object) -> Statement:
        show, given, integer = map(listed, (show, given, integer))
        conclusions = vocabulary.relations(show)
        if not conclusions:
            raise InputError("a statement needs a conclusion")
        hypotheses = [formula for source in listed(given) for formula in _hypotheses(vocabulary, source)]
        written = [
            each for source in (show, given, integer) for each in listed(source) if isinstance(each, sympy.Basic)
        ]
        signs, whole = assumptions(*written)
        symbols = {name_of(symbol): symbol for source in written for symbol in source.free_symbols}
        integers = (*names_in(integer), *whole)
        return Statement(vocabulary, conclusions, _once([*hypotheses, *signs]), tuple(dict.fromkeys(integers)), symbols)

    @property
    def premises(self) -> tuple[Formula, ...]:
        return (*(apply("integer", variable(name)) for name in self.integers), *self.given)

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return (*self.premises, *self.conclusions)

    @property
    def variables(self) -> list[str]:
        names = {name for formula in self.formulas for name in formula.free}
        return sorted(name for name in names if "/" not in name)

    def closed(self, names: Sequence[str]) -> list[Formula]:
        return [forall(names, self.premises, conclusion) for conclusion in self.conclusions]

    def sympy(self, formula: Formula) -> Expression:
        """SymPy has no quantifier, so a hypothesis for all k becomes an implication in which k is free."""
        if formula.op != "forall":
            return self.vocabulary.sympy(formula, self.symbols)
        *premises, conclusion = map(self.sympy, formula.args)
        return sympy.Implies(sympy.And(*premises, evaluate=False), conclusion, evaluate=False)

    @property
    def relations(self) -> list[Formula]:
        """The hypotheses that are not quantified."""
        return [each for each in self.given if each.op != "forall"]

    @property
    def quantified(self) -> list[tuple[Sequence[str], Statement]]:
        """The hypotheses that hold for all values of some variables of their own, with those variables."""
        found: list[tuple[Sequence[str], Statement]] = []
        for formula in (each for each in self.given if each.op == "forall"):
            *premises, conclusion = formula.args
            whole = tuple([each.args[0].name for each in premises if each.op == "integer"])
            relations = tuple([each for each in premises if each.op != "integer"])
            found.append((formula.binds, Statement(self.vocabulary, (conclusion,), relations, whole)))
        return found


def names_in(source: object) -> tuple[str, ...]:
    """The variables in "m, d", or in a list of names or symbols."""
    return read_claim(ONE > 0, integer=listed(source)).integers


def rising(relation: Formula) -> Formula:
    """An inequality with its smaller side first."""
    return apply(TURNED[relation.op], *reversed(relation.args)) if relation.op in (">", ">=") else relation


def chained(relations: Iterable[Formula]) -> list[list[Formula]]:
    """Neighbours that bound one term from below and from above, joined into a chain."""
    chains: list[list[Formula]] = []
    for relation in relations:
        if chains and len(chains[-1]) == 1 and relation.op in ("<", "<="):
            last = rising(chains[-1][0])
            if last.op in ("<", "<=") and last.args[1] is relation.args[0]:
                chains[-1] = [last, relation]
                continue
        chains.append([relation])
    return chains


def scope(names: Sequence[str], part: Statement, name: Callable[[str], str], conditions: str) -> str:
    """What follows "for all" in a quantified hypothesis. Of the `names`, only some may be integers."""
    whole = [name(each) for each in names if each in part.integers]
    real = [name(each) for each in names if each not in part.integers]
    kinds = [f"integers {enumerated(whole)}"] * bool(whole) + ["real " * bool(whole) + enumerated(real)] * bool(real)
    further = [f"{name(each)} an integer" for each in part.integers if each not in names] + [conditions]
    return " with ".join(filter(None, [" and ".join(kinds), " and ".join(filter(None, further))]))


def _hypotheses(vocabulary: Vocabulary, source: object) -> Sequence[Formula]:
    from pacsym.derivation.facts import Universal

    return source.formulas(vocabulary) if isinstance(source, Universal) else vocabulary.relations(source)


def _once(formulas: Iterable[Formula]) -> tuple[Formula, ...]:
    return tuple(dict.fromkeys(formulas))
