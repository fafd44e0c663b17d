"""A limit on work that cannot be foreseen. It is counted, so what is refused does not depend on the machine."""

from collections.abc import Callable

from pacsym.errors import InputError

MOST_STEPS = 20_000_000


def step_counter(job: str, most: int = MOST_STEPS) -> Callable[[int], None]:
    """A function to call with the cost of some work before doing it."""
    spent = 0

    def spend(steps: int) -> None:
        nonlocal spent
        spent += steps
        if spent > most:
            raise InputError(f"too large to {job}; the limit is {most:,} steps")

    return spend
