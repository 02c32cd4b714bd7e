"""From a draft into the library: the encounter, one fighter, the party, and the fight to come."""

import os
from pathlib import Path

from tracker.engine.lasting import ORIGIN, REMEMBERED
from tracker.library import disk, parties
from tracker.library.carry_over import CarryOver
from tracker.library.draft import Draft
from tracker.library.entries import FOLDERS, OWN_FIGHTERS, LibraryEntry
from tracker.library.merging import merged
from tracker.library.rows import Row, make_row, saved_origin
from tracker.library.saved_encounter import SavedAs, merged_encounter, read_saved
from tracker.library.tables import only
from tracker.model.errors import BadInput
from tracker.model.names import fold_name
from tracker.model.text import msg
from tracker.session.session import Session


def encounter_in_the_way(draft: Draft, title: str) -> LibraryEntry | None:
    """Another encounter of that title. The GM is asked before it is replaced."""
    draft.refresh()
    return None if _own_file(draft, title) else draft.shelf.find(title, "encounter")


def save_encounter(draft: Draft, title: str, replacing: LibraryEntry | None = None) -> Path:
    """Under a new title it is a new encounter. In its own file, only the draft's changes are
    written, so those of an editor or another window stay."""
    from tracker.library import toml_editing  # only a write pays for tomlkit

    library, game = draft.library, draft.shelf.game
    with disk.locked(library.folder):
        draft.refresh()
        fighters = draft.table()["fighter"]
        for table, row in zip(fighters, draft.rows, strict=True):
            if row.source and draft.shelf.resolve(row.source.reference):
                table[ORIGIN.key] = saved_origin(game, library.pin(row.source))
        top, own = draft.top | {"title": title}, _own_file(draft, title)
        path = own or (library.reread(replacing).path if replacing else None)
        ours = SavedAs(
            path or disk.free_path(library.folder / FOLDERS["encounter"], title), top, fighters
        )
        wanted = (
            merged_encounter(draft.file, ours, read_saved(own, game))
            if own and draft.file
            else ours
        )
        with library.editing(ours.path) as document:
            table = {"system": draft.system, **only(wanted.top, "title"), **wanted.top}
            toml_editing.match_encounter(document, table | {"fighter": wanted.fighters})
    draft.top, draft.file, draft.unsaved = top, ours, False
    draft.refresh()
    return ours.path


def namesake(draft: Draft, row: Row) -> LibraryEntry | None:
    """The GM's own entry that saving this row would change."""
    own = row.source and draft.shelf.resolve(row.source.reference, *OWN_FIGHTERS)
    return own or draft.shelf.find(row.name, *OWN_FIGHTERS)


def save_fighter(draft: Draft, index: int) -> LibraryEntry:
    draft.refresh()
    row, library = draft.rows[index], draft.library
    old = namesake(draft, row)
    if old:
        # A key that is only spelled another way in the file has not changed.
        table = merged(make_row(draft.shelf.game, old.table).table, row.table, old.table)
        entry = library.edit_fighter(old, table)
    else:
        entry = library.add_fighter(draft.system, row.table)
    draft.rows[index] = Row(row.table, entry)
    draft.refresh()
    return entry


def save_party(draft: Draft, title: str) -> LibraryEntry:
    """The players' characters. Those that the library lacks get their files too."""
    draft.refresh()
    players = [index for index, row in enumerate(draft.rows) if row.player]
    if not players:
        raise BadInput(msg("there is no player's character here"))
    who = [namesake(draft, draft.rows[index]) or save_fighter(draft, index) for index in players]
    party = parties.save_party(draft.library, draft.system, title, who)
    draft.refresh()
    return party


def follow_fight(draft: Draft, session: Session, save: Path) -> None:
    """Let the fight's wounds go to the library's fighters. New characters get their files.

    Raises the first fault, once all the others are followed.
    """
    draft.unsaved = False
    fighters = {fold_name(each.name): each for each in session.seen().fighters.values()}
    entries, faults = {}, []
    for index, row in enumerate(draft.rows):
        if not (fighter := fighters.get(fold_name(row.name))):
            continue
        try:
            if (row.player or row.table.get(REMEMBERED.key)) and not namesake(draft, row):
                entries[fighter.id] = save_fighter(draft, index)
            elif row.source and row.followed:
                entries[fighter.id] = row.source
        except BadInput as error:
            faults.append(error)
    if entries:
        CarryOver(draft.library).follow(session.timeline, save, entries)
        party = [each for each in entries.values() if each.kind == "character"]
        parties.keep_together(draft.library, party_side(draft), party)
    if faults:
        raise faults[0]


def party_side(draft: Draft) -> str:
    return next((row.side for row in draft.rows if row.player), "")


def _own_file(draft: Draft, title: str) -> Path | None:
    """Where the draft's own encounter is now, if `title` is still its title."""
    file = draft.file
    if not file or fold_name(title) != fold_name(file.top.get("title") or file.path.stem):
        return None
    if os.path.lexists(file.path):
        return file.path
    moved = draft.shelf.find(title, "encounter")
    return moved.path if moved else None
