"""One method of proof in each file. A tactic takes a goal and proposes moves; `strategy` puts them in order."""
