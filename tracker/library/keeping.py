"""From a draft into the library: the encounter, one fighter, the party, and its wounds to come."""

from pathlib import Path

from tracker.engine.encounter import Encounter
from tracker.library.draft import Draft, Row
from tracker.library.shelf import Entry
from tracker.library.wounds import Wounds
from tracker.model.errors import BadInput
from tracker.model.names import fold_name
from tracker.model.text import msg


def keep_encounter(draft: Draft, title: str) -> Path:
    """Under a new title it is a new encounter, and the old file stays as it was."""
    same = draft.path if fold_name(title) == fold_name(draft.title) else None
    draft.path = draft.library.save_encounter(draft.table() | {"title": title}, same)
    draft.top = draft.top | {"title": title}
    draft.restock()
    return draft.path


def namesake(draft: Draft, row: Row) -> Entry | None:
    """The entry that keeping this row would replace."""
    return draft.shelf.find(row.name, "character" if row.player else "npc")


def keep_fighter(draft: Draft, index: int) -> Path:
    row = draft.rows[index]
    path = draft.library.save_fighter(draft.system, row.table, namesake(draft, row))
    draft.rows[index] = Row(row.table, linked=row.player)
    draft.restock()
    return path


def keep_party(draft: Draft, title: str) -> Path:
    """The players' characters. Those that the library lacks get their files too."""
    party = {index: row for index, row in enumerate(draft.rows) if row.player}
    if not party:
        raise BadInput(msg("there is no player's character here"))
    for index, row in party.items():
        if not namesake(draft, row):
            keep_fighter(draft, index)
    path = draft.library.save_party(draft.system, title, [row.name for row in party.values()])
    draft.restock()
    return path


def follow(draft: Draft, save: Path, encounter: Encounter) -> None:
    """Let the fight's wounds go to the library's characters, and to new ones."""
    rows = (row for row in draft.rows if row.player and (row.linked or not namesake(draft, row)))
    ours = {fold_name(row.name) for row in rows}
    if party := [each for each in encounter.fighters if fold_name(each.name) in ours]:
        Wounds(draft.library).follow(draft.system, save, party)
        draft.library.keep_together(draft.system, party[0].side, [each.name for each in party])
