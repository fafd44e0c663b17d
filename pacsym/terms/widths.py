r"""How wide a piece of LaTeX prints, in ems of Computer Modern, estimated without running TeX.

>>> round(math_width(r"\frac{1}{x + y}"), 1), round(math_width("x + y"), 1), round(text_width("by Lemma 2"), 1)
(2.6, 2.4, 5.7)

Estimates lean to the wide side, since an early line break does less harm than a late one.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from pacsym.terms.names import LETTER_NAMES


def _table(classes: dict[float, str]) -> dict[str, float]:
    return {symbol: width for width, symbols in classes.items() for symbol in symbols.split()}


_TEXT = _table({0.3: "i j l . , : ; ! ' [ ]", 0.4: "f r s t I ( ) -", 0.45: "c e z", 0.84: "m", 1.03: "M W"})
_TEXT |= _table({0.5: "a g o 0 1 2 3 4 5 6 7 8 9", 0.73: "w"})
_MATH = _table(
    {
        0.17: r"\,",
        0.28: r". ! ' | [ ] \lvert \rvert \; \:",
        0.39: "( ) i l t",
        0.45: r", ; c \lfloor \rfloor \lceil \rceil \epsilon \ell",
        0.5: r"0 1 2 3 4 5 6 7 8 9 / \{ \} e g j o q r s z \delta",
        0.54: "a b d p y",
        0.75: r"w \cdot",
        0.88: "m",
        1.0: r"\quad",
        1.1: "M W",
        1.23: r"+ - \times \pm",
        1.34: r"= < > \le \leq \ge \geq \ne \neq \in \to \mapsto \approx",
        2.0: r"\qquad",
        2.8: r"\implies",
    }
)
_MATH |= {f"\\{name}": 0.85 if name[0].isupper() else 0.66 for name in LETTER_NAMES if f"\\{name}" not in _MATH}
# What a command adds to the delimiter after it, or to its arguments.
_MATH |= _table({0.0: r"\mathrm \mathit \mathbf \mathbb \mathcal \hat \bar \tilde \! &", 0.2: r"\operatorname \big"})
_MATH |= _table({0.5: r"\left \right", 0.4: r"\biggl \biggr \bigg", 1.05: r"\sqrt"})
_MATH |= _table({1.17: r"\ln", 1.65: r"\log \sin \cos", 1.9: r"\exp \tan \Pr", 2.2: r"\max \min \sinh \cosh"})
_MATH |= _table({2.45: r"\tanh", 3.1: r"\arctan", 1.8: r"\sum"})
_STACKED = {r"\frac": 0.24, r"\tfrac": 0.24, r"\dfrac": 0.24, r"\binom": 1.5}
_TEXT_COMMANDS = (r"\text", r"\textrm", r"\textit", r"\texttt", r"\textbf", r"\mbox")
_SCRIPT_SCALE = 0.82  # small type is cut wide
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)


@dataclass
class _Group:
    opened_by: str  # the token before its brace
    is_text: bool
    width: float = 0.0
    above: float | None = None  # the numerator's width, if this is a denominator


def text_width(tex: str) -> float:
    return math_width(rf"\text{{{tex}}}")


@lru_cache(maxsize=4096)
def math_width(tex: str) -> float:
    groups = [_Group("", is_text=False)]
    previous, above = "", None
    for token in _TOKEN.findall(tex):
        group = groups[-1]
        if token == "{":
            groups.append(_Group(previous, group.is_text or previous in _TEXT_COMMANDS, above=above))
            above = None
        elif token == "}" and len(groups) > 1:
            groups.pop()
            if group.opened_by in _STACKED:
                above = group.width
                groups[-1].width += _STACKED[group.opened_by]
            elif group.opened_by in ("^", "_"):
                groups[-1].width += group.width * _SCRIPT_SCALE + 0.05
            else:
                groups[-1].width += max(group.width, group.above or 0.0)
        elif token == "$":
            group.is_text = not group.is_text
        elif token not in ("^", "_", *_STACKED, *_TEXT_COMMANDS):
            group.width += _symbol_width(token, group.is_text)
        previous = token
    return sum(group.width for group in groups)


def _symbol_width(token: str, is_text: bool) -> float:
    if token.isspace() or token in ("~", "\\ "):
        return 0.34 if is_text or not token.isspace() else 0.0
    if len(token) > 1:
        return _MATH.get(token, 1.0 if len(token) > 2 else 0.6)
    if is_text:
        return _TEXT.get(token, 0.56 if token.islower() else 0.78)
    return _MATH.get(token, 0.6 if token.islower() else 0.88)
