"""The home screen: the fights, the prepared encounters and the examples."""

from tracker.tui.screens.home.screen import HomeScreen

__all__ = ["HomeScreen"]
