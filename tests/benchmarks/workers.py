"""One prover in a warm process of its own, which is killed when it overruns and started again for the next claim."""

import multiprocessing
import os
import resource
import sys
import time

MEMORY_LIMIT = 4 << 30
GRACE = 0.25  # seconds to wait past the limit, so that a prover that stops by itself need not be restarted
START_LIMIT = 20  # seconds; Z3 now and then ignores its time limit while it warms up
# Easy claims that set off the provers' lazy imports.
WARM_UP = [("x^2 + 1 >= 2*x", [], []), ("exp(x) <= 2*ln(x)", ["x > 1"], []), ("ln(n) <= n", ["n >= 1"], ["n"])]


class Worker:
    def __init__(self, prover):
        self.prover, self.process = prover, None

    def start(self):
        context = multiprocessing.get_context("spawn")  # a fork would inherit this process's memory
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(self.prover, far_end), daemon=True)
        self.process.start()
        far_end.close()
        if not self.pipe.poll(START_LIMIT):
            return self.stop()
        try:
            self.pipe.recv()
        except EOFError:
            sys.exit(f"{self.prover} did not start: install it, or leave it out of --provers")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.join()
            self.pipe.close()
            self.process = None

    def run(self, row, timeout):
        """The prover's answer. One that comes after the limit counts as unknown."""
        while not self.process:
            self.start()
        self.pipe.send((row["claim"], row.get("given", []), row.get("integer", []), timeout))
        try:
            if self.pipe.poll(timeout + GRACE):
                result = self.pipe.recv()
                return result | ({"verdict": "unknown"} if result["seconds"] > timeout else {})
            reason = "killed"
        except (EOFError, ConnectionError):
            reason = "crashed"
        self.stop()
        return {"verdict": "unknown", "seconds": timeout, "reason": reason}


def serve(prover, pipe):
    os.dup2(2, 1)  # keep the solvers' chatter out of the table
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    for claim in WARM_UP:
        answer(prover, *claim, 1)
    pipe.send("ready")
    while True:
        request = pipe.recv()
        try:
            result = answer(prover, *request)
        except Exception as error:
            result = {"verdict": "error", "seconds": 0, "reason": repr(error)}
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        pipe.send(result | {"megabytes": round(peak)})


def answer(prover, claim, given, integer, timeout):
    start = time.perf_counter()
    if prover != "pacsym":
        from peers import decide

        return {"verdict": decide(prover, claim, given, integer, timeout), "seconds": time.perf_counter() - start}
    from pacsym import prove

    outcome = prove(claim, given=given, integer=integer, timeout=timeout)
    result = {"verdict": str(outcome.verdict), "seconds": time.perf_counter() - start}
    return result | ({"lines": len(outcome.proof_lines())} if outcome.verdict == "proved" else {})
