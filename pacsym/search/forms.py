"""Ways to read a normal form: by powers of an atom, by factors, by the atoms within it."""

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce

from flint import fmpq

from pacsym.kernel.form import Atom, Exponent, Form, Monomial, atom, rational
from pacsym.terms.tree import ONE, Term, subterms, term

NOTHING = Form.number(0)
DISCRETE = ("factorial", "binomial", "harmonic", "sum")


def single(monomial: Monomial) -> Form:
    return Form({monomial: fmpq(1)})


def form_of(x: Term) -> Form:
    """The form of a variable."""
    return Form.of(atom(x))


def collect(form: Form, chosen: Callable[[Atom], bool]) -> dict[Monomial, Form]:
    """`form` as a sum of monomials in the chosen atoms, with coefficients free of them."""
    groups: dict[Monomial, dict[Monomial, fmpq]] = {}
    for monomial, coefficient in form.ordered:
        part = tuple([power for power in monomial if chosen(power[0])])
        groups.setdefault(part, {})[tuple([power for power in monomial if power not in part])] = coefficient
    return {part: Form(rest) for part, rest in groups.items()}


def by_variable(form: Form, x: Term) -> dict[Monomial, Form]:
    return collect(form, lambda unknown: x.name in unknown.term.free)


def by_power(form: Form, unknown: Atom) -> dict[Exponent, Form]:
    return {part[0][1] if part else 0: rest for part, rest in collect(form, lambda other: other is unknown).items()}


def linear_in(form: Form, x: Term) -> tuple[Form, Form] | None:
    """(a, b) if `form` is a x + b, with x in neither."""
    parts = by_variable(form, x)
    constant, slope = parts.pop((), NOTHING), parts.pop(((atom(x), 1),), None)
    return None if parts or slope is None else (slope, constant)


def factors(form: Form) -> tuple[fmpq, list[tuple[Form, Exponent]]]:
    """Like `Form.factored`, with factors that are equal up to sign cancelled."""
    coefficient, parts = form.factored
    found: dict[Term, tuple[Form, Exponent]] = {}
    for factor, exponent in parts:
        if factor.term not in found and exponent.denominator == 1 and found and (-factor).term in found:
            factor, coefficient = -factor, coefficient * (-1) ** int(exponent % 2)
        found[factor.term] = factor, found.get(factor.term, (factor, 0))[1] + exponent
    return coefficient, [(factor, exponent) for factor, exponent in found.values() if exponent]


def product(coefficient: fmpq, powers: list[tuple[Term, Exponent]]) -> Term:
    """A product written as a quotient, with nothing multiplied out."""
    above = [base if n == 1 else base ** rational(n) for base, n in powers if n > 0]
    below = [base if n == -1 else base ** rational(-n) for base, n in powers if n < 0]
    if abs(coefficient.p) != 1 or not above:
        above.insert(0, term(int(abs(coefficient.p))))
    if coefficient.q != 1:
        below.insert(0, term(int(coefficient.q)))
    top = reduce(Term.__mul__, above)
    top = -top if coefficient < 0 else top
    return top / reduce(Term.__mul__, below) if below else top


def factored_term(form: Form) -> Term:
    coefficient, parts = factors(form)
    return product(coefficient, [(factor.term, exponent) for factor, exponent in parts])


def times(factor: Term, other: Term) -> Term:
    return other if factor is ONE else factor if other is ONE else factor * other


def is_transcendental(unknown: Atom) -> bool:
    """Whether the atom varies, and is more than a variable or a polynomial."""
    return bool(unknown.term.free) and unknown.kind != "base" and (unknown.kind == "exp" or bool(unknown.term.args))


@lru_cache(maxsize=2048)
def occurrences(written: Term, *ops: str) -> tuple[Term, ...]:
    """The subterms with one of these operations, innermost first."""
    return tuple([part for part in subterms(written) if part.op in ops])


def radicals(form: Form) -> Iterator[tuple[Atom, Exponent]]:
    """The varying atoms that stand under a root, with their exponents."""
    powers = dict.fromkeys(power for monomial, _ in form.ordered for power in monomial)
    return (power for power in powers if power[1].denominator != 1 and power[0].kind != "exp" and power[0].term.free)


def complexity(form: Form) -> float:
    """A guess at how hard the sign of `form` is to prove."""
    return _complexity(form.term)


@lru_cache(maxsize=2048)
def _complexity(written: Term) -> float:
    """Variables count, and so do functions of them, the more the deeper they are nested."""
    nesting: dict[Term, int] = {}
    total: float = 1 + 3 * len(written.free) + written.size**0.5 / 2 + written.size / 50
    for part in subterms(written):
        inner = max([nesting.get(arg, 0) for arg in part.args], default=0)
        whole_power = part.op == "^" and part.args[1].op == "numeral"
        is_function = bool(part.free and part.args) and not whole_power and part.op not in ("+", "-", "*", "/", "neg")
        nesting[part] = inner + is_function
        total += is_function * (2.5 + 2 * inner + 2 * (part.op in DISCRETE))
    return total


def strip(form: Form) -> Form:
    """The factor of `form` that holds the difficulty of its sign."""
    return max((factor for factor, exponent in factors(form)[1] if exponent % 2 == 1), key=complexity, default=NOTHING)


def exponent_of(exponentials: Monomial) -> Form:
    """u, for a product of exponentials that is exp(u)."""
    return sum((a.inner.scaled(rational(n)) for a, n in exponentials if a.inner is not None), NOTHING)
