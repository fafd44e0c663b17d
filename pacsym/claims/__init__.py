"""Deciding claims, and reporting on them. Nothing is imported here, so that `replaying` stays free of the search.

| File | Job |
|---|---|
| `proving`, `result` | `prove`, and what it returns |
| `wording`, `values` | A verdict in sentences; the two sides' values at a counterexample |
| `rescue`, `advice` | A simple change that makes a false claim true; for a paper, a constant or likely hypotheses |
| `checking`, `claim_files`, `entries` | Deciding many claims in order; reading a claims file; what `check` returns |
| `pool`, `worker` | The processes that decide a file's claims |
| `replaying` | `replay` |
| `files`, `options` | Writing a file whole; validating options |
"""
