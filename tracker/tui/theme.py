"""The look: brass and steel on the terminal's own background.

Each colour is a mid-tone, readable on black and on white, so nothing has to guess which of the
two the terminal is. No colour is the only sign of anything: a glyph or a word goes with it.
"""

from rich.style import Style

BRASS, STEEL, GREY = "#b9852a", "#4b8fcf", "#858585"
RED, ORANGE, GREEN, VIOLET, TEAL = "#dc5450", "#cf7434", "#449d5d", "#a075d6", "#2c9c9c"

PLAIN = Style()
STRONG = Style(bold=True)
MUTED = Style(color=GREY)
BORDER = Style(color="#70757d")
ACCENT = Style(color=BRASS)
TITLE = Style(color=BRASS, bold=True)
KEY = Style(color=BRASS, bold=True)
BANNER = Style(color=BRASS, bold=True, reverse=True)
CURSOR = Style(reverse=True)
GOOD = Style(color=GREEN)
WARNING = Style(color=ORANGE)
BAD = Style(color=RED)
ALARM = Style(color=RED, bold=True)
INFO = Style(color=STEEL)
SECRET = Style(color=VIOLET)

SIDES = tuple(Style(color=each, bold=True) for each in (STEEL, ORANGE, TEAL, VIOLET, GREEN))
POOLS = tuple(Style(color=each) for each in (BRASS, STEEL, TEAL, VIOLET))

OWN_COLOURS = "{ background: ansi_default; color: ansi_default; }"
"""All the CSS there is. Textual's own is for widgets that no page has, and is slow to parse."""


def health(left: int, full: int) -> Style:
    return GOOD if 3 * left >= 2 * full else WARNING if 3 * left >= full else BAD
