"""The look: brass and steel on the terminal's own background.

Each colour is a mid-tone, readable on black and on white, so nothing has to guess which of the
two the terminal is. No colour is the only sign of anything: a glyph or a word goes with it.
"""

from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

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

# For Textual's own widgets, on the screens that use some.
THEME = Theme(
    name="passe",
    ansi=True,
    primary=BRASS,
    secondary=STEEL,
    accent=BRASS,
    warning=ORANGE,
    error=RED,
    success=GREEN,
    foreground="ansi_default",
    background="ansi_default",
    surface="ansi_default",
    panel="ansi_default",
    boost="ansi_default",
    variables=BUILTIN_THEMES["ansi-dark"].variables,
)


def health(left: int, full: int) -> Style:
    return GOOD if 3 * left >= 2 * full else WARNING if 3 * left >= full else BAD
