"""To the kernel a fact also says that its terms are defined, so one undefined corner would make it prove anything."""

from pacsym import prove, tighten, verify
from pacsym.derivation import Assumed
from pacsym.papers import tails
from pacsym.terms.tree import apply


def is_arithmetic(term):
    return not any("/" in name for name in term.free)  # a quantity is named with its arity, as in "risk/3"


def operands(term):
    """The largest parts that mention no quantity."""
    for part in term.args:
        if is_arithmetic(part):
            yield part
        else:
            yield from operands(part)


def undefined_parts(fact):
    statement = fact.statement
    given = [each for each in statement.relations if is_arithmetic(each)]
    parts = {part for conclusion in statement.conclusions for part in operands(conclusion) if part.args}
    return [
        part
        for part in parts
        if prove(apply("==", part, part), given=given, integer=statement.integers).verdict != "proved"
    ]


def test_each_fact_is_defined_wherever_its_hypotheses_hold():
    facts = list(verify().relies_on)
    for result in map(tighten, ["ehkv.thm1", "simon.thm5", "simon.thm7"]):
        facts += [fact for each in (result, *result.routes.values()) for fact in each.reports.relies_on]
    assert len(facts) > 50
    assert [(fact, parts) for fact in dict.fromkeys(facts) if (parts := undefined_parts(fact))] == []


def test_an_undefined_corner_is_caught():
    def tail(limit):
        given = f"m >= 1, 0 < p <= 1, {limit}"
        return Assumed("tail", "LT(p, m, x) >= 0", kind="textbook", given=given, integer="m", vocabulary=tails.words)

    assert undefined_parts(tail("x > 0")) and not undefined_parts(tail("0 < x <= m"))
