"""Measuring and tuning Nightprowler's brisk preset. See `python -m tools.brisk --help`."""
