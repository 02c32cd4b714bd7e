"""Writes what a fight does to the characters and the remembered NPCs back to their files.

Each of them follows the last fight that it entered. Its file is brought up to date from that save
whenever the library is about to be used, so quitting, a crash and an undo need no special step.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.engine.registry import game_of
from tracker.library import disk
from tracker.library.entries import LibraryEntry, Reference
from tracker.library.last_fights import (
    UNREAD,
    FollowedFight,
    Follower,
    LastFights,
    find_save,
    read_last_fights,
    recognise,
    stamp_of,
    write_last_fights,
)
from tracker.library.lasting import after_fight
from tracker.library.library import Library, in_file_of
from tracker.library.merging import changed_keys, merged, overwritten
from tracker.library.rest import Rest
from tracker.library.tables import CONDITION, only, without
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_name
from tracker.model.state import State
from tracker.model.text import Msg, joined, msg
from tracker.model.timeline import Timeline
from tracker.store import read_save


class CarryOver:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._file = library.folder / "last-fights.json"

    def fight(self, fight_id: str) -> FollowedFight | None:
        """What is recorded of a fight, if anyone follows it."""
        return read_last_fights(self._file).fight(fight_id)

    def follow(self, timeline: Timeline, save: Path, entries: Mapping[str, LibraryEntry]) -> None:
        """From now on these entries follow this fight. They come by the id of their fighter."""
        with self._changing() as record:
            self._catch_up(record)  # what their last fight did to them must not be lost
            state = timeline.state
            if not (fight := record.fight(timeline.fight_id)):
                fight = FollowedFight(
                    timeline.fight_id, state.system, "", [], roster=_roster(state)
                )
                record.fights.append(fight)
            fight.save, fight.stamp = str(save.resolve()), UNREAD
            for fighter_id, entry in entries.items():
                self._add_follower(record, fight, fighter_id, entry)

    def unfollow(self, fight_id: str, fighter_id: str) -> None:
        """Take back all that the fight has written to this fighter's file."""
        with self._changing() as record:
            if fight := record.fight(fight_id):
                for follower in [each for each in fight.followers if each.fighter == fighter_id]:
                    self._drop_follower(fight, follower)

    def set_rest(self, fight_id: str, save: Path, rest: Rest) -> None:
        """The GM's word in the aftermath, which wins over the wounds that the files hold."""
        with self._changing() as record:
            if fight := record.fight(fight_id):
                fight.rest, fight.save, fight.stamp = rest, str(save.resolve()), UNREAD
                for follower in fight.followers:
                    if entry := self._library.locate(fight.system, follower.entry):
                        held = only(entry.table, "current")
                        follower.carried = without(follower.carried, "current") | held

    def set_ticks(self, fight_id: str, save: Path, ticks: Mapping[str, Mapping[str, bool]]) -> None:
        """Which effects and changes last, by fighter."""
        with self._changing() as record:
            if fight := record.fight(fight_id):
                fight.save, fight.stamp = str(save.resolve()), UNREAD
                for follower in fight.followers:
                    follower.ticks = follower.ticks | dict(ticks.get(follower.fighter, {}))

    def opened(self, fight_id: str, save: Path) -> None:
        """A save is about to be played. It may be a copy of a followed one, or that one moved."""
        path = str(save.resolve())
        fights = read_last_fights(self._file).fights
        if any(each.id in (fight_id, "") and each.save != path for each in fights):
            with suppress(BadInput), self._changing() as record:
                for each in record.fights:
                    recognise(each, [save])
                if (fight := record.fight(fight_id)) and fight.save != path:
                    fight.copies = {path: stamp_of(path) or UNREAD} | fight.copies

    def read_again(self) -> None:
        """An entry has come back, and may have missed something."""
        with self._changing() as record:
            for fight in record.fights:
                fight.stamp = UNREAD

    def catch_up(self, *, telling: bool = True) -> list[BadInput]:
        """Bring every file up to date, and return what the GM should know.

        What fails is tried again next time. Without `telling`, notices wait for the next call.
        """
        if not os.path.lexists(self._file):
            return []
        try:
            with self._changing() as record:
                faults = self._catch_up(record)
                if telling:
                    faults += map(BadInput, record.notices)
                    record.notices = []
        except BadInput as error:
            return [error]
        return faults

    @contextmanager
    def _changing(self) -> Iterator[LastFights]:
        with disk.locked(self._library.folder):
            record = read_last_fights(self._file)
            yield record
            write_last_fights(self._file, record)

    def _catch_up(self, record: LastFights) -> list[BadInput]:
        faults: list[BadInput] = []
        for fight in record.fights:
            find_save(fight)
            if (stamp := stamp_of(fight.save)) in (None, fight.stamp):
                continue
            try:
                timeline = read_save(Path(fight.save)).timeline
                fight.id = fight.id or timeline.fight_id
                failed = self._carry_fight(record, fight, timeline)
            except BadInput as error:
                failed = [error]
            faults += failed
            if stamp and not failed:
                fight.stamp, fight.size = stamp, stamp[0]
        return faults

    def _carry_fight(
        self, record: LastFights, fight: FollowedFight, timeline: Timeline
    ) -> list[BadInput]:
        if timeline.fight_id != fight.id:
            return []
        state, faults = timeline.state, []
        roster = _roster(state)
        for follower in [e for e in fight.followers if e.arrived_as and e.arrived_as not in roster]:
            self._drop_follower(fight, follower)
        for fighter in state.entered.values():
            if fighter.origin and fight.roster and _arrival(fighter) not in fight.roster:
                entry = self._library.locate(fight.system, Reference(fighter.name, fighter.origin))
                if entry and entry.followed and entry.name == fighter.name:
                    follower = self._add_follower(record, fight, fighter.id, entry)
                    follower.arrived_as = _arrival(fighter)
        fight.roster = roster
        for follower in (each for each in fight.followers if each.fighter in state.fighters):
            try:
                self._carry(record, fight, follower, state)
            except BadInput as error:
                faults.append(error)
        return faults

    def _carry(
        self, record: LastFights, fight: FollowedFight, follower: Follower, state: State
    ) -> None:
        if not (entry := self._library.locate(fight.system, follower.entry)):
            gone = msg(
                "{name} is no longer in the library, so nothing carries over.",
                name=follower.entry.name,
            )
            record.notices = [*(each for each in record.notices if each != gone), gone]
            return
        if (
            follower.writing
            and merged(follower.carried, follower.writing, entry.table) == entry.table
        ):
            follower.carried = follower.writing
        try:
            result = _result(fight, follower, state, entry.table)
        except BadInput as error:
            raise in_file_of(entry, error) from None
        wanted = merged(follower.carried, result, entry.table)
        if wanted != entry.table:
            if lost := overwritten(follower.carried, result, entry.table):
                record.notices = [*record.notices, _replaced(entry, lost)]
            follower.writing = result
            write_last_fights(self._file, record)
            entry = self._library.edit_fighter(entry, wanted)
        follower.entry, follower.carried, follower.writing = entry.reference, result, None

    def _add_follower(
        self, record: LastFights, fight: FollowedFight, fighter_id: str, entry: LibraryEntry
    ) -> Follower:
        entry = self._library.pin(self._library.reread(entry))
        for other in (each for each in record.fights if each.system == fight.system):
            other.followers = [each for each in other.followers if not _is(each.entry, entry)]
        follower = Follower(entry.reference, fighter_id, entry.table, entry.table)
        fight.followers = [*(e for e in fight.followers if e.fighter != fighter_id), follower]
        return follower

    def _drop_follower(self, fight: FollowedFight, follower: Follower) -> None:
        entry = self._library.locate(fight.system, follower.entry)
        if entry and follower.before is not None:
            self._library.edit_fighter(
                entry, merged(follower.carried, follower.before, entry.table)
            )
        fight.followers.remove(follower)


def _result(fight: FollowedFight, follower: Follower, state: State, table: Data) -> Data:
    """The entry as it was when the fight began, with all that the fight now leaves on it."""
    upgrading = follower.before is None
    if follower.before is None:
        follower.before = follower.carried = table
    # A new maximum in the file counts, but not the keys that this fight has written itself.
    ours = [*CONDITION, *changed_keys(follower.before, follower.carried)]
    start = without(table, *ours) | only(follower.before, *ours)
    left = after_fight(game_of(state), state, follower.fighter, start, follower.ticks, fight.rest)
    keys = [*ours, *changed_keys(start, left)]
    result = without(follower.before, *keys) | only(left, *keys)
    if upgrading:
        settled = _already_settled(follower, state, table)
        follower.carried, follower.old_tracks = (
            without(table, *settled) | only(result, *settled),
            {},
        )
    return result


def _already_settled(follower: Follower, state: State, table: Data) -> list[str]:
    """The keys that the first release had carried itself, or that the GM has changed since."""
    entered, now = state.entered[follower.fighter], state.fighters[follower.fighter]
    keys = changed_keys(entered.written, only(table, *now.written))
    return [*keys, "current"] if follower.old_tracks == now.tracks else keys


def _is(reference: Reference, entry: LibraryEntry) -> bool:
    return (
        reference.id == entry.id
        if reference.id
        else fold_name(reference.name) == fold_name(entry.name)
    )


def _arrival(fighter: Fighter) -> str:
    return f"{fighter.id} {fighter.name}"


def _roster(state: State) -> list[str]:
    return [_arrival(each) for each in state.entered.values()]


def _replaced(entry: LibraryEntry, lost: Data) -> Msg:
    return msg(
        "The fight has gone on, and replaces what {name}'s file said: {values}.",
        name=entry.name,
        values=joined(f"{key} = {value}" for key, value in lost.items()),
    )
