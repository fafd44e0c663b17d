"""The mutants that mutants.py tries: a check or a part of a condition dropped, an operator or a constant changed.

Messages, annotations and the values of size limits are left alone.
"""

import ast
import copy
from collections import Counter
from pathlib import Path
from typing import NamedTuple

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    **{old: [new] for old, new in [(ast.Eq, ast.NotEq), (ast.NotEq, ast.Eq), (ast.In, ast.NotIn), (ast.NotIn, ast.In)]},
    **{old: [new] for old, new in [(ast.Is, ast.IsNot), (ast.IsNot, ast.Is), (ast.And, ast.Or), (ast.Or, ast.And)]},
    **{old: [new] for old, new in [(ast.Add, ast.Sub), (ast.Sub, ast.Add), (ast.Mult, ast.Add), (ast.Div, ast.Mult)]},
    **{old: [ast.Mult] for old in (ast.Pow, ast.FloorDiv, ast.Mod)},
}
RELATIONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
NAMES = {
    "all": "any",
    "any": "all",
    "min": "max",
    "max": "min",
    "ZERO": "ONE",
    "ONE": "ZERO",
    "_ZERO": "_ONE",
    "_ONE": "_ZERO",
    "POSITIVE": "6",
    "NEGATIVE": "3",
    "NONNEGATIVE": "4",
    "ANY_SIGN": "4",
    "REALS": "REALS._replace(punctured=True)",
    "NONZERO_REALS": "POSITIVE_REALS",
    "NONNEGATIVE_REALS": "NONNEGATIVE_REALS._replace(low_open=True)",
    **dict.fromkeys(("low_open", "high_open", "punctured"), "True"),
}
SKIPPED_SCOPES = (
    "Term",
    "_Fields",
    "_forget",
    "_DIGESTS",
    "_RANK",
    "_in_lines",
    "__repr__",
    "__slots__",
    "_relative_width",
)


class Mutant(NamedTuple):
    name: str  # has no line number, so that it outlives edits elsewhere
    path: str
    scope: str
    node: ast.AST
    replacement: str

    @property
    def line(self):
        return self.node.lineno

    @property
    def place(self):
        return f"{Path(self.path).stem}:{self.line}:{self.node.col_offset}"

    def applied(self, source):
        lines, node = source.splitlines(keepends=True), self.node
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
        return before + (self.replacement if isinstance(node, ast.stmt) else f"({self.replacement})").encode() + after


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return ast.unparse(node)


def each_dropped(node, field):
    items = getattr(node, field)
    return [changed(node, **{field: items[:at] + items[at + 1 :]}) for at in range(len(items))]


def replacements(node, parent):
    if isinstance(parent, ast.If | ast.IfExp) and node is parent.test or node is getattr(parent, "guard", None):
        yield from ("True", "False")
    if node in getattr(parent, "ifs", ()):
        yield "True"
    match node:
        case ast.Expr(value=ast.Call() | ast.Yield()) | ast.AugAssign() | ast.Continue() | ast.Break():
            yield "pass"
        case ast.BoolOp():
            yield from each_dropped(node, "values")
            yield changed(node, op=OPERATORS[type(node.op)][0]())
        case ast.Compare(ops=ops, comparators=[*rest]):
            for at, op in enumerate(ops):
                yield from (changed(node, ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in OPERATORS[type(op)])
            if len(ops) > 1:
                yield changed(node, ops=ops[:-1], comparators=rest[:-1])
                yield changed(node, left=rest[0], ops=ops[1:], comparators=rest[1:])
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr()):
            yield from map(ast.unparse, (node.left, node.right))
        case ast.BinOp():
            yield from (changed(node, op=new()) for new in OPERATORS.get(type(node.op), []))
        case ast.UnaryOp():
            yield ast.unparse(node.operand)
        case ast.Constant(value=bool(value)):
            yield str(not value)
        case ast.Constant(value=int(value)) if value <= 12:
            is_index = isinstance(parent, ast.Subscript | ast.Slice)
            yield from map(str, [abs(value - 1)] if is_index else [value + 1, value - 1])
        case ast.Constant(value=str(value)) if value in RELATIONS:
            yield repr(RELATIONS[value])
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()) if name in NAMES:
            if isinstance(node, ast.Name) or NAMES[name] == "True":
                yield NAMES[name]
        case ast.List(ctx=ast.Load()):
            yield from each_dropped(node, "elts")
        case ast.Tuple(ctx=ast.Load()) if isinstance(parent, ast.Compare | ast.For | ast.comprehension | ast.Call):
            yield from each_dropped(node, "elts")
        case ast.Call(func=ast.Name(id="whole")):  # the premises of an axiom
            yield from each_dropped(node, "args")
        case ast.Call(func=ast.Name(id="abs" | "mirrored" | "_negated" | "standardised" | "continuous")):
            yield ast.unparse(node.args[0])


def places(parent, scope=""):
    """Each node that may be mutated, with its parent and the name of the definition that it is in."""
    for field, children in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "pattern"):
            continue
        for node in children if isinstance(children, list) else [children]:
            if not isinstance(node, ast.AST) or isinstance(node, ast.Raise | ast.Assert | ast.JoinedStr):
                continue
            own = node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""
            if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(parent, ast.Module | ast.ClassDef):
                own = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
                if "MAX_" in own or own.lstrip("_").istitle():  # a limit, or the name of a type
                    continue
            if own not in SKIPPED_SCOPES:
                yield node, parent, scope
                yield from places(node, f"{scope}.{own}" if own else scope)


def mutants_of(path, source, tree):
    counts, lines = Counter(), source.decode().splitlines()
    for node, parent, scope in places(tree, Path(path).stem):
        for replacement in dict.fromkeys(replacements(node, parent)):
            if replacement in ("_ONE", "_ZERO") and f"{replacement}".encode() not in source:
                continue
            name = f"{scope}: {ast.unparse(node)} -> {replacement}"
            if isinstance(node, ast.Constant | ast.Name | ast.Attribute):
                name += f" in {lines[node.lineno - 1][max(0, node.col_offset - 20) : node.end_col_offset + 12].strip()}"
            counts[name] += 1
            yield Mutant(name if counts[name] == 1 else f"{name} #{counts[name]}", path, scope, node, replacement)


def with_probes(tree, mutants):
    """The tree with a call of `_probe(place)` before each node that has a mutant."""
    place_of = {mutant.node: mutant.place for mutant in mutants}

    class Prober(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            if node not in place_of:
                return node
            probe = ast.Call(ast.Name("_probe", ast.Load()), [ast.Constant(place_of[node])], [])
            return [ast.Expr(probe), node] if isinstance(node, ast.stmt) else ast.BoolOp(ast.Or(), [probe, node])

    return ast.fix_missing_locations(Prober().visit(tree))
