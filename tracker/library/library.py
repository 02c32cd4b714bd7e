"""The library folder, and the changes that the app makes to its fighters.

Every change reads the file again under a lock and writes only the keys that the caller changed,
so nothing that an editor or another window wrote in the meantime is lost.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.lasting import ORIGIN
from tracker.library import disk, rule_files
from tracker.library.entries import FIGHTERS, FOLDERS, OWN_FIGHTERS, Kind, LibraryEntry, Reference
from tracker.library.entry_files import plain_game, read_entries
from tracker.library.files import toml_files
from tracker.library.merging import merged
from tracker.library.shelf import Shelf, free_id, is_conflicted_copy
from tracker.library.tables import PLACEMENT, as_played, checked, dormant, without
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import clean, fold_name
from tracker.model.text import Msg, joined, msg

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

DELETED = "deleted"
"""The folder where deleted entries wait. It has the same folders as the library itself."""
_KIND_OF_FOLDER = {name: kind for kind, name in FOLDERS.items()}


class Library:
    """A method that writes may raise BadInput, and has then changed nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    # Reading

    def shelf(self, system: str) -> Shelf:
        disk.finish_interrupted(self.folder)
        return Shelf(self.folder, system)

    def names(self, system: str) -> list[str]:
        return [each.name for each in self.shelf(system).of_kind(*FIGHTERS)]

    def fighter(self, game: Game, name: str) -> Data | None:
        """The table of the GM's own fighter of that name, or else of the bestiary's, to enter a
        fight under these rules. Its key `notice`, if any, is a message for the GM."""
        shelf = self.shelf(game.id)
        entry = shelf.find(name, *FIGHTERS)
        if (not entry or entry.kind == "bestiary") and (bad := shelf.broken_file(Reference(name))):
            raise bad
        if not entry:
            return None
        try:
            checked(game, entry.table)
        except Faults as error:
            if error.place and error.place.key:  # a key that is only missing may come with `add`
                raise in_file_of(entry, error) from None
        extras = {
            ORIGIN.key: entry.id if entry.kind != "bestiary" else None,
            "notice": dormant_notice(game, entry.table),
        }
        return as_played(game, entry.table) | {key: each for key, each in extras.items() if each}

    def locate(self, system: str, reference: Reference) -> LibraryEntry | None:
        """One of the GM's fighters as it is now. Raises BadInput if its file is broken."""
        disk.finish_interrupted(self.folder)
        found = self._where_it_was(system, reference)
        return found or self.shelf(system).require(reference, *OWN_FIGHTERS)

    def reread(self, entry: LibraryEntry) -> LibraryEntry:
        """Any entry as it is now. Raises BadInput if it is gone."""
        if entry.kind in OWN_FIGHTERS:
            found = self.locate(entry.system, entry.reference)
        else:
            shelf = self.shelf(entry.system)
            same = (each for each in shelf.of_kind(entry.kind) if each.path == entry.path)
            found = next(same, None) if entry.kind != "bestiary" else entry
            found = found or shelf.find(entry.name, entry.kind)
        if not found:
            raise BadInput(msg("{name} is no longer in the library", name=entry.name))
        return found

    def deleted(self, system: str) -> list[LibraryEntry]:
        """The latest first."""
        game = plain_game(system)
        files = [
            read_entries(game, kind, path)
            for kind, name in FOLDERS.items()
            for path in toml_files(self.folder / DELETED / name)
        ]
        found = [file.entries[0] for file in files if file.entries]
        return sorted(found, key=lambda each: -each.path.stat().st_mtime_ns)

    # Writing

    @contextmanager
    def editing(self, path: Path) -> Iterator["TOMLDocument"]:
        """One of its files as a document, written back whole if it changed."""
        from tracker.library import toml_editing  # only a write pays for tomlkit

        with disk.locked(self.folder), toml_editing.editing(path) as document:
            yield document

    def add_fighter(self, system: str, table: Data) -> LibraryEntry:
        """Into a new file. It is refused if the GM already has a fighter of that name."""
        from tracker.library import toml_editing

        table = without(table, *PLACEMENT, ORIGIN.key)
        name, kind = clean(str(table["name"])), kind_of(table)
        with disk.locked(self.folder):
            shelf = self.shelf(system)
            require_free_name(shelf, name)
            new_id = free_id(name, self.ids_in_use(shelf))
            path = disk.free_path(self.folder / FOLDERS[kind], name)
            with self.editing(path) as document:
                toml_editing.put(document, "system", system)
                toml_editing.add_fighter(document, table | {ORIGIN.key: new_id})
        return LibraryEntry(system, kind, name, path, new_id, new_id, table)

    def edit_fighter(self, entry: LibraryEntry, table: Data) -> LibraryEntry:
        """Write the keys in which `table` differs from `entry` as it was read, and no others."""
        from tracker.library import toml_editing

        base, ours = (without(each, *PLACEMENT, ORIGIN.key) for each in (entry.table, table))
        with disk.locked(self.folder):
            now = self.reread(entry)
            wanted = merged(base, ours, now.table)
            if wanted == now.table:
                return now
            name = clean(str(wanted["name"]))
            renamed = fold_name(name) != fold_name(now.name)
            if renamed:
                require_free_name(self.shelf(entry.system), name)
            written_id = now.id if renamed else now.written_id
            with self.editing(now.path) as document:
                written = toml_editing.fighter_named(document, now.name)
                toml_editing.put_changes(written, now.table, wanted)
                if written_id != now.written_id:
                    toml_editing.put(written, ORIGIN.key, written_id)
        return replace(now, kind=kind_of(wanted), name=name, table=wanted, written_id=written_id)

    def pin(self, entry: LibraryEntry) -> LibraryEntry:
        """Write a fighter's id in its file, because something is about to point at it."""
        from tracker.library import toml_editing

        if entry.kind not in OWN_FIGHTERS or entry.written_id == entry.id:
            return entry
        with disk.locked(self.folder):
            now = self.reread(entry)
            with self.editing(now.path) as document:
                toml_editing.put(toml_editing.fighter_named(document, now.name), ORIGIN.key, now.id)
        return replace(entry, id=now.id, written_id=now.id)

    def remember(self, system: str, path: tuple[str, ...], value: Any) -> None:
        """Keep one of the GM's rulings for later fights."""
        try:
            with disk.locked(self.folder):
                rule_files.remember(self.folder, system, path, value)
        except BadInput as error:
            cause = msg("the ruling holds for this fight only: {why}", why=error.cause)
            raise BadInput(cause, error.place) from None

    def ids_in_use(self, shelf: Shelf) -> set[str]:
        """A deleted fighter keeps its id, to find its fights and parties if it comes back."""
        return {*shelf.ids, *(each.id for each in self.deleted(shelf.game.id))}

    def _where_it_was(self, system: str, reference: Reference) -> LibraryEntry | None:
        """The fighter, if its last file still plainly holds it. Only that file is read."""
        path = Path(reference.file)
        folder = _KIND_OF_FOLDER.get(path.parent.name)
        if not folder or path.parent.parent != self.folder or is_conflicted_copy(path):
            return None
        usual = path.with_name(f"{reference.id}.toml")
        if path != usual and usual.exists():  # the shelf may prefer a copy in that file
            others = read_entries(plain_game(system), folder, usual).entries
            if any(fold_name(each.name) == fold_name(reference.name) for each in others):
                return None
        for entry in read_entries(plain_game(system), folder, path).entries:
            if entry.kind in OWN_FIGHTERS and (entry.id, entry.name) == (
                reference.id,
                reference.name,
            ):
                return entry
        return None


def in_file_of(entry: LibraryEntry, error: BadInput) -> BadInput:
    """The same fault of a fighter's table, with the file and the fighter that it is about."""
    key = ", ".join(filter(None, (entry.name, (error.place or Place()).key)))
    return BadInput(error.cause, Place(str(entry.path), key=key))


def kind_of(table: Data) -> Kind:
    return "character" if table.get("player") else "npc"


def require_free_name(shelf: Shelf, name: str) -> None:
    if twin := shelf.find(name, *OWN_FIGHTERS):
        raise BadInput(msg("the library already has a {name}", name=twin.name))
    if fault := shelf.broken_file(Reference(name)):
        raise fault


def dormant_notice(game: Game, table: Data) -> Msg | None:
    """Tells the GM of wounds that this fight's house rules have no place for."""
    if not (
        tracks := [game.tracks[key].label for key in dormant(game, table) if key in game.tracks]
    ):
        return None
    return msg(
        "{name}'s wounds ({tracks}) do not count under this fight's rules. The library keeps them.",
        name=clean(str(table.get("name"))),
        tracks=joined(tracks),
    )
