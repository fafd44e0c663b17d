"""The reader of LaTeX formulas. It keeps the written form, and refuses what a careful reader would call ambiguous.

| File | Job |
|---|---|
| `reading` | The entry: a formula's term, or its relations with their side conditions |
| `setting` | What is known around a formula: the base of log, functions, variables |
| `symbols`, `glyphs` | What each command is; the source as the symbols that it puts on the page |
| `rows`, `statements`, `conditions` | Rows cut into clauses; clauses as chains, conditions and reasons; hypotheses |
| `naming`, `ranges` | Letters with their accents and subscripts as names; ranges of integers |
| `grammar`, `phrases`, `products`, `operators` | One side of a relation; how far a slash or a logarithm reaches |
"""
