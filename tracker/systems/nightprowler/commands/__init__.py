"""The commands that this game adds to those that every game has."""
