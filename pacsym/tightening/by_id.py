"""Which of the papers' results can be tightened, and the checking of the routes that are asked for."""

import re
from collections.abc import Mapping
from importlib import import_module

from pacsym.derivation.report import Report
from pacsym.errors import InputError
from pacsym.papers.digits import decimal
from pacsym.papers.ids import unknown_id
from pacsym.papers.verification import Verification
from pacsym.terms.formulas import as_term, listed
from pacsym.tightening.breaking import source_of_failure
from pacsym.tightening.improvement import Attempt, Improvement
from pacsym.tightening.slack import slack
from pacsym.tightening.subject import BEST, PRINTED, Route, Subject

DEFAULT_DIGITS, MAX_DIGITS = 6, 20
_LONGEST_SETTING = 40  # bits
_SUBJECTS = {
    "ehkv.thm1": ("lower_bound", "THEOREM1"),
    "simon.thm2": ("inversion", "THEOREM2"),
    "simon.lemma4": ("iterated_log", "LEMMA4"),
    "simon.thm5": ("votes", "THEOREM5"),
    "simon.thm7": ("votes", "THEOREM7"),
}
_NEXT_ASSIGNMENT = re.compile(r"[,;](?=[^,;()]*=)")


def improve(
    id: str, route: str | None, constants: object, measure: bool, at: object, digits: int | None, timeout: float
) -> Improvement:
    """The safe value has this many digits, rounded the safe way."""
    subject, digits = _subject(id), DEFAULT_DIGITS if digits is None else digits
    if isinstance(digits, bool) or not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"for an id, the number of digits is a whole number from 1 to {MAX_DIGITS}, not {digits!r}")
    settings, point = _assignments(constants), _assignments(at)
    measure = measure or bool(point)
    routes = _routes(id, subject, route or (PRINTED if measure and not settings else None), settings, digits)
    printed = subject.routes[PRINTED](digits).value

    def checked(name: str) -> Attempt:
        value, upward = routes[name].value, subject.larger_is_better
        factor = decimal(value / printed if upward else printed / value, 4)
        reports = Verification.of(routes[name].results, timeout)
        failed = (each for each in reports if isinstance(each, Report) and each.status == "failed")
        broken = next((source_of_failure(each, timeout) for each in failed), None)
        return Attempt(name, routes[name], reports, decimal(value, digits, -1 if upward else 1), factor, broken)

    attempts = {name: checked(name) for name in routes}
    chosen = attempts.get(BEST) or next(iter(attempts.values()))
    # Under other constants the theorem has another range, to which the ceiling need not apply.
    ceiling = subject.ceiling(digits) if subject.ceiling and chosen.name == BEST else None
    reports = Verification.of(ceiling.results if ceiling else (), timeout)
    measured = None
    if measure and chosen.ok:
        measured = slack(chosen.theorem, {**subject.point, **chosen.route.point, **point}, chosen.route.model)
    return Improvement(id, subject, printed, digits, chosen, attempts, ceiling, reports, measured)


def _subject(id: str) -> Subject:
    if id not in _SUBJECTS:
        raise unknown_id(id, _SUBJECTS, "tightening of", whole=True)
    module, name = _SUBJECTS[id]
    subject: Subject = getattr(import_module(f"pacsym.tightening.{module}"), name)
    return subject


def _routes(id: str, subject: Subject, name: str | None, settings: dict[str, str], digits: int) -> dict[str, Route]:
    if stray := [each for each in settings if each not in subject.settable]:
        raise InputError(f"{id} has no constant {stray[0][:40]!r}; it has {', '.join(subject.settable)}")
    for each, value in settings.items():
        if (number := as_term(value).value) is not None and number.height_bits() > _LONGEST_SETTING:
            raise InputError(f"{each} may have at most 12 digits above and below the line")
    if settings:
        name = name or next(iter(subject.explore))
        if name not in subject.explore:
            raise InputError(f"other constants need the route {' or '.join(subject.explore)}")
        return {f"{name}, changed": subject.explore[name](settings, digits)}
    if name is None:
        return {name: make(digits) for name, make in subject.routes.items() if name != PRINTED}
    if not isinstance(name, str) or name not in subject.routes:
        raise InputError(f"{id} has no route {str(name)[:40]!r}; it has {', '.join(subject.routes)}")
    return {name: subject.routes[name](digits)}


def _assignments(source: object) -> dict[str, str]:
    """From a mapping, or from texts such as "rare=6, delta=1/80". Names and values come back in the plain syntax."""
    pairs: list[tuple[object, object]] = []
    for part in listed(source):
        if isinstance(part, Mapping):
            pairs += part.items()
            continue
        for text in _NEXT_ASSIGNMENT.split(str(part)):
            name, sign, value = text.partition("=")
            if not (name.strip() and sign and value.strip()):
                raise InputError(f"expected NAME=VALUE, such as delta=1/80, not {text.strip()[:40]!r}")
            pairs.append((name, value))
    read = {repr(as_term(name)): as_term(value) for name, value in pairs}
    if unknown := [name for name, value in read.items() if value.free]:
        raise InputError(f"{unknown[0]} must be a number, not {read[unknown[0]]}")
    return {"epsilon" if name == "eps" else name: repr(value) for name, value in read.items()}
