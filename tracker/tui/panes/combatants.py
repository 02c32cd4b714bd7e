"""One fighter's row among the combatants: who he is, how he fares, whom he fights."""

from functools import lru_cache

from msgspec import Struct
from rich.cells import cell_len
from rich.style import Style

from tracker.i18n import _
from tracker.session.views import EffectView, FighterView
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, clip, clip_name, fit, join, line, width_of
from tracker.tui.panes.cells import cells_row, headings
from tracker.tui.panes.widths import MARKER, Widths

_OUT = {
    "hidden": ("◊", theme.SECRET),
    "down": ("×", theme.BAD),
    "dead": ("†", theme.BAD),
    "gone": ("→", theme.MUTED),
}


class RuleOf(Struct, frozen=True):
    """What a click on an effect sends."""

    rule: str


def side_row(side: str, style: Style, widths: Widths, *, first: bool) -> Row:
    """The first side shares its row with the headings of the columns."""
    if not first:
        return line(side, style)
    name = fit(line(side, style), MARKER + widths.name)
    return (*name, Span(" "), *headings(widths.vitals), Span(_("target"), theme.MUTED))


@lru_cache(maxsize=256)
def fighter_row(fighter: FighterView, target: str, widths: Widths, selected: bool) -> Row:
    out = fighter.status != "active" or fighter.hidden
    style = theme.CURSOR + theme.STRONG if selected else theme.MUTED if out else theme.PLAIN
    marker = "▸ " if selected else "» " if fighter.acting else "  "
    name = fit(line(clip_name(fighter.name, widths.name), style), widths.name)
    row = (Span(marker, theme.KEY), *name, Span(" "))
    vitals = cells_row(fighter.id, fighter.vitals, widths.vitals)
    if not (fighter.vitals or out):  # a player sees an NPC's health only as a word
        vitals = fit(line(fighter.condition, theme.MUTED), width_of(vitals))
    if out:
        word = _("hidden") if fighter.status == "active" else fighter.condition
        sign, colour = _OUT["hidden" if fighter.hidden else fighter.status]
        mark = Span(f"{sign} {word}", colour)
        room = widths.target + widths.effects - width_of((mark,)) - 1
        faded = (span._replace(style=theme.MUTED) for span in vitals)
        return (*row, *faded, mark, Span(" "), *_fitted(badges(fighter), room))
    # His target and his effects each take the room that the other leaves.
    own, room = badges(fighter), widths.target + widths.effects
    wanted = sum(width_of(badge) + 1 for badge in own)
    aim = clip_name(target, max(widths.target, room - wanted))
    aim_width = max(cell_len(aim), min(widths.target, room - wanted))
    effects = _fitted(own, room - aim_width - 1)
    return (*row, *vitals, *fit(line(aim), aim_width), Span(" "), *effects)


def badges(fighter: FighterView) -> list[Row]:
    """His effects with the time that each has left, then the game's own flags."""
    flags = (line(flag, theme.INFO) for flag in fighter.flags)
    return [*map(_effect, fighter.effects), *flags]


def _effect(effect: EffectView) -> Row:
    name = Span(effect.label, theme.WARNING, RuleOf(effect.id) if effect.id else None)
    return (name,) if effect.left is None else (name, Span(f"({effect.left})", theme.MUTED))


def _fitted(items: list[Row], width: int) -> Row:
    """Shorten the words rather than lose a timer, then mark that there are more."""
    for count in range(len(items), 0, -1):
        more = line("+…", theme.MUTED) if count < len(items) else ()
        for most in range(width, 3 if count > 1 else 0, -1):
            cut = ((e[0]._replace(text=clip(e[0].text, most)), *e[1:]) for e in items[:count])
            row = (*join(cut, Span(" ")), *more)
            if width_of(row) <= width:
                return row
    return line("+…", theme.WARNING) if items and width > 1 else ()
