"""Where the GM's fights and settings are kept, and the wiring of a session to its save."""
