import gc
import random
import signal
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import flint
import mpmath

from pacsym import check, prove, replay, tighten


def state():
    precisions = flint.ctx.prec, flint.ctx.cap, mpmath.mp.prec, mpmath.iv.prec
    limits = sys.getrecursionlimit(), sys.get_int_max_str_digits(), gc.get_threshold(), gc.isenabled()
    handlers = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
    return precisions, limits, handlers, random.getstate(), list(warnings.filters)


def test_calls_from_a_thread_leave_global_state_alone(claims_file, tmp_path, monkeypatch):
    def work():
        prove("exp(x) >= 1 + x + x^2/2", given="x >= 0").certificate(tmp_path / "proof.json")
        replay(tmp_path / "proof.json")
        assert prove("sin(x) < x/2", given="x > 0").verdict == "refuted"
        assert tighten("ln(x) <= c*x", given="x > 0", minimize="c").row()["safe"]
        assert check(claims_file({"claim": "x^2 >= 0"}))[0].verdict == "proved"

    monkeypatch.setattr(flint.ctx, "prec", 71)
    monkeypatch.setattr(flint.ctx, "cap", 7)
    before = state()
    with ThreadPoolExecutor(1) as threads:
        threads.submit(work).result()
    assert state() == before
