"""The rows of a spreadsheet as `[[fighter]]` tables, each fault with its row and column."""

import re
from collections.abc import Iterator

from tracker.importing.cells import text_of, truth_of, value_of
from tracker.importing.columns import CURRENT, SYSTEM, Column, Layout
from tracker.importing.grid import Cell
from tracker.importing.incoming import Incoming
from tracker.library.bulk import overlaid
from tracker.library.entries import OWN_FIGHTERS
from tracker.library.shelf import Shelf
from tracker.library.tables import PLACEMENT, checked
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import fold_id
from tracker.model.text import Msg, msg

_LEFT_OF_FULL = re.compile(r"(-?[0-9]{1,4}) ?/ ?([0-9]{1,4})")
_TOTALS = ("total", "totals", "totaux", "sum", "somme", "average", "moyenne")
_SURE_OF_A_SLIP = 0.84


class RowReader:
    """Reads one sheet into `incoming`, which gathers the fighters, the faults and the notes."""

    def __init__(self, layout: Layout, incoming: Incoming, shelf: Shelf) -> None:
        self._shelf = shelf
        self._grid, self._game, self._headers = layout.grid, layout.headers.game, layout.headers
        self._first, self._incoming = layout.row + 1, incoming
        width = max(map(len, self._grid.rows))
        self._columns = [*layout.columns, *[Column("")] * (width - len(layout.columns))]
        self._used: dict[int, Column] = {}
        self._all_players = False

    def read(self) -> None:
        for number, row in enumerate(self._grid.rows[: self._first - 1]):
            self._skip(number, row, msg('"{text}" stands above the headers, and is left out'))
        for index, column in enumerate(self._columns):
            if self._keeps(index, column):
                self._used[index] = column
        if not self._incoming.faults:
            for number, row in enumerate(self._grid.rows[self._first :], self._first):
                self._read_row(number, row)

    def _keeps(self, index: int, column: Column) -> bool:
        place, cells = self._grid.place(None, index, column.header), list(self._filled(index))
        if not column.field:
            self._name_unknown(column, place, filled=bool(cells))
        elif column.field.key in PLACEMENT:
            if cells:
                self._incoming.note(msg("left out: it belongs to an encounter"), place)
        elif column.field.key == "player" and all(truth_of(each) is None for each in cells):
            if cells:  # a party's sheet often says who plays each character
                self._all_players = True
                self._incoming.note(msg("the players' names are left out"), place)
        elif twin := next((e for e in self._used.values() if _same_key(e, column)), None):
            cause = msg('"{key}" repeats "{twin}"', key=column.header, twin=twin.header)
            self._incoming.fault(cause, place)
        else:
            return True
        return False

    def _name_unknown(self, column: Column, place: Place, *, filled: bool) -> None:
        """A near miss is a fault, since its fighters would get defaults in place of its cells."""
        if not column.header:
            if filled:
                self._incoming.note(msg("left out: this column has no header"), place)
            return
        meant = self._headers.nearest(column.header, _SURE_OF_A_SLIP)
        if filled and meant and all(each.field != meant for each in self._columns):
            cause = msg('unknown column; did you mean "{near}"?', near=meant.label)
            self._incoming.fault(cause, place)
        else:
            self._incoming.note(msg("unknown column, left out"), place)

    def _filled(self, index: int) -> Iterator[Cell]:
        header = self._columns[index].header
        cells = (row[index] for row in self._grid.rows[self._first :] if index < len(row))
        return (each for each in cells if text_of(each) not in ("", header))

    def _read_row(self, number: int, row: list[Cell]) -> None:
        texts = [text_of(cell) for cell in row]
        filled = [text for text in texts if text]
        if not filled or filled == [each.header for each in self._columns if each.header]:
            return  # a blank row, or the headers again at the top of a page
        if fold_id(filled[0]).rstrip("-:") in _TOTALS or len(filled) == 1 < len(self._used):
            self._skip(number, row, msg('"{text}" does not look like a fighter, and is left out'))
            return
        table: Data = {"player": True} if self._all_players else {}
        faulty = []
        for index, column in self._used.items():
            try:
                self._put(table, column, row[index] if index < len(row) else "")
            except BadInput as error:
                faulty.append(index)
                self._incoming.fault(error.cause, self._grid.place(number, index, column.header))
        if faulty:
            return
        entry = self._shelf.find(table.get("name", ""), *OWN_FIGHTERS)
        known = entry.table if entry else {}
        table = self._completed(table, known, texts)
        if self._is_sound(number, overlaid(known, table)):
            self._incoming.add(table, self._grid.place(number))

    def _completed(self, table: Data, known: Data, texts: list[str]) -> Data:
        """A column such as `weapon.damage` changes that one key of what the library has."""
        given = [self._used[n] for n, text in enumerate(texts) if text and n in self._used]
        whole = {each.field.key for each in given if each.field and not each.inner}
        in_part = {each.field.key for each in given if each.field} - whole - {CURRENT.key}
        keys = in_part & known.keys() & table.keys()
        return table | {key: _as_table(known[key]) | table[key] for key in keys}

    def _put(self, table: Data, column: Column, cell: Cell) -> None:
        assert column.field
        key = column.field.key
        if key in self._game.tracks and (both := _LEFT_OF_FULL.fullmatch(text_of(cell))):
            table.setdefault(CURRENT.key, {})[key], cell = int(both[1]), both[2]
        if (value := value_of(column, cell)) is None:
            return
        if key == SYSTEM.key:
            if fold_id(value) not in (fold_id(self._game.id), fold_id(self._game.title)):
                cause = msg(
                    '"{game}" is not {ours}: import one game at a time',
                    game=value,
                    ours=self._game.title,
                )
                raise BadInput(cause)
        elif column.inner or key in table:
            table[key] = _as_table(table.get(key, {})) | _as_table(value, column.inner)
        else:
            table[key] = value

    def _is_sound(self, number: int, table: Data) -> bool:
        try:
            checked(self._game, table)
        except Faults as error:
            for fault in error.faults:
                index = self._column_of(fault)
                header = "" if index is None else self._columns[index].header
                self._incoming.fault(fault.cause, self._grid.place(number, index, header))
            return False
        return True

    def _column_of(self, fault: BadInput) -> int | None:
        """The column of the key at fault, or of the key that is missing."""
        path = (fault.place.key if fault.place else "") or str(fault.cause.args.get("key", ""))
        key, _, inner = fold_id(path).replace("[", ".").partition(".")
        if key == CURRENT.key and all(e.field != CURRENT for e in self._used.values()):
            key = inner
        found = {
            fold_id(column.inner): index
            for index, column in self._used.items()
            if column.field and fold_id(column.field.key) == key
        }
        return found.get(inner, found.get("", next(iter(found.values()), None)))

    def _skip(self, number: int, row: list[Cell], why: Msg) -> None:
        if text := next(filter(None, map(text_of, row)), ""):
            self._incoming.note(msg(why.text, text=text[:60]), self._grid.place(number))


def _same_key(one: Column, other: Column) -> bool:
    return one.field == other.field and fold_id(one.inner) == fold_id(other.inner)


def _as_table(value: object, key: str = "") -> Data:
    """A word beside columns such as `weapon.damage` is the name of that table."""
    if key:
        return {key: value}
    return value if isinstance(value, dict) else {"name": value}
