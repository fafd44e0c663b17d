"""The names of variables: Greek letters, subscripts and primes.

>>> spelled_out("ε₁"), spelled_out("c_{12}"), parts("eps_ub'"), is_one_letter("delta2"), is_one_letter("gap")
('epsilon_1', 'c_12', ('eps', '_ub', "'"), True, False)
"""

import re
import unicodedata

_SMALL = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi"
_CAPITAL = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
LETTERS = {
    **dict(zip("αβγδεζηθικλμνξπρστυφχψω", [*_SMALL.split(), "omega"], strict=True)),
    **dict(zip("ΓΔΘΛΞΠΣΥΦΨΩ", _CAPITAL.split(), strict=True)),
    "ϵ": "epsilon",
    "ϑ": "theta",
    "ϕ": "phi",
    "ϱ": "rho",
    "\N{MICRO SIGN}": "mu",
    "ℓ": "ell",
}
# Each of these is also the name of a LaTeX command.
LETTER_NAMES = frozenset({*LETTERS.values(), "varepsilon", "vartheta", "varphi", "varrho"})

_LIKE_FUNCTIONS = frozenset((*"fghFGHPE", "phi", "varphi", "psi", "Phi", "Psi", "Gamma", "zeta", "ell"))
ASYMPTOTIC = ("O", "o", "O_tilde", "Omega", "Theta", "Omega_tilde", "Theta_tilde", "omega")
IN_A_SUBSCRIPT = {"+": "_plus_", "-": "_minus_", ",": "_", "{": "", "}": ""}

_GREEK = f"[{''.join(LETTERS)}]"
_LOWERED = "[₀-₉ₐₑₒₓₕ-ₜᵢᵣᵤᵥⱼ]+"
_INDEX = f"(?:[A-Za-z0-9]+|{_GREEK})"
_SUBSCRIPT = rf"_(?:{_INDEX}|\{{{_INDEX}(?:[-+,]{_INDEX})*\}})|(?>{_LOWERED})"
# A Greek character is a whole name, so `εm` is two names where `em` is one.
NAME = rf"(?:[A-Za-z][A-Za-z0-9]*|{_GREEK}[0-9]*)(?:{_SUBSCRIPT})*['′]*"

_SPELLING = str.maketrans({**LETTERS, **IN_A_SUBSCRIPT, "′": "'"})
_PARTS = re.compile("([A-Za-z]*)(.*?)('*)", re.DOTALL)


def spelled_out(name: str) -> str:
    """The ASCII form of a name that matches `NAME`."""
    if name.isascii() and "{" not in name:
        return name
    return unicodedata.normalize("NFKC", re.sub(_LOWERED, r"_\g<0>", name).translate(_SPELLING))


def parts(name: str) -> tuple[str, str, str]:
    """The leading letters, the final primes, and between them whatever else there is."""
    match = _PARTS.fullmatch(name)
    assert match
    return match[1], match[2], match[3]


def is_one_letter(name: str) -> bool:
    """Whether a mathematician would write this name as a single letter, perhaps decorated."""
    stem = parts(name)[0]
    return len(stem) == 1 or stem in LETTER_NAMES or stem == "eps"


def suggests_a_function(name: str) -> bool:
    """Whether this letter before brackets is more often a function than a factor."""
    return parts(name)[0] in _LIKE_FUNCTIONS or name in ASYMPTOTIC
