"""A few lines on whatever the cursor is on."""

from tracker.engine.game import Game
from tracker.i18n import _
from tracker.library.sheets import sheet_of
from tracker.library.shelf import Entry, Shelf
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.tui import theme
from tracker.tui.builder.catalogue import New
from tracker.tui.kit.rows import Row, Span, line


def fighter_preview(game: Game, table: Data) -> list[Row]:
    sheet = sheet_of(game, table)
    if sheet.fault:
        return [line("✗ " + sheet.fault, theme.BAD)]
    rows = [line(sheet.losses, theme.WARNING)] if sheet.losses else []
    rows += map(line, sheet.lines)
    note = clean(str(table.get("note", "")))
    return [*rows, line(note, theme.SECRET)] if note else rows


def entry_preview(shelf: Shelf, item: Entry | New | None) -> list[Row]:
    if not isinstance(item, Entry):
        return [line(_("Opens a form, with the game's defaults filled in."), theme.MUTED)]
    if item.kind == "party":
        return [_member(shelf, name) for name in item.members]
    if item.kind == "encounter":
        return [line(each) for each in item.members]
    return fighter_preview(shelf.game, item.table)


def _member(shelf: Shelf, name: str) -> Row:
    if not (entry := shelf.find(name, "character", "npc", "bestiary")):
        return (Span(name), Span(" ✗ " + _("unknown fighter"), theme.BAD))
    sheet = sheet_of(shelf.game, entry.table)
    state = f"✗ {sheet.fault}" if sheet.fault else sheet.losses
    return (Span(name), *(line(f" ({state})", theme.WARNING) if state else ()))
