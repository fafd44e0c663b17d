"""The search for proofs and counterexamples. Nothing here is trusted: it only suggests steps to the kernel.

| File | Job |
|---|---|
| `decide` | A claim's verdict, from the two searches in turn |
| `goal`, `agenda`, `strategy`, `tactics/` | The search tree, its scheduling, and the methods of proof |
| `context`, `hypotheses`, `constraints`, `scope` | What is known at a goal, and quantified statements |
| `lemmas`, `sums`, `functions`, `legs`, `combination` | Standard inequalities, sums, calculus and linear programs |
| `points`, `coordinates`, `region`, `descent` | Sample points, where they are placed, and numerical descent |
| `refute`, `witness`, `numbers` | The hunt for a counterexample, and making one exact and short |
| `forms`, `solve`, `tidy` | Reading normal forms, solving them for a variable, and writing them for people |
"""
