"""Short ways to fill a library, to fight with it, and to look at it."""

from tracker.library.carry_over import CarryOver
from tracker.library.draft import Draft
from tracker.library.draft_saving import follow_fight
from tracker.library.entries import FIGHTERS
from tracker.workspace.fights import start_fight


def entry_of(library, name, system="brawl"):
    return library.shelf(system).find(name, *FIGHTERS)


def table_of(library, name, system="brawl"):
    entry = entry_of(library, name, system)
    return entry and entry.table


def members(library, title, system="brawl"):
    return tuple(each.name for each in library.shelf(system).find(title, "party").members)


def draft_of(library, *names, system="brawl"):
    draft = Draft(library, system)
    for name in names:
        draft.take(draft.shelf.find(name, *FIGHTERS, "party", "encounter"))
    return draft


def start(draft, *lines):
    fight = start_fight(draft.encounter())
    follow_fight(draft, fight.session, fight.path)
    for line in lines:
        fight.session.execute(line)
    return fight


def current(library, name="Aldo", system="brawl"):
    assert CarryOver(library).catch_up() == []
    return table_of(library, name, system).get("current")
