"""The replay: a saved fight, read-only, with the panes as they stood."""

from tracker.tui.screens.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
