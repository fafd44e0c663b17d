"""The classes of EHKV's section 4 on n variables. Formulas that agree everywhere are one concept.

>>> [(len(each), each.vc_dimension) for each in (monomials(3), k_dnf(3, 2), symmetric(3), decision_lists(3, 1))]
[(27, 3), (166, 6), (16, 4), (96, 4)]
"""

from collections.abc import Callable, Iterable
from itertools import product
from math import comb

from pacsym.learning.arguments import whole
from pacsym.learning.boolean import Bits, cube
from pacsym.learning.concepts import ConceptClass, check_size, truth_table
from pacsym.learning.steps import step_counter

MOST_VARIABLES = 10
_LONGEST = 10**9  # a larger k or l than the variables can use changes nothing


def monomials(n: int, contradiction: bool = False) -> ConceptClass[Bits]:
    """The 3^n satisfiable conjunctions; with `contradiction`, the empty concept too."""
    n = _variables(n)
    return ConceptClass(f"monomials on {n} variables", cube(n), frozenset(_terms(n, n) + [0] * contradiction))


def k_dnf(n: int, k: int) -> ConceptClass[Bits]:
    """Disjunctions of any number of monomials, each of at most k literals."""
    n, k = _variables(n), _count("k", k)
    name, tables = f"{k}DNF on {n} variables", {0}
    check_size(name, 2 ** comb(n, min(k, n // 2)))  # it shatters that many points
    spend = step_counter(f"enumerate: {name}")
    for term in _terms(n, k):
        spend(len(tables))
        tables |= {table | term for table in tables}
        check_size(name, len(tables))
    return ConceptClass(name, cube(n), frozenset(tables))


def k_cnf(n: int, k: int) -> ConceptClass[Bits]:
    """Conjunctions of clauses of at most k literals: by De Morgan's laws, the complements of kDNF."""
    dual = k_dnf(n, k)
    everything = (1 << len(dual.points)) - 1
    return ConceptClass(dual.name.replace("DNF", "CNF"), dual.points, frozenset(everything ^ t for t in dual.tables))


def symmetric(n: int) -> ConceptClass[Bits]:
    """Functions of the number of ones."""
    n = _variables(n)
    points = cube(n)
    layers = [sum(1 << place for place, point in enumerate(points) if sum(point) == ones) for ones in range(n + 1)]
    tables = frozenset(map(sum, product(*((0, layer) for layer in layers))))
    return ConceptClass(f"symmetric functions of {n} variables", points, tables)


def k_term_dnf(n: int, k: int) -> ConceptClass[Bits]:
    """Disjunctions of at most k monomials of any length."""
    n, k = _variables(n), _count("k", k)
    return _grown(f"{k}-term DNF on {n} variables", n, _terms(n, n), _disjunction, k)


def l_term_k_dnf(n: int, terms: int, k: int) -> ConceptClass[Bits]:
    """Disjunctions of at most l = `terms` monomials, each of at most k literals."""
    n, terms, k = _variables(n), _count("the number of terms", terms), _count("k", k)
    return _grown(f"{terms}-term {k}DNF on {n} variables", n, _terms(n, k), _disjunction, terms)


def decision_lists(n: int, k: int) -> ConceptClass[Bits]:
    """Decision lists of any length whose monomials have at most k literals."""
    n, k = _variables(n), _count("k", k)
    name = f"{k}-decision lists on {n} variables"
    check_size(name, 2 ** comb(n, min(k, n // 2)))  # it contains kDNF
    return _grown(name, n, _terms(n, k), lambda rest, test: (rest | test, rest & ~test), _LONGEST)


def _variables(n: int) -> int:
    return whole("the number of variables of a class to enumerate", n, 1, MOST_VARIABLES)


def _count(name: str, value: int) -> int:
    return whole(name, value, 1, _LONGEST)


def _terms(n: int, k: int) -> list[int]:
    """The truth tables of the monomials with at most k literals."""
    points = cube(n)
    found = [(truth_table(lambda _: True, points), 0)]
    for column in zip(*points, strict=True):
        ones = truth_table(bool, column)
        found += [(table & literal, size + 1) for table, size in found if size < k for literal in (ones, ~ones)]
    return [table for table, _ in found]


def _disjunction(formula: int, term: int) -> tuple[int]:
    return (formula | term,)


def _grown(
    name: str, n: int, terms: list[int], join: Callable[[int, int], Iterable[int]], rounds: int
) -> ConceptClass[Bits]:
    """What comes of the empty concept when a term is joined to it at most `rounds` times."""
    spend, tables, newest = step_counter(f"enumerate: {name}"), {0}, {0}
    while newest and rounds:
        spend(len(newest) * len(terms))
        before = set(tables)
        for table in newest:
            tables.update(joined for term in terms for joined in join(table, term))
            check_size(name, len(tables))
        newest, rounds = tables - before, rounds - 1
    return ConceptClass(name, cube(n), frozenset(tables))
