"""Changes to the library itself, with no draft: a sheet, a party's members, a rest."""

from pathlib import Path

from tracker.library.library import Library
from tracker.library.shelf import Entry
from tracker.library.wounds import Rest, Wounds, rested
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import fold_name
from tracker.model.text import msg


def save_sheet(library: Library, system: str, table: Data, replacing: Entry | None) -> Path:
    """Under a new name he stays in his parties, and still follows his last fight."""
    name = table["name"]
    twin = library.shelf(system).find(name, "character", "npc")
    if twin and not (replacing and (twin.path, twin.name) == (replacing.path, replacing.name)):
        raise BadInput(msg("the library already has a {name}", name=twin.name))
    path = library.save_fighter(system, table, replacing)
    if replacing and replacing.name != name:
        library.rename_member(system, replacing.name, name)
        Wounds(library).renamed(system, replacing.name, name)
    return path


def set_member(library: Library, system: str, title: str, name: str, *, joins: bool) -> None:
    """He joins that party, which is made if need be, or leaves it."""
    party = library.shelf(system).find(title, "party")
    title, members = (party.name, party.members) if party else (title, ())
    others = [each for each in members if fold_name(each) != fold_name(name)]
    library.save_party(system, title, [*others, name] if joins else others)


def grant_rest(library: Library, system: str, who: Entry, rest: Rest) -> None:
    """To one character, or to each of a party."""
    shelf = library.shelf(system)
    for name in who.members or [who.name]:
        if entry := shelf.find(name, "character"):
            library.save_fighter(system, rested(shelf.game, entry.table, rest), entry)
