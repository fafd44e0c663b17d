"""Parts of a formula, with how they were written: that decides what may stand beside them."""

from __future__ import annotations

from dataclasses import dataclass, field

from pacsym.errors import InputError
from pacsym.terms.limits import require_shallow
from pacsym.terms.tex.glyphs import Glyph, NotArithmetic
from pacsym.terms.tree import Term


@dataclass(slots=True)
class Phrase:
    """`form` is one of numeral, name, fraction, bars, bracket, braces, power, factorial, closed, applied (a function
    without brackets), product, quotient, signed, sum and lattice."""

    term: Term
    form: str
    first: Glyph
    inner: Phrase | None = None  # what stands in the brackets, or under the exponent or before the !
    indices: frozenset[str] = frozenset()  # of the sums in it that no bracket ends

    def __post_init__(self) -> None:
        require_shallow(self.term, self.first.start)

    @property
    def core(self) -> Phrase:
        """The phrase without its exponent and factorial signs."""
        return self.inner.core if self.inner and self.form in ("power", "factorial") else self


@dataclass(slots=True)
class Group:
    """What stands between two brackets: phrases, with commas or relation signs between them."""

    first: Glyph
    members: list[Phrase] = field(default_factory=list)
    separators: list[Glyph] = field(default_factory=list)
    scripts: list[Group] = field(default_factory=list)  # exponents, for max(a, b)^2

    def only(self) -> Phrase:
        if not self.members:
            raise InputError("there is nothing in these brackets", position=self.first.start)
        if self.separators:
            self.listed()
            raise NotArithmetic("a list in brackets is not a real number", position=self.separators[0].start)
        return self.members[0]

    def listed(self) -> list[Term]:
        for separator in self.separators:
            if separator.type != "COMMA":
                raise NotArithmetic("a relation in brackets is not real arithmetic", position=separator.start)
        return [member.term for member in self.members]


@dataclass(slots=True)
class Operator:
    r"""A function such as `\log_2^3`, or a summation sign, that has not yet found its argument."""

    first: Glyph
    below: Group | None = None
    above: Group | None = None


Item = Phrase | Group | Operator | Glyph
