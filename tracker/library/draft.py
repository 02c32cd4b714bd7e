"""An encounter while it is being built: the tables of its file, and a way back from each change."""

from __future__ import annotations

import copy
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tracker.engine.encounter import Encounter, read_encounter, read_system
from tracker.engine.game import Game
from tracker.engine.roster import COMMON_FIELDS
from tracker.i18n import _
from tracker.library.files import read_file
from tracker.library.library import Library
from tracker.library.rule_files import rule_files
from tracker.library.shelf import TITLE, Entry
from tracker.library.tables import PLACEMENT, as_played, spelled, without
from tracker.library.wounds import Rest, rested
from tracker.model import limits
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import fold_id, fold_name, unknown
from tracker.model.text import msg
from tracker.reading.section import Section


class Row(Struct, frozen=True):
    """One `[[fighter]]`, with its shared keys already converted."""

    table: Data
    linked: bool = False
    """He is the library's character of that name, so the fight's wounds go to his file."""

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
        count = self.table.get("count")
        return count if type(count) is int else 1


class Draft:
    def __init__(self, library: Library, system: str) -> None:
        self.library = library
        self.shelf = library.shelf(system)
        self.system = self.shelf.game.id
        self.top: Data = {}
        """All but `system` and the fighters: the title, `rules`, and the game's own tables."""
        self.rows: list[Row] = []
        self.path: Path | None = None
        """The library's file that saving writes over."""
        self._past: list[tuple[Data, list[Row], Path | None]] = []

    @property
    def title(self) -> str:
        return str(self.top.get("title", ""))

    @property
    def sides(self) -> list[str]:
        return list({fold_name(row.side): row.side for row in self.rows}.values())

    @property
    def game(self) -> Game:
        """Under the draft's own rules."""
        kind, layers = type(self.shelf.game), []
        with suppress(BadInput):
            layers = rule_files(self.library.folder, self.system)
        return kind(kind.read_rules([*layers, Section(copy.deepcopy(self.top))]))

    def restock(self) -> None:
        """Read the library again. A character who has changed there comes as he is now."""
        before, self.shelf = self.shelf, self.library.shelf(self.system)
        for index, row in enumerate(self.rows):
            entry = self.shelf.find(row.name, "character")
            if row.linked and entry and entry != before.find(row.name, "character"):
                self.rows[index] = self._in_place_of(row, entry)

    def table(self) -> Data:
        game = self.game
        fighters = [as_played(game, row.table) for row in self.rows]
        return copy.deepcopy({"system": self.system, **self.top, "fighter": fighters})

    def encounter(self) -> Encounter:
        """Raises Faults."""
        table = self.table()
        table["title"] = self.title or self.suggested_title()
        return read_encounter(Section(table), rule_files(self.library.folder, self.system))

    def suggested_title(self) -> str:
        """Such as "Thieves against 3 × Guard"."""
        ours = [row for row in self.rows if row.side == self.rows[0].side]
        foes = [counted(row) for row in self.rows if row not in ours]
        if not foes:
            return ""
        party = counted(ours[0]) if len(ours) == 1 else ours[0].side
        named = ", ".join(foes[:2]) + ("…" if len(foes) > 2 else "")
        return _("{party} against {foes}", party=party, foes=named)

    def faults(self) -> dict[int | None, BadInput]:
        """The first fault of each row, by its index, and under None the first of the rest."""
        found: dict[int | None, BadInput] = {}
        try:
            self.encounter()
        except Faults as error:
            for fault in error.faults:
                if row := re.match(r"fighter\[(\d+)\]\.?(.*)", (fault.place or Place()).key):
                    found.setdefault(int(row[1]) - 1, BadInput(fault.cause, Place(key=row[2])))
                else:
                    found.setdefault(None, fault)
        return found

    # Changes. Each raises BadInput before it has changed anything.

    def take(self, entry: Entry, how_many: int = 1) -> int:
        """Bring in what the library holds. Returns the row to look at."""
        if entry.kind == "encounter":
            self.load(entry.path, own=True)
            return 0
        if entry.kind != "party":
            return self.add(entry.table, how_many, linked=entry.kind == "character")
        members = [self._member(name) for name in entry.members]
        self._checkpoint()
        side = next((row.side for row in self.rows if row.player), entry.name[: limits.NAME_LENGTH])
        for member in members:
            if self._index_of(member.name) is None:
                self._insert(self._row({**member.table, "side": side}, member.kind == "character"))
        return 0

    def add(
        self, table: Data, how_many: int = 1, *, linked: bool = False, adds_up: bool = True
    ) -> int:
        """More of a kind add up, unless those already there are hidden, and so a group apart."""
        row = self._row(table, linked)
        index = self._index_of(row.name)
        if index is not None and (row.player or self.rows[index].player or not adds_up):
            raise BadInput(msg("{name} is already in this fight", name=row.name))
        if index is not None and not self.rows[index].table.get("hidden"):
            self.set_count(index, self.rows[index].count + how_many)
            return index
        self._checkpoint()
        many = min(limits.COUNT, row.count if how_many == 1 or row.player else how_many)
        placed = {"side": row.side or self.side_for(row.player), "count": many}
        return self._insert(self._row(row.table | placed, linked))

    def side_for(self, player: bool) -> str:
        alike = [row.side for row in self.rows if row.player == player]
        return alike[-1] if alike else _("Players") if player else _("Foes")

    def rewrite(self, index: int, table: Data) -> int:
        """Returns where the row now stands: each side stays together."""
        old, new = self.rows[index], self._row(table)
        self._checkpoint()
        same = fold_name(old.name) == fold_name(new.name)
        new = Row(new.table, old.linked and same and new.player)
        if fold_name(old.side) == fold_name(new.side):
            self.rows[index] = new
            return index
        del self.rows[index]
        return self._insert(new)

    def set(self, index: int, **values: object) -> int:
        return self.rewrite(index, self.rows[index].table | values)

    def set_side(self, which: str, **values: object) -> None:
        """The same change to every row of a side."""
        self._checkpoint()
        self.rows = [
            self._row(row.table | values, row.linked)
            if fold_name(row.side) == fold_name(which)
            else row
            for row in self.rows
        ]

    def set_count(self, index: int, how_many: int) -> None:
        how_many = max(1, min(limits.COUNT, how_many))
        if how_many != self.rows[index].count:
            self.set(index, count=how_many)

    def remove(self, index: int) -> None:
        self._checkpoint()
        del self.rows[index]

    def set_top(self, top: Data) -> None:
        self._checkpoint()
        self.top = top

    def rest(self, rest: Rest) -> None:
        """The players' characters only, and in this draft only."""
        game = self.game
        rows = [
            Row(rested(game, row.table, rest), row.linked) if row.player else row
            for row in self.rows
        ]
        self._checkpoint()
        self.rows = rows

    def load(self, path: Path, *, own: bool) -> None:
        """Take the place of this draft. In one of his `own`, characters come as they are now."""
        top = read_file(path)
        read_system(top)
        fighters, title = top.children("fighter"), top.get(TITLE)
        top.source.raise_faults()
        waiting = [row for row in self.rows if row.player]
        self._checkpoint()
        others = {fold_id(key): top.data[key] for key in top}
        self.top = without(others, "system", "fighter", "title") | (
            {"title": title} if title else {}
        )
        self.rows, self.path = [], path if own else None
        for section in fighters:
            row = self._row(section.data)
            if own and row.player and (entry := self.shelf.find(row.name, "character")):
                row = self._in_place_of(row, entry)
            self.rows.append(row)
        if not any(row.player for row in self.rows):
            self.rows[:0] = waiting

    def undo(self) -> None:
        if not self._past:
            raise BadInput(msg("there is nothing to undo"))
        self.top, self.rows, self.path = self._past.pop()

    def _member(self, name: str) -> Entry:
        if entry := self.shelf.find(name, "character", "npc", "bestiary"):
            return entry
        known = [each.name for each in self.shelf.entries if each.kind == "character"]
        raise unknown(msg("unknown fighter"), name, known)

    def _in_place_of(self, row: Row, character: Entry) -> Row:
        placed = {key: row.table[key] for key in PLACEMENT if key in row.table}
        return self._row(character.table | placed, linked=True)

    def _row(self, table: Data, linked: bool = False) -> Row:
        table = spelled(self.shelf.game, table)
        for field in (each for each in COMMON_FIELDS if each.key in table):
            with suppress(BadInput):  # it stays as written, and `faults` tells of it
                table[field.key] = field.convert(table[field.key])
            if table[field.key] == field.default:
                del table[field.key]
        first = {field.key: table[field.key] for field in COMMON_FIELDS if field.key in table}
        return Row(first | table, linked)

    def _index_of(self, name: str) -> int | None:
        named = (n for n, row in enumerate(self.rows) if fold_name(row.name) == fold_name(name))
        return max(named, default=None)

    def _insert(self, row: Row) -> int:
        """After the last of his side. A new side of players comes first."""
        allies = [
            n for n, each in enumerate(self.rows) if fold_name(each.side) == fold_name(row.side)
        ]
        index = allies[-1] + 1 if allies else 0 if row.player else len(self.rows)
        self.rows.insert(index, row)
        return index

    def _checkpoint(self) -> None:
        self._past.append((self.top, list(self.rows), self.path))


def counted(row: Row) -> str:
    return f"{row.count} × {row.name}" if row.count > 1 else row.name
