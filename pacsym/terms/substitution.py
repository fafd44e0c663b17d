"""Substitution that respects bound variables, and the unfolding of definitions."""

from collections.abc import Container, Mapping

from pacsym.terms.deadline import check_time
from pacsym.terms.tree import Term, function, node, opaque, variable


def fresh(name: str, taken: Container[str]) -> str:
    """`name` if it is free for use, otherwise `name_1`, `name_2`, ... An opaque function keeps its `/arity`."""
    stem, slash, arity = name.partition("/")
    count = 0
    while name in taken:
        count += 1
        name = f"{stem}_{count}{slash}{arity}"
    return name


def substitute(target: Term, values: Mapping[str, Term]) -> Term:
    """Replace free variables by terms, and opaque functions (`"f/1"`) by lambdas, all at once and without capture."""
    check_time()  # definitions within definitions can take exponential time
    done: dict[Term, Term] = {}

    def visit(current: Term) -> Term:
        if current.free.isdisjoint(values):
            return current
        if current.op == "variable":
            return values[current.name]
        if current not in done:
            if current.binds:
                done[current] = _under_binder(current, values)
            else:
                args = tuple([visit(arg) for arg in current.args])
                symbol = f"{current.name}/{len(args)}"
                if current.op == "opaque" and symbol in values:
                    done[current] = body_at(values[symbol], *args)
                else:
                    done[current] = node(current.op, args, current.name)
        return done[current]

    return visit(target)


def body_at(function: Term, *args: Term) -> Term:
    """The body of a lambda at these arguments."""
    return substitute(function.args[0], dict(zip(function.binds, args, strict=True)))


def unfolded(call: Term) -> Term | None:
    """A call of a definition, with the definition written out once. None for a recursion at an index that is not
    a numeral in its range."""
    callee, *args = call.args
    if callee.op == "lambda":
        return body_at(callee, *args)
    start, *first, _ = callee.args
    index = args[0].value
    if index is None or index.q != 1 or index < int(start.name):
        return None
    position = int(index.p) - int(start.name)
    if position < len(first):
        return substitute(first[position], dict(zip(callee.binds[2:], args[1:], strict=True)))
    return recursion_step(callee, args[0], callee(index - 1, *args[1:]), *args[1:])


def recursion_step(sequence: Term, index: Term, previous: Term, *parameters: Term) -> Term:
    return substitute(sequence.args[-1], dict(zip(sequence.binds, (index, previous, *parameters), strict=True)))


def replace(target: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, outside binders."""
    done = dict(replacements)

    def visit(current: Term) -> Term:
        if current not in done:
            closed = current.binds or not current.args
            done[current] = current if closed else node(current.op, tuple(map(visit, current.args)), current.name)
        return done[current]

    return visit(target)


def standardised(target: Term) -> Term:
    """The same tree for all terms that differ only in the names of bound variables."""
    done: dict[Term, Term] = {}

    def visit(current: Term) -> Term:
        if current.args and current not in done:
            wanted = ["i" + "".join(name.partition("/")[1:]) for name in current.binds]
            renamed = _rebind(current, wanted, {}) if wanted else current
            done[current] = node(renamed.op, tuple([visit(arg) for arg in renamed.args]), renamed.name, renamed.binds)
        return done.get(current, current)

    return visit(target)


def _under_binder(binder: Term, values: Mapping[str, Term]) -> Term:
    return _rebind(binder, list(binder.binds), {name: values[name] for name in binder.free if name in values})


def _rebind(binder: Term, wanted: list[str], values: Mapping[str, Term]) -> Term:
    """Substitute under a binder, whose variables take the `wanted` names unless those would capture something."""
    taken = set(binder.free).union(*(value.free for value in values.values()))
    inner, names = dict(values), []
    for old, wish in zip(binder.binds, wanted, strict=True):
        new = fresh(wish, taken)
        taken.add(new)
        names.append(new)
        if new != old:
            inner[old] = _symbol(new)
    return node(binder.op, tuple([substitute(arg, inner) for arg in binder.args]), binder.name, tuple(names))


def _symbol(name: str) -> Term:
    stem, slash, arity = name.partition("/")
    if not slash:
        return variable(name)
    parameters = [f"x{position}" for position in range(int(arity))]
    return function(parameters, opaque(stem, *map(variable, parameters)))
