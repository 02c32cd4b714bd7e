"""The odds of two fighters, for each pair of their options."""

from tracker.tui.screens.odds.screen import OddsScreen

__all__ = ["OddsScreen"]
