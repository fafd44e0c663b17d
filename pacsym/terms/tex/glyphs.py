r"""LaTeX as the symbols that it puts on the page. Sizes, labels and styles go, and every argument gets braces.

>>> print(*(glyph.value for glyph in glyphs(r"\left| \tfrac12 x \right| \overset{(a)}{\leq} e^y \label{a}")))
\lvert / { 1 } { 2 } x \rvert <= e ^ { y }

What cannot be read becomes a glyph of type FAULT, so that it spoils only the side of a chain in which it stands.
"""

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from pacsym.errors import InputError
from pacsym.terms.decimals import hundredth
from pacsym.terms.limits import MAX_BRACES, require_short
from pacsym.terms.names import LETTER_NAMES
from pacsym.terms.pasted import ordinary
from pacsym.terms.tex import symbols
from pacsym.terms.tex.symbols import MACRO_END, MACRO_START, SYMBOLS
from pacsym.terms.tokens import Token, ambiguous
from pacsym.terms.tree import NEGATION


class NotArithmetic(InputError):
    """The formula may be perfectly clear, but it is about more than real numbers and known functions."""


@dataclass(slots=True)
class Glyph(Token):
    spaced: bool = False  # a thin space stands before it
    meaning: Any = None  # the error of a FAULT; later, what a name or an operator stands for


_NEXT = re.compile(
    r"""(?:\s|%.*)*+
    ( \\vcentcolon= | \\[A-Za-z]+ | \\[\s\S] | [A-Za-z]+ | [0-9]+(?:(?:\{,\}|\\,)[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?
    | \.[0-9]+ | :=|=:|<=|>=|== | \.\.\. | . | \Z )""",
    re.VERBOSE,
)
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_OPTION = re.compile(r"\*?(?:\[[^\[\]]*\])?")
_ROW_OPTION = re.compile(r"\*?(?:\s*\[\s*-?[0-9.]*\s*(?:[a-z]{2}|\\[a-z]+)\s*\])?")
_DIMENSION = re.compile(r"\s*-?[0-9.]+\s*[a-z]{2}")
_SCIENTIFIC = re.compile("[eE][-+]?[0-9]+")
_FUNCTION_WORD = re.compile("|".join(sorted({*symbols.OPERATORS, "sqrt"} - {"lg"}, key=len, reverse=True)))
_WORDS = frozenset(("err", "opt", "OPT", "Var", "var", "Cov", "gap", "Reg", "dim", "eps", "abs", "Pr", "VC", "pi"))
_WORDS |= {"ALG", "ERM", "MSE", "REG", "UCB", "LCB", "sup", "inf", "det", "lim", "mod", "lg"}
_WORDS |= {name for name in LETTER_NAMES if len(name) == 3}
_BEFORE_BRACKETS = re.compile(r"\s*(?:\\left|\\[Bb]igg?l?)?(?:[(\[]|\\\{)")
_PERCENT = re.compile(r"(?:\s|~|\\[,; ])*+(?:\\%|\\text\{\s*\\%\})")
_LONGEST_PRODUCT = 3  # letters typed without a space; more are likely a word
_CONNECTIVES = frozenset(("and", "or", "for", "if", "when", "whenever", "where", "with", "since", "as", "by", "then"))
_SPACE = re.compile(r"\s*(?:~|\\[ ;:]|\\q?quad)")
_NOT_EQUAL = re.compile(r"\s!=|.!=\s*0(?![.0-9])")
_DECORATED = re.compile(r"[\s{\x02\x03]*(\\[A-Za-z]+|.?)")
# Over a relation sign, these make it another relation: in distribution, in doubt, with high probability.
_QUALIFIER = re.compile(r"[dDP?!]|a\.?s\.?|w\.?h\.?p\.?|w\.p\..*|i\.?i\.?d\.?|.*to\\infty")
_UNPRINTED = re.compile(r"\\(?:text|math)[a-z]*|\\rm|\\[,; ]|[\s{}$\x02\x03]")
_GAP = re.compile(r"\s*(?:(?:[1-9]|0?\.[3-9])[0-9.]*\s*(?:cm|em|in)|[1-9][0-9]+\s*(?:pt|mm|mu)|[3-9]\s*mm|\\fill)")
_ONLY_A_FORMULA = re.compile(r"\$[^$]+\$")
_BEFORE_A_TERM = ("RELATION", "SIGN", "SCALE", "OPEN", "CLOSE", "LETTER", "NUMERAL")
_BRACED_SYSTEM = re.compile(r"\s*\\\{(?=\s*\\begin\{(?:aligned|gathered|array)\}.*\\right\s*\.)", re.DOTALL)
_REST_OF_GROUP = re.compile(r"[^{}]*+(?=\})")
_BARE_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")


def glyphs(text: str, variables: Container[str] = ()) -> list[Glyph]:
    """A long run of letters is a product only if all are known `variables`."""
    require_short(text)
    scanner = _Scanner(ordinary(text), variables)
    scanner.until("")
    return scanner.found


def group_end(found: list[Glyph], start: int) -> int:
    """The index after the brace that closes the one at `start`."""
    depth = 0
    for index in range(start, len(found)):
        depth += (found[index].value == "{") - (found[index].value == "}")
        if depth <= 0:
            return index + 1
    return len(found)


def _ends_in_a_function(found: list[Glyph]) -> bool:
    r"""As `\ln` and `\log_2` do."""
    kinds = [glyph.type for glyph in found[-5:]]
    return kinds[-1] == "OPERATOR" or kinds[:2] == ["OPERATOR", "SUB"]


class _Scanner:
    def __init__(self, text: str, variables: Container[str]) -> None:
        self.text, self.at, self.start, self.variables = text, 0, 0, variables
        self.found: list[Glyph] = []
        self.spaced, self.depth = False, 0
        self.is_array = False  # the whole formula is set in one

    def take(self) -> str:
        match = _NEXT.match(self.text, self.at)
        assert match
        self.start, self.at = match.span(1)
        return match[1]

    def peek(self) -> str:
        match = _NEXT.match(self.text, self.at)
        return match[1] if match else ""

    def skip(self, pattern: re.Pattern[str]) -> bool:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return bool(match)

    def put(self, kind: str, value: str, meaning: object = None) -> None:
        self.found.append(Glyph(kind, value, self.start, self.at, self.spaced, meaning))
        self.spaced = False

    def fault(self, reason: str, kind: type[InputError] = InputError) -> None:
        self.put("FAULT", self.text[self.start : self.at], kind(reason, position=self.start))

    def until(self, closing: str) -> None:
        opened = self.start
        self.depth += 1
        if self.depth > MAX_BRACES:
            raise InputError(f"braces may be nested at most {MAX_BRACES} deep", position=opened)
        while (word := self.take()) != closing:
            if not word:
                raise InputError(f"the '{closing}' that should close this is missing", position=opened)
            self.unit(word)
        self.depth -= 1

    def unit(self, word: str) -> None:
        """One symbol, or one command with its arguments."""
        if word == "!" and _NOT_EQUAL.match(self.text, max(0, self.start - 1)):
            self.fault(r"this could mean \ne or, as it prints, a factorial; write the one you mean")
        elif word in SYMBOLS:
            self.put(*SYMBOLS[word])
        elif word in symbols.CONSTRUCTIONS:
            kind, value, count = symbols.CONSTRUCTIONS[word]
            self.put(kind, value)
            self.arguments(count)
        elif word[-1] in "0123456789" and word[0] != "\\":
            self.numeral(word)
        elif word == "{":
            self.group()
        elif word[0] == "\\" or word in ("~", "..."):
            self.command(word)
        elif word.isascii() and word.isalpha():
            self.letters(word)
        elif word == "}":
            raise InputError("this '}' closes nothing", position=self.start)
        elif word not in (MACRO_START, MACRO_END):
            self.fault(f"cannot read {word!r}")

    def numeral(self, word: str) -> None:
        if exponent := _SCIENTIFIC.match(self.text, self.at):
            product = f"{word}*e{exponent[0][1:] if exponent[0][1] in '+-' else '*' + exponent[0][1:]}"
            self.put("FAULT", word, ambiguous(f"the number {word}{exponent[0]}", product, self.start))
        elif re.match(r"\{,\}[0-9]|,0[0-9]{2}", self.text[self.at : self.at + 4]):
            self.fault("write a number with a decimal point, and with {,} only between thousands")
        else:
            decimal = "0" * (word[0] == ".") + word.replace("{,}", "").replace(r"\,", "")
            self.put("NUMERAL", hundredth(decimal) if self.skip(_PERCENT) else decimal)

    def letters(self, word: str) -> None:
        """Letters are a product, unless they spell a word. In a subscript, the fault's value is that word."""
        is_called = _BEFORE_BRACKETS.match(self.text, self.at)
        if self.is_prose(word):
            self.put("PROSE", word)
        elif word != "lg" and (word in symbols.OPERATORS or (is_called and word in ("sqrt", "abs"))):
            self.put("OPERATOR", symbols.OPERATORS.get(word, word))
        elif is_called and word[1:] in ("ln", "log", "exp"):  # nlog(n)
            self.at = self.start + 1
            self.put("LETTER", word[0])
        elif function := _FUNCTION_WORD.search(word):
            self.fault(rf"this could mean \{function[0]} or {'*'.join(function[0])}; a function needs its backslash")
        elif word in _WORDS or (len(word) > _LONGEST_PRODUCT and not all(each in self.variables for each in word)):
            self.fault(rf"this could mean one name, \mathrm{{{word}}}, or {'*'.join(word)}; write the one you mean")
        else:
            for position, letter in enumerate(word, self.start):
                self.start, self.at = position, position + 1
                self.put("LETTER", letter)

    def is_prose(self, word: str) -> bool:
        r"""As in `x < 1 \; for \; x < 0`. Only printed spaces make prose of what is as likely a product: `ax + by`."""
        if word not in _CONNECTIVES and word != "all":
            return False
        follows_a_space = self.spaced or not self.found or self.found[-1].type in ("WIDE", "COMMA", "PROSE")
        around = self.text[self.start - 1 : self.start] + self.text[self.at : self.at + 1]
        return (follows_a_space and bool(_SPACE.match(self.text, self.at))) or (
            word not in ("as", "by") and around.isspace()
        )

    def group(self) -> None:
        """Braces that are no argument. Around a single symbol or nothing, as in `{-}` and `{}`, they only space it."""
        first, spaced = len(self.found), self.spaced
        self.braced("}")
        inner = self.found[first + 1 : -1]
        # The author of \ln{2}x has set the x apart, although the page does not show it.
        self.spaced = bool(inner) and first > 0 and self.found[first - 1].type in ("OPERATOR", "CLOSE")
        if self.spaced and self.peek() == "^" and _ends_in_a_function(self.found[:first]):
            return  # in \ln{x}^2, they leave open what is squared
        if len(inner) <= 1 or inner[0].type in ("PROSE", "ACCENT") and len(inner) <= 4:
            self.found[first:] = inner
            if inner:
                inner[0].spaced = spaced

    def braced(self, closing: str) -> None:
        self.put("OPEN", "{")
        self.until(closing)
        self.put("CLOSE", "}")

    def arguments(self, count: int) -> None:
        is_script, cut = self.found[-1].type in ("POWER", "SUB"), ""
        for _ in range(count):
            word, cut = self.take(), ""
            while word == MACRO_END:
                word = self.take()
            if word == "{" or (word == MACRO_START and not is_script):
                self.braced("}" if word == "{" else MACRO_END)
                continue
            from_macro = word == MACRO_START
            word = self.take() if from_macro else word
            if word in ("", "}", "^", "_", "&", "\\\\"):
                self.at = self.start
                self.fault("an argument is missing here")
                return
            if len(word) > 1 and word[0] != "\\":  # TeX takes one character
                word, cut, self.at = word[0], word, self.start + 1
            self.put("OPEN", "{")
            self.nested(word)
            self.put("CLOSE", "}")
            if from_macro and self.peek() != MACRO_END:
                self.fault("TeX takes only the first symbol of this macro as the script; add braces")
        if cut and (not cut.isalpha() or cut in symbols.OPERATORS and is_script and cut != "ln"):
            self.fault(f"this could mean {{{cut}}} or, as TeX prints it, {{{cut[0]}}} before {cut[1:]}; add braces")

    def nested(self, word: str) -> None:
        self.depth += 1
        if self.depth > MAX_BRACES:
            raise InputError(f"commands may be nested at most {MAX_BRACES} deep", position=self.start)
        if word.isascii() and word.isdigit():
            self.put("NUMERAL", word)
        else:
            self.unit(word)
        self.depth -= 1

    def raw(self) -> str:
        """An argument as it was typed."""
        start, word = self.start, self.take()
        while word in (MACRO_START, MACRO_END):
            word = self.take()
        opened, self.start = self.start, start
        if word != "{":
            self.at = opened + 1 if word.isalnum() else self.at
            return self.text[opened : self.at]
        depth = 0
        for brace in _BRACES.finditer(self.text, opened):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                self.at = brace.end()
                return self.text[opened + 1 : brace.start()]
        raise InputError("the '}' that should close this is missing", position=opened)

    def command(self, word: str) -> None:
        if word in symbols.SIZES:
            self.delimiter(word)
        elif word in symbols.THIN_SPACES:
            width = symbols.THIN_SPACES[word]
            while self.peek() in symbols.THIN_SPACES:
                width += symbols.THIN_SPACES[self.take()]
            self.space(is_wide=width >= symbols.WIDE_ENOUGH)
        elif word in symbols.INVISIBLE:
            pass
        elif word in ("\\\\", r"\cr"):
            self.put("ROW", "\\\\")
            self.skip(_ROW_OPTION)
        elif word == r"\sqrt":
            self.root()
        elif word in symbols.ASIDES:
            self.aside(word)
        elif word in symbols.UPRIGHT or word in symbols.TEXT:
            self.skip(_OPTION)
            self.word(self.raw(), prose=word in symbols.TEXT)
        elif word in (r"\rm", r"\sf", r"\it", r"\tt") and (rest := _REST_OF_GROUP.match(self.text, self.at)):
            self.at = rest.end()
            self.word(rest[0], prose=False)
        elif word in symbols.FONTS:
            name = f"{symbols.FONTS[word]}{{{self.raw().strip()}}}"
            self.put("FAULT", name, NotArithmetic(f"{name} is not a real variable", position=self.start))
        elif word in symbols.WRAPPERS:
            self.wrapper(word)
        else:
            self.rare_command(word)

    def space(self, is_wide: bool) -> None:
        if is_wide:
            self.put("WIDE", r"\quad", "improvised")
        self.spaced = True

    def rare_command(self, word: str) -> None:
        if word in (r"\begin", r"\end"):
            self.environment(word)
        elif word in (r"\tag", r"\eqref", r"\ref", r"\cite"):
            self.skip(_OPTION)
            self.raw()
            self.put("WIDE", r"\quad", "reference" if word.endswith("ref") else None)
        elif word in (r"\intertext", r"\shortintertext"):
            self.put("INTERTEXT", self.raw())
        elif word in (r"\hspace", r"\kern", r"\mkern", r"\hskip", r"\mskip", r"\mspace", r"\MoveEqLeft"):
            self.skip(_OPTION)
            is_wide = _GAP.match(self.text, self.at + self.text.startswith("{", self.at))
            self.raw() if word.endswith("space") else self.skip(_DIMENSION)
            self.space(bool(is_wide))
        elif word in (r"\eqno", r"\leqno"):
            self.put("PROSE", "eq")
        elif word in symbols.BOXES:
            self.skip(_OPTION)
            for _ in range(symbols.BOXES[word]):
                self.raw()
            self.prose(self.raw())
        elif word == r"\not" and SYMBOLS.get(self.peek(), ("", ""))[0] == "RELATION":
            sign = SYMBOLS[self.take()][1]
            self.put("RELATION", NEGATION.get("==" if sign == "=" else sign, word + sign))
        elif word in symbols.FENCES:
            self.fenced(*symbols.FENCES[word])
        elif word in (r"\land", r"\lor"):
            self.put("LATTICE", r"\wedge" if word == r"\land" else r"\vee", "logical")
        elif word == symbols.UNREADABLE:
            self.fault("a macro here is defined in a way that pacsym cannot follow", NotArithmetic)
        elif word in symbols.FOREIGN:
            self.fault(f"{word} is {symbols.FOREIGN[word]}, which is not real arithmetic", NotArithmetic)
        else:
            self.fault(f"{word} is not a command of real arithmetic that pacsym knows", NotArithmetic)

    def delimiter(self, size: str) -> None:
        following = self.peek()
        if not self.found and self.skip(_BRACED_SYSTEM):
            return
        if following[:1] == ".":
            self.take()
            self.at = self.start + 1
        elif following in ("|", r"\vert") and size.endswith(("left", "l", "right", "r")):
            self.take()
            self.put(*SYMBOLS[r"\lvert" if size.endswith(("left", "l")) else r"\rvert"])
        elif following in ("<", ">"):
            self.put(*SYMBOLS[r"\langle" if self.take() == "<" else r"\rangle"])

    def fenced(self, opening: str, closing: str) -> None:
        self.skip(_OPTION)
        if self.peek() != "{":
            self.fault("the argument of this command needs braces")
            return
        self.put(*SYMBOLS[opening])
        self.take()
        self.until("}")
        self.put(*SYMBOLS[closing])

    def root(self) -> None:
        if self.peek() == "[":
            self.put("PAIR", "root")
            self.take()
            self.braced("]")
        else:
            self.put("SQRT", "sqrt")
        self.arguments(1)

    def aside(self, word: str) -> None:
        self.skip(_OPTION)
        notes = [self.raw() for _ in range(symbols.ASIDES[word])]
        if word in (r"\overset", r"\underset", r"\stackrel"):
            self.stacked(word, notes[0])

    def stacked(self, word: str, note: str) -> None:
        """A note on a relation sign is a label or a reason. On a letter or a function, it changes the meaning."""
        under = _DECORATED.match(self.text, self.at)
        assert under
        kind, sign = SYMBOLS.get(under[1], ("", ""))
        shown = _UNPRINTED.sub("", note)
        if kind in ("LETTER", "OPERATOR"):
            self.fault(f"{word} is read only on a relation sign", NotArithmetic)
        elif sign == "=" and re.search(r"def\b|\\triangle|\\Delta", note):
            self.raw()
            self.put("RELATION", ":=")
        elif kind == "RELATION" and _QUALIFIER.fullmatch(shown):
            self.raw()
            self.put("RELATION", f"{sign} marked '{shown}'")

    def wrapper(self, word: str) -> None:
        """Its argument stands as if the command were not there. A drawn brace or box also groups it."""
        if self.peek() != "{":
            return
        self.take()
        first = len(self.found)
        self.braced("}")
        holds_relation = any(glyph.type == "RELATION" for glyph in self.found[first:])
        if word in (r"\underbrace", r"\overbrace", r"\boxed") and not holds_relation:
            self.found[first].meaning = "drawn"
        else:
            del self.found[first], self.found[-1]
        if word.endswith("brace") and self.peek() in ("_", "^"):
            self.take()
            self.raw()

    def word(self, content: str, prose: bool) -> None:
        """Upright letters are a function, a name, or prose, which may have formulas between dollars in it."""
        prose = prose or _SPACE.sub(" ", content).strip().partition(" ")[0] in _CONNECTIVES
        name = content.strip() if prose else re.sub(r"\\[,!]|[\s\x02\x03]", "", content)
        if name in symbols.OPERATORS or (name in symbols.SPELLED_OUT and not prose):
            self.put("OPERATOR", symbols.OPERATORS.get(name, name))
        elif _BARE_WORD.fullmatch(name) and name not in _CONNECTIVES and (name == content or not prose):
            self.put("WORD", name, "text" if prose else None)
        elif not prose:
            self.put("FAULT", name, NotArithmetic(f"{name} is not a real variable", position=self.start))
        elif not name:
            self.spaced = True
        elif (
            self.found
            and self.found[-1].type in _BEFORE_A_TERM
            and not self.spaced
            and _ONLY_A_FORMULA.fullmatch(content)
        ):
            self.inner(self.at - len(content), self.at - 2)  # \mbox{$\frac12$} is an old way to get a small fraction
        else:
            self.prose(content)

    def prose(self, content: str) -> None:
        end, offset = self.at, self.at - 1 - len(content)
        for number, part in enumerate(re.finditer(r"(?:^|(?<!\\)\$|\\[()])((?:\\[^()]|[^$\\])*)", "$" + content)):
            if number == 0:
                continue  # the empty match before the dollar that was put in front
            if number % 2:
                self.put("PROSE", part[1])
                continue
            self.inner(offset + part.start(1) - 1, offset + part.end(1) - 1)
        self.at = end

    def inner(self, start: int, end: int) -> None:
        scanner = _Scanner(self.text[:end], self.variables)
        scanner.at, scanner.depth = start, self.depth + 2
        scanner.until("")
        self.found += scanner.found

    def environment(self, word: str) -> None:
        name = self.raw()
        if name in symbols.ARRANGEMENTS:
            if word == r"\begin":
                self.skip(re.compile(r"\s*\[[tbc]\]"))
            if word == r"\begin" and name == "alignedat":
                self.raw()
        elif name == "array" and (not self.found if word == r"\begin" else self.is_array):
            if word == r"\begin":
                self.skip(_OPTION)
                self.raw()
            self.is_array = True
        elif word == r"\begin" and (end := self.text.find(rf"\end{{{name}}}", self.at)) >= 0:
            self.at = end + len(rf"\end{{{name}}}")
            self.fault(f"the environment {name} is not real arithmetic", NotArithmetic)
        else:
            self.fault(f"{word}{{{name}}} has no partner")
