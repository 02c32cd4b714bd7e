"""Bringing fighters into the library from spreadsheets and other tools, and out again as CSV."""
