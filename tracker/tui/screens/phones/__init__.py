"""Serving the fight to the players' phones, and the screen that hands out their links."""

from tracker.tui.screens.phones.serving import Phones

__all__ = ["Phones"]
