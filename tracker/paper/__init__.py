"""Sheets to print: each fighter with boxes to tick and a card of options, and an encounter."""
