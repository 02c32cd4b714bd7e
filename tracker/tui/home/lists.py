"""The rows of the home screen's two lists."""

from datetime import date, datetime

from tracker.i18n import _
from tracker.library.examples import Example
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, fit, join, line, split_number
from tracker.workspace.recent import Recent

_GAP = Span("  ")


def fight_row(fight: Recent, width: int) -> Row:
    title = fit(line(fight.title), min(40, (width - 26) * 11 // 20))
    when = fit(line(_when(fight.date), theme.MUTED), 10)
    if fight.problem:
        return join((title, when, line("✗ " + fight.problem, theme.BAD)), _GAP)
    stage = line(_("over"), theme.MUTED) if fight.over else line(fight.heading, theme.ACCENT)
    return join((title, when, fit(stage, 9), line(standing(fight), theme.INFO)), _GAP)


def standing(fight: Recent) -> str:
    """With "Guard 1" and "Guard 3" as "2 × Guard"."""
    kinds: dict[str, list[str]] = {}
    for name in fight.standing:
        kinds.setdefault(split_number(name)[0], []).append(name)
    groups = (f"{len(names)} × {kind}" if names[1:] else names[0] for kind, names in kinds.items())
    return ", ".join(groups) or _("nobody stands")


def example_row(example: Example, width: int) -> Row:
    title = fit(line(example.title), min(50, width - 32))
    sides = f" {_('against')} ".join(map(str, example.sides))
    return join((title, fit(line(example.game, theme.INFO), 13), line(sides, theme.MUTED)), _GAP)


def _when(seconds: int) -> str:
    moment = datetime.fromtimestamp(seconds)
    if moment.date() == date.today():
        return moment.strftime("%H:%M")
    parts = {"year": f"{moment:%Y}", "month": f"{moment:%m}", "day": f"{moment:%d}"}
    return _("{year}-{month}-{day}", **parts)
