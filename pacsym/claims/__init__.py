"""Deciding claims, and reporting on them. Nothing is imported here, so that `replaying` stays free of the search.

| File | Job |
|---|---|
| `proving`, `result` | `prove`, and what it returns |
| `wording`, `values` | A verdict in sentences; the two sides' values at a counterexample |
| `rescue`, `advice` | A simple change that makes a false claim true; for a paper, a constant or likely hypotheses |
| `checking`, `entries` | Deciding many claims in order; what `check` returns |
| `claim_files`, `records` | Reading a claims file; cutting it into JSON objects |
| `pool`, `worker` | The processes that decide a file's claims |
| `replaying` | `replay` |
| `options` | Validating options |
"""
