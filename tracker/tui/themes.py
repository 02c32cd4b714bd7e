"""The themes. The default is brass and steel on the terminal's own background.

Each of its colours is a mid-tone, readable on black and on white, so nothing has to guess which
of the two the terminal is. No colour is the only sign of anything: a glyph or a word goes with it.
"""

from textual.color import Color
from textual.theme import Theme

BRASS, STEEL, GREY, IRON = "#b9852a", "#4b8fcf", "#858585", "#70757d"
RED, ORANGE, GREEN, VIOLET, TEAL = "#dc5450", "#cf7434", "#449d5d", "#a075d6", "#2c9c9c"
_OWN = "ansi_default"

TERMINAL = Theme(
    "terminal",
    ansi=True,
    primary=STEEL,
    secondary=VIOLET,
    accent=BRASS,
    success=GREEN,
    warning=ORANGE,
    error=RED,
    foreground=_OWN,
    background=_OWN,
    variables={
        "ansi-background": _OWN,
        "ansi-foreground": _OWN,
        "border": BRASS,
        "border-blurred": IRON,
        "text-muted": GREY,
        "text-disabled": GREY,
        "block-cursor-background": _OWN,
        "block-cursor-blurred-text-style": "bold",
        "input-selection-background": STEEL,
        "input-selection-foreground": "#000000",
        "screen-selection-background": STEEL,
        "screen-selection-foreground": "#000000",
        "scrollbar": IRON,
        "scrollbar-hover": BRASS,
        "scrollbar-active": BRASS,
        "scrollbar-background": _OWN,
        "scrollbar-background-hover": _OWN,
        "scrollbar-background-active": _OWN,
        "footer-key-foreground": BRASS,
        "footer-description-foreground": GREY,
    },
)
CANDLE = Theme(
    "candle",
    primary="#7fb2e0",
    secondary="#bb95ea",
    accent="#e2ac4a",
    success="#77c287",
    warning="#ec9556",
    error="#f0706a",
    foreground="#e9dfcc",
    background="#1b1611",
    surface="#1b1611",
    panel="#2c241b",
)
PARCHMENT = Theme(
    "parchment",
    dark=False,
    primary="#245d94",
    secondary="#6c42a3",
    accent="#875a0c",
    success="#2a6e3c",
    warning="#a34b10",
    error="#ad2925",
    foreground="#2e2418",
    background="#f5edd6",  # with less green, a terminal of 256 colours rounds it to pink
    surface="#f5edd6",
    panel="#e5d7b6",
)
THEMES = (TERMINAL, CANDLE, PARCHMENT)


def own_variables(theme: Theme) -> dict[str, str]:
    """The colours that the app adds to Textual's, worked out for any theme."""
    muted, frame, cursor, cursor_text = GREY, IRON, "#343941", "#f2e6cf"
    if not theme.ansi:
        back = Color.parse(theme.background or ("#121212" if theme.dark else "#efefef"))
        ink = Color.parse(theme.foreground) if theme.foreground else back.inverse
        muted, frame = back.blend(ink, 0.65).hex, back.blend(ink, 0.4).hex
        cursor, cursor_text = back.blend(ink, 0.18).hex, ink.hex
    sides = (theme.primary, theme.warning, TEAL, theme.secondary, theme.success)
    by_side = {f"side-{n}": colour or theme.primary for n, colour in enumerate(sides, 1)}
    return {"muted": muted, "frame": frame, "cursor": cursor, "cursor-text": cursor_text, **by_side}
