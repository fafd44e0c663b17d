"""Forms: sums of products of rational powers of atoms, with exact rational coefficients.

>>> from pacsym.terms.tree import variable
>>> x = Form.of(atom(variable("x")))
>>> ((x + Form.number(1)) * (x - Form.number(1))).term
x^2 - 1

A form is only ever used where every power in it is defined. There its arithmetic is that of the real numbers.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from math import comb, floor, lcm
from weakref import WeakValueDictionary

from flint import fmpq, fmpq_mpoly_ctx

from pacsym.kernel.limits import MAX_BITS, MAX_MONOMIALS, TooLarge, check_time
from pacsym.terms.lazy import lazy
from pacsym.terms.tree import ONE, ZERO, E, Term, node, term

Exponent = int | Fraction
_MAX_EXPANSION = 3000  # monomials; a power that would have more stays a power
_MAX_EXPANDED_EXPONENT = 40
_MAX_FACTORED = 600  # monomials
_MAX_FACTORED_DEGREE = 60
_MAX_PRODUCT_BITS = 1 << 28  # of all the coefficients of one product together
_RANK = {"numeral": 0, "constant": 1, "variable": 2}


class Atom:
    """A real number that a form treats as one unknown.

    | kind | it is | `inner` is |
    |---|---|---|
    | `plain` | `term` | for a logarithm, its argument |
    | `exp` | exp(`term`) | `term`, one monomial |
    | `base` | `term`, a prime or a polynomial | `term` |

    Its `degree`-th power is `power`, if it has one: a base to the first, or the square of a cosine or absolute value.
    """

    __slots__ = ("__weakref__", "degree", "inner", "kind", "order", "power", "term")

    def __init__(self, kind: str, written: Term, inner: Form | None, square: Form | None) -> None:
        self.kind, self.term, self.inner = kind, written, inner
        self.degree, self.power = (1, inner) if kind == "base" else (2, square)
        rank = _RANK.get(written.op, 3) if kind != "exp" else 4
        self.order = (bool(written.free), rank, written.name, written.size, written.digest, kind)


Monomial = tuple[tuple[Atom, Exponent], ...]
_atoms: WeakValueDictionary[tuple[str, Term, frozenset[Monomial] | None], Atom] = WeakValueDictionary()


def atom(written: Term, kind: str = "plain", inner: Form | None = None, square: Form | None = None) -> Atom:
    # Forms that are written alike may rest on different facts: a^x is exp(x ln a) only where a > 0.
    contents = inner or square
    key = (kind, written, None if contents is None else frozenset(contents.monomials))
    known = _atoms.get(key)
    return known if known is not None else _atoms.setdefault(key, Atom(kind, written, inner, square))


def rational(exponent: Exponent) -> fmpq:
    return fmpq(exponent.numerator, exponent.denominator)


def as_exponent(value: fmpq) -> Exponent:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


class Form:
    """Immutable. `monomials` maps each monomial, its atoms in their order, to a nonzero coefficient."""

    def __init__(self, monomials: dict[Monomial, fmpq]) -> None:
        self.monomials = monomials

    @staticmethod
    def number(value: fmpq | int) -> Form:
        return Form({(): fmpq(value)} if value else {})

    @staticmethod
    def of(unknown: Atom, exponent: Exponent = 1) -> Form:
        return Form.total([(((unknown, exponent),) if exponent else (), fmpq(1))])

    @staticmethod
    def total(parts: Iterable[tuple[Monomial, fmpq]]) -> Form:
        """The sum of `parts`, with every power that its atom can reduce written out."""
        sums: dict[Monomial, fmpq] = {}
        pending = list(parts)
        for monomial, coefficient in pending:
            for position, (unknown, exponent) in enumerate(monomial):
                if unknown.power is not None and (whole := _reducible(unknown, exponent)):
                    left = exponent - whole * unknown.degree
                    rest = monomial[:position] + (((unknown, left),) if left else ()) + monomial[position + 1 :]
                    pending += _products({rest: coefficient}, unknown.power.raised(whole).monomials)
                    if len(pending) > 25 * MAX_MONOMIALS:
                        raise TooLarge(f"an expansion has more than {MAX_MONOMIALS} terms")
                    check_time()
                    break
            else:
                sums[monomial] = sums[monomial] + coefficient if monomial in sums else coefficient
        if len(sums) > MAX_MONOMIALS:
            raise TooLarge(f"an expansion has more than {MAX_MONOMIALS} terms")
        return Form({monomial: coefficient for monomial, coefficient in sums.items() if coefficient})

    @property
    def value(self) -> fmpq | None:
        """The rational number that this form is, if it is one."""
        return self.monomials.get(()) if len(self.monomials) == 1 else None if self.monomials else fmpq(0)

    @lazy
    def atoms(self) -> list[Atom]:
        found = {unknown for monomial in self.monomials for unknown, _ in monomial}
        return sorted(found, key=lambda unknown: unknown.order)

    def __add__(self, other: Form) -> Form:
        sums = dict(self.monomials)
        for monomial, coefficient in other.monomials.items():
            if total := (sums.pop(monomial) + coefficient if monomial in sums else coefficient):
                sums[monomial] = total
        return Form(sums)

    def __neg__(self) -> Form:
        return self._negative

    @lazy
    def _negative(self) -> Form:
        return self.scaled(fmpq(-1))

    def __sub__(self, other: Form) -> Form:
        return self + -other

    def __mul__(self, other: Form) -> Form:
        return Form.total(_products(self.monomials, other.monomials))

    def scaled(self, factor: fmpq) -> Form:
        return Form({monomial: factor * c for monomial, c in self.monomials.items()} if factor else {})

    def raised(self, exponent: int) -> Form:
        """A whole power; a negative one only of a nonzero number. One too large to write out stays a power."""
        if exponent == 0 or exponent == 1:
            return self if exponent else Form.number(1)
        if not self.monomials:
            return self
        if not self._expandable(exponent):
            return Form({((atom(self.term, "base", self), exponent),): fmpq(1)})
        if len(self.monomials) == 1:
            [(monomial, coefficient)] = self.monomials.items()
            # The exponent of 1 or -1 may be too large for FLINT.
            coefficient **= exponent % 2 if abs(coefficient) == 1 else exponent
            return Form.total([(tuple([(a, power * exponent) for a, power in monomial]), coefficient)])
        half = self.raised(exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def _expandable(self, exponent: int) -> bool:
        count, bits = len(self.monomials), height_bits(self.monomials)
        if count == 1:
            return abs(exponent) * (bits - 1) <= MAX_BITS
        small = exponent <= _MAX_EXPANDED_EXPONENT and exponent * bits <= MAX_BITS
        return small and comb(count + exponent - 1, exponent) <= _MAX_EXPANSION

    @lazy
    def ordered(self) -> list[tuple[Monomial, fmpq]]:
        """The monomials with their coefficients, the leading one first."""
        return sorted(self.monomials.items(), key=lambda item: [(a.order, e) for a, e in item[0][::-1]], reverse=True)

    @lazy
    def primitive(self) -> tuple[fmpq, Form]:
        """A positive rational, and the form with coprime whole coefficients that it multiplies."""
        content = abs(reduce(fmpq.gcd, self.monomials.values(), fmpq(0))) or fmpq(1)
        return content, self if content == 1 else self.scaled(1 / content)

    @lazy
    def cleared(self) -> tuple[dict[Atom, Exponent], Form]:
        """A monomial, and the form with no negative power and no common atom that it multiplies."""
        common: dict[Atom, Exponent] = {}
        rest = self
        while True:
            powers = [dict(monomial) for monomial in rest.monomials]
            least = {a: low for a in rest.atoms if (low := min(power.get(a, 0) for power in powers))}
            if not least:
                return common, rest
            rest = Form.total(_products({tuple([(a, -low) for a, low in least.items()]): fmpq(1)}, rest.monomials))
            for unknown, low in least.items():
                common[unknown] = common.get(unknown, 0) + low

    @lazy
    def factored(self) -> tuple[fmpq, list[tuple[Form, Exponent]]]:
        """A rational, and primitive forms with exponents, whose product this is. A fractional exponent belongs to
        a factor that is already under a root."""
        common, rest = self.cleared
        factors = [(_value_of(unknown), exponent) for unknown, exponent in common.items() if exponent]
        coefficient, parts = (rest.value, []) if rest.value is not None else _polynomial_factors(rest)
        for part, multiplicity in parts:
            content, part = part.primitive
            coefficient *= content**multiplicity
            factors.append((part, multiplicity))
        return coefficient, factors

    @lazy
    def term(self) -> Term:
        """This form written out: positive monomials first, so that it reads `1 - x`."""
        added = [_written(monomial, c) for monomial, c in self.ordered if c > 0]
        taken = [_written(monomial, -c) for monomial, c in self.ordered if c < 0]
        if not added:
            added = [_written(*self.ordered[0]) if taken else ZERO]
            taken = taken[1:]
        if len(added) + len(taken) > 100:
            return _balanced_sum(added) - _balanced_sum(taken) if taken else _balanced_sum(added)
        return reduce(Term.__sub__, taken, reduce(Term.__add__, added))


def height_bits(monomials: dict[Monomial, fmpq]) -> int:
    return max(map(fmpq.height_bits, monomials.values()), default=0)


def _value_of(unknown: Atom) -> Form:
    return unknown.inner if unknown.kind == "base" and unknown.inner is not None else Form.of(unknown)


def _reducible(unknown: Atom, exponent: Exponent) -> int:
    """How many copies of `unknown.power` to take out of this power of the atom."""
    assert unknown.power is not None
    whole = floor(exponent) // unknown.degree
    if whole < 0 and unknown.power.value is None:
        return 0
    return whole if whole in (0, 1) or unknown.power._expandable(whole) else 0


def _products(left: dict[Monomial, fmpq], right: dict[Monomial, fmpq]) -> list[tuple[Monomial, fmpq]]:
    if (count := len(left) * len(right)) > 200:
        check_time()
        if count > 5 * MAX_MONOMIALS:
            raise TooLarge(f"an expansion has more than {MAX_MONOMIALS} terms")
        if count * (height_bits(left) + height_bits(right)) > _MAX_PRODUCT_BITS:
            raise TooLarge("the coefficients of an expansion are too long")
    return [(_merged(a, b) if a and b else a or b, c * d) for a, c in left.items() for b, d in right.items()]


def _merged(left: Monomial, right: Monomial) -> Monomial:
    powers = dict(left)
    for unknown, exponent in right:
        powers[unknown] = powers.get(unknown, 0) + exponent
    return tuple(sorted([power for power in powers.items() if power[1]], key=lambda power: power[0].order))


def _polynomial_factors(form: Form) -> tuple[fmpq, list[tuple[Form, int]]]:
    """FLINT's factors of a form with no negative power, each root of an atom taken as a generator."""
    atoms, powers = form.atoms, [dict(monomial) for monomial in form.monomials]
    roots = [lcm(*(power.get(unknown, 0).denominator for power in powers)) for unknown in atoms]
    rows = [tuple([int(power.get(a, 0) * root) for a, root in zip(atoms, roots, strict=True)]) for power in powers]
    degree = max(map(sum, rows))
    if degree == 1 or degree > _MAX_FACTORED_DEGREE or len(rows) > _MAX_FACTORED or max(roots) > 6:
        return fmpq(1), [(form, 1)]
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)), "lex")
    coefficient, parts = ring.from_dict(dict(zip(rows, form.monomials.values(), strict=True))).factor()
    if len(parts) == 1 and parts[0][1] == 1:
        return fmpq(1), [(form, 1)]

    def monomial(row: Iterable[int]) -> Monomial:
        return tuple([(a, as_exponent(fmpq(n, root))) for a, n, root in zip(atoms, row, roots, strict=True) if n])

    return coefficient, [(Form.total((monomial(row), c) for row, c in part.terms()), int(n)) for part, n in parts]


def _written(monomial: Monomial, coefficient: fmpq) -> Term:
    above: list[Term] = []
    below: list[Term] = []
    # Exponentials are gathered by base, so that exp(x ln 2) exp(y ln 2) reads 2^(x + y).
    exponents: dict[Term, Form] = {}
    for unknown, exponent in monomial:
        if unknown.kind != "exp" or unknown.inner is None:
            (above if exponent > 0 else below).append(_power(unknown.term, max(exponent, -exponent)))
            continue
        [inner] = unknown.inner.monomials
        logarithms = [power for power in inner if power[0].kind == "plain" and power[0].term.op == "ln"]
        base = E
        if len(logarithms) == 1 and logarithms[0][1] == 1:
            base, inner = logarithms[0][0].term.args[0], tuple([power for power in inner if power != logarithms[0]])
        exponents[base] = exponents.get(base, Form({})) + Form({inner: rational(exponent)})
    above += [base if power.value == 1 else base**power.term for base, power in exponents.items()]
    if abs(coefficient.p) != 1 or not above:
        above.insert(0, term(int(abs(coefficient.p))))
    if coefficient.q != 1:
        below.insert(0, term(int(coefficient.q)))
    if coefficient < 0:
        above[0] = -above[0]
    top = reduce(Term.__mul__, above)
    return top / reduce(Term.__mul__, below) if below else top


def _power(base: Term, exponent: Exponent) -> Term:
    if exponent == 1:
        return base
    return node("sqrt", (base,)) if exponent * 2 == 1 else node("^", (base, term(rational(exponent))))


def _balanced_sum(terms: list[Term]) -> Term:
    half = len(terms) // 2
    return _balanced_sum(terms[:half]) + _balanced_sum(terms[half:]) if half else terms[0]


EULER = atom(ONE, "exp", Form.number(1))
