"""What the library lists, and how one file points at an entry of another."""

import re
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tracker.engine.lasting import REMEMBERED
from tracker.model.fighter import Data
from tracker.model.names import fold_name

Kind = Literal["party", "character", "npc", "encounter", "bestiary"]
FOLDERS: dict[Kind, str] = {
    "party": "parties",
    "character": "characters",
    "npc": "npcs",
    "encounter": "encounters",
}
OWN_FIGHTERS: tuple[Kind, ...] = ("character", "npc")
FIGHTERS: tuple[Kind, ...] = (*OWN_FIGHTERS, "bestiary")
BESTIARY_ID = "bestiary"
"""The id of all that comes with a game. It is found by name, so the GM's own copy stands in."""


class Reference(Struct, frozen=True, omit_defaults=True):
    """Points at a fighter of the library, even after a new name or a move to another file."""

    name: str
    id: str = ""
    """Empty in a file that was written by hand, or before entries had ids."""
    file: str = ""
    """Where it last was, which saves reading the whole library."""


class LibraryEntry(Struct, frozen=True):
    """An entry as it was when its file was read."""

    system: str
    kind: Kind
    name: str
    path: Path
    id: str = ""
    """Unique among the GM's fighters of one game. A file that gives none gets one from the name."""
    written_id: str = ""
    """The `library_id` in the file, which a copy made by hand shares with its original."""
    table: Data = {}
    """A fighter's keys. Several readers share it, so it is never changed."""
    members: tuple[Reference, ...] = ()
    """Who is in a party or an encounter."""

    @property
    def reference(self) -> Reference:
        return Reference(self.name, self.id, str(self.path))

    @property
    def followed(self) -> bool:
        """Whether what a fight does to this fighter is written back to the library."""
        return self.kind == "character" or (
            self.kind == "npc" and self.table.get(REMEMBERED.key) is True
        )


def id_from(name: str) -> str:
    """The id that a name gives, such as `zoe-l-ainee`. It is also the name of a new file."""
    return re.sub(r"[\W_]+", "-", fold_name(name))[:40].strip("-") or "file"


def checksum(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=4).hexdigest()


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts Guard 2 before Guard 10."""
    parts = re.split(r"([0-9]{1,18})", fold_name(name))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
