"""The screen after a fight."""
