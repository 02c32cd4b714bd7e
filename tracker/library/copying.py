"""Copying an entry, deleting one, and bringing a deleted one back. No text is ever destroyed."""

import os
import re
from itertools import count
from pathlib import Path

from tracker.engine.lasting import ORIGIN
from tracker.library import disk, toml_editing
from tracker.library.carry_over import CarryOver
from tracker.library.entries import FIGHTERS, FOLDERS, OWN_FIGHTERS, Kind, LibraryEntry
from tracker.library.entry_files import NAME, TITLE, read_entries
from tracker.library.library import DELETED, Library, kind_of, require_free_name
from tracker.library.parties import put_party
from tracker.library.shelf import Shelf, free_id
from tracker.library.toml_editing import OpenFile
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.text import msg


def name_for_copy(shelf: Shelf, entry: LibraryEntry) -> str:
    """Such as "Guard 2", or the entry's own name if the GM has none of that name."""
    stem = re.sub(r" [0-9]+$", "", entry.name)[: limits.NAME_LENGTH - 6]
    names = (f"{stem} {n}" if n > 1 else entry.name for n in count(1))
    return next(name for name in names if not shelf.find(name, *_rivals(entry)))


def check_name(shelf: Shelf, entry: LibraryEntry, name: str) -> None:
    """Raises BadInput if a copy of this entry cannot have that name."""
    (NAME if entry.kind in FIGHTERS else TITLE).convert(name)
    if entry.kind in FIGHTERS:
        require_free_name(shelf, name)
    elif twin := shelf.find(name, entry.kind):
        raise BadInput(msg("the library already has a {name}", name=twin.name))


def copy_entry(library: Library, entry: LibraryEntry, name: str) -> LibraryEntry:
    """A new entry in a file of its own, with the original's comments."""
    with disk.locked(library.folder):
        entry, shelf = library.reread(entry), library.shelf(entry.system)
        new_id = free_id(name, library.ids_in_use(shelf))
        return _write_as(library, shelf, entry, name, new_id)


def delete_entry(library: Library, entry: LibraryEntry) -> None:
    """Move an entry to the `deleted` folder. Whatever else its file holds stays in the library."""
    if entry.kind == "bestiary":
        raise BadInput(msg("{name} comes with the game, and cannot be deleted", name=entry.name))
    with disk.locked(library.folder):
        entry, game = library.reread(entry), library.shelf(entry.system).game
        folder = next(kind for kind, name in FOLDERS.items() if name == entry.path.parent.name)
        held = read_entries(game, folder, entry.path)
        if held.fault:
            raise held.fault
        target = disk.free_path(library.folder / DELETED / FOLDERS[entry.kind], entry.name)
        rewrites = {target: _alone(entry, entry.name, entry.id)}
        if len(held.entries) > 1 and entry.kind == "party":
            others = disk.free_path(library.folder / FOLDERS["character"], entry.name)
            rewrites[others] = _only_fighters(entry.path)
        elif len(held.entries) > 1:
            file = OpenFile(entry.path)
            toml_editing.remove_fighter(file.document, entry.name)
            if folder == "party":  # the party keeps the place for a return
                put_party(file.document, game.id, held.entries[0].name, held.entries[0].members)
            rewrites[entry.path] = _whole(file)
        disk.write_all(library.folder, rewrites)
        if entry.path not in rewrites:
            _remove(entry.path)


def restore_entry(library: Library, deleted: LibraryEntry) -> LibraryEntry:
    """If its name has been taken meanwhile, it comes back with a number."""
    with disk.locked(library.folder):
        if not os.path.lexists(deleted.path):
            raise BadInput(msg("{name} has already been brought back", name=deleted.name))
        shelf = library.shelf(deleted.system)
        name = name_for_copy(shelf, deleted)
        own_id = free_id(name, library.ids_in_use(shelf)) if deleted.id in shelf.ids else deleted.id
        entry = _write_as(library, shelf, deleted, name, own_id)
        _remove(deleted.path)
        CarryOver(library).read_again()
    return entry


def _rivals(entry: LibraryEntry) -> tuple[Kind, ...]:
    return OWN_FIGHTERS if entry.kind in FIGHTERS else (entry.kind,)


def _write_as(
    library: Library, shelf: Shelf, entry: LibraryEntry, name: str, new_id: str
) -> LibraryEntry:
    kind = kind_of(entry.table) if entry.kind in FIGHTERS else entry.kind
    check_name(shelf, entry, name)
    path = disk.free_path(library.folder / FOLDERS[kind], name)
    disk.write_if_unchanged(path, _alone(entry, name, new_id))
    return read_entries(shelf.game, kind, path).entries[0]


def _alone(entry: LibraryEntry, name: str, entry_id: str) -> disk.Rewrite:
    """A new file that holds only this entry."""
    file = OpenFile(entry.path)
    document = file.document
    if entry.kind in FIGHTERS:
        toml_editing.keep_only(document, entry.name)
        written = toml_editing.fighter_named(document, entry.name)
        toml_editing.put(written, "name", name)
        toml_editing.put(written, ORIGIN.key, entry_id)
    elif entry.kind == "party":
        toml_editing.put(document, "fighter", None)
        put_party(document, entry.system, name, entry.members)
    else:
        toml_editing.put(document, "title", name)
    return disk.Rewrite(None, _whole(file).after)


def _only_fighters(party_file: Path) -> disk.Rewrite:
    file = OpenFile(party_file)
    for key in ("title", "members", "ids"):
        toml_editing.put(file.document, key, None)
    return disk.Rewrite(None, _whole(file).after)


def _whole(file: OpenFile) -> disk.Rewrite:
    same = disk.bytes_of(file.path)
    return file.rewrite() or disk.Rewrite(same, same or b"")


def _remove(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise disk.cannot_write(path, error) from None
