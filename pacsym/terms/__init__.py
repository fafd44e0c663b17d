"""Terms and formulas: the tree, its readers and its printers."""
