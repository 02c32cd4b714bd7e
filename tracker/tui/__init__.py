"""The terminal front end. It draws views and sends commands, and knows no game."""

import os

# Textual takes Esc and a key that follows within this many milliseconds for one Alt chord.
# Its default of 100 is slower than a quick GM.
os.environ.setdefault("ESCDELAY", "25")
