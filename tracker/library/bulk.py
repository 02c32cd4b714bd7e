"""Adding or updating many fighters at once, all or none."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tracker.engine.lasting import ORIGIN
from tracker.library import disk, toml_editing
from tracker.library.entries import FOLDERS, OWN_FIGHTERS, Kind, LibraryEntry, Reference
from tracker.library.library import Library, kind_of
from tracker.library.merging import changed_keys
from tracker.library.parties import put_party
from tracker.library.shelf import Shelf, free_id
from tracker.library.tables import PLACEMENT, checked, spelled, without
from tracker.library.toml_editing import OpenFile
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import clean, fold_name
from tracker.model.text import msg


class Planned(Struct, frozen=True):
    name: str
    kind: Kind
    action: Literal["add", "update", "same", "kept"]
    """`kept`: the library has a different fighter of that name, and it stays as it is."""
    table: Data
    changed: tuple[str, ...] = ()
    """The keys that differ from the library's."""
    entry: LibraryEntry | None = None


def plan_import(
    library: Library, system: str, tables: Sequence[Data], *, update: bool = False
) -> list[Planned]:
    """What `apply_import` would do. Raises Faults, each at a key such as `fighter[3].name`."""
    return _plan(library.shelf(system), tables, update)


def apply_import(
    library: Library, system: str, tables: Sequence[Data], *, update: bool = False, party: str = ""
) -> list[Planned]:
    """An update writes only the keys that it is given. The characters join `party`, if named."""
    with disk.locked(library.folder):
        shelf = library.shelf(system)
        plan, taken = _plan(shelf, tables, update), library.ids_in_use(shelf)
        files: dict[Path, OpenFile] = {}

        def document(path: Path) -> toml_editing.Table:
            if path not in files:
                files[path] = OpenFile(path)
            return files[path].document

        characters = []
        for each in plan:
            entry_id = each.entry.id if each.entry else free_id(each.name, taken)
            taken.add(entry_id)
            characters += [Reference(each.name, entry_id)] if each.kind == "character" else []
            if not each.entry:
                new = document(
                    disk.free_path(library.folder / FOLDERS[each.kind], each.name, files)
                )
                toml_editing.put(new, "system", shelf.game.id)
                toml_editing.add_fighter(new, each.table | {ORIGIN.key: entry_id})
            elif each.action == "update":
                written = toml_editing.fighter_named(document(each.entry.path), each.name)
                toml_editing.put_changes(written, each.entry.table, each.table)
        if party and characters:
            old = shelf.find(party, "party")
            path = old.path if old else disk.free_path(library.folder / FOLDERS["party"], party)
            listed = {fold_name(e.name): e for e in (*(old.members if old else ()), *characters)}
            put_party(document(path), shelf.game.id, party, list(listed.values()))
        rewrites = {path: rewrite for path, file in files.items() if (rewrite := file.rewrite())}
        if rewrites:
            disk.write_all(library.folder, rewrites)
    return plan


def _plan(shelf: Shelf, tables: Sequence[Data], update: bool) -> list[Planned]:
    plan: dict[str, Planned] = {}
    faults: list[BadInput] = []
    for number, table in enumerate(tables, 1):
        try:
            planned = _plan_one(shelf, table, update)
            if (twin := plan.setdefault(fold_name(planned.name), planned)) is not planned:
                cause = msg(
                    '"{name}" cannot be told from "{twin}"', name=planned.name, twin=twin.name
                )
                raise Faults([BadInput(cause, Place(key="name"))])
        except Faults as error:
            faults += [_at_row(fault, number) for fault in error.faults]
    if faults:
        raise Faults(faults)
    return list(plan.values())


def _plan_one(shelf: Shelf, table: Data, update: bool) -> Planned:
    table = without(spelled(shelf.game, table), *PLACEMENT, ORIGIN.key)
    name = clean(str(table.get("name", "")))
    if not (entry := shelf.find(name, *OWN_FIGHTERS)):
        checked(shelf.game, table)
        if fault := shelf.broken_file(Reference(name)):
            raise Faults([fault])
        return Planned(name, kind_of(table), "add", table)
    wanted = overlaid(entry.table, without(table, "name"))
    if not wanted.get("player") and "player" not in entry.table:
        wanted.pop("player", None)
    checked(shelf.game, wanted)
    changed = tuple(changed_keys(entry.table, wanted))
    if changed and update:
        return Planned(entry.name, kind_of(wanted), "update", wanted, changed, entry)
    return Planned(entry.name, entry.kind, "kept" if changed else "same", wanted, changed, entry)


def overlaid(old: Data, given: Data) -> Data:
    """The library's table after an update. A track or a counter that is not given stays as it is.

    So does a text that only lost its line breaks on its way through a spreadsheet.
    """
    texts = {key: clean(value) for key, value in old.items() if isinstance(value, str)}
    given = {key: value for key, value in given.items() if texts.get(key) != value}
    tables = (key for key in ("current", "counters") if isinstance(old.get(key), dict))
    inner = {key: old[key] | given[key] for key in tables if isinstance(given.get(key), dict)}
    return old | given | inner


def _at_row(fault: BadInput, number: int) -> BadInput:
    place = fault.place or Place()
    if place.file:
        return fault
    return BadInput(fault.cause, Place(key=f"fighter[{number}].{place.key}".removesuffix(".")))
