"""How a fight leaves its fighters, and the GM's choices before the next: rest, and what lasts."""

from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from tracker.engine.lasting import REMEMBERED
from tracker.i18n import _, explain, render
from tracker.library import disk
from tracker.library.carry_over import CarryOver
from tracker.library.draft import Draft
from tracker.library.entries import OWN_FIGHTERS, LibraryEntry, Reference
from tracker.library.forms import as_text
from tracker.library.last_fights import Follower
from tracker.library.lasting import Mark, after_fight, marks_on
from tracker.library.library import Library
from tracker.library.parties import keep_together
from tracker.library.rest import Rest
from tracker.library.shelf import Shelf
from tracker.library.summaries import condition_of, summary_of
from tracker.library.tables import table_of, without
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter
from tracker.model.text import msg
from tracker.session.session import Session


class Tick(Struct, frozen=True):
    """Something that the GM can let last, or not."""

    fighter: str
    id: str
    label: str
    lasts: bool


class Survivor(Struct, frozen=True):
    id: str
    name: str
    player: bool
    status: str
    """Such as "down" or "fled". Empty for one who is still in the fight."""
    now: str
    """Losses and effects in words, or nothing."""
    next: str
    """Those that the next fight would start with, and the changes to the sheet that last."""
    followed: bool
    """A file of the library follows this fight."""
    ticks: tuple[Tick, ...]


class Aftermath:
    """The GM can change any choice: each one starts again from the end of the fight."""

    def __init__(self, library: Library, session: Session, save: Path) -> None:
        self._library, self._save, self._carry_over = library, save, CarryOver(library)
        self._game, self._timeline = session.game, session.timeline
        self._state, self._fight_id = session.timeline.state, session.timeline.fight_id
        self._followers: dict[str, Follower] = {}
        self.rest: Rest | None = None
        """None while nobody follows this fight."""
        self.fighters: list[Survivor] = []
        self._carry_over.opened(self._fight_id, save)
        self.faults = self._carry_over.catch_up()
        self._review()

    @property
    def party(self) -> list[Survivor]:
        return [each for each in self.fighters if each.player]

    @property
    def shown(self) -> list[Survivor]:
        """The party, then the remembered NPCs."""
        return self.party + [each for each in self.fighters if each.followed and not each.player]

    def namesakes(self) -> list[str]:
        """The library's characters who do not follow this fight, and would take its wounds."""
        if not (strangers := [each for each in self.party if not each.followed]):
            return []
        shelf = self._library.shelf(self._game.id)
        found = (self._entry_of(shelf, self._state.fighters[each.id]) for each in strangers)
        return [entry.name for entry in found if entry]

    def grant(self, rest: Rest) -> None:
        self._follow_party()
        self._carry_over.set_rest(self._fight_id, self._save, rest)
        self._write()

    def set_ticks(self, lasting: Collection[Tick]) -> None:
        """These last, and the others on those shown do not."""
        self._follow_party()
        ticks = {e.id: {tick.id: tick in lasting for tick in e.ticks} for e in self.shown}
        self._carry_over.set_ticks(self._fight_id, self._save, ticks)
        self._write()

    def remember(self, fighter_ids: Collection[str]) -> None:
        """These NPCs are remembered, and the others of this fight are not."""
        npcs = [each for each in self.fighters if not each.player]
        with disk.locked(self._library.folder):
            self._follow([each for each in npcs if each.id in fighter_ids and not each.followed])
            for npc in (each for each in npcs if each.followed and each.id not in fighter_ids):
                reference = self._followers[npc.id].entry
                self._carry_over.unfollow(self._fight_id, npc.id)
                if entry := self._library.locate(self._game.id, reference):
                    self._library.edit_fighter(entry, without(entry.table, REMEMBERED.key))
        self._write()

    def next_fight(self) -> Draft:
        """A new encounter under the same house settings, with the party less its dead."""
        self._follow_party()
        self._write()
        draft = Draft(self._library, self._game.id)
        preset = {"preset": self._game.rules["preset"]} if "preset" in self._game.rules else {}
        if draft.shelf.game.preset and not preset:
            preset = {"preset": "none"}
        draft.top = {"rules": preset}
        usual = draft.game.settings
        rules = preset | {k: v for k, v in self._game.settings.items() if usual.get(k, v) != v}
        draft.top = {"rules": rules} if rules else {}
        for fighter in (self._state.fighters[each.id] for each in self.party):
            entry = draft.shelf.resolve(self._followers[fighter.id].entry, *OWN_FIGHTERS)
            if entry and fighter.status != "dead":
                draft.add(entry.table | {"side": fighter.side}, source=entry)
        return draft

    def _follow_party(self) -> None:
        if strangers := [each for each in self.party if not each.followed]:
            entries = self._follow(strangers)
            keep_together(self._library, self._state.fighters[strangers[0].id].side, entries)

    def _follow(self, survivors: list[Survivor]) -> list[LibraryEntry]:
        if not survivors:
            return []
        library, entries = self._library, {}
        with disk.locked(library.folder):
            shelf = library.shelf(self._game.id)
            for fighter in (self._state.fighters[each.id] for each in survivors):
                switch = {} if fighter.player else {REMEMBERED.key: True}
                if entry := self._entry_of(shelf, fighter):
                    entries[fighter.id] = library.edit_fighter(entry, entry.table | switch)
                else:
                    table = self._as_entered(fighter) | switch
                    entries[fighter.id] = library.add_fighter(self._game.id, table)
            self._carry_over.follow(self._timeline, self._save, entries)
        return list(entries.values())

    def _entry_of(self, shelf: Shelf, fighter: Fighter) -> LibraryEntry | None:
        """One of a numbered group is not the entry that the whole group came from."""
        entered = self._state.entered[fighter.id]
        if fighter.player:
            known = shelf.resolve(Reference(entered.name, fighter.origin), "character")
            return known or shelf.find(fighter.name, "character")
        known = shelf.resolve(Reference(entered.name, fighter.origin), "npc")
        return known if known and known.followed else shelf.find(fighter.name, "npc")

    def _as_entered(self, fighter: Fighter) -> Data:
        """The sheet without the changes that the fight made, which last only if ticked."""
        written = self._state.entered[fighter.id].written
        return without(table_of(fighter), *fighter.written) | written

    def _write(self) -> None:
        faults = self._carry_over.catch_up()
        self._review()
        if faults:
            raise faults[0]

    def _review(self) -> None:
        fight = self._carry_over.fight(self._fight_id)
        self.rest = fight.rest if fight else None
        self._followers = {each.fighter: each for each in fight.followers} if fight else {}
        self.fighters = [self._survivor(each) for each in self._state.fighters.values()]

    def _survivor(self, fighter: Fighter) -> Survivor:
        follower = self._followers.get(fighter.id)
        ticks = follower.ticks if follower else {}
        marks = marks_on(self._game, self._state, fighter.id, ticks)
        return Survivor(
            id=fighter.id,
            name=fighter.name,
            player=fighter.player,
            status=_status(fighter),
            now=condition_of(self._game, fighter),
            next=self._next(fighter, ticks, marks) if follower or fighter.player else "",
            followed=follower is not None,
            ticks=tuple(Tick(fighter.id, e.id, self._label(fighter, e), e.lasts) for e in marks),
        )

    def _next(self, fighter: Fighter, ticks: dict[str, bool], marks: list[Mark]) -> str:
        rest = (self.rest or Rest()) if fighter.id in self._followers else Rest()
        if fighter.status == "dead" and rest.kind != "full":
            return _status(fighter)
        try:
            table = after_fight(
                self._game, self._state, fighter.id, self._as_entered(fighter), ticks, rest
            )
        except BadInput as error:
            return explain(error)
        words = [summary_of(self._game, table).condition]
        words += [self._label(fighter, mark) for mark in marks if mark.lasts and mark.key]
        words += [f"{label} {render(n)}" for label, n in fighter.counters.items()]
        return ", ".join(filter(None, words))

    def _label(self, fighter: Fighter, mark: Mark) -> str:
        if mark.effect:
            return render(self._game.effect_name(mark.effect.id))
        field = next((each for each in self._game.fields() if each.key == mark.key), None)
        value = as_text(fighter.written.get(mark.key))
        return _("{who}: {what}", who=field.label if field else mark.key, what=value)


def _status(fighter: Fighter) -> str:
    words = {
        "down": msg("down"),
        "dead": msg("{who|dead|dead}", who=fighter),
        "fled": msg("fled"),
        "surrendered": msg("{who|surrendered|surrendered}", who=fighter),
        "removed": msg("{who|gone|gone}", who=fighter),
    }
    return render(words.get(fighter.fate or fighter.status, ""))
