"""Seeded random terms for the tests of readers and printers."""

from pacsym.terms.tree import FUNCTIONS, PI, E, apply, node, summation, variable

NAMES = ["x", "m", "d", "eps", "delta", "c_1", "x2", "gap", "lambda", "E", "N", "y'"]
NUMERALS = ["0", "1", "2", "3", "12", "0.68", "1.50", "1e-3", "2.5e4"]


def random_term(rng, depth, functions=(*FUNCTIONS, "sum"), names=NAMES, numerals=NUMERALS):
    def inner():
        return random_term(rng, depth - 1, functions, names, numerals)

    if depth == 0 or rng.random() < 0.1:
        leaves = [variable(rng.choice(names)), node("numeral", name=rng.choice(numerals)), rng.choice([E, PI])]
        return rng.choices(leaves, weights=[5, 3, 1])[0]
    op = rng.choice(functions) if rng.random() < 0.3 else rng.choice([*"++--***//^", "neg"])
    if op == "sum":
        return summation(inner(), "i", inner(), inner())
    if op == "^":
        return inner() ** inner()
    count = 1 if op == "neg" else FUNCTIONS.get(op, 2) or rng.randint(2, 3)
    return apply(op, *(inner() for _ in range(count)))
