"""The kernel: the only maker of theorems.

Read it in this order:

| File | Job |
|---|---|
| `theorem`, `rules` | What a theorem says, and the rules that make one |
| `axioms` | The facts taken on trust |
| `functions` | Each function's domain, derivative and numerical value |
| `interval`, `ball`, `facts` | Enclosures: of ranges, of numbers, and of a term under proved bounds |
| `form`, `normal` | The normal form, which decides identities and checks definedness |
| `calculus`, `boxes` | Derivatives, and subdivision of a box |
| `certificate`, `limits` | Theorems as JSON; the bounds on size and time |
"""
