"""One or two claims of each kind that the search is built for."""

import pytest

from pacsym.kernel import certificate
from pacsym.kernel.facts import Facts
from pacsym.search.decide import decide
from pacsym.search.tidy import tidied
from pacsym.terms.formulas import read_claim
from pacsym.terms.reader import read_term

# claim | hypotheses | whole variables
TRUE = {
    "factors": "x/(1 + x) <= x | x > -1",
    "shifting": "a + b <= a*b | a >= 2, b >= 2",
    "squares": "(a*x + b*y)^2 <= (a^2 + b^2)*(x^2 + y^2)",
    "products": "a/(b + c) + b/(c + a) + c/(a + b) >= 3/2 | a > 0, b > 0, c > 0",
    "linear": "x + y + z <= 3 | x + y <= 2, y + z <= 2, x + z <= 2",
    "densely linear": "4*a + 3*b + 3*c + 4*d + 3*f + 4*g <= 6 | a + 2*b - c + d + g <= 1, 2*a - b + c + f <= 1,"
    " b + 3*c - d + 2*g <= 1, c + 2*d - f - a <= 1, a + d + 3*f - g + b <= 1, a - c + d + 2*g <= 1",
    "equalities": "x*y <= 1 | x + y == 2",
    "slope": "ln(1 + x) >= 2*x/(2 + x) | x >= 0",
    "valley": "ln(x) <= x/e | x > 0",
    "valley on a curve": "p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q)) >= 2*(p - q)^2 | 0 < p < 1, 0 < q < 1",
    "hill": "exp(t*x) <= 1 - t + t*exp(x) | 0 <= t <= 1, x >= 0",
    "a limit at infinity": "(1 + 1/x)^x < e | x > 0",
    "a limit at zero": "-p*ln(p) - (1 - p)*ln(1 - p) >= 2*p*(1 - p) | 0 < p < 1",
    "trigonometric": "sin(x) >= 2*x/pi | 0 <= x <= pi/2",
    "hyperbolic": "tanh(x) <= x | x >= 0",
    "subdivision": "abs(exp(x) - 1 - x - x^2/2 - x^3/6) <= 0.00275 + x^5/100 + 0.0004 | -1/2 <= x <= 1/2",
    "roots": "sqrt(a + b) <= sqrt(a) + sqrt(b) | a >= 0, b >= 0",
    "ratios": "d*ln(m/d) <= m/e | d > 0, m > 0",
    "zero base": "(1 - p)^m <= exp(-p*m) | 0 <= p <= 1, m >= 0",
    "maxima": "abs(max(a, b) - max(c, d)) <= max(abs(a - c), abs(b - d))",
    "a maximum in a hypothesis": "x <= a + b | a >= 0, b >= 0, x <= max(a, b)",
    "contrapositive": "x <= 2*a + b^2 | a >= 0, b >= 0, x >= 0, x <= a + b*sqrt(x)",
    "a range in disguise": "x < 8 | ln(x) <= 2",
    "sample size": "N*(1 - eps)^m <= delta | N >= 1, 0 < eps < 1, 0 < delta < 1, m >= ln(N/delta)/eps | m, N",
    "Blumer's 8 and 13": "2*(2*e*m/d)^d*2^(-eps*m/2) <= delta"
    " | d >= 1, 0 < eps < 1, 0 < delta < 1, m >= max(4/eps*log2(2/delta), 8*d/eps*log2(13/eps)) | m, d",
    "rounding": "floor(n/3) >= n/5 | n >= 3 | n",
    "between neighbours": "n^2 - 7*n + 12 >= 0 | | n",
    "a remainder": "floor(n/2)*ceil(n/2) >= (n^2 - 1)/4 | n >= 0 | n",
    "many values": "n*sqrt(2) - floor(n*sqrt(2)) >= 0.01 | 1 <= n <= 25 | n",
    "whole powers": "2^floor(log2(n)) >= (n + 1)/2 | n >= 1 | n",
    "induction": "harmonic(n) <= 1 + ln(n) | n >= 1 | n",
    "a tail": "sum(1/i^3, i, 1, n) <= 3/2 | n >= 1 | n",
    "a tail from some point on": "sum(1/i^2, i, 1, n) <= 1.645 | n >= 1 | n",
    "a tail by an integral": "sum(1/i^a, i, 1, n) <= a/(a - 1) | n >= 1, a > 1 | n",
    "harmonic numbers": "harmonic(2*n) - harmonic(n) < ln(2) | n >= 1 | n",
    "angles": "cos(3*x) == 4*cos(x)^3 - 3*cos(x)",
    "closed form": "sum(i*r^i, i, 0, n) <= r/(1 - r)^2 | 0 < r < 1, n >= 0 | n",
    "termwise": "sum(1/(n + i), i, 1, n) < 1 | n >= 1 | n",
    "Sauer": "sum(binomial(m, i), i, 0, d) <= (e*m/d)^d | 1 <= d <= m | m, d",
    "Sauer by a power": "sum(binomial(m, i), i, 0, d) <= (m + 1)^d | m >= 0, d >= 0 | m, d",
    "a binomial's mean": "sum(i*binomial(n, i)*p^i*(1 - p)^(n - i), i, 0, n) == n*p | n >= 0, 0 < p < 1 | n",
    "an inverse moment": "sum(binomial(n, i)/(i + 1), i, 0, n) <= 2^(n + 1)/(n + 1) | n >= 0 | n",
    "the exponential series": "sum(2*x^i/factorial(i), i, 2, n) <= 2*(exp(x) - 1 - x) | x >= 0, n >= 2 | n",
    "Stirling, shifted": "binomial(2*n - 1, n) <= 4^n/(2*sqrt(pi*n)) | n >= 1 | n",
    "a negative base": "abs((-1/2)^n) <= 1 | n >= 0 | n",
    "an integral": "sum(1/(1 + a*i^2), i, 1, n) <= pi/(2*sqrt(a)) | a > 0, n >= 1 | n",
    "the midpoint rule": "sum(i^p, i, 1, n) <= (n + 1/2)^(p + 1)/(p + 1) | p >= 1, n >= 1 | n",
    "a frozen logarithm": "sum(sqrt(ln(i + 1)/i), i, 1, n) <= 2*sqrt(n*ln(n + 1)) | n >= 1 | n",
    "Jensen": "sum(r^i*sqrt(i + 1), i, 0, n) <= (1 - r)^(-3/2) | 0 < r < 1, n >= 0 | n",
    "partial fractions": "sum(1/(i*(n + 1 - i)), i, 1, n) <= 2*(1 + ln(n))/(n + 1) | n >= 1 | n",
    "shares": "sqrt(d*ln(m)/m) + sqrt(L/m) <= eps"
    " | d >= 1, L > 0, 0 < eps < 1, m >= 16*d/eps^2*ln(16*d/eps^2) + 4*L/eps^2",
    "the logarithm of a sample size": "sqrt(2*v*ln(n/delta)/n) + 7*b*ln(n/delta)/(3*n) <= eps"
    " | 0 <= v <= b^2, 0 < eps <= b, 0 < delta <= 1/2, n >= 2*(8*v/eps^2 + 5*b/eps)*ln((8*v/eps^2 + 5*b/eps)/delta)",
    "a repeated part": "(1 + (p - q)^2/(q*(1 - q)))^n <= 1 + 2*n*(p - q)^2/(q*(1 - q))"
    " | 0 < q < 1, n >= 1, n*(p - q)^2 <= q*(1 - q)",
    "Hoeffding's lemma": "cosh(t/k)^k <= 1 + t^2/k | k >= 1, t^2 <= k",
    "Young": "sqrt(B*r^b*L/n) <= r/2 + (B*L/n)^(1/(2 - b)) | 0 <= b <= 1, B > 0, L > 0, n >= 1, r > 0",
    "a fixed tilt": "sum(binomial(m, i)*q^i*(1 - q)^(m - i), i, k, m) <= exp(m*q)/2^k | 0 < q < 1, 0 <= k <= m | m, k",
    "three maxima": "x <= max((3*a)^(4/3), 9*b^2, 3*c) | a, b, c, x >= 0, x <= a*x^(1/4) + b*sqrt(x) + c",
    "a long common factor": "250000001*ln(1 + exp(-z)) > 0",
    "a minimum under weights": "sum(g^t*min(1, t*eps), t, 0, H) <= 1/(1 - g) | 0 < g < 1, eps >= 0, H >= 0 | H",
    "a tuned parameter": "2*sqrt(a/T) + 10*T*b <= 7*(a*b)^(1/3) + 10*b | a > 0, b > 0, T == ceil((a/(100*b^2))^(1/3))",
    "whole by an equation": "binomial(n, s/2) >= 1 | s == 2*k, 0 <= k <= n | n, s, k",
    "tight at a multiple of pi": "sin(x) <= 4*x*(pi - x)/pi^2 | 0 <= x <= pi",
    "a defined sum": "sum((1 - p)^(m - i), i, 0, ceil(x) - 1) >= 0 | 0 < p <= 1, 0 < x <= m | m",
    "a minimum in a sum": "sum(min(1, c/t^2), t, 1, T) <= 2*sqrt(c) | T >= 1, c >= 1 | T",
    "logarithms that cancel at an end": "ln(sinh(x)/x) <= x^2/6 | x > 0",
    "a singular logarithm": "x/(1 - exp(-x)) - 1 - ln(x/(1 - exp(-x))) <= x^2/8 | x > 0",
    "one binomial": "binomial(n, k) <= 2^n | 0 <= k <= n | n, k",
    "Stirling": "binomial(2*n, n) <= 4^n/sqrt(pi*n) | n >= 1 | n",
    "an exact tie": "ln(6) == ln(2) + ln(3)",
    "an identity by calculus": "atan(x) + atan(1/x) == pi/2 | x > 0",
    "the range of the arctangent": "atan(x) > pi/2 - 1/x | x > 0",
    "a point of the circle": "3*sin(x) + 4*cos(x) <= 5",
    "a linear form on a ball": "2*x + 3*y + 6*z <= 7*r | x^2 + y^2 + z^2 <= r^2, r > 0",
    "Euler's sum": "sum(6*delta/(pi^2*t^2), t, 1, T) <= delta | T >= 1, delta > 0 | T",
    "a whole number in disguise": "floor(ln(10^5)/ln(10)) == 5",
    "not equal": "exp(x) != x",
    "a chain": "x/(1 + x) <= ln(1 + x) <= x | x > -1",
}
# claim | hypotheses | whole variables, and the witness where only one is simplest
FALSE = {
    "only at equality": ("ln(x) < x/e | x > 0", {"x": "e"}),
    "at a rational tie": ("abs(2*x) != 11 | x <= 3", {"x": "-11/2"}),
    "at one integer": ("(n - 12345)^2 >= 1/2 | n >= 1 | n", {"n": "12345"}),
    "at a boundary": ("exp(x) <= 1 + x + x^2 | x <= 1.8", {"x": "9/5"}),
    "hidden by rounding": ("x + 10^(-100) <= x", {"x": "0"}),
    "very near zero": ("x^(1/100) >= 1/20 | x > 0", None),
    "very far out": ("ln(ln(x)) <= 6 | x > 1", None),
    "in a narrow window": ("exp(-10^30*(x - 0.123)^2) < 1/2 | 0 <= x <= 1", None),
    "near a curve": ("p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q)) >= 2.001*(p - q)^2 | 0 < p < 1, 0 < q < 1", None),
    "under several equations": ("a*s < 2*b | a > 0, n >= 1, T == n^2, s == sqrt(a*T), b == a*s/(1 + T) | n, T", None),
    "after many terms": ("sum(1/i, i, 1, n) <= ln(n) + 0.577 + 1/(2*n) + 1/n | n >= 1 | n", None),
}


def decided(text, **limits):
    claim, given, whole = (text + "||").split("|")[:3]
    return decide(read_claim(claim, [given] if given.strip() else [], whole), **{"timeout": 120, **limits})


def replayed(decision):
    return [theorem.claim for theorem in certificate.loads(certificate.dumps(decision.theorems)).theorems]


@pytest.mark.parametrize("kind", TRUE)
def test_a_true_claim_is_proved_as_it_was_stated(kind):
    decision = decided(TRUE[kind], rounds=4)
    assert decision.verdict == "proved"
    assert replayed(decision) == [decision.claim.statement(link) for link in decision.claim.links]
    assert not any(theorem.hypotheses for theorem in decision.theorems)
    assert decision.witness is not None


@pytest.mark.parametrize("kind", FALSE)
def test_a_false_claim_is_refuted_at_a_short_exact_point(kind):
    text, simplest = FALSE[kind]
    decision = decided(text, rounds=4)
    witness = {name: repr(value) for name, value in (decision.witness or {}).items()}
    assert decision.verdict == "refuted"
    assert witness == simplest if simplest else all(len(value) <= 20 for value in witness.values())
    assert not any(claim.free for claim in replayed(decision))


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("x/x == 1", "x/x"),
        ("0*ln(x) <= 1 | x >= 0", "ln(x)"),
        ("1/(3*x - 1)^2 > 0 | 0 <= x <= 1", "1/(3*x - 1)^2"),
        ("(-1)^x <= 1 | 0 <= x <= 1", "(-1)^x"),
        ("1/cos(x)^2 >= 1 | 1 <= x <= 2", "1/cos(x)^2"),
        ("1/sin(x)^2 >= 1 | 1 <= x <= 4", "1/sin(x)^2"),
        ("factorial(x) >= 1 | x >= 0", "factorial(x)"),
        ("sum(1/i, i, 0, n) >= 0 | n >= 0 | n", "1/0"),
    ],
)
def test_an_undefined_claim_names_the_part_without_a_value(text, part):
    decision = decided(text)
    assert (decision.verdict, repr(decision.culprit)) == ("undefined", part)


@pytest.mark.parametrize(
    "given",
    ["x > 1, x < 0", "exp(x) < 1 + x", "x - x > 1", "ln(-2) < x", "0 > 0", "0 != 0", "2 < 1", "x^2 + y^2 < 2*x*y"],
)
def test_contradictory_hypotheses_are_vacuous(given):
    assert decided(f"x == 7 | {given}").verdict == "vacuous"


def test_an_unknown_shows_an_open_goal_in_the_users_variables():
    decision = decided("x^2 != 2*cos(x)", rounds=2)
    assert decision.verdict == "unknown"
    assert decision.open_goal.free == {"x"}
    assert decision.points_tried > 100


def test_running_out_of_time_is_unknown():
    decision = decided(TRUE["Sauer"], timeout=0)
    assert (decision.verdict, decision.timed_out) == ("unknown", True)


def test_many_fractions_are_not_put_over_one_denominator_for_display():
    for count, is_kept in ((2, False), (40, True)):
        fractions = read_term(" + ".join(f"2/(x^2 + {k}) - 1/(x^2 + {k})" for k in range(1, count + 1)))
        assert (tidied(Facts(), fractions) is fractions) == is_kept
