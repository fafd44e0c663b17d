"""What each character and command of a formula is: its type for the grammar, and its value."""

from pacsym.terms.names import LETTER_NAMES, LETTERS


def _alike(kind: str, *groups: str) -> dict[str, tuple[str, str]]:
    """Each group lists spellings of one symbol, and the first is its value."""
    return {spelling: (kind, group.split()[0]) for group in groups for spelling in group.split()}


def _commands(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


OPERATORS = {
    **{name: name for name in ("ln", "log", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "max", "min")},
    "arctan": "atan",
    "lg": "lg",
}
# What the printer writes with \operatorname where the usual form would be too wide for the page.
SPELLED_OUT = ("pow", "sum", "harmonic", "binomial", "atan", "abs", "floor", "ceil", "sqrt")
CLOSING = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "⌊": "⌋", "⌈": "⌉", "⟨": "⟩", "|": "|", r"\lvert": r"\rvert"}

_UNCHECKED_RELATIONS = "approx sim simeq cong equiv asymp propto ll gg lesssim gtrsim lessapprox gtrapprox to mapsto"
_UNCHECKED_RELATIONS += " rightarrow longrightarrow leftarrow gets prec succ preceq succeq preccurlyeq succcurlyeq"
_UNCHECKED_RELATIONS += " subset subseteq supset supseteq notin ni"
_INVISIBLE = "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qed qedhere relax"
_INVISIBLE += " allowbreak nobreak displaybreak protect xspace mathstrut strut ! negthinspace negmedspace negthickspace"
_INVISIBLE += " bgroup egroup aftergroup begingroup endgroup hfill small footnotesize scriptsize normalsize large /"
_INVISIBLE += " IEEEnonumber IEEEyesnumber IEEEyessubnumber mathopen mathclose middle"

SYMBOLS: dict[str, tuple[str, str]] = {
    **{letter: ("LETTER", letter) for letter in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{f"\\{name}": ("LETTER", name) for name in LETTER_NAMES},
    **{letter: ("LETTER", name) for letter, name in LETTERS.items()},
    **{f"\\{name}": ("OPERATOR", meaning) for name, meaning in OPERATORS.items()},
    r"\sum": ("OPERATOR", r"\sum"),
    **_alike("RELATION", r"< \lt \lneq \lneqq \ngeq \ngeqslant ≱", r"> \gt \gneq \gneqq \nleq \nleqslant ≰"),
    **_alike("RELATION", "= ==", r"!= \ne \neq ≠"),
    **_alike("RELATION", r"<= \le \leq \leqslant \leqq \ngtr ≤ ⩽ ≯", r">= \ge \geq \geqslant \geqq \nless ≥ ⩾ ≮"),
    **_alike("RELATION", r"\in ∈"),
    **_alike(
        "RELATION",
        r":= =: \coloneqq \eqqcolon \coloneq \vcentcolon= \triangleq \doteq",
        *_commands(_UNCHECKED_RELATIONS),
    ),
    **_alike("IMPLIES", r"\implies \Rightarrow \Longrightarrow ⇒"),
    **_alike("LOGIC", r"\iff \Leftrightarrow \Longleftrightarrow \Leftarrow \Longleftarrow \impliedby", r"\exists"),
    r"\forall": ("PROSE", "for all"),
    **_alike("SIGN", "+", "- − –"),
    **_alike("SCALE", r"* \cdot \times \cdotp \ast × · ⋅", r"/ \div \slash"),
    **_alike("LATTICE", r"\vee ∨", r"\wedge ∧"),
    **_alike("OVER", r"\over", r"\choose"),
    **_alike("OPEN", r"( \lparen", r"[ \lbrack", r"\{ \lbrace", r"⌊ \lfloor", r"⌈ \lceil", r"⟨ \langle"),
    **_alike("OPEN", r"| \vert", r"\lvert"),
    **_alike("CLOSE", r") \rparen", r"] \rbrack", r"\} \rbrace", r"⌋ \rfloor", r"⌉ \rceil", r"⟩ \rangle", r"\rvert"),
    **_alike("COMMA", ",", ";"),
    **_alike("STOP", ".", r": \colon"),
    **_alike("BANG", "!"),
    **_alike("PRIME", r"' \prime ′"),
    **_alike("STAR", r"\star"),
    **_alike("WIDE", r"\quad \qquad"),
    **_alike("TAB", "&"),
    **_alike("INFINITY", r"\infty ∞"),
}

INVISIBLE = frozenset([*_commands(_INVISIBLE), "\\\n"])
# Widths in eighteenths of a \quad. From WIDE_ENOUGH on, spaces in a row set two formulas apart.
THIN_SPACES = {
    **dict.fromkeys(_commands(", thinspace"), 3),
    **dict.fromkeys(_commands(": > medspace"), 4),
    **dict.fromkeys(_commands("; thickspace"), 5),
    **dict.fromkeys(["~", "\\ ", *_commands("enspace enskip")], 6),
}
WIDE_ENOUGH = 10
SIZES = frozenset(
    [r"\left", r"\right", r"\mleft", r"\mright"]
    + [f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")]
)
# Commands with arguments: their type, their value, and how many arguments they take.
CONSTRUCTIONS = {
    **dict.fromkeys(_commands("frac tfrac dfrac cfrac nicefrac sfrac"), ("PAIR", "/", 2)),
    **dict.fromkeys(_commands("binom tbinom dbinom"), ("PAIR", "binomial", 2)),
    **{f"\\{name}": ("ACCENT", name, 1) for name in ("hat", "bar", "tilde", "check", "breve")},
    r"\widehat": ("ACCENT", "hat", 1),
    r"\widetilde": ("ACCENT", "tilde", 1),
    r"\overline": ("ACCENT", "bar", 1),
    r"\underline": ("ACCENT", "under", 1),
    "^": ("POWER", "^", 1),
    "_": ("SUB", "_", 1),
}
# Brackets that packages such as physics and commath define, and that have no other use.
FENCES = {r"\abs": (r"\lvert", r"\rvert"), r"\floor": (r"\lfloor", r"\rfloor"), r"\ceil": (r"\lceil", r"\rceil")}
# Commands whose first so many arguments change nothing that is said.
ASIDES = {
    **dict.fromkeys(_commands("label phantom hphantom vphantom vspace color textcolor footnote noalign"), 1),
    **dict.fromkeys(_commands("stepcounter refstepcounter marginpar"), 1),
    **dict.fromkeys(_commands("addtocounter setcounter"), 2),
    **dict.fromkeys(_commands("overset underset stackrel"), 1),
}
WRAPPERS = frozenset(
    _commands("ensuremath mathrel mathbin mathord mathop mathinner boxed smash lefteqn mathclap mathllap mathrlap")
    + _commands("shoveleft shoveright underbrace overbrace")
)
# Boxes that hold text, and how many arguments come before it.
BOXES = {r"\parbox": 1, r"\scalebox": 1, r"\adjustbox": 1, r"\resizebox": 2}
UPRIGHT = frozenset(_commands("mathrm mathit mathsf mathtt operatorname"))
TEXT = frozenset(_commands("text textrm textit textsf texttt textsc textbf textup textnormal mbox hbox emph"))
_FONTS = _commands("mathbb mathcal mathbf mathscr mathfrak boldsymbol bm pmb mathds mathbbm vec")
FONTS = {font: font for font in _FONTS}
FONTS |= {r"\cal": r"\mathcal", r"\bf": r"\mathbf", r"\Bbb": r"\mathbb"}
FOREIGN = {
    r"\Pr": "a probability",
    **dict.fromkeys((r"\|", r"\lVert", r"\rVert", r"\Vert"), "a norm"),
    **dict.fromkeys(_commands("dots ldots cdots vdots dotsb dotsc dotsm") + ["..."], "an ellipsis"),
    **dict.fromkeys(_commands("int iint oint"), "an integral"),
    **dict.fromkeys(_commands("lim limsup liminf"), "a limit"),
    **dict.fromkeys(_commands("partial nabla dot"), "a derivative"),
    **dict.fromkeys(_commands("pm mp"), "a choice of sign"),
    r"\sup": "a supremum",
    r"\inf": "an infimum",
    r"\prod": "an indexed product",
}
# Environments inside a display that only arrange its rows.
ARRANGEMENTS = frozenset(("split", "aligned", "alignedat", "gathered", "multlined"))

# Around the text of an author's macro, which is one argument to a command such as \frac.
MACRO_START, MACRO_END = "\x02", "\x03"
# In place of a macro whose meaning is not known for sure.
UNREADABLE = r"\unreadablemacro"
