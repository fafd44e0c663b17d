"""SymPy, Z3 and cvc5 as provers of claims.

Each peer has several attempts, which get a short turn each and then share the time that is left. A peer's proof is
taken on its word; its counterexample counts only once `judge` confirms it. Z3 and cvc5 must also show that the claim
is defined. SymPy cannot be asked that, since it simplifies undefined points away.
"""

import itertools
import signal
import time
from contextlib import suppress
from functools import partial

from counterexamples import judge
from flint import fmpq
from smtlib import Encoding

from pacsym.terms.formulas import read_claim

FIRST_TURN = 0.05  # seconds; a longer one would charge easy claims for the attempts that do not suit them


class OutOfTime(BaseException):
    """Not an Exception, which SymPy would catch."""


def decide(peer, text, given, integer, timeout):
    deadline = time.perf_counter() + timeout
    attempts = ATTEMPTS[peer](read_claim(text, given, integer))
    slow = []
    for attempt in attempts:
        try:
            if verdict := attempt(min(FIRST_TURN, timeout / 20)):
                return verdict
        except OutOfTime:
            slow.append(attempt)
    for index, attempt in enumerate(slow):
        with suppress(OutOfTime):
            if verdict := attempt(max(0.001, deadline - time.perf_counter()) / (len(slow) - index)):
                return verdict
    return "unknown"


def encodings(claim, spellings):
    """The distinct encodings, each built only when its turn comes."""
    seen = set()
    for lemmas, spelling, relaxed in itertools.product((False, True), spellings, (True, False)):
        encoding = Encoding(claim, spelling, relaxed, lemmas)
        if encoding.text not in seen:
            seen.add(encoding.text)
            yield encoding


def z3_attempts(claim):
    for encoding in encodings(claim, [{"ln": "log"}, {}]):
        yield partial(ask_z3, claim, encoding, False)
        yield partial(ask_z3, claim, encoding, True)


def ask_z3(claim, encoding, plain_core, seconds):
    import z3

    logic = {"QF_NRA": "QF_NRA", "QF_NRAT": "QF_NTA"}.get(encoding.logic, "ALL")
    solver = z3.SimpleSolver() if plain_core else z3.SolverFor(logic)
    solver.set(timeout=max(1, int(1000 * seconds)))
    solver.from_string(encoding.text)
    answer = solver.check()
    if answer == z3.unknown and solver.reason_unknown() in ("timeout", "canceled"):
        raise OutOfTime
    if answer != z3.sat:
        return "proved" if answer == z3.unsat else None
    model, point = solver.model(), {}
    for index, name in enumerate(claim.variables):
        x = model.eval((z3.Int if encoding.sorts[f"v{index}"] == "Int" else z3.Real)(f"v{index}"), True)
        x = x.approx(60) if z3.is_algebraic_value(x) else x
        if not (z3.is_rational_value(x) or z3.is_int_value(x)):
            return None
        point[name] = fmpq(x.as_string())
    return judge(claim, point)


def cvc5_attempts(claim):
    for options in ({"nl-ext": "full", "nl-ext-tplanes-interleave": "true", "nl-cov": "false"}, {}):
        for encoding in encodings(claim, [{"pi": "real.pi", "atan": "arctan"}]):
            yield partial(ask_cvc5, claim, encoding, options)


def ask_cvc5(claim, encoding, options, seconds):
    import cvc5

    manager = cvc5.TermManager()
    solver, symbols = cvc5.Solver(manager), cvc5.SymbolManager(manager)
    limit = str(max(1, int(1000 * seconds)))
    for option in ({"produce-models": "true", "incremental": "false", "tlimit-per": limit} | options).items():
        solver.setOption(*option)
    reader = cvc5.InputParser(solver, symbols)
    reader.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic {encoding.logic}){encoding.text}", "")
    while not (command := reader.nextCommand()).isNull():
        command.invoke(solver, symbols)
    answer = solver.checkSat()
    if answer.isUnsat():
        return "proved"
    if answer.isUnknown() and answer.getUnknownExplanation() == cvc5.UnknownExplanation.TIMEOUT:
        raise OutOfTime
    point = {}  # even after "unknown" the candidate model is worth a look
    for name, symbol in zip(claim.variables, symbols.getDeclaredTerms(), strict=False):
        x = solver.getValue(symbol)
        x = x.getRealAlgebraicNumberUpperBound() if x.isRealAlgebraicNumber() else x
        if not x.isRealValue():
            return None
        point[name] = fmpq(str(x.getRealValue()))
    return judge(claim, point)


def sympy_attempts(claim):
    from symbolic import METHODS

    return [partial(interruptible, method, claim) for method in METHODS]


def interruptible(method, claim, seconds):
    def interrupt(*_):
        raise OutOfTime

    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return method(claim)
    except Exception:  # SymPy declines with many kinds of error
        return None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


ATTEMPTS = {"sympy": sympy_attempts, "z3": z3_attempts, "cvc5": cvc5_attempts}
