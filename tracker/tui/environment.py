"""Textual's own settings, which it reads from the environment when it is first imported."""

import os


def tune_textual() -> None:
    """Call it before importing Textual. A variable that the user has set is left alone."""
    # Esc and a key that follows within this many milliseconds are read as one sequence. The
    # default of 100 is slower than a quick GM.
    os.environ.setdefault("ESCDELAY", "25")
    # Textual paints at the next tick of a timer, which only runs when something has changed.
    # At the default of 60 a second, each key waits up to 17 ms for nothing.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    # With the kitty keyboard protocol, iTerm2 swallows dead keys, so nobody can type ê or ï.
    # On Windows, Textual asks for the protocol whatever this says, and then could not read it.
    if os.name == "posix":
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
