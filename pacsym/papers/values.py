"""The papers' constants, evaluated."""

from __future__ import annotations

from dataclasses import dataclass
from textwrap import wrap

from pacsym.papers.digits import Constant, decimal, written_out
from pacsym.render.lines import LABEL_WIDTH, WIDTH, field, heading
from pacsym.terms.latex import latex
from pacsym.terms.notation import escape
from pacsym.terms.substitution import unfolded
from pacsym.terms.sympy_bridge import Expression
from pacsym.terms.sympy_export import to_sympy
from pacsym.terms.tree import Term

_MARGIN_DIGITS = 4
_DIGITS_ON_A_LINE = 50


@dataclass(frozen=True, repr=False)
class Value:
    """`margin` is the distance from the value to the number that the paper printed."""

    constant: Constant
    value: str
    margin: str | None

    @staticmethod
    def of(constant: Constant, digits: int) -> Value:
        form, printed = constant.form, constant.printed
        margin = None if printed is None else decimal(printed - form, _MARGIN_DIGITS).lstrip("-")
        return Value(constant, decimal(form, digits), margin)

    @property
    def id(self) -> str:
        return self.constant.id

    @property
    def closed_form(self) -> Expression:
        """As a SymPy expression."""
        return to_sympy(written_out(self.constant.form))

    @property
    def _formula(self) -> Term:
        """The closed form, in which a term of a sequence is given by the one before."""
        form = self.constant.form
        body = unfolded(form) if form.op == "call" else None
        return form if body is None else written_out(body, sequences=False)

    def json(self) -> dict[str, str | None]:
        printed = None if self.constant.printed is None else repr(self.constant.printed)
        closed_form = repr(written_out(self.constant.form))
        return {
            "id": self.id,
            "value": self.value,
            "closed_form": closed_form,
            "printed": printed,
            "margin": self.margin,
        }

    def __repr__(self) -> str:
        lines = [heading(self.id, self.constant.meaning), field("form", repr(self._formula))]
        lines.append(field("value", " ".join(wrap(self.value, WIDTH - LABEL_WIDTH))))
        lines += [field("printed", f"{self.constant.printed}, a margin of {self.margin}")] if self.margin else []
        return "\n".join(lines)

    def latex(self) -> str:
        first, *rest = wrap(self.value, _DIGITS_ON_A_LINE)
        digits = " \\\\\n".join([rf"&\approx {first}", *(rf"&\qquad {line}" for line in rest)])
        formula = latex(self._formula, self.constant.vocabulary.notation)
        text = f"\\noindent {escape(self.constant.meaning.capitalize())} (\\texttt{{{escape(self.id)}}}) is\n"
        text += f"\\begin{{align*}}\n&{formula} \\\\\n{digits}.\n\\end{{align*}}"
        if self.constant.printed is not None:
            text += f"\nThe paper has ${latex(self.constant.printed)}$, a margin of ${self.margin}$."
        return text

    def _repr_latex_(self) -> str:
        return rf"$${latex(self._formula, self.constant.vocabulary.notation)} \approx {self.value}$$"


class Values(tuple[Value, ...]):
    def json(self) -> list[dict[str, str | None]]:
        return [value.json() for value in self]

    def latex(self) -> str:
        return "\n\n".join([r"\begingroup\allowdisplaybreaks", *(value.latex() for value in self), "\\endgroup\n"])

    def _repr_latex_(self) -> str:
        return "\n".join(value._repr_latex_() for value in self)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))
