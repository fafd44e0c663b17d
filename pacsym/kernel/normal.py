"""The normal form of a term under proved facts. Computing it also proves that the term is defined.

>>> from pacsym.terms.tree import apply
>>> Normaliser(Facts()).form(apply("ln", 6) - apply("ln", 2)).term
ln(3)

It knows the field laws, the laws of exponents and logarithms, and the exact values of the other functions. A law
that needs a sign, such as ln(ab) = ln a + ln b or |a| = a, is applied only where the facts give that sign. The term is
read as written, before anything cancels, and a domain condition that the facts do not give raises `Unsettled`.
"""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from math import factorial

from flint import fmpq, fmpz

from pacsym.kernel.ball import enclose_number
from pacsym.kernel.facts import Facts, Question, Used, gap
from pacsym.kernel.form import EULER, Atom, Exponent, Form, as_exponent, atom, height_bits
from pacsym.kernel.functions import TABLE, domain
from pacsym.kernel.interval import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    SIGNS,
    mirrored,
    product_signs,
)
from pacsym.kernel.limits import MAX_COEFFICIENT_BITS, Rejected, TooLarge, check_time, shown
from pacsym.kernel.theorem import Theorem
from pacsym.terms.substitution import body_at, standardised, unfolded
from pacsym.terms.tree import PI, Formula, Term, apply, node, term

MAX_UNFOLDED = 400  # summands, or steps of a recursion, that are written out
_MAX_EXACT_ARGUMENT = 5000  # of a factorial, binomial or harmonic number that is written out
_MAX_REMEMBERED = 10_000  # terms whose forms are kept
_ZERO, _ONE = Form.number(0), Form.number(1)
_SINES = {(0, 1): term(0), (1, 6): term(1) / 2, (1, 4): apply("sqrt", 2) / 2, (1, 3): apply("sqrt", 3) / 2}

Answers = tuple[tuple[Question, int], ...]
# Earlier results, each with the answers that it rested on. One is reused only under facts that answer alike.
_results: dict[Term, list[tuple[Form, Answers]]] = {}


class Unsettled(Rejected):
    """The facts do not give `condition`, which `subject` needs."""

    def __init__(self, condition: Formula, subject: Term) -> None:
        super().__init__(condition, subject)
        self.condition, self.subject = condition, subject

    def __str__(self) -> str:
        return f"{shown(self.subject)} needs {shown(self.condition)}, which is not proved"


class Normaliser:
    """Computes normal forms, and remembers which of the facts they used."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._asked: list[tuple[Question, int]] = []

    def used(self, also: Used = 0) -> tuple[Theorem, ...]:
        return self.facts.chosen(self.facts.needed(dict(self._asked), also))

    def ask(self, kind: str, target: Term) -> int:
        answer = self.facts.answer((kind, target))[0]
        self._asked.append(((kind, target), answer))
        return answer

    def form(self, target: Term) -> Form:
        if target.value is not None:
            return Form.number(target.value)
        answer = self.facts.answer
        for form, answers in _results.get(target, ()):
            for question, expected in answers:
                if answer(question)[0] != expected:
                    break
            else:
                self._asked += answers
                return form
        start = len(self._asked)
        form = self._compute(target)
        if height_bits(form.monomials) > MAX_COEFFICIENT_BITS:
            raise TooLarge("a number is too long to write out")
        answers = tuple(dict(self._asked[start:]).items())
        self._asked[start:] = answers
        if len(_results) > _MAX_REMEMBERED:
            _results.clear()
        _results[target] = [(form, answers), *_results.get(target, ())[:3]]
        return form

    def is_zero(self, target: Term) -> bool:
        return not self.form(target).cleared[1].monomials

    def holds(self, condition: Formula) -> bool:
        """Whether the facts give `condition` at sight. Its terms must be defined."""
        if condition.op in SIGNS:
            wanted = SIGNS[condition.op]
            form = self.form(gap(condition))
            return self.signs(form, wanted) & ~wanted == 0 or self.ask("signs", gap(condition)) & ~wanted == 0
        if condition.op not in ("integer", "defined"):
            raise Rejected(f"{shown(condition)} is not a relation")
        form = self.form(condition.args[0])
        return condition.op == "defined" or self.is_integer(form) or bool(self.ask("integer", condition.args[0]))

    def require(self, condition: Formula, subject: Term) -> None:
        if not self.holds(condition):
            raise Unsettled(condition, subject)

    def signs(self, form: Form, enough: int = 0) -> int:
        """The signs that `form` may have. The search stops early at a single sign, or within `enough`."""
        signs = self._direct_signs(form)
        if signs & ~enough == 0 or signs in (NEGATIVE, NULL, POSITIVE):
            return signs
        coefficient, factors = form.factored
        product = _sign(coefficient)
        for factor, exponent in factors:
            product = product_signs(product, _power_signs(self._direct_signs(factor), exponent))
        return signs & product or signs

    def _direct_signs(self, form: Form) -> int:
        if form.value is not None:
            return _sign(form.value)
        primitive = form.primitive[1]
        signs = self.ask("signs", primitive.term)
        if signs in (NEGATIVE, NULL, POSITIVE):
            return signs
        return signs & mirrored(self.ask("signs", (-primitive).term)) or signs

    def is_integer(self, form: Form) -> bool:
        whole = all(
            coefficient.q == 1 and all(n.denominator == 1 and n > 0 and self._integer_atom(a) for a, n in monomial)
            for monomial, coefficient in form.ordered
        )
        return whole or bool(self.ask("integer", form.term))

    def _integer_atom(self, unknown: Atom) -> bool:
        written = unknown.term
        if unknown.kind == "exp":
            return False
        if unknown.kind == "base" and unknown.inner is not None:
            return self.is_integer(unknown.inner)
        if written.op in ("abs", "max", "min") and all(self.is_integer(self.form(arg)) for arg in written.args):
            return True
        return written.op in ("floor", "ceil", "factorial", "binomial") or bool(self.ask("integer", written))

    def _compute(self, target: Term) -> Form:
        op, args = target.op, target.args
        if op == "variable" or target is PI:
            return Form.of(atom(target))
        if op == "constant":
            return Form.of(EULER)
        if target.sort != "real":
            raise Rejected(f"{shown(target)} is not a number")
        check_time()
        operands = [self.form(arg) for arg in args if arg.sort == "real"]
        for condition in domain(target):
            self.require(condition, target)
        if op in TABLE and (definition := TABLE[op].definition) is not None:
            try:
                return self.form(definition(*args))
            except Unsettled as unsettled:
                raise Unsettled(unsettled.condition, target) from None
        match op, operands:
            case "+", [a, b]:
                return a + b
            case "-", [a, b]:
                return a - b
            case "neg", [a]:
                return -a
            case "*", [a, b]:
                return a * b
            case "/", [a, _]:
                return a * self._reciprocal(args[1])
            case "^", [a, b]:
                return self._power(target, a, b)
            case "exp", [a]:
                return _exp(a)
            case "ln", [a]:
                return self._ln(a)
            case "xlnx", [a] if (signs := self.signs(a)) in (NULL, POSITIVE):
                return _ZERO if signs == NULL else a * self._ln(a)
            case "abs", [a]:
                return self._abs(a)
            case "max" | "min", _:
                return reduce(lambda a, b: self._extremum(op, a, b), operands)
            case "floor" | "ceil", [a]:
                return self._rounded(op, a)
            case "sin" | "cos", [a]:
                return self._wave(op, a)
            case "atan", [a]:
                return _atan(a)
            case "factorial" | "harmonic", [n] if n.value is not None and 0 <= n.value <= _MAX_EXACT_ARGUMENT:
                return Form.number(fmpq(factorial(int(n.value))) if op == "factorial" else fmpq.harmonic(int(n.value)))
            case "binomial", [n, k]:
                return self._binomial(n, k)
            case "sum", [low, high]:
                return self._sum(target, low, high)
            case "call", _:
                return self._call(target, operands)
        return _applied(op, *operands, name=target.name)

    def _reciprocal(self, divisor: Term) -> Form:
        """1/divisor, which is not zero. A written product is inverted factor by factor, so it is never expanded."""
        if divisor.op == "*":
            return self._reciprocal(divisor.args[0]) * self._reciprocal(divisor.args[1])
        if divisor.op == "^" and (exponent := divisor.args[1].value) is not None and exponent.q == 1 and exponent > 0:
            return self._reciprocal(divisor.args[0]).raised(int(exponent))
        return self._inverse(self.form(divisor))

    def _inverse(self, form: Form) -> Form:
        coefficient, factors = self._oriented(form)
        if coefficient == 0:
            raise Rejected("division by zero")
        return _product(Form.number(1 / coefficient), [_power_of(factor, -n) for factor, n, _ in factors])

    def _oriented(self, form: Form) -> tuple[fmpq, list[tuple[Form, Exponent, int]]]:
        """The factors of `form`, with their exponents and signs. A factor of known sign is turned to be nonnegative."""
        coefficient, factors = form.factored
        found: dict[Term, tuple[Form, Exponent, int]] = {}
        for factor, exponent in factors:
            signs = self._direct_signs(factor)
            if exponent.denominator != 1:
                signs = signs & NONNEGATIVE or NONNEGATIVE
            elif signs & NEGATIVE and (not signs & POSITIVE or factor.ordered[0][1] < 0):
                factor, signs, coefficient = -factor, mirrored(signs), coefficient * (-1) ** int(exponent % 2)
            earlier = found.get(factor.term, (factor, 0, signs))
            found[factor.term] = factor, earlier[1] + exponent, earlier[2] & signs or signs
        return coefficient, [entry for entry in found.values() if entry[1]]

    def _nonnegative_factors(self, form: Form, allowed: int) -> list[tuple[Form, Exponent]]:
        """Factors with signs in `allowed`, primes included, whose product is `form`, known to be in `allowed`."""
        coefficient, oriented = self._oriented(form)
        factors = [
            (self._abs(factor) if signs & NEGATIVE else factor, exponent)
            for factor, exponent, signs in oriented
            if signs & ~allowed == 0 or exponent % 2 == 0 and signs & NULL & ~allowed == 0
        ]
        if coefficient <= 0 or len(factors) < len(oriented):
            coefficient, whole = form.primitive
            if whole.value is not None:
                raise Rejected("a root or logarithm of a number that is not positive")
            factors = [(whole, 1)]
        return [*factors, *_primes(coefficient.p, 1), *_primes(coefficient.q, -1)]

    def _power(self, target: Term, base: Form, exponent: Form) -> Form:
        if exponent.value is None:
            return self._variable_power(target, base, exponent)
        for condition in domain(node("^", (target.args[0], term(exponent.value)))):
            self.require(condition, target)
        n = as_exponent(exponent.value)
        if isinstance(n, int):
            return base.raised(n) if n >= 0 else self._reciprocal(target.args[0]).raised(-n)
        if not base.monomials:
            return base
        return _product(_ONE, [_power_of(f, k * n) for f, k in self._nonnegative_factors(base, NONNEGATIVE)])

    def _variable_power(self, target: Term, base: Form, exponent: Form) -> Form:
        below, above = self.signs(base), self.signs(exponent)
        if below == POSITIVE:
            return _exp(exponent * self._ln(base))
        if above == NULL or below == NULL and above == POSITIVE:
            return _ONE if above == NULL else _ZERO
        power = node("^", (base.term, exponent.term))
        whole = self.is_integer(exponent)
        defined = not above & NEGATIVE and (whole or not below & NEGATIVE) or whole and not below & NULL
        return Form.of(atom(power)) if defined else self._known_to_be_defined(target, power)

    def _known_to_be_defined(self, written: Term, normal: Term) -> Form:
        if self.ask("defined", normal) or self.ask("defined", written):
            return Form.of(atom(normal))
        raise Unsettled(apply("defined", normal), written)

    def _ln(self, form: Form) -> Form:
        total = _ZERO
        for factor, exponent in self._nonnegative_factors(form, POSITIVE):
            unknown = _single_atom(factor)
            if unknown is not None and unknown.kind == "exp" and unknown.inner is not None:
                logarithm = unknown.inner
            else:
                logarithm = Form.of(atom(node("ln", (factor.term,)), inner=factor))
            total += logarithm.scaled(fmpq(exponent.numerator, exponent.denominator))
        return total

    def _abs(self, form: Form) -> Form:
        signs = self.signs(form)
        if not signs & NEGATIVE or not signs & POSITIVE:
            return -form if signs & NEGATIVE else form
        content, whole = form.primitive
        whole = whole if whole.ordered[0][1] > 0 else -whole
        return Form.of(atom(node("abs", (whole.term,)), square=whole * whole)).scaled(content)

    def _extremum(self, op: str, a: Form, b: Form) -> Form:
        signs = self.signs(a - b)
        if not signs & NEGATIVE or not signs & POSITIVE:
            return a if (op == "max") != bool(signs & NEGATIVE) else b
        return _applied(op, *sorted((a, b), key=lambda form: (form.term.size, form.term.digest)))

    def _rounded(self, op: str, form: Form) -> Form:
        if form.value is not None:
            return Form.number(fmpq(form.value.floor() if op == "floor" else form.value.ceil()))
        if self.is_integer(form):
            return form
        shift = Form.number(fmpq(form.monomials.get((), fmpq(0)).floor()))
        rounded = _applied(op, form - shift)
        if not rounded.term.free:
            number = enclose_number(rounded.term)
            if number.low is not None and number.low == number.high:
                rounded = Form.number(number.low)
        return rounded + shift

    def _wave(self, op: str, angle: Form) -> Form:
        """sin or cos, with whole quarter turns taken out and the leading coefficient positive."""
        pi = ((atom(PI), 1),)
        turn = angle.monomials.get(pi, fmpq(0))
        rest = angle - Form({pi: turn} if turn else {})
        if rest.monomials and rest.ordered[0][1] < 0:
            return -self._wave(op, -angle) if op == "sin" else self._wave(op, -angle)
        quarters = int((2 * turn).floor())
        turn -= fmpq(quarters, 2)
        quarters += op == "cos"
        rest += Form({pi: turn} if turn else {})
        special = turn if quarters % 2 == 0 else fmpq(1, 2) - turn
        if len(rest.monomials) == bool(turn) and (turn == 0 or (int(special.p), int(special.q)) in _SINES):
            value = _ONE if special * 2 == 1 else self.form(_SINES[int(special.p), int(special.q)])
        else:
            value = _applied("sin", rest)
            if quarters % 2:
                value = Form.of(atom(node("cos", (rest.term,)), square=_ONE - value * value))
        return -value if quarters % 4 >= 2 else value

    def _binomial(self, n: Form, k: Form) -> Form:
        if NEGATIVE in (self.signs(k), self.signs(n - k)):
            return _ZERO
        for lower in (k, n - k):
            # n (n - 1) ... (n - j + 1) / j! is also right, namely 0, at the whole numbers n from 0 to j - 1.
            if lower.value is not None and 0 <= lower.value <= (8 if n.value is None else _MAX_EXACT_ARGUMENT):
                count = int(lower.value)
                if n.value is None or n.value.height_bits() * count <= 1 << 17:
                    falling = _product(_ONE, [n - Form.number(j) for j in range(count)])
                    return falling.scaled(fmpq(1, factorial(count)))
        return _applied("binomial", n, k)

    def _sum(self, target: Term, low: Form, high: Form) -> Form:
        summand, last = target.args[0], (high - low).value
        if self.signs(high - low) == NEGATIVE:
            return _ZERO
        if last is not None and last < MAX_UNFOLDED:
            terms = [self.form(body_at(summand, (low + Form.number(j)).term)) for j in range(int(last) + 1)]
            return Form.total(part for form in terms for part in form.monomials.items())
        return self._known_to_be_defined(target, node("sum", (standardised(summand), low.term, high.term)))

    def _call(self, target: Term, operands: list[Form]) -> Form:
        callee = target.args[0]
        if callee.op == "lambda":
            return self.form(body_at(*target.args))
        normal = callee(*[operand.term for operand in operands])
        if (index := operands[0].value) is not None and index > MAX_UNFOLDED:
            raise TooLarge(f"a recursion is written out for at most {MAX_UNFOLDED} steps")
        body = unfolded(normal)
        return self._known_to_be_defined(target, normal) if body is None else self.form(body)


def _sign(value: fmpq) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NULL


def _power_signs(signs: int, exponent: Exponent) -> int:
    if exponent % 2 != 1:
        signs = signs & NULL | (POSITIVE if signs != NULL else 0)
    return signs & ~NULL or ANY_SIGN if exponent < 0 else signs


def _applied(op: str, *operands: Form, name: str = "") -> Form:
    return Form.of(atom(node(op, tuple([operand.term for operand in operands]), name)))


def _product(first: Form, factors: list[Form]) -> Form:
    return reduce(Form.__mul__, factors, first)


def _single_atom(form: Form) -> Atom | None:
    match list(form.monomials.items()):
        case [(((unknown, 1),), coefficient)] if coefficient == 1:
            return unknown
    return None


def _power_of(factor: Form, exponent: Exponent) -> Form:
    """factor^exponent, which is known to be defined."""
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        exponent = int(exponent)
    return Form.of(_single_atom(factor) or atom(factor.term, "base", factor), exponent)


def _primes(whole: fmpz, sign: int) -> list[tuple[Form, Exponent]]:
    """Factors of a positive integer. A large cofactor may be composite, which loses identities but no truth."""
    if whole.bit_length() > 64 and whole.is_square():
        return [(prime, 2 * count) for prime, count in _primes(whole.isqrt(), sign)]
    factors = whole.factor() if whole.bit_length() <= 64 else whole.factor(trial_limit=1000)
    if len(factors) > 1 and whole.bit_length() > 64:
        # Each cofactor is treated as it would be alone, so that a normal form is its own normal form.
        return [(prime, int(count) * n) for factor, count in factors for prime, n in _primes(factor, sign)]
    return [(Form.number(fmpq(prime)), sign * int(count)) for prime, count in factors]


def _exp(form: Form) -> Form:
    factors = []
    for monomial, coefficient in form.ordered:
        inner = Form({monomial: fmpq(1)})
        unknown = _single_atom(inner)
        if unknown is not None and unknown.kind == "plain" and unknown.term.op == "ln" and unknown.inner is not None:
            factors.append(_power_of(unknown.inner, as_exponent(coefficient)))
        else:
            factors.append(Form.of(atom(inner.term, "exp", inner), as_exponent(coefficient)))
    return _product(_ONE, factors)


def _atan(form: Form) -> Form:
    if form.value is not None and form.value in (-1, 0, 1):
        return Form.of(atom(PI)).scaled(form.value / 4)
    return _applied("atan", form) if form.ordered[0][1] > 0 else -_applied("atan", -form)
