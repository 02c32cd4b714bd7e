"""The GM's desk: where his fights and settings lie, and the wiring of a session to its save."""
