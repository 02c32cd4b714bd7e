"""What the screens and the help show of this game."""
