"""Parties. A party's file lists its members by name, with the id of any whose name has changed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.library import disk
from tracker.library.entries import BESTIARY_ID, FOLDERS, LibraryEntry, Reference, id_from
from tracker.library.library import Library
from tracker.library.shelf import Shelf
from tracker.model.fighter import Data

if TYPE_CHECKING:
    from tracker.library.toml_editing import Table


def members(shelf: Shelf, party: LibraryEntry) -> list[LibraryEntry]:
    """Those that the library still has."""
    return [entry for each in party.members if (entry := shelf.resolve(each))]


def save_party(
    library: Library, system: str, title: str, who: Sequence[LibraryEntry]
) -> LibraryEntry:
    """A new party, or new members for the one of that title."""
    with disk.locked(library.folder):
        references = [library.pin(each).reference for each in who]
        return _write(library, library.shelf(system), title, references)


def set_member(library: Library, title: str, fighter: LibraryEntry, *, joins: bool) -> LibraryEntry:
    """The fighter joins that party, which is made if need be, or leaves it."""
    with disk.locked(library.folder):
        fighter = library.pin(library.reread(fighter))
        shelf = library.shelf(fighter.system)
        party = shelf.find(title, "party")
        listed = [_as_now(shelf, each) for each in party.members] if party else []
        others = [each for each in listed if each.id != fighter.id]
        return _write(library, shelf, title, [*others, fighter.reference] if joins else others)


def keep_together(library: Library, title: str, who: Sequence[LibraryEntry]) -> None:
    """Make these characters a party, unless one already holds them all or has that title."""
    if len(who) < 2:
        return
    with disk.locked(library.folder):
        shelf, ids = library.shelf(who[0].system), {each.id for each in who}
        held = (ids <= {e.id for e in members(shelf, party)} for party in shelf.of_kind("party"))
        if not any(held) and not shelf.find(title, "party"):
            save_party(library, shelf.game.id, title, who)


def save_sheet(library: Library, entry: LibraryEntry, table: Data) -> LibraryEntry:
    """As `Library.edit_fighter`, and the parties' files take a new name too."""
    with disk.locked(library.folder):
        saved = library.edit_fighter(entry, table)
        if saved.name != entry.name:
            shelf = library.shelf(entry.system)
            for party in shelf.of_kind("party"):
                listed = [_as_now(shelf, each) for each in party.members]
                if any(each.id == saved.id for each in listed):
                    _write(library, shelf, party.name, listed)
    return saved


def put_party(document: "Table", system: str, title: str, listed: Sequence[Reference]) -> None:
    from tracker.library import toml_editing

    ids = {e.name: e.id for e in listed if e.id not in ("", BESTIARY_ID, id_from(e.name))}
    values = {
        "system": system,
        "title": title,
        "members": [e.name for e in listed],
        "ids": ids or None,
    }
    for key, value in values.items():
        toml_editing.put(document, key, value)


def _as_now(shelf: Shelf, member: Reference) -> Reference:
    entry = shelf.resolve(member)
    return entry.reference if entry else member


def _write(library: Library, shelf: Shelf, title: str, listed: Sequence[Reference]) -> LibraryEntry:
    old, system = shelf.find(title, "party"), shelf.game.id
    title = old.name if old else title
    path = old.path if old else disk.free_path(library.folder / FOLDERS["party"], title)
    with library.editing(path) as document:
        put_party(document, system, title, listed)
    return LibraryEntry(system, "party", title, path, members=tuple(listed))
