"""The terminal front end. It draws views and sends commands, and knows no game."""

import os

# Textual takes Esc and a key that follows within this many milliseconds for one Alt chord.
# Its default of 100 is slower than a quick GM.
os.environ.setdefault("ESCDELAY", "25")
# It paints at the next tick of a timer, which only runs when something has changed. At its
# default of 60 a second, each key and the first frame wait up to 17 ms for nothing.
os.environ.setdefault("TEXTUAL_FPS", "500")
