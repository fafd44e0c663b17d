"""From a file to its claims, with nothing decided."""

import pytest

from pacsym import check
from pacsym.claims.pool import Pool
from pacsym.documents.steps import steps_of
from pacsym.errors import InputError
from pacsym.render.text import written


@pytest.fixture
def paper(tmp_path):
    def write(text, name="paper.tex"):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def described(step):
    if step.claim is None:
        return f"{step.verdict}: {step.reason}"
    given = " if " + " and ".join(written(step.claim.given)) if step.claim.given else ""
    return f"{step.claim.links[0]}{given}{'?' * bool(step.reason)}"


DISPLAYS = {
    r"\begin{align} a &< b, \quad c^2 < d \\ &< x \end{align}": ["a < b", "c^2 < d", "b < x"],
    r"\begin{gather} a < b \\ -c < d \end{gather}": ["a < b", "-c < d"],
    r"\begin{align} a &< b \\ &\quad - c < d \end{align}": ["a < b - c", "b - c < d"],
    r"\begin{align} a^2 &< b && \text{$b^2 > a$} \\ &< c \end{align}": ["a^2 < b", "b < c"],
    r"\begin{align} a &< b \\ &\qquad \text{Lemma 2 with $x = 1$} \\ &< c \end{align}": ["a < b", "b < c"],
    r"\begin{align} a &< (b \\ &< c \\ &< d \end{align}": ["error: this '(' is never closed"] * 2 + ["c < d"],
    r"\begin{align} a &< b \\ &\quad (c + 1) \end{align}": ["error: this row could continue"],
    r"\begin{align} a &= b & c &= d \\ &= x & &= y \end{align}": ["a == b", "c == d", *["error: this row could"] * 2],
    r"\[ x^2 > x \quad (x > 1), \qquad y^2 < y \quad (y < 1) \]": ["x^2 > x if x > 1", "y^2 < y if y < 1"],
    r"\[ a^2 < b \quad (1 + x \ge e^x) \]": ["a^2 < b"],
    r"\[ a^2 < b \quad (m \ge d/x) \]": ["a^2 < b if m >= d/x"],
    r"\[ \ln x < x, x > 0 \]": ["ln(x) < x if x > 0"],
    r"\[ \forall x > 0: \quad x^3 > 0 \]": ["x^3 > 0 if x > 0"],
    r"\[ a < 1 \Rightarrow a^3 < 1 \]": ["a^3 < 1 if a < 1"],
    r"\[ a < b \quad \text{for large } b \]": ["a < b?"],
    r"\[ a < b \text{ or } b < a \]": ["skipped: a statement with 'or'"],
    r"\[ a \approx b < c \eqno(3) \]": [r"skipped: \approx", "b < c"],
    r"\[ T(n) < 2T(n-1) < 4T(n-2) \]": ["skipped: this could mean T*"] * 2,
    r"\[ \sum_{i=1}^n x_i < n \]": ["skipped: the sum runs over a sequence"],
    r"\[ \log x < x \]": [r"error: \log could mean"],
    "\\[ a < b\n\nText. \\[ c < d \\]": ["error: this display is never closed", "c < d"],
    r"\def\n{2n} \[ \frac\n3 < 2^\n \] \[ \frac\n3 < \n^2 \]": ["error: TeX takes only", "2*n/3 < 2*n^2"],
    r"{\def\q{2} \[ \q < a \]} \[ \q < a \]": ["2 < a", r"skipped: \q is not"],
    r"\def\p#1{(#1)} \def\q{\p} \[ 2\q{a + b} < c \]": ["2*(a + b) < c"],
    r"\def\r{\r x} \[ \r < 1 \] \[ a < b \]": [r"error: the macro \r expands without end", "a < b"],
    r"\def\r#1{\r{#1#1}} \[ \r a < 1 \] \[ a < b \]": ["error: a macro may expand to at most", "a < b"],
    r"\input{paper} \input{none} \[ a < b \]": ["error: paper is already being read", "error: cannot find", "a < b"],
    r"\verb|\[ 1 < 0 \]| \iffalse \[ 1 < 0 \] \else \[ a < b \] \fi": ["a < b"],
    r"\newif\ifa \atrue \ifa \[ a < b \] \else \[ 1 < 0 \] \fi \[ c < d \]": ["a < b", "c < d"],
    "% pacsym: gvien x > 0\n\\[ x > 0 \\]": ["error: cannot read this mark", "x > 0?"],
    "% pacsym: assume\n\\[ f(x) = x^2 \\] \\[ f(a + 1) > 0 \\]": ["(a + 1)^2 > 0"],
    "% pacsym: assume\n\\[ \\Pr[A] < p \\] \\[ p > 0 \\] \\[ q > 0 \\]": [r"skipped: \Pr", "p > 0?", "q > 0"],
    "\\begin{proof}\n% pacsym: given x > 0\n\\[ x > 1 \\]\\end{proof} \\[ x > 1 \\]": ["x > 1 if x > 0", "x > 1"],
    "% pacsym: skip\n": ["error: no display follows"],
    "% pacsym given x > 0\n\\[ x > 1 \\]": ["x > 1 if x > 0"],
    # No part of a display is dropped in silence.
    r"\[ x < 0,5 \] \[ x < a.b \]": ["error: this comma", "error: this dot"],
    r"\[ x < 0.\overline{3} \] \[ x < 3.14... \]": ["skipped: an accent", "skipped: ... is an ellipsis"],
    r"\[ a < 2 \quad x \]": ["skipped: what follows the wide space"],
    r"\[ \eqref{a} + x < 1 \] \[ a < b \quad \text{(by 1)} \quad + c \]": ["skipped: words or a label"] * 2,
    r"\begin{align} a &< b \\ \text{(II)} &< c \\ &< d \end{align}": ["a < b", "skipped: words or a label", "c < d"],
    r"\begin{align} a &< b \\ \text{(a)} \quad c &< d \end{align}": ["a < b", "c < d"],
    r"\begin{align} a &< b \\ \text{by 2, } c &< d \\ &< x \end{align}": ["a < b", "c < d", "d < x"],
    r"\begin{align} a &< b \\ \text{where } c &= d \\ &< x \end{align}": ["a < b if c == d", "error: this row could"],
    r"\begin{align} x^2 &< x & y &< 1 \end{align}": ["x^2 < x", "y < 1"],
    r"\[ a < b \quad \text{since } x < 1 \implies c < d \]": ["a < b"],
    r"\[ \ln|\mathcal{H}| < \left|\mathcal H\right| e^m \]": ["ln(card_H) < card_H*exp(m)"],
    r"\[ |\mathcal{H}_k| < 2^k \]": [r"skipped: \mathcal{H} is not"],
    r"\[ x < 1 \text{ if } x < 0, \quad x > 1 \text{ if } x > 5 \]": ["x < 1 if x < 0", "x > 1 if x > 5"],
    r"\[ a < b \quad \forall a > 0, b > 0, \forall c > 0 \]": ["a < b if a > 0 and b > 0 and c > 0"],
    r"\[ a < b \text{ for } a > 0, \qquad a^2 < b^2 \]": ["error: this could be a further condition"],
    r"\[ a < 2 \text{ OPT} \] \[ a < b \text{ holds} \]": ["skipped: this word could be a factor", "a < b"],
    r"\[ a^2 < b \; for \; all \; a < 0 \] \[ a^2 < b \mathrm{\ for\ } a < 0 \]": ["a^2 < b if a < 0"] * 2,
    r"\[ ax + by \quad < c \] \[ x < 1 \text{ for } x = a, b \]": ["a*x + b*y < c", "x < 1?"],
    r"\[ x != y \] \[ n!=6 \] \[ [n/2] < n \]": [r"error: this could mean \ne", "factorial(n) == 6", "skipped: these"],
    # Marks as they are typed in a comment
    "% pacsym: given mu > 0 and eta != 1\n\\[ \\mu > \\eta \\]": ["mu > eta if mu > 0 and eta != 1"],
    "% pacsym: given x > 0 or x < -1\n\\[ x > 0 \\]": ["error: cannot read this mark", "x > 0?"],
    "% % pacsym: given x > 0\n\\[ x > 0 \\]": ["x > 0"],
    # A macro means what it does in TeX, or nothing.
    r"\def\c{1} \ifx\c\undefined \def\c{2} \fi \[ \c < a \]": ["skipped: a macro here is defined"],
    r"\def\c{1} \begingroup\def\c{2}\endgroup \[ \c < a \] {\global\def\c{3}} \[ \c < a \]": ["1 < a", "3 < a"],
    r"\def\c{1} \def\set#1{\def\c{#1}} \set2 \[ \c < a \] \let\c=3 \[ \c < a \]": ["2 < a", "3 < a"],
    r"\def\c{1} \newenvironment{b}{\def\c{2}}{} \begin{b}\[ \c < a \]\end{b} \[ \c < a \]": ["2 < a", "1 < a"],
    r"\def\be{\bq} \def\bq{\begin{equation}} \be a < b \end{equation}": ["a < b"],
    r"\providecommand{\ln}{\log_2} \excludecomment{b} \begin{b}\[ 1 < 0 \]\end{b} \[ \ln a < b \]": ["ln(a) < b"],
    # Layout
    r"\begin{align} a &< b - \\ &\quad - c = \\ &= d \end{align}": ["a < b - c", "b - c == d"],
    r"\[ x^2 < y \hspace{2cm} x > 0 \] \[ x^2 < y \ \ \ x > 0 \]": ["x^2 < y if x > 0"] * 2,
    r"\[ a \;\;<\;\; 2\;\;x + \mbox{$\frac12$} \]": ["a < 2*x + 1/2"],
    r"\[ a < b \addtocounter{equation}{1}\tag{\theequation} \]": ["a < b"],
    r"\[ \begin{array}{rcl} a &<& b \\ &<& c \end{array} \]": ["a < b", "b < c"],
    r"\begin{empheq}[box=\fbox]{align} \resizebox{5cm}{!}{$a < b$} \end{empheq}": ["a < b"],
    # Signs with a second meaning
    r"\[ x > 0 \wedge y > 0 \]": ["error: this could mean 'and'"] * 2,
    r"\[ x < a \vee b < a + b \]": ["x < max(a, b)", "max(a, b) < a + b"],
    r"\[ a < b \to c < d \]": ["a < b?", r"skipped: \to", "c < d?"],
    r"\[ a \overset{d}{=} b \overset{(d)}{=} c \]": ["skipped: = marked 'd'", "b == c"],
    r"\[ a < \overset{\sim}{a} \] \[ n^{\underline k} < 1 \]": [r"skipped: \overset", "skipped: this could mean a"],
    r"\[ a \vcentcolon= b \not\le c \]": ["skipped: this is a definition", "b > c"],
    # What would be a false alarm
    r"\[ R_T < T < T^2 \]": ["skipped: no mark says what R_T", "T < T^2"],
    r"\[ < a < b \]": ["skipped: the left side", "a < b"],
    r"\[ a < b \quad \text{in expectation} \] \[ a < n \quad \text{as } n \to \infty \]": ["a < b?", "a < n?"],
    r"\[ a < n \quad \text{once } n > 5 \]": ["a < n if n > 5"],
    r"\[ a < b \text{ implies } a < 2b \] \[ a < b \text{ iff } c < d \]": ["a < 2*b if a < b", "skipped: a statement"],
    r"\[ k < n \quad k = 1, \dots, n \]": ["k < n if 1 <= k <= n"],
    r"\[ k < n \quad k = 1, \dots, n/2 \]": ["k < n?"],
    r"\[ k < n \quad \text{for all integers } k \le n \]": ["k < n?"],
    r"\[ a^2 < b \quad (ab \le 1) \]": ["a^2 < b?"],
    r"\[ a^2 < a \quad \text{for } \frac12 < a \]": ["a^2 < a if 1/2 < a"],
    r"\[ a < 2 \text{ million} \] \[ a < b \text{/2} \]": ["skipped: words or a label"] * 2,
    "% pacsym: let a_t = 1/t\n\\[ \\sum_{t=1}^n a_t < n \\]": ["sum(1/t, t, 1, n) < n"],
    "% pacsym: let a = 1/t\n\\[ \\sum_{t=1}^n a < n \\]": ["skipped: a is defined by t"],
    "% pacsym: let a = x_t\n\\[ \\sum_{t=1}^n a < n \\]": ["skipped: the sum runs over a sequence, x_t"],
    r"\[ k < n \quad \forall k \in [m] \]": ["k < n if 1 <= k <= m"],
    r"\[ k < n \quad \forall k \in \{0, 1, \dots, m\} \]": ["k < n if 0 <= k <= m"],
    r"\[ k < n \quad \forall k \in \{0, 2, \dots, m\} \]": ["k < n?"],
    r"\[ x < 2x \quad \forall x \in \mathbb{R}_{>0} \]": ["x < 2*x if x > 0"],
}


@pytest.mark.parametrize("text", DISPLAYS)
def test_what_a_display_claims(paper, text):
    """A question mark stands for a claim whose failure would be no alarm."""
    steps = list(steps_of(paper("% pacsym: given z \\in \\mathbb{R}\n" + text)))
    assert len(steps) == len(DISPLAYS[text])
    for step, wanted in zip(steps, DISPLAYS[text], strict=True):
        assert described(step) == wanted if step.claim else described(step).startswith(wanted)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("latin-1", "\r")])
def test_files_as_people_save_them(paper, encoding, ending):
    lines = ["% pacsym: given x > 0", "Müller's bound:", r"\[ x", r"< 2x \]"]
    [step] = steps_of(paper(ending.join(lines).encode(encoding)))
    assert (step.place.line, step.place.source, described(step)) == (4, r"< 2x \]", "x < 2*x if x > 0")


def test_a_paper_in_utf16_is_not_taken_to_have_no_displays(paper):
    with pytest.raises(InputError, match="save the file as UTF-8"):
        list(steps_of(paper(r"\[ x < 2x \]".encode("utf-16"))))


@pytest.mark.parametrize(
    ("mark", "wanted"),
    [
        (rb"% pacsym: given \(x > 0\)", "x < 2*x if x > 0"),
        ("% pacsym\N{FULLWIDTH COLON}given x > 0".encode(), "x < 2*x if x > 0"),
        (b"%\xa0pacsym:\xa0given x > 0", "x < 2*x if x > 0"),
        (b"% pacsym: given 2 \xd7 x > 0", "save the file as UTF-8"),
        (b"% pacsym: check\n\\[ 2 \xd7 x > 0 \\]", "error: this is not UTF-8 text; save the file as UTF-8"),
        (b"% pacsym: given x > 0; integer x", "each declaration needs a comment of its own"),
    ],
)
def test_marks_as_people_type_them(paper, mark, wanted):
    assert described(next(steps_of(paper(mark + b"\n\\[ x < 2x \\]")))).endswith(wanted)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (r"\def\a#1{}\def\b{" + r"\a{" + "x" * 9000 + "}" + "}" + r"\b" * 6000, "50,000,000 characters"),
        (r"\input{empty}" * 2001, "2,000 inputs"),
        (r"\iffalse " * 100, "the rest of the file"),
        (r"\def\a{ " * 100, "the rest of the file"),
    ],
    ids=lambda each: each[:20],
)
def test_a_paper_beyond_a_limit_is_given_up(paper, text, limit):
    paper("", "empty.tex")
    *_, last = steps_of(paper(text + r"\[ a < b \]"))
    assert last.verdict == "error" and limit in last.reason


def test_a_paper_without_displays_does_not_pass_for_checked(paper):
    [entry] = check(paper("Clearly $1 < 0$."))
    assert entry.verdict == "skipped"
    assert "inline formulas are not checked" in repr(entry)


def test_a_range_of_integers_declares_an_integer(paper):
    [step] = steps_of(paper(r"\[ k < n \quad \forall k \in [m], n \in \mathbb{Z}_{\ge 1} \]"))
    assert step.claim.integers == ("k", "n")


def test_identical_claims_are_decided_once(paper, monkeypatch):
    asked, submit = [], Pool.submit
    monkeypatch.setattr(Pool, "submit", lambda pool, request: asked.append(request["claim"]) or submit(pool, request))
    report = check(paper("\\[ x^2 \\ge 0 \\]\n$$ x^{2} \\geq 0 $$\n" * 20))
    assert [(entry.row["line"], entry.verdict) for entry in report] == [(line, "proved") for line in range(1, 41)]
    assert asked == ["x^2 >= 0"]


def test_repairs(paper):
    displays = [r"\ln x < x - 1", r"(x + 1)^2 \le x^2 + 1", r"\ln(x - 1) < x", r"\sum_{i=1}^{x} i \ge 0"]
    report = check(paper("% pacsym: given x > 0\n" + "".join(rf"\[ {each} \]" for each in displays)))
    assert [entry.row["repairs"][-1] for entry in report] == [
        {"claim": "ln(x) <= x - 1", "given": ["x > 0"], "integer": []},
        {"claim": "(x + 1)^2 <= 2*(x^2 + 1)", "given": ["x > 0"], "integer": []},
        {"claim": "ln(x - 1) < x", "given": ["x > 0", "x > 1"], "integer": []},
        {"claim": "sum(i, i, 1, x) >= 0", "given": ["x > 0"], "integer": ["x"]},
    ]


@pytest.mark.parametrize(
    "display",
    [
        r"(1-\delta)^m \le e^{-\delta m}",
        r"\ln\hat p_{t+1} < \hat p_{t+1} + \eta^*",
        r"\binom n2 \le n^2",
        r"\ln|\mathcal H| < |\mathcal H|",
    ],
)
def test_the_comments_that_are_offered_can_be_pasted(paper, display):
    [entry] = check(paper(rf"\[ {display} \]"))
    assert entry.verdict == "unchecked"
    assert [each.verdict for each in check(paper("\n".join([*entry.row["marks"], rf"\[ {display} \]"])))] == ["proved"]


def test_a_report_keeps_the_papers_text_as_text(paper, claims_file, assert_typesets):
    path = paper("\\[ x \\le \\evil{\x1b[2J} \\]\n% pacsym: check\n\\[ x^2 > 0 \\] \\[ \\ln x < x \\]")
    before = path.read_bytes()
    report = check([path, claims_file({"claim": r"$x^2 \ge 0$"})])
    assert [entry.verdict for entry in report] == ["skipped", "refuted", "unchecked", "proved"]
    assert "\x1b" not in str(report)
    assert r"\evil" not in report.latex() + report._repr_latex_()
    assert_typesets(report.latex(), notebook=report._repr_latex_())
    assert path.read_bytes() == before
