"""Write "the claim fails or is undefined at a point that meets the hypotheses" in SMT-LIB, for Z3 and cvc5."""

from counterexamples import is_small_integer, value
from flint import fmpq

from pacsym.terms.substitution import body_at
from pacsym.terms.tree import E, apply, subterms, term

RENAMED = {"==": "=", "!=": "distinct", "neg": "-"}
ANALYTIC = {"exp", "ln", "sin", "cos", "tan", "atan", "pi"}


class Encoding:
    """`spelling` names the solver's own functions: without `ln` in it, a logarithm is a variable y with exp(y) = x.

    `relaxed` treats integers as reals. `lemmas` adds the tangent bounds of exp and ln.
    """

    def __init__(self, claim, spelling, relaxed, lemmas):
        self.spelling, self.relaxed, self.lemmas = spelling, relaxed, lemmas
        self.sorts, self.facts, self.domain, self.names, self.analytic = {}, [], [], {}, False
        for index, name in enumerate(claim.variables):
            self.names[name] = self.declare(f"v{index}", name in claim.integers)
        given = [self.write(hypothesis) for hypothesis in claim.given] + self.domain
        self.domain = []
        goal = [self.write(link) for link in claim.links] + self.domain
        assertions = dict.fromkeys([*given, *self.facts, f"(not (and true {' '.join(goal)}))"])
        self.logic = ("QF_NIRA" if "Int" in self.sorts.values() else "QF_NRA") + ("T" if self.analytic else "")
        self.text = "".join(f"(declare-const {name} {sort})" for name, sort in self.sorts.items())
        self.text += "".join(f"(assert {assertion})" for assertion in assertions)

    def declare(self, name, integer):
        self.sorts[name] = "Int" if integer and not self.relaxed else "Real"
        return f"(to_real {name})" if self.sorts[name] == "Int" else name

    def auxiliary(self, *key, integer=False):
        if key not in self.names:
            self.names[key] = self.declare(f"a{len(self.names)}", integer)
        return self.names[key]

    def write(self, t):
        t = unfold(t)
        if (number := rational(t)) is not None:
            text = f"{abs(number.p)}.0" if number.q == 1 else f"(/ {abs(number.p)}.0 {number.q}.0)"
            return f"(- {text})" if number < 0 else text
        if t.op in ("variable", "constant"):
            return self.names[t.name] if t.op == "variable" else self.call("pi")
        if t.op in ("sum", "binomial", "factorial", "harmonic"):
            return self.auxiliary(t)
        if t.op == "^":
            return self.power(*t.args)
        args = [self.write(arg) for arg in t.args]
        x, y = args[0], args[-1]
        if t.op == "ln":
            self.domain.append(f"(> {x} 0.0)")
        elif t.op == "/" and not rational(t.args[1]):
            self.domain.append(f"(distinct {y} 0.0)")
        elif t.op in ("max", "min"):
            return f"(ite ({'>' if t.op == 'max' else '<'} {x} {y}) {x} {y})"
        elif t.op == "floor":
            whole = self.auxiliary(t, integer=True)
            self.facts.append(f"(and (<= {whole} {x}) (< {x} (+ {whole} 1.0)))")
            return whole
        return self.call(t.op, *args)

    def call(self, op, *args):
        self.analytic |= op in ANALYTIC
        name = (RENAMED | self.spelling).get(op, op)
        text, x = (f"({name} {' '.join(args)})", args[0]) if args else (name, None)
        if op == "ln" and op not in self.spelling:
            text = self.auxiliary(op, x)
            self.facts.append(f"(=> (> {x} 0.0) (= (exp {text}) {x}))")
        if op == "ln" and self.lemmas:
            self.facts.append(f"(=> (> {x} 0.0) (<= {text} (- {x} 1.0) (* {x} {text})))")
        if op == "exp" and self.lemmas:
            self.facts.append(f"(and (> {text} 0.0) (>= {text} (+ 1.0 {x})) (<= (* {text} (- 1.0 {x})) 1.0))")
        return text

    def power(self, base, exponent):
        x, r = self.write(base), rational(exponent)
        if r is None or r.q > 12 or abs(r.p) > 64:
            y, result = self.write(exponent), self.auxiliary(base, exponent)
            positive = self.call("exp", f"(* {y} {self.call('ln', x)})")
            # A negative base is not modelled: it may meet a hypothesis, and may break the claim, for all we say.
            negative = f"(and (< {x} 0.0) (> {self.auxiliary('defined', result)} 0.0))"
            self.domain.append(f"(or (> {x} 0.0) (and (= {x} 0.0) (>= {y} 0.0)) {negative})")
            self.facts.append(f"(=> (> {x} 0.0) (= {result} {positive}))")
            self.facts.append(f"(=> (= {x} 0.0) (= {result} (ite (= {y} 0.0) 1.0 0.0)))")
            return result
        if r < 0:
            self.domain.append(f"(distinct {x} 0.0)")
        if r.q > 1:
            root = self.auxiliary(base, int(r.q))
            self.domain.append(f"(>= {x} 0.0)")
            self.facts.append(f"(=> (>= {x} 0.0) (and (>= {root} 0.0) (= {product(root, r.q)} {x})))")
            x = root
        return f"(/ 1.0 {product(x, -r.p)})" if r < 0 else product(x, r.p)


def product(factor, count):
    return f"(let ((f {factor})) (*{' f' * int(count)}))" if count > 1 else factor if count else "1.0"


def rational(t):
    """The value of a closed term that uses only rational operations, otherwise None."""
    exact = {"numeral", "neg", "factorial", "harmonic", "binomial", *"+-*/^"}
    if t.value is not None or t.free or any(part.op not in exact for part in subterms(t)):
        return t.value
    try:
        number = value(t, {})
    except ArithmeticError:
        return None
    return number if isinstance(number, fmpq) else None


def unfold(t):
    """Express the head of a term by operations that `Encoding.write` handles."""
    x = t.args[0] if t.args else None
    match t.op:
        case "constant" if t.name == "e":
            return apply("exp", 1)
        case "^" if x is E:
            return apply("exp", t.args[1])
        case "sqrt":
            return x ** (term(1) / 2)
        case "abs":
            return apply("max", x, -x)
        case "ceil":
            return -apply("floor", -x)
        case "log2" | "log":
            return apply("ln", x) / apply("ln", t.args[1] if t.op == "log" else 2)
        case "sinh" | "cosh":
            return apply("-" if t.op == "sinh" else "+", E**x, E**-x) / 2
        case "tanh":
            return 1 - 2 / (E ** (2 * x) + 1)
        case "tan":
            return apply("sin", x) / apply("cos", x)
        case "max" | "min" if len(t.args) > 2:
            return apply(t.op, x, apply(t.op, *t.args[1:]))
        case "sum" if all(is_small_integer(rational(end)) for end in t.args[1:]):
            indices = range(int(rational(t.args[1])), int(rational(t.args[2])) + 1)
            return sum((body_at(x, term(i)) for i in indices), term(0)) if len(indices) <= 200 else t
    return t
