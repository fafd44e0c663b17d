"""The words with which every result owns up to a step that no machine has checked."""

ARGUED_HERE = "argued here"
PARTLY_CHECKED = "arithmetic checked; the probability argument is not machine-checked"
