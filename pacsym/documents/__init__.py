"""Checking a user's own paper, link by link.

| File | Job |
|---|---|
| `checking` | `check`, for papers and for claims files |
| `sources`, `inputs` | The text being read; the files that it comes from |
| `macros`, `definitions` | The author's macros, and how they are defined |
| `scanning`, `displays` | A paper as a stream of displays, marks and environments; a display's text and lines |
| `conditionals` | Which branch of an `\\if` is read |
| `marks` | What the marks declare, and for how long |
| `steps`, `report` | Each link as a claim, or why it is none; its entry in the report |
"""
