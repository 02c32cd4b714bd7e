"""Between fights: the list of fights and examples, and what comes after a fight."""

from tracker.tui.home.aftermath import AftermathScreen
from tracker.tui.home.screen import HomeScreen

__all__ = ["AftermathScreen", "HomeScreen"]
