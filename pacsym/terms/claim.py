"""A claim: what `prove` is asked to decide."""

from dataclasses import dataclass

from pacsym.terms.tree import Formula, apply, forall, variable


@dataclass(frozen=True)
class Claim:
    """Every link holds for all real values of the variables that meet the hypotheses.

    `links` are the relations of a chain, in order: `0 < x <= 1` has two. `given` holds single relations too.
    """

    links: tuple[Formula, ...]
    given: tuple[Formula, ...] = ()
    integers: tuple[str, ...] = ()

    @property
    def hypotheses(self) -> tuple[Formula, ...]:
        return (*(apply("integer", variable(name)) for name in self.integers), *self.given)

    @property
    def variables(self) -> list[str]:
        names = {name for formula in (*self.links, *self.hypotheses) for name in formula.free}
        return sorted(name for name in names if "/" not in name)

    def statement(self, conclusion: Formula) -> Formula:
        """The closed formula which says that the hypotheses give `conclusion`."""
        return forall(self.variables, self.hypotheses, conclusion)
