"""The rules: the only functions that make a `Theorem`.

>>> from pacsym.terms.tree import variable
>>> x = variable("x")
>>> algebra(Facts([assume(x > 1)]), x**2 > x, witness=x * (x - 1))
x > 1 |- x^2 > x

A rule that takes `facts` looks up its side conditions there, and those that it used become premises. It raises
`Unsettled` for one that is missing, and `Rejected` for a step that is wrong.
"""

from collections.abc import Iterable, Sequence

from pacsym.kernel.axioms import axioms
from pacsym.kernel.boxes import count_boxes
from pacsym.kernel.calculus import continuous, derivative
from pacsym.kernel.facts import Facts, gap, loses_domain, parts
from pacsym.kernel.functions import domain as domain_conditions
from pacsym.kernel.interval import SIGNS
from pacsym.kernel.limits import Rejected, shown
from pacsym.kernel.normal import Normaliser
from pacsym.kernel.theorem import Theorem
from pacsym.terms.substitution import body_at, recursion_step, standardised, substitute
from pacsym.terms.tree import FALSE, ONE, Formula, Term, apply, forall, negation, nodes, summation, term, variable

MAX_BOXES = 200_000


def assume(claim: Formula) -> Theorem:
    """P |- P."""
    _check(claim.sort == "formula", "only a formula can be assumed")
    return _theorem("assume", claim, (), hypotheses=frozenset([claim]))


def axiom(statement: Formula) -> Theorem:
    _check(statement in axioms().values(), "this is not an axiom")
    return _theorem("axiom", statement, ())


def recurrence(sequence: Term) -> Theorem:
    """The defining equation of a recursion: past its first values it equals its step, where that is defined."""
    _check(sequence.op == "recursion" and not sequence.free, "this is not a recursion without free variables")
    index, _, *names = sequence.binds
    k, parameters = variable(index), [variable(name) for name in names]
    step = recursion_step(sequence, k, sequence(k - 1, *parameters), *parameters)
    past_first_values = k >= int(sequence.args[0].name) + len(sequence.args) - 2
    premises = [apply("integer", k), past_first_values, apply("defined", step)]
    claim = forall([index, *names], premises, apply("==", sequence(k, *parameters), step))
    return _theorem("recurrence", claim, (), (sequence,))


def generalise(theorem: Theorem, names: Sequence[str], premises: Sequence[Formula]) -> Theorem:
    """Turn hypotheses into premises, and quantify over names about which no other hypothesis speaks."""
    try:
        claim = forall(names, premises, theorem.claim)
    except ValueError:
        raise Rejected("a generalisation needs distinct names, and formulas as premises") from None
    left = theorem.hypotheses.difference(claim.args[:-1])
    _check(all(other.free.isdisjoint(claim.binds) for other in left), "a hypothesis still mentions a quantified name")
    return _theorem("generalise", claim, (theorem,), hypotheses=left)


def instance(facts: Facts, statement: Theorem, values: Sequence[Term], premises: Sequence[Theorem]) -> Theorem:
    """Use a quantified statement at defined terms, given a proof of each of its premises there."""
    general, sides = statement.claim, Normaliser(facts)
    _check(general.op == "forall", "only a quantified statement has instances")
    _check(len(values) == len(general.binds), "each quantified name needs one value")
    _check(len(premises) == len(general.args) - 1, "each premise needs one proof")
    assignment = _assignment(general, values)
    *wanted, claim = [substitute(part, assignment) for part in general.args]
    for name, value in assignment.items():
        if "/" not in name:
            sides.form(value)
            continue
        # The statement is about total functions, and `value` may be partial. Any total extension meets the premises
        # if they use it only positively, and gives the claim if the claim is defined without the extension.
        nested = [inner for premise in general.args[:-1] if premise.op == "forall" for inner in premise.args]
        conditions = [inner for premise in general.args[:-1] if premise.op == "forall" for inner in premise.args[:-1]]
        _check(all(name not in condition.free for condition in conditions), f"{name} occurs in a premise's premise")
        _check(all(inner.op != "forall" for inner in (*nested, claim)), "quantifiers are nested too deeply")
        # A premise about f(1/x) also says that x != 0, which must not vanish when f is replaced by a constant.
        for part in nodes(*general.args[:-1]):
            if part.op == "opaque" and f"{part.name}/{len(part.args)}" == name:
                _check(not loses_domain(value, part.args), f"the value of {name} drops a partial argument")
            elif part.op == "recursion" and name in part.free:  # its previous value may be undefined too
                _check(not loses_domain(value, [ONE / 0] * len(value.binds)), f"the value of {name} drops an argument")
        for side in claim.args:
            sides.form(side)
    for proof, premise in zip(premises, wanted, strict=True):
        _same(proof.claim, premise)
    return _theorem("instance", claim, (statement, *premises, *sides.used()), values)


def algebra(facts: Facts, claim: Formula, witness: Term | None = None) -> Theorem:
    """A relation whose left side less its right side is identically `witness`, of which interval arithmetic under the
    facts gives the sign. Without a witness, a formula that the facts give at sight."""
    sides = Normaliser(facts)
    if witness is None:
        sides.require(claim, claim)
        return _theorem("algebra", claim, sides.used())
    _check(claim.op in SIGNS and witness.sort == "real", "only a relation has a witness, which is a number")
    _check(sides.is_zero(gap(claim) - witness), "the witness is not identically the difference of the sides")
    _check(sides.ask("signs", witness) & ~SIGNS[claim.op] == 0, "the witness is not known to have the claimed sign")
    return _theorem("algebra", claim, sides.used(), (witness,))


def subdivision(facts: Facts, claim: Formula, most: int = MAX_BOXES) -> Theorem:
    """`f >= 0` or `f > 0`, by subdividing the box that the facts give for the variables."""
    _check(claim.op in (">", ">=") and claim.args[1].value == 0, "subdivision proves f >= 0 or f > 0")
    target, sides = claim.args[0], Normaliser(facts)
    _check(bool(target.free) and all("/" not in name for name in target.free), "subdivision needs plain variables")
    sides.form(target)
    box = {x: facts.enclose(x)[0] for x in map(variable, sorted(target.free))}
    # A fact about a single variable is either part of the box or a side condition; one about several is the latter.
    relevant = {
        1 << position: fact.claim
        for position, fact in enumerate(facts.theorems)
        if fact.claim.op in SIGNS and fact.claim.free and fact.claim.free <= target.free
    }
    conditions = [relation for relation in relevant.values() if gap(relation).size > 5]
    count = count_boxes(target, claim.op == ">", box, conditions, min(most, MAX_BOXES))
    return _theorem("subdivision", claim, sides.used(also=sum(relevant)), (term(count),))


def domain(theorem: Theorem, condition: Formula) -> Theorem:
    """A true relation is defined, so each of its parts is, and meets its domain conditions."""
    known = (formula for part in parts(theorem.claim) for formula in (apply("defined", part), *domain_conditions(part)))
    _check(condition in known, "this is not a domain condition of the theorem")
    return _theorem("domain", condition, (theorem,))


def cases(facts: Facts, relation: Formula, if_true: Theorem, if_false: Theorem) -> Theorem:
    """What follows from a defined relation and also from its negation."""
    _check(relation.op in SIGNS, "cases are taken on a relation")
    sides = Normaliser(facts)
    sides.form(gap(relation))
    _same(if_true.claim, if_false.claim)
    used = sides.used()
    left = (if_true.hypotheses - {relation}) | (if_false.hypotheses - {negation(relation)}) | _hypotheses(used)
    return _theorem("cases", if_true.claim, (if_true, if_false, *used), (relation,), left)


def absurd(contradiction: Theorem, claim: Formula) -> Theorem:
    """From 0 < 0, anything."""
    _check(contradiction.claim is FALSE and claim.sort == "formula", "this is not a contradiction")
    return _theorem("absurd", claim, (contradiction,))


def rewrite(equation: Theorem, theorem: Theorem, hole: Term, pattern: Formula) -> Theorem:
    """From a == b and the pattern at a, the pattern at b."""
    _check(equation.claim.op == "==" and hole.op == "variable", "rewriting needs an equation and a variable")
    before, after = (substitute(pattern, {hole.name: side}) for side in equation.claim.args)
    _same(theorem.claim, before)
    return _theorem("rewrite", after, (equation, theorem), (hole, pattern))


def slope(facts: Facts, f: Term, order: Formula, defined: Theorem, sign: Theorem) -> Theorem:
    """The mean value theorem. If `order` is a <= b, f is defined on [a, b] and f' >= 0 on (a, b), then f(b) >= f(a).
    Likewise for the other signs of f', and strictly if both a < b and the sign are strict.

    `defined` and `sign` are quantified over the variable of f, and their premises are bounds on it.
    """
    _check(f.op == "lambda" and len(f.binds) == 1 and order.op in ("<", "<="), "a slope needs a function and a <= b")
    [name], (a, b), sides = f.binds, order.args, Normaliser(facts)
    sides.require(order, order)
    for statement in (defined, sign):
        _check(
            statement.claim.op == "forall" and statement.claim.binds == f.binds, "a premise is not about f's variable"
        )
        for bound in statement.claim.args[:-1]:
            _check(bound.op in ("<", "<="), "a premise of a slope is not a bound")
            (low, high), op = bound.args, bound.op if statement is defined else "<="
            if high is variable(name) and name not in low.free:
                sides.require(apply(op, low, a), order)
            else:
                _check(low is variable(name) and name not in high.free, "a premise of a slope is not a bound")
                sides.require(apply(op, b, high), order)
    _same(defined.claim.args[-1], apply("defined", continuous(f.args[0], name)))
    op = sign.claim.args[-1].op
    _check(op in ("<", "<=", ">", ">=", "=="), "the derivative needs a sign")
    _same(sign.claim.args[-1], apply(op, derivative(f.args[0], name), 0))
    if order.op == "<=" and op in ("<", ">"):
        op += "="
    return _theorem("slope", apply(op, body_at(f, b), body_at(f, a)), (defined, sign, *sides.used()), (f, order))


def induction(facts: Facts, base: Theorem, step: Theorem, claim: Formula) -> Theorem:
    """`claim` reads: for all k, if k is an integer and k >= a, then P(k). It follows from P(a), and from the same
    statement with the further premise P(k) and the conclusion P(k + 1)."""
    _check(claim.op == "forall" and len(claim.binds) == 1 and len(claim.args) == 3, "this is not a claim for induction")
    [name], (whole, bound, predicate) = claim.binds, claim.args
    _check("/" not in name, "induction is on a variable")
    k = variable(name)
    _check(whole is apply("integer", k) and bound.op == ">=" and bound.args[0] is k, "induction is on whole k >= a")
    start, sides = bound.args[1], Normaliser(facts)
    _check(name not in start.free, "the start of an induction mentions its variable")
    sides.require(apply("integer", start), claim)
    _same(base.claim, substitute(predicate, {name: start}))
    _same(step.claim, forall([name], claim.args, substitute(predicate, {name: k + 1})))
    return _theorem("induction", claim, (base, step, *sides.used()))


def termwise(facts: Facts, statement: Theorem) -> Theorem:
    """If a relation holds for each whole i from a to b, it holds for the sums; a strict one needs a <= b. If a term is
    defined for each such i, so is its sum."""
    general, sides = statement.claim, Normaliser(facts)
    _check(general.op == "forall" and len(general.binds) == 1 and len(general.args) == 4, "this is not termwise")
    [name], (_, above, below, each) = general.binds, general.args
    _check("/" not in name and above.op == below.op == "<=", "this is not termwise")
    i, low, high = variable(name), above.args[0], below.args[1]
    _check(general.args[:3] == (apply("integer", i), low <= i, i <= high), "this is not termwise")
    _check(name not in low.free | high.free, "a limit of a sum mentions its index")
    _check(each.op in ("<", "<=", ">", ">=", "==", "defined"), "sums do not keep this relation")
    for condition in (apply("integer", low), apply("integer", high), *([low <= high] if each.op in ("<", ">") else [])):
        sides.require(condition, general)
    claim = apply(each.op, *[summation(side, name, low, high) for side in each.args])
    return _theorem("termwise", claim, (statement, *sides.used()))


def _assignment(general: Formula, values: Sequence[Term]) -> dict[str, Term]:
    for name, value in zip(general.binds, values, strict=True):
        arity = name.partition("/")[2]
        fits = value.op == "lambda" and str(len(value.binds)) == arity if "/" in name else value.sort == "real"
        _check(fits, "a value is of the wrong kind for its name")
    return dict(zip(general.binds, values, strict=True))


def _check(condition: bool, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


def _same(proved: Formula, wanted: Formula) -> None:
    if proved is not wanted and standardised(proved) is not standardised(wanted):
        raise Rejected(f"{shown(wanted)} is needed, but {shown(proved)} is what was proved")


def _hypotheses(premises: Iterable[Theorem]) -> frozenset[Formula]:
    return frozenset().union(*[premise.hypotheses for premise in premises])


def _theorem(
    rule: str,
    claim: Formula,
    premises: Sequence[Theorem],
    terms: Sequence[Term] = (),
    hypotheses: frozenset[Formula] | None = None,
) -> Theorem:
    _check(all(type(premise) is Theorem for premise in premises), "a premise is not a theorem")
    theorem, put = object.__new__(Theorem), object.__setattr__
    put(theorem, "claim", claim)
    put(theorem, "hypotheses", _hypotheses(premises) if hypotheses is None else hypotheses)
    put(theorem, "rule", rule)
    put(theorem, "premises", tuple(premises))
    put(theorem, "terms", tuple(terms))
    return theorem
