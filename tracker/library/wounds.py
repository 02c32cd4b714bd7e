"""What a fight leaves on the party, carried into their files.

Each character follows the last fight that he entered. His `current` is brought up to date from
that save whenever the library is about to be used, so quitting, a crash or an undo all come out
right with no step of their own.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.encounter import Encounter, start
from tracker.engine.game import Game
from tracker.engine.registry import game_of
from tracker.library.library import Library
from tracker.library.tables import checked, dormant, losses, table_of, without
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_name
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.store import read_save

Rest = Literal["none", "pools", "full"]
RESTS: dict[Rest, Msg] = {
    "none": msg("No rest: wounds and spent pools carry over"),
    "pools": msg("A rest: pools refill, wounds stay"),
    "full": msg("A full recovery"),
}


class Link(Struct, frozen=True):
    """A character of the library, and who he is in a save."""

    system: str
    name: str
    save: str
    fighter: str
    rest: Rest = "none"
    tracks: dict[str, int] = {}
    """As last carried. Until the fight changes them, the GM's own edits of the file stand."""
    size: int = 0
    """Of the save when it was last read. A save only grows."""


def rested(game: Game, table: Data, rest: Rest, tracks: dict[str, int] | None = None) -> Data:
    """His table after a rest, from `tracks` or from his own `current`. Raises Faults."""
    fresh = checked(game, without(table, "current"))
    tracks = checked(game, table).tracks if tracks is None else tracks
    fighter = replace(fresh, tracks=_within(game, fresh, {} if rest == "full" else tracks))
    if rest == "pools":
        fight = start(Encounter("", game, (replace(fighter, hidden=False),)), 0)
        game.rest(fight, fight.fighter(fighter.id))
        fighter = fight.fighter(fighter.id)
    current = losses(fighter) | ({} if rest == "full" else dormant(game, table))
    return {**table, "current": current} if current else without(table, "current")


def _within(game: Game, fresh: Fighter, tracks: dict[str, int]) -> dict[str, int]:
    """A fight can lift a track above its maximum. A file cannot."""
    return {
        key: tracks.get(key, full)
        if game.tracks[key].counts_up
        else min(tracks.get(key, full), full)
        for key, full in fresh.full.items()
    }


class Wounds:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._file = library.folder / "last-fights.json"

    def links(self) -> list[Link]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=list[Link])
        except (OSError, msgspec.DecodeError):
            return []

    def following(self, save: Path) -> dict[str, Link]:
        """By the fighter's id in that save."""
        return {each.fighter: each for each in self.links() if each.save == str(save.resolve())}

    def follow(
        self, system: str, save: Path, party: Iterable[Fighter], rest: Rest = "none"
    ) -> None:
        """From now on these fighters' files follow this save. A newcomer gets a file."""
        shelf, known, links = self._library.shelf(system), self.following(save), []
        for fighter in party:
            name = known[fighter.id].name if fighter.id in known else fighter.name
            if not shelf.find(name, "character"):
                self._library.save_fighter(system, table_of(fighter) | {"name": name})
            links.append(Link(system, name, str(save.resolve()), fighter.id, rest))
        taken = {(each.system, fold_name(each.name)) for each in links}
        others = [each for each in self.links() if (each.system, fold_name(each.name)) not in taken]
        self._keep([*others, *links])

    def moved(self, old: Path, new: Path) -> None:
        """The fight goes on in another save."""
        if moving := self.following(old).values():
            there = [replace(each, save=str(new.resolve()), size=0) for each in moving]
            with suppress(BadInput):
                self._keep([*(each for each in self.links() if each not in moving), *there])

    def renamed(self, system: str, old: str, new: str) -> None:
        links, was = self.links(), (system, fold_name(old))
        now = [replace(e, name=new) if (e.system, fold_name(e.name)) == was else e for e in links]
        if now != links:
            self._keep(now)

    def catch_up(self) -> list[BadInput]:
        """Bring each character up to date. What fails is returned, and tried again next time."""
        links, faults = self.links(), []
        fights: dict[str, State] = {}
        for index, link in enumerate(links):
            try:
                size = Path(link.save).stat().st_size
            except OSError:
                continue  # his file keeps what was last carried
            try:
                if size != link.size:
                    if link.save not in fights:
                        fights[link.save] = read_save(Path(link.save)).timeline.state
                    links[index] = replace(self._carry(link, fights[link.save]), size=size)
            except BadInput as error:
                faults.append(error)
        if links != self.links():
            with suppress(BadInput):
                self._keep(links)
        return faults

    def _carry(self, link: Link, state: State) -> Link:
        fighter = state.fighters.get(link.fighter)
        if not fighter or fighter.tracks == link.tracks:
            return link
        shelf = self._library.shelf(link.system)
        if entry := shelf.find(link.name, "character"):
            table = rested(game_of(state), entry.table, link.rest, fighter.tracks)
            self._library.save_fighter(link.system, table, entry)
        elif shelf.faults:
            raise shelf.faults[0]  # it may be his file that is broken
        return replace(link, tracks=fighter.tracks)

    def _keep(self, links: list[Link]) -> None:
        from tracker.library.toml_editing import write_text  # only a write pays for tomlkit

        write_text(self._file, msgspec.json.format(msgspec.json.encode(links)).decode())
