"""Short ways to fill a library, to fight with it, and to look at it."""

from contextlib import contextmanager, suppress
from itertools import count
from unittest.mock import patch

from tracker.library import disk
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


class Killed(BaseException):
    pass


@contextmanager
def killed(kill):
    """`kill` is how many writes succeed, and whether the next one lands too; or None."""
    write, writes = disk.write_atomically, count()

    def until_killed(path, data):
        if kill and next(writes) == kill[0]:
            if kill[1]:
                write(path, data)
            elif path.parent.exists():
                path.with_name(".passe-0123456789ab.tmp").write_bytes(data[: len(data) // 2])
            raise Killed
        write(path, data)

    with patch.object(disk, "write_atomically", until_killed), suppress(Killed):
        yield
