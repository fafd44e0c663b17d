"""A form as a nonnegative combination of given ones. HiGHS picks them in floating point; the weights are then exact."""

from dataclasses import dataclass

from flint import fmpq, fmpq_mat

from pacsym.kernel.form import Form
from pacsym.search.forms import product
from pacsym.terms.tree import Term


@dataclass(frozen=True)
class Product:
    form: Form
    factors: tuple[tuple[Form, int], ...]  # with their exponents
    degree: int
    strict: bool = False
    signed: bool = True  # False for a multiple of an equation, whose weight may be negative

    def __mul__(self, other: "Product") -> "Product":
        strict, signed = self.strict and other.strict, self.signed and other.signed
        return Product(self.form * other.form, self.factors + other.factors, self.degree + other.degree, strict, signed)

    @property
    def written(self) -> Term:
        return product(fmpq(1), [(factor.term, exponent) for factor, exponent in self.factors])


def weights_for(target: Form, columns: list[Product], strict: bool) -> list[tuple[fmpq, Product]]:
    """Weighted products that sum to `target`, one of them strictly positive if `strict`. Empty if none are found."""
    import highspy

    rows = {monomial: k for k, monomial in enumerate(dict.fromkeys(m for c in columns for m in c.form.monomials))}
    everything = [target, *(column.form for column in columns)]
    if not rows.keys() >= target.monomials.keys() or any(
        c.height_bits() > 45 for f in everything for c in f.monomials.values()
    ):
        return []
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("simplex_iteration_limit", 3000)
    wanted = [float(target.monomials.get(monomial, 0)) for monomial in rows]
    # The last row asks for some weight on a strictly positive product.
    solver.addRows(len(rows) + 1, [*wanted, 1e-4 * strict], [*wanted, highspy.kHighsInf], 0, [], [], [])
    for column in columns:
        entries = {rows[m]: float(c) for m, c in column.form.monomials.items()} | {len(rows): float(column.strict)}
        cost, low = (1.0, 0.0) if column.signed else (0.0, -highspy.kHighsInf)
        solver.addCol(cost, low, highspy.kHighsInf, len(entries), list(entries), list(entries.values()))
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return []
    chosen = [
        (value, column)
        for value, column in zip(solver.getSolution().col_value, columns, strict=True)
        if abs(value) > 1e-10
    ]
    return _exactly(target, sorted(chosen, key=lambda entry: -abs(entry[0])))


def _exactly(target: Form, chosen: list[tuple[float, Product]]) -> list[tuple[fmpq, Product]]:
    """Exact weights near the given ones. A weight that the equations leave free is rounded."""
    forms = [*(column.form for _, column in chosen), target]
    rows = list(dict.fromkeys(monomial for form in forms for monomial in form.monomials))
    reduced, rank = fmpq_mat([[form.monomials.get(monomial, 0) for form in forms] for monomial in rows]).rref()
    weights = [fmpq(round(value * 10**6), 10**6) for value, _ in chosen]
    for row in reduced.tolist()[:rank]:
        pivot = next(k for k, entry in enumerate(row) if entry)
        if pivot == len(chosen):
            return []
        weights[pivot] = row[-1] - sum((row[k] * weights[k] for k in range(pivot + 1, len(chosen))), fmpq(0))
    return [(weight, column) for weight, (_, column) in zip(weights, chosen, strict=True) if weight]
