"""One fighter of a draft, and how it keeps up with the entry of the library that it came from."""

import json
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.lasting import ORIGIN, REMEMBERED
from tracker.engine.roster import COMMON_FIELDS
from tracker.library.entries import Kind, LibraryEntry, Reference, checksum
from tracker.library.merging import changed_keys, merged
from tracker.library.shelf import Shelf
from tracker.library.tables import CONDITION, PLACEMENT, only, spelled, without
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.text import Msg, msg

_HOW_PLAYED = ("autopilot", "dice", "alias")
"""Keys that an encounter often sets for itself, and that are not part of a sheet."""


class Row(Struct, frozen=True):
    """One `[[fighter]]`, with its shared keys already converted."""

    table: Data
    source: LibraryEntry | None = None
    """The entry that it came from, as that was last read."""
    differs: tuple[str, ...] = ()
    """The keys in which a saved encounter and the library disagree, until the GM has chosen."""

    @property
    def name(self) -> str:
        return str(self.table.get("name", ""))

    @property
    def side(self) -> str:
        return str(self.table.get("side", ""))

    @property
    def player(self) -> bool:
        return self.table.get("player") is True

    @property
    def count(self) -> int:
        """1 for a number that is rolled when the fight starts."""
        count = self.table.get("count")
        return count if type(count) is int else 1

    @property
    def label(self) -> str:
        count = self.table.get("count", 1)
        return self.name if count == 1 else f"{count} × {self.name}"

    @property
    def followed(self) -> bool:
        """Whether the fight's wounds go to the file of its source."""
        return bool(self.source and self.source.followed) and self.table.get("count", 1) == 1


def make_row(game: Game, table: Data, source: LibraryEntry | None = None) -> Row:
    table = without(spelled(game, table), ORIGIN.key)
    for field in (each for each in COMMON_FIELDS if each.key in table):
        with suppress(BadInput):  # it stays as written, and the draft's faults tell of it
            table[field.key] = field.convert(table[field.key])
        if table[field.key] == field.default:
            del table[field.key]
    first = {field.key: table[field.key] for field in COMMON_FIELDS if field.key in table}
    return Row(first | table, source)


def refreshed(shelf: Shelf, row: Row) -> Row:
    """With what has changed in the library since, except where the draft has changed it too."""
    if not row.source or not (now := shelf.resolve(row.source.reference)):
        return row
    before, after = (_own_keys(shelf.game, each) for each in (row.source, now))
    return replace(make_row(shelf.game, merged(before, row.table, after), now), differs=row.differs)


def from_the_library(game: Game, row: Row) -> Row:
    """The source's sheet, in this row's place."""
    assert row.source
    return _with_sheet(game, row, row.source, _sheet(game, row.source.table))


def saved_origin(game: Game, entry: LibraryEntry) -> str:
    """The `library_id` of a row in a saved encounter."""
    return f"{entry.id}@{_checksum(_sheet(game, entry.table))}"


def reopened(shelf: Shelf, table: Data) -> tuple[Row, Msg | None]:
    """A row of a saved encounter, brought up to date, and what the GM should be told of it."""
    game = shelf.game
    entry_id, _, was = str(spelled(game, table).get(ORIGIN.key, "")).partition("@")
    row = make_row(game, table)
    reference = Reference(row.name, entry_id)
    kinds: tuple[Kind, ...] = ("character",) if row.player else ("npc",)
    kinds = ("character", "npc", "bestiary") if entry_id else kinds
    try:
        entry = shelf.require(reference, *kinds) or shelf.find(row.name, *kinds[:2])
    except BadInput as error:
        text = msg("{name} keeps the saved sheet: {why}", name=row.name, why=error.cause)
        return row, msg(
            "{who}: {what}", who=Path(error.place.file).name, what=text
        ) if error.place else text
    if not entry:
        gone = msg("{name} is no longer in the library.", name=row.name)
        return row, gone if entry_id else None
    here, there = _sheet(game, row.table), _sheet(game, entry.table)
    if here == there or was == _checksum(there):
        return _with_sheet(game, row, entry, here), None
    if was == _checksum(here) or entry.kind == "character":
        text = msg("{name} has changed in the library since, and is up to date.", name=entry.name)
        return _with_sheet(game, row, entry, there), text
    kept = _with_sheet(game, row, entry, here)
    return replace(kept, differs=tuple(changed_keys(here, there))), None


def _with_sheet(game: Game, row: Row, entry: LibraryEntry, sheet: Data) -> Row:
    """The name is always the library's, and so is the condition of a fighter that it follows."""
    theirs, lasting = _own_keys(game, entry), _lasting_keys(game)
    condition = only(theirs, *lasting) | ({} if entry.followed else only(row.table, *lasting))
    played = only(theirs, *_HOW_PLAYED) | only(row.table, *_HOW_PLAYED, *PLACEMENT)
    named = {"name": entry.name} | only(theirs, REMEMBERED.key)
    return make_row(game, named | played | sheet | condition, entry)


def _own_keys(game: Game, entry: LibraryEntry) -> Data:
    return without(make_row(game, entry.table).table, *PLACEMENT)


def _lasting_keys(game: Game) -> tuple[str, ...]:
    return (*CONDITION, *game.lasting_keys())


def _sheet(game: Game, table: Data) -> Data:
    others = ("name", REMEMBERED.key, *PLACEMENT, *_HOW_PLAYED, *_lasting_keys(game))
    return without(make_row(game, table).table, *others)


def _checksum(sheet: Data) -> str:
    return checksum(json.dumps(sheet, sort_keys=True, default=str))
