"""The best constant of a claim. It is found numerically, and then the kernel certifies a value on each side of it.

| File | Job |
|---|---|
| `best`, `result` | `best_constant`, and what it returns |
| `problem` | A claim, its constant, and the way in which the constant is to be pushed |
| `landscape` | How much each point asks of the constant |
| `climbing`, `release` | Finding the point that asks most; finding the first value that satisfies one point |
| `estimate` | The two in turn, until no point asks for more |
| `tightness`, `closed_forms` | Where the claim is tight; a formula for the number |
| `escape` | Counterexamples that move with the constant |
| `certifying`, `bracket` | Proofs and refutations with a given value; which values to try |
"""
