"""Checking a user's own paper, link by link.

| File | Job |
|---|---|
| `checking` | `check`, for papers and for claims files |
| `sources`, `macros`, `definitions` | The text being read, with its lines; the author's macros, and how they are defined |
| `scanning` | A paper as a stream of displays, marks and environments |
| `marks` | What the marks declare, and for how long |
| `steps`, `report` | Each link as a claim, or why it is none; its entry in the report |
"""
