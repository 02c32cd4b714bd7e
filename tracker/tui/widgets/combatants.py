"""The combatants: who each fighter is, how they fare, whom they fight and what ails them."""

from collections.abc import Hashable

from msgspec.structs import replace
from textual.content import Content

from tracker.i18n import _
from tracker.session.views import FighterView
from tracker.tui.widgets.cells import badge_text, cells_row, headings, span_of
from tracker.tui.widgets.pane import tagged
from tracker.tui.widgets.rows_pane import RowsPane, Seated
from tracker.tui.widgets.seating import MARGIN, out_words
from tracker.tui.widgets.text import GAP, fit, separated, short_name, side_colour, styled

_SPACE = Content(" ")
_BETWEEN_STATES = styled("·", "$muted")


class Combatants(RowsPane):
    COMPONENT_CLASSES = {"combatants--selected", "combatants--marked", "combatants--out"}
    DEFAULT_CSS = """
    Combatants {
        & > .combatants--selected { text-style: bold reverse; }
        & > .combatants--marked { color: $secondary; text-style: bold underline; }
        & > .combatants--out { color: $muted; }
    }
    """

    def on_mount(self) -> None:
        self.border_title = Content(_("Combatants"))

    def looks(self, seated: Seated) -> Hashable:
        unpicked = (replace(each, pick="none", option="") for each in seated.row.fighters)
        return replace(seated, row=replace(seated.row, fighters=tuple(unpicked)))

    def draw(self, seated: Seated) -> Content:
        row, widths = seated.row, seated.widths
        side = styled(f" {row.title}", f"bold {side_colour(row.side)}")
        match row.kind:
            case "heading":
                before = fit(side, MARGIN + widths.name) + _SPACE
                return before + headings(widths.vitals) + styled(_("target"), "$muted")
            case "side":
                return side
            case "out":
                fallen = (_fallen(each, seated) for each in row.fighters)
                return separated(GAP, fallen).pad_left(MARGIN - 2)
            case "states":
                states = separated(_BETWEEN_STATES, map(badge_text, row.badges))
                return tagged(styled("   ╰ ", "$muted") + states, fighter=row.fighters[0].id)
            case "fighter":
                return tagged(fit(_own_row(seated), self.size.width), fighter=row.fighters[0].id)


def _own_row(seated: Seated) -> Content:
    row, widths = seated.row, seated.widths
    (fighter,) = row.fighters
    out = fighter.status != "active" or fighter.hidden
    cursor = "▸" if seated.selected else "»" if fighter.acting else " "
    digit = ("✓", "bold $secondary") if seated.marked else (row.digit or " ", "$muted")
    name = _name(fighter, seated, short_name(fighter.name, widths.name))
    vitals = cells_row(fighter.vitals, widths.vitals)
    if out:
        vitals = vitals.stylize(".combatants--out")
    elif not fighter.vitals:  # a player sees an NPC's health only as a word
        vitals = fit(styled(fighter.condition, "$muted"), span_of(widths.vitals) - 1) + _SPACE
    target = styled(short_name(row.title, widths.tail), _colour_of(fighter) if out else "")
    states = separated(_BETWEEN_STATES, map(badge_text, row.badges))
    if row.left_out:
        all_of_them = ", ".join(each.label for each in fighter.badges)
        states += tagged(styled(f" +{row.left_out}", "bold $warning"), tip=all_of_them)
    # The states line up in a column if they can, and otherwise follow the target.
    aim = max(target.cell_length, min(widths.target, widths.tail - states.cell_length - 2))
    return Content.assemble(
        (cursor, "bold $accent"),
        digit,
        " ",
        fit(name, widths.name + 1),
        vitals,
        fit(target, aim),
        " " if row.badges else "",
        states,
    )


def _fallen(fighter: FighterView, seated: Seated) -> Content:
    sign, word = out_words(fighter)
    flags = styled("".join(f" {each}" for each in fighter.flags), "$primary")
    cursor = ("▸", "bold $accent") if seated.selected == fighter.id else (sign, _colour_of(fighter))
    drawn = Content.assemble(cursor, " ", _name(fighter, seated, fighter.name), flags)
    return tagged(drawn, fighter=fighter.id, tip=word)


def _name(fighter: FighterView, seated: Seated, text: str) -> Content:
    name = Content(text)
    if fighter.status != "active" or fighter.hidden:
        name = name.stylize(".combatants--out")
    if fighter.id in seated.marked:
        name = name.stylize(".combatants--marked")
    if fighter.id == seated.selected:
        name = name.stylize(".combatants--selected")
    return tagged(name, tip="" if text == fighter.name else fighter.name)


def _colour_of(out: FighterView) -> str:
    return {"active": "$secondary", "gone": "$muted"}.get(out.status, "$error")
