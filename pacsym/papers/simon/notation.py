"""What recurs in the paper's formulas."""

RANGES = "m >= 1, d >= 1, 0 < delta < 1"
Z, CONFIDENCE = "2*e*m/d", "log(2/delta)"
