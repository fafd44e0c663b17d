"""The search for proofs and counterexamples. Nothing here is trusted: it only suggests steps to the kernel.

| File | Job |
|---|---|
| `decide` | A claim's verdict, from the two searches in turn |
| `goal`, `strategy`, `tactics/` | The search tree; the order of the tactics; one method of proof in each file |
| `context`, `constraints`, `scope` | What is known at a goal, and how a quantified statement is opened and closed |
| `lemmas` | Standard inequalities, proved on first use |
| `region`, `refute`, `witness` | Sample points; the hunt for a counterexample; making one exact and short |
| `forms`, `solve` | Reading normal forms, and solving them for a variable |
"""
