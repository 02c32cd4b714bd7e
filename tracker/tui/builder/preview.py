"""A few lines on whatever the cursor is on."""

from tracker.engine.game import Game
from tracker.i18n import _
from tracker.library.entries import LibraryEntry
from tracker.library.shelf import Shelf
from tracker.library.summaries import summary_of
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.tui import theme
from tracker.tui.builder.catalogue import New
from tracker.tui.kit.rows import Row, Span, line


def fighter_preview(game: Game, table: Data) -> list[Row]:
    sheet = summary_of(game, table)
    if sheet.fault:
        return [line("✗ " + sheet.fault, theme.BAD)]
    rows = [line(sheet.condition, theme.WARNING)] if sheet.condition else []
    rows += map(line, sheet.lines)
    note = clean(str(table.get("note", "")))
    return [*rows, line(note, theme.SECRET)] if note else rows


def entry_preview(shelf: Shelf, item: LibraryEntry | New | None) -> list[Row]:
    if not isinstance(item, LibraryEntry):
        return [line(_("Opens a form, with the game's defaults filled in."), theme.MUTED)]
    if item.kind == "party":
        return [_member(shelf, each.name) for each in item.members]
    if item.kind == "encounter":
        return [line(each.name) for each in item.members]
    return fighter_preview(shelf.game, item.table)


def _member(shelf: Shelf, name: str) -> Row:
    if not (entry := shelf.find(name, "character", "npc", "bestiary")):
        return (Span(name), Span(" ✗ " + _("unknown fighter"), theme.BAD))
    sheet = summary_of(shelf.game, entry.table)
    state = f"✗ {sheet.fault}" if sheet.fault else sheet.condition
    return (Span(name), *(line(f" ({state})", theme.WARNING) if state else ()))
