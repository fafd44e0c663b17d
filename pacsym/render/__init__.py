"""Proofs for people, as text and as LaTeX."""
