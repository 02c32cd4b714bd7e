"""Nightprowler 1.5, the fan revision signed Tchernopuss'. docs/nightprowler.md is its manual."""

from tracker.systems.nightprowler.game import Nightprowler

__all__ = ["Nightprowler"]
