"""Reading what the GM imports: files of any kind that we know, or rows that were pasted in.

Nothing here writes. `tracker.library.bulk` then shows what would change, or changes it.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tracker.engine.foreign import Foreign
from tracker.engine.game import Game
from tracker.engine.registry import find_game
from tracker.i18n import _
from tracker.importing import delimited
from tracker.importing.cells import text_of
from tracker.importing.columns import SYSTEM, Headers, Layout, best_layout
from tracker.importing.grid import Worksheet
from tracker.importing.incoming import Incoming, Kind
from tracker.importing.recognising import WORKBOOK_MARKS, is_table, read_bytes, text_in
from tracker.importing.rows import RowReader
from tracker.library.examples import games
from tracker.library.library import Library
from tracker.library.tables import checked
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.names import fold_id
from tracker.model.text import joined, msg


def read_files(
    paths: Sequence[Path], library: Library, system: str | None = None, kind: Kind | None = None
) -> Incoming:
    """With no `system`, the files tell which game they are for. Raises BadInput or Faults."""
    return read_data([(str(path), read_bytes(path)) for path in paths], library, system, kind)


def read_pasted(
    text: str, library: Library, system: str | None = None, kind: Kind | None = None
) -> Incoming:
    return read_data([(_("pasted rows"), text.encode(errors="replace"))], library, system, kind)


def read_data(
    sources: Sequence[tuple[str, bytes]], library: Library, system: str | None, kind: Kind | None
) -> Incoming:
    """`sources` are the name and the content of each file."""
    reader = _Reader(library, system, kind)
    for name, data in sources:
        reader.read(name, data)
    if reader.incoming.faults:
        raise Faults(reader.incoming.faults)
    if not reader.incoming.tables:
        raise BadInput(msg("there is no fighter here to import"), Place(sources[0][0]))
    shelf = reader.shelf(reader.incoming.system)
    for table in reader.incoming.tables:
        # Where nobody says which it is, an NPC of the library stays one.
        table.setdefault("player", not shelf.find(table["name"], "npc"))
    return reader.incoming


class _Reader:
    def __init__(self, library: Library, system: str | None, kind: Kind | None) -> None:
        self.incoming = Incoming(find_game(system).id if system else "", kind)
        self.shelf = cache(library.shelf)
        self._headers: dict[str, Headers] = {}

    def read(self, name: str, data: bytes) -> None:
        if data.startswith(WORKBOOK_MARKS):
            self._read_workbook(name, data)
            return
        text = text_in(data, name)
        if not is_table(text):
            self._read_foreign(name, text)
            return
        layout = self._layout(list(delimited.readings(text, name)))
        if not layout:
            raise _no_headers(name)
        delimited.check_quotes(layout.grid, text)
        self._read_rows(layout)

    def _read_workbook(self, name: str, data: bytes) -> None:
        from tracker.importing import workbook  # only a workbook pays for calamine

        found = False
        for grid in workbook.sheets(data, name):
            if layout := self._layout([grid]):
                found = True
                self._read_rows(layout)
            elif any(text_of(cell) for row in grid.rows for cell in row):
                self.incoming.note(msg("left out: no column holds names"), Place(grid.source))
        if not found:
            raise _no_headers(name)

    def _read_rows(self, layout: Layout) -> None:
        RowReader(layout, self.incoming, self.shelf(self.incoming.system)).read()

    def _read_foreign(self, name: str, text: str) -> None:
        for kind in games():
            if foreign := kind.read_foreign(text, name):
                if self.incoming.system not in ("", kind.id):
                    cause = msg(
                        "this file is for {game}: import one game at a time", game=kind.title
                    )
                    raise BadInput(cause, Place(name))
                self.incoming.system = kind.id
                self._take(foreign, self._headers_of(kind.id).game, name)
                return
        cause = msg("this is neither a spreadsheet nor the file of a tool that can be imported")
        raise BadInput(cause, Place(name))

    def _take(self, foreign: Foreign, game: Game, name: str) -> None:
        for note in foreign.notes:
            self.incoming.note(note, Place(name))
        for table in foreign.fighters:
            place = Place(name, key=str(table.get("name", ""))[:80])
            try:
                checked(game, table)
            except Faults as error:
                for fault in error.faults:
                    key = fault.place.key if fault.place else ""
                    self.incoming.fault(fault.cause, Place(name, key=f"{place.key}, {key}"))
            else:
                self.incoming.add(table, place)

    def _layout(self, grids: list[Worksheet]) -> Layout | None:
        """The first sheet settles the game: by its `system` column, or else by its headers."""
        systems = [self.incoming.system] if self.incoming.system else [e.id for e in games()]
        found = [best_layout(grids, self._headers_of(each)) for each in systems]
        if not (layouts := [each for each in found if each]):
            return None
        most = max(each.known for each in layouts)
        best = [e for e in layouts if _names_its_game(e)] or [e for e in layouts if e.known == most]
        if len(best) > 1:
            ids = joined([each.headers.game.id for each in best])
            cause = msg("the headers fit several games; choose with --system: {ids}", ids=ids)
            raise BadInput(cause, Place(grids[0].source))
        self.incoming.system = best[0].headers.game.id
        return best[0]

    def _headers_of(self, system: str) -> Headers:
        if system not in self._headers:
            self._headers[system] = Headers(self.shelf(system).game)
        return self._headers[system]


def _names_its_game(layout: Layout) -> bool:
    game, below = layout.headers.game, layout.grid.rows[layout.row + 1 :]
    indexes = [n for n, column in enumerate(layout.columns) if column.field == SYSTEM]
    words = (fold_id(text_of(row[n])) for row in below for n in indexes if n < len(row))
    return next(filter(None, words), "") in (fold_id(game.id), fold_id(game.title))


def _no_headers(name: str) -> BadInput:
    return BadInput(msg('no row of headers has a column "Name" or "Nom"'), Place(name))
