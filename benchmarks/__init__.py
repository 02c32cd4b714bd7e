"""Measurements, run from the top of a clone. docs/performance.md has the figures."""
