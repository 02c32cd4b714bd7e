"""The party as one fight leaves it, and the rest that the GM grants before the next."""

from pathlib import Path

from msgspec import Struct

from tracker.i18n import explain
from tracker.library.draft import Draft
from tracker.library.library import Library
from tracker.library.sheets import losses_of, sheet_of
from tracker.library.tables import table_of
from tracker.library.wounds import Rest, Wounds, rested
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter, Status
from tracker.session.session import Session


class Survivor(Struct, frozen=True):
    name: str
    status: Status
    now: str
    """His losses in words, or nothing."""
    next: str
    """Those that he would start the next fight with."""
    carried: bool
    """His file in the library follows this fight."""
    namesake: bool
    """It does not, but there is a character of his name, who would take his wounds."""


class Aftermath:
    def __init__(self, library: Library, session: Session, save: Path) -> None:
        self._library, self._save, self._wounds = library, save, Wounds(library)
        self._game = session.game
        self._party = [each for each in session.seen().fighters.values() if each.player]
        self.faults = self._wounds.catch_up()
        self.rest: Rest | None = None
        """None while nothing is carried."""
        self.survivors: list[Survivor] = []
        self._review()

    def carry(self, rest: Rest) -> None:
        """The GM can change his mind: each rest starts from the end of the fight."""
        if not self._party:
            return
        system = self._game.id
        self._wounds.follow(system, self._save, self._party, rest)
        self._library.keep_together(system, self._party[0].side, self._names())
        faults = self._wounds.catch_up()
        self._review()
        if faults:
            raise faults[0]

    def next_fight(self) -> Draft:
        """A new encounter under the same house settings, with the party less its dead."""
        if not all(each.carried for each in self.survivors):
            self.carry(self.rest or "none")
        draft = Draft(self._library, self._game.id)
        usual = draft.shelf.game.settings
        if changed := {k: v for k, v in self._game.settings.items() if usual.get(k, v) != v}:
            draft.top = {"rules": changed}
        for fighter, name in zip(self._party, self._names(), strict=True):
            if fighter.status != "dead" and (entry := draft.shelf.find(name, "character")):
                draft.add(entry.table | {"side": fighter.side}, linked=True)
        return draft

    def _names(self) -> list[str]:
        """In the library, where a name given during the fight is unknown."""
        links = self._wounds.following(self._save)
        return [links[each.id].name if each.id in links else each.name for each in self._party]

    def _review(self) -> None:
        links = self._wounds.following(self._save)
        shelf = self._library.shelf(self._game.id)
        self.rest = next((link.rest for link in links.values()), None)
        self.survivors = [
            Survivor(
                name=fighter.name,
                status=fighter.status,
                now=losses_of(self._game, fighter),
                next=self._next(fighter),
                carried=fighter.id in links,
                namesake=fighter.id not in links and bool(shelf.find(fighter.name, "character")),
            )
            for fighter in self._party
        ]

    def _next(self, fighter: Fighter) -> str:
        try:
            table = rested(self._game, table_of(fighter), self.rest or "none", fighter.tracks)
        except BadInput as error:
            return explain(error)
        return sheet_of(self._game, table).losses
