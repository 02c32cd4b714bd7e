"""The replay's keys, in short for the footer and in full under `?`."""

from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.keys import key_name
from tracker.tui.kit.boxes import box, footer
from tracker.tui.kit.rows import Row, fit, line


def key_hints(width: int, playing: bool) -> Row:
    pairs = [
        ("right", _("step")),
        (" ", _("pause") if playing else _("auto")),
        ("c", _("chart")),
        ("x", _("export")),
        ("w", _("what if")),
        ("?", _("help")),
        ("q", _("quit")),
        ("/", _("search")),
        ("f", _("follow")),
        ("l", _("log")),
    ]
    return footer(pairs, width)


def all_keys(width: int, height: int) -> list[Row]:
    keys = (
        ("← →", _("Step back, step forward")),
        (f"{key_name('pageup')} {key_name('pagedown')}", _("Previous exchange, next exchange")),
        (_("Home End"), _("The start, the end")),
        ("1 2 3…", _("Go to an exchange by its number")),
        (key_name(" "), _("Play by itself, or pause")),
        ("s", _("Change the speed")),
        ("/", _("Search the log")),
        ("n p", _("Next match, previous match")),
        ("↑ ↓", _("Select a fighter, or scroll the large log")),
        ("f", _("Follow the selected fighter alone, or everybody again")),
        ("c", _("The chart of everybody's health")),
        ("l", _("The large log")),
        ("a", _("Show or hide the arithmetic")),
        ("x", _("Export the story of the fight")),
        ("w", _("What if: play on from here in a new save")),
        (f"q {key_name('escape')}", _("Leave the replay")),
    )
    rows = [(*fit(line(key, theme.KEY), 16), *line(what)) for key, what in keys]
    note = line(_("A replay never changes its save."), theme.MUTED)
    return box(_("Keys"), [*rows, (), note], width, height, active=True)
