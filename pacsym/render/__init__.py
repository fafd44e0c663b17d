"""Proofs for people, as text and as LaTeX.

| File | Job |
|---|---|
| `story` | What a tactic says about a theorem that it has made |
| `sentences` | Prose with formulas in it, made from a story's template |
| `proof` | A theorem's stories in reading order, with routine steps folded away |
| `wording` | Which claims a sentence leaves open, and what is said of the routine ones |
| `text`, `typeset` | Sentences for a terminal; for a paper or a notebook |
| `lines`, `caveats`, `plots` | Breaking text into lines; the words for what is unchecked; the style of figures |
"""
