"""The library screen, and the parts that the builder shares with it."""
