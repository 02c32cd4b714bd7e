"""Exact chances, worked out with the same functions that play a Passe."""
