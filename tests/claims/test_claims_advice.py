import pytest

from pacsym import prove
from pacsym.claims.advice import other_constant


@pytest.mark.parametrize(
    ("claim", "repair"),
    [("x/(2*x + 1) <= 1/4", "x/(2*x + 1) <= 1/2"), ("x <= x/2", "None"), ("3*x <= x", "3*x <= 4*x")],
)
def test_another_constant_is_written_as_an_author_would(claim, repair):
    assert repr(other_constant(prove(claim, "x > 0").decision, 60)) == repair
