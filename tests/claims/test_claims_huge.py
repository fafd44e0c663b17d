import sys

import pytest
from huge_claims import CLAIMS, fault, run


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
@pytest.mark.parametrize("name", ["tower", "tiny power", "factorial", "polynomial power", "long sum", "brackets"])
def test_a_huge_claim_is_answered_rightly_left_open_or_refused(name):
    is_true, *arguments = CLAIMS[name]
    code, output, _ = run("prove", *arguments, "--timeout", "0.3")
    assert fault(is_true, code, output) is None
