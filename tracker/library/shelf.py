"""The library folder: characters, NPCs, parties and encounters, beside each game's bestiary."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tracker.engine.game import Game
from tracker.engine.registry import find_game
from tracker.library import rule_files
from tracker.library.files import read_for, toml_files
from tracker.library.tables import spelled
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import clean, fold_name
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
