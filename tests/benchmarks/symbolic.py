"""The ways to put a claim to SymPy: its assumption system, `solveset` and `minimum`."""

import itertools

import sympy as sp
from counterexamples import ARITHMETIC, judge
from flint import fmpq

FUNCTIONS = ARITHMETIC | {"^": sp.Pow, "abs": sp.Abs, "max": sp.Max, "min": sp.Min, "ceil": sp.ceiling}
FUNCTIONS |= {"log2": lambda x: sp.log(x, 2)}


def translate(term, at):
    if term.value is not None:
        return sp.Rational(int(term.value.p), int(term.value.q))
    if term.op in ("variable", "constant"):
        return at[term.name] if term.op == "variable" else {"e": sp.E, "pi": sp.pi}[term.name]
    if term.op == "sum":
        (body, *ends), index = term.args, sp.Dummy(integer=True)
        summand = translate(body.args[0], at | {body.binds[0]: index})
        return sp.summation(summand, (index, *(translate(end, at) for end in ends)))
    return (FUNCTIONS.get(term.op) or getattr(sp, term.op))(*(translate(arg, at) for arg in term.args))


def gap(relation, at):
    """The side that should be larger, less the other."""
    left, right = (translate(side, at) for side in relation.args)
    return right - left if "<" in relation.op else left - right


def about_zero(relation, expression):
    return sp.Rel(expression, 0, relation.op.replace("<", ">"))


def check(claim, point):
    exact = {name: x if x.is_Rational else sp.Rational(x.evalf(60)) for name, x in point.items()}
    return judge(claim, {name: fmpq(str(x)) for name, x in exact.items()})


def ranges(claim, name):
    """Expressions in a positive symbol, and end points, that together cover the constant bounds on a variable."""
    ends = {}
    for relation in claim.given:
        for side, other in (relation.args, relation.args[::-1]):
            if side.op == "variable" and side.name == name and not other.free and relation.op[0] in "<>":
                is_low = (relation.op[0] == ">") == (side is relation.args[0])
                ends[is_low] = (translate(other, {}), "=" in relation.op)
    low, high = (ends.get(is_low, [None])[0] for is_low in (True, False))
    t = sp.Dummy(positive=True)
    if len(ends) == 2:
        inside = (low + high * t) / (1 + t)
    else:
        inside = low + t if low is not None else high - t if high is not None else sp.Dummy(real=True)
    return [inside, *(end for end, closed in ends.values() if closed)]


def by_assumptions(claim):
    for values in itertools.product(*(ranges(claim, name) for name in claim.variables)):
        at = dict(zip(claim.variables, values, strict=True))
        for link in claim.links:
            answers = (about_zero(link, form(gap(link, at))) for form in (sp.S, sp.factor, sp.expand, sp.simplify))
            answer = next((answer for answer in answers if not answer.is_Relational), None)
            if answer is sp.false:
                return check(claim, {name: x.subs(dict.fromkeys(x.free_symbols, 1)) for name, x in at.items()})
            if answer is None:
                return None
    return "proved"


def on_a_line(claim):
    """The only variable, its values by name, and the set that the hypotheses allow."""
    [name], x = claim.variables, sp.Dummy(real=True)
    allowed = (sp.solveset(about_zero(given, gap(given, {name: x})), x, sp.Reals) for given in claim.given)
    return x, {name: x}, sp.Intersection(sp.Reals, *allowed)


def by_solving(claim):
    x, at, domain = on_a_line(claim)
    failures = sp.Union(*(sp.solveset(~about_zero(link, gap(link, at)), x, domain) for link in claim.links))
    for piece in sp.Union.make_args(failures):
        if piece is sp.EmptySet:
            return "proved"
        candidates = piece if piece.is_FiniteSet else [(piece.inf + piece.sup) / 2, piece.inf + 1, piece.sup - 1, 0]
        for candidate in map(sp.S, candidates):
            if candidate.is_real and (verdict := check(claim, dict.fromkeys(at, candidate))):
                return verdict
    return None


def by_minimum(claim):
    x, at, domain = on_a_line(claim)
    bounded = (
        link.op[0] in "<>" and about_zero(link, sp.minimum(gap(link, at), x, domain)) is sp.true for link in claim.links
    )
    return "proved" if all(bounded) else None


def by_asking(claim):
    at = {name: sp.Symbol(name, real=True) for name in claim.variables}
    given, goal = (sp.And(*(about_zero(r, gap(r, at)) for r in part)) for part in (claim.given, claim.links))
    return "proved" if sp.ask(goal, given) else None


METHODS = (by_assumptions, by_solving, by_minimum, by_asking)
