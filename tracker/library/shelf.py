"""The library folder: characters, NPCs, parties and encounters, beside each game's bestiary."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from tracker.engine.game import Game
from tracker.engine.registry import find_game
from tracker.library import rule_files
from tracker.library.files import read_for, toml_files
from tracker.library.tables import PLACEMENT, as_played, spelled, without
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import clean, find_id, fold_name
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

Kind = Literal["party", "character", "npc", "encounter", "bestiary"]
FOLDERS: dict[Kind, str] = {
    "party": "parties",
    "character": "characters",
    "npc": "npcs",
    "encounter": "encounters",
}
TITLE = Field("title", "text", msg("Title"), "")


class Entry(Struct, frozen=True):
    kind: Kind
    name: str
    path: Path
    table: Data = {}
    """For a fighter, his keys."""
    members: tuple[str, ...] = ()
    """For a party, the names of its characters. For an encounter, who is in it, to show."""


class Shelf:
    """All that the library holds for one game, as it was when read."""

    def __init__(self, folder: Path, system: str) -> None:
        self.entries: list[Entry] = []
        self.faults: list[BadInput] = []
        """Why some files are left out."""
        kind = find_game(system)
        self.game = self._game(kind, folder)
        places = {key: folder / name for key, name in FOLDERS.items()}
        for key, place in {**places, "bestiary": kind.folder() / "bestiary"}.items():
            for path in toml_files(place):
                try:
                    if (top := read_for(path, kind.id)) is not None:
                        self.entries += self._entries(key, path, top)
                        top.source.raise_faults()
                except BadInput as error:
                    self.faults.append(error)

    def find(self, name: str, *kinds: Kind) -> Entry | None:
        wanted = fold_name(name)
        named = (each for each in self.entries if fold_name(each.name) == wanted)
        return next((each for each in named if each.kind in kinds), None)

    def _game(self, kind: type[Game], folder: Path) -> Game:
        try:
            layers = rule_files.rule_files(folder, kind.id)
        except BadInput as error:
            self.faults.append(error)
            layers = []
        return kind(kind.read_rules(layers))

    def _entries(self, kind: Kind, path: Path, top: Section) -> Iterator[Entry]:
        if kind in ("party", "encounter"):
            members = members_of(top) if kind == "party" else _roll_call(top)
            yield Entry(kind, top.get(TITLE) or clean(path.stem), path, members=members)
        kind = "character" if kind == "party" else kind  # a party may hold its own characters
        for section in top.children("fighter") if kind != "encounter" else ():
            table = spelled(self.game, section.data)
            if kind == "character":
                table.setdefault("player", True)
            if name := section.get(Field("name", "name", msg("Name"), "", required=True)):
                yield Entry(kind, name, path, table)


class Library:
    """Nothing here deletes a file, and a method that writes may raise BadInput."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def shelf(self, system: str) -> Shelf:
        return Shelf(self.folder, system)

    def fighter(self, system: str, name: str) -> Data | None:
        """His table: the GM's own of that name, or else the bestiary's."""
        shelf = self.shelf(system)
        entry = shelf.find(name, "character", "npc", "bestiary")
        return as_played(shelf.game, entry.table) if entry else None

    def remember(self, system: str, path: tuple[str, ...], value: Any) -> None:
        try:
            rule_files.remember(self.folder, system, path, value)
        except BadInput as error:
            cause = msg("the ruling holds for this fight only: {why}", why=error.cause)
            raise BadInput(cause, error.place) from None

    def save_fighter(self, system: str, table: Data, replacing: Entry | None = None) -> Path:
        """Into a new file, or over the lines of the entry that he replaces."""
        from tracker.library import writing  # only a write pays for tomlkit

        table = without(table, *PLACEMENT)
        folder = self.folder / FOLDERS["character" if table.get("player") else "npc"]
        path = replacing.path if replacing else writing.free_path(folder, table["name"])
        with writing.editing(path) as document:
            writing.put(document, "system", system)
            wanted = fold_name(replacing.name) if replacing else None
            for old in writing.fighter_tables(document):
                if writing.name_in(old) == wanted:
                    placed = {k: old[k] for key in PLACEMENT if (k := find_id(key, old))}
                    writing.match(old, table | placed)
                    break
            else:
                writing.add_fighter(document, table)
        return path

    def save_party(self, system: str, title: str, members: Sequence[str]) -> Path:
        from tracker.library import writing

        old = self.shelf(system).find(title, "party")
        path = old.path if old else writing.free_path(self.folder / FOLDERS["party"], title)
        with writing.editing(path) as document:
            for key, value in {"system": system, "title": title, "members": [*members]}.items():
                writing.put(document, key, value)
        return path

    def rename_member(self, system: str, old: str, new: str) -> None:
        for party in (each for each in self.shelf(system).entries if each.kind == "party"):
            members = [new if fold_name(each) == fold_name(old) else each for each in party.members]
            if members != list(party.members):
                self.save_party(system, party.name, members)

    def keep_together(self, system: str, title: str, members: Sequence[str]) -> None:
        """Make these characters a party, unless one holds them already or has that title."""
        shelf, names = self.shelf(system), set(map(fold_name, members))
        held = any(names <= set(map(fold_name, each.members)) for each in shelf.entries)
        if len(names) > 1 and not held and not shelf.find(title, "party"):
            self.save_party(system, title, members)

    def save_encounter(self, table: Data, path: Path | None = None) -> Path:
        """Into a new file, or over the lines of the one that it was read from."""
        from tracker.library import writing

        folder = self.folder / FOLDERS["encounter"]
        path = path or writing.free_path(folder, table.get("title") or table["system"])
        with writing.editing(path) as document:
            writing.match_encounter(document, table)
        return path


def members_of(party: Section) -> tuple[str, ...]:
    """Those that it lists, or else those that it holds."""
    names = party.raw("members")
    if names is None:
        names = [each.raw("name") or "" for each in party.children("fighter")]
    if isinstance(names, str):
        names = names.split(",")
    if not isinstance(names, list) or not all(type(name) in (str, int) for name in names):
        party.fault("members", msg("expected a list of names"))
        return ()
    return tuple(filter(None, (clean(str(name)) for name in names)))


def _roll_call(encounter: Section) -> tuple[str, ...]:
    rows = ((each.raw("count") or 1, each.raw("name")) for each in encounter.children("fighter"))
    return tuple(clean(f"{name}" if count == 1 else f"{count} × {name}") for count, name in rows)
