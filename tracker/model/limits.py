"""Bounds far above real use. Past one, input is refused at once. docs/limits.md lists them."""

FIGHTERS = 500
COUNT = 200
NAME_LENGTH = 80
TEXT_LENGTH = 2_000
NUMBER = 9_999
DICE = 100
DIE_SIDES = 1_000
FACES_IN_ODDS = 400
WAITING_ANSWERS = 5_000
LINE_LENGTH = 4_000
FILE_BYTES = 1_000_000
SAVE_BYTES = 200_000_000
NESTING = 32
