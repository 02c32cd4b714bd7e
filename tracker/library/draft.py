"""An encounter while it is being built: the tables of its file, with undo."""

from __future__ import annotations

import copy
import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tracker.engine.encounter import Encounter, read_encounter
from tracker.engine.game import Game
from tracker.engine.lasting import ORIGIN
from tracker.engine.presets import NO_PRESET
from tracker.i18n import _
from tracker.library.entries import OWN_FIGHTERS, LibraryEntry, Reference
from tracker.library.library import Library
from tracker.library.rest import Rest, rested
from tracker.library.rows import Row, from_the_library, make_row, refreshed, reopened
from tracker.library.rule_files import rule_files
from tracker.library.saved_encounter import SavedAs, read_saved
from tracker.library.tables import as_played
from tracker.model import limits
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import fold_name
from tracker.model.text import Msg, msg
from tracker.reading.french_keys import find_key
from tracker.reading.section import Section


class Draft:
    def __init__(self, library: Library, system: str, *, presets: bool = True) -> None:
        self.library = library
        self.presets = presets
        """Whether a new fight or an example starts with the preset that the game recommends."""
        self.shelf = library.shelf(system)
        self.system = self.shelf.game.id
        self.top: Data = self._with_preset({})
        """All but `system` and the fighters: the title, `rules`, and the game's own tables."""
        self.rows: list[Row] = []
        self.file: SavedAs | None = None
        self.unsaved = False
        """It has changed since it was opened, saved or played."""
        self.waits = False
        """The home screen keeps it when the builder is left."""
        self.notices: list[Msg] = []
        """What the GM has not been told yet."""
        self._past: list[tuple[Data, list[Row], SavedAs | None]] = []

    @property
    def title(self) -> str:
        return str(self.top.get("title", ""))

    @property
    def sides(self) -> list[str]:
        return list({fold_name(row.side): row.side for row in self.rows}.values())

    @property
    def game(self) -> Game:
        """Under the draft's own rules."""
        return self.game_under(self.top)

    def game_under(self, top: Data) -> Game:
        kind, layers = type(self.shelf.game), []
        with suppress(BadInput):
            layers = rule_files(self.library.folder, self.system)
        return kind(kind.read_rules([*layers, Section(copy.deepcopy(top))]))

    def refresh(self) -> None:
        """Read the library again, and take what has changed there."""
        self.shelf = self.library.shelf(self.system)
        self.rows = [refreshed(self.shelf, row) for row in self.rows]

    def table(self) -> Data:
        game = self.game
        fighters = [as_played(game, row.table) for row in self.rows]
        for table, row in zip(fighters, self.rows, strict=True):
            if row.source and row.source.kind in OWN_FIGHTERS:
                table[ORIGIN.key] = row.source.id
        return copy.deepcopy({"system": self.system, **self.top, "fighter": fighters})

    def encounter(self) -> Encounter:
        """Raises Faults."""
        table = self.table()
        table["title"] = self.title or self.suggested_title()
        return read_encounter(Section(table), rule_files(self.library.folder, self.system))

    def suggested_title(self) -> str:
        """Such as "Thieves against 3 × Guard"."""
        ours = [row for row in self.rows if row.side == self.rows[0].side]
        foes = [row.label for row in self.rows if row not in ours]
        if not foes:
            return ""
        party = ours[0].label if len(ours) == 1 else ours[0].side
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

    def take(self, entry: LibraryEntry, how_many: int = 1) -> int:
        """Bring in what the library holds. Returns the row to look at."""
        if entry.kind == "encounter":
            self.load(entry.path, own=True)
            return 0
        if entry.kind != "party":
            self.shelf.require(entry.reference)
            return self.add(entry.table, how_many, source=entry)
        members = [found for each in entry.members if (found := self._member(each))]
        self._checkpoint()
        side = next((row.side for row in self.rows if row.player), entry.name[: limits.NAME_LENGTH])
        for member in members:
            if self._index_of(member.name) is None:
                self._insert(self._row({**member.table, "side": side}, member))
        return 0

    def add(
        self,
        table: Data,
        how_many: int = 1,
        *,
        source: LibraryEntry | None = None,
        adds_up: bool = True,
    ) -> int:
        """More of a kind add up, unless those already there are hidden, and so a group apart."""
        row = self._row(table, source)
        index, unique = self._index_of(row.name), row.player or row.followed
        if index is not None and (unique or self.rows[index].player or not adds_up):
            raise BadInput(msg("{name} is already in this fight", name=row.name))
        if index is not None and not self.rows[index].table.get("hidden"):
            self.set_count(index, self.rows[index].count + how_many)
            return index
        self._checkpoint()
        many = {} if how_many == 1 or unique else {"count": min(limits.COUNT, how_many)}
        placed = {"side": row.side or self.side_for(row.player), **many}
        return self._insert(self._row(row.table | placed, source))

    def side_for(self, player: bool) -> str:
        alike = [row.side for row in self.rows if row.player == player]
        return alike[-1] if alike else _("Players") if player else _("Foes")

    def rewrite(self, index: int, table: Data) -> int:
        """Returns where the row now stands: each side stays together."""
        old, new = self.rows[index], self._row(table)
        self._checkpoint()
        if (fold_name(old.name), old.player) == (fold_name(new.name), new.player):
            new = replace(old, table=new.table)  # under another name it is another fighter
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
            self._row(row.table | values, row.source)
            if fold_name(row.side) == fold_name(which)
            else row
            for row in self.rows
        ]

    def set_count(self, index: int, how_many: int) -> None:
        row, how_many = self.rows[index], max(1, min(limits.COUNT, how_many))
        if isinstance(row.table.get("count"), str):
            raise BadInput(
                msg("the number of {name} is rolled: edit the row to change it", name=row.name)
            )
        if how_many != self.rows[index].count:
            self.set(index, count=how_many)

    def remove(self, index: int) -> None:
        self._checkpoint()
        del self.rows[index]

    def set_top(self, top: Data) -> None:
        self._checkpoint()
        self.top = top

    def switch_preset(self) -> None:
        """Turn the preset off, or the recommended one on."""
        game = self.shelf.game
        if not (recommended := game.recommended_preset()):
            raise BadInput(msg("{game} has no preset", game=game.title))
        rules = dict(self.top.get("rules", {}))
        rules[find_key("preset", rules) or "preset"] = (
            NO_PRESET if self.game.preset else recommended.id
        )
        self.set_top(self.top | {"rules": rules})

    def rest(self, rest: Rest) -> None:
        """The players' characters only, and in this draft only."""
        game = self.game
        rows = [
            replace(row, table=rested(game, row.table, rest)) if row.player else row
            for row in self.rows
        ]
        self._checkpoint()
        self.rows = rows

    def choose_sheet(self, index: int, *, the_librarys: bool) -> None:
        """Settle a row that differs from its entry in the library."""
        row = self.rows[index]
        self._checkpoint()
        self.rows[index] = (
            from_the_library(self.shelf.game, row) if the_librarys else replace(row, differs=())
        )

    def load(self, path: Path, *, own: bool) -> None:
        """Take the place of this draft. The fighters of the GM's `own` encounter catch up with
        the library, and an example starts with the game's recommended preset."""
        saved = read_saved(path, self.shelf.game)
        waiting = [row for row in self.rows if row.player]
        self._checkpoint()
        self.top, self.file = (saved.top, saved) if own else (self._with_preset(saved.top), None)
        opened = [reopened(self.shelf, e) if own else (self._row(e), None) for e in saved.fighters]
        self.rows = [row for row, _notice in opened]
        self.notices += [notice for _row, notice in opened if notice]
        self.unsaved = False
        if waiting and not any(row.player for row in self.rows):
            self.rows[:0], self.unsaved = waiting, True

    def undo(self) -> None:
        if not self._past:
            raise BadInput(msg("there is nothing to undo"))
        self.top, rows, self.file = self._past.pop()
        self.rows, self.unsaved = [refreshed(self.shelf, row) for row in rows], True

    def _member(self, member: Reference) -> LibraryEntry | None:
        if not (entry := self.shelf.require(member) or self.shelf.find(member.name, *OWN_FIGHTERS)):
            self.notices.append(msg("{name} is no longer in the library.", name=member.name))
        return entry

    def _row(self, table: Data, source: LibraryEntry | None = None) -> Row:
        return make_row(self.shelf.game, table, source)

    def _with_preset(self, top: Data) -> Data:
        """Unless the encounter or the GM's rule files have made a choice."""
        preset = self.shelf.game.recommended_preset() if self.presets else None
        rules = top.get("rules", {})
        with suppress(BadInput):
            layers = [*rule_files(self.library.folder, self.system), Section(copy.deepcopy(top))]
            if preset and not any("preset" in each.child("rules") for each in layers):
                return top | {"rules": {"preset": preset.id} | rules}
        return top

    def _index_of(self, name: str) -> int | None:
        named = (n for n, row in enumerate(self.rows) if fold_name(row.name) == fold_name(name))
        return max(named, default=None)

    def _insert(self, row: Row) -> int:
        """Put a row after the last of its side. A new side of players comes first."""
        allies = [
            n for n, each in enumerate(self.rows) if fold_name(each.side) == fold_name(row.side)
        ]
        index = allies[-1] + 1 if allies else 0 if row.player else len(self.rows)
        self.rows.insert(index, row)
        return index

    def _checkpoint(self) -> None:
        self._past.append((self.top, list(self.rows), self.file))
        self.unsaved = True
