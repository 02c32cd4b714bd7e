"""The fighters of an import while its files are read, with all that there is to say of them."""

from typing import Literal

from tracker.i18n import explain
from tracker.model import limits
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import fold_name
from tracker.model.text import Msg, msg

Kind = Literal["characters", "npcs"]
_FAULTS_TOLD = 100


class Incoming:
    def __init__(self, system: str = "", kind: Kind | None = None) -> None:
        self.system = system
        self.tables: list[Data] = []
        """As `[[fighter]]` tables."""
        self.notes: list[str] = []
        """What the files hold that is left out."""
        self.faults: list[BadInput] = []
        self._kind = kind
        self._places: dict[str, Place] = {}

    def add(self, table: Data, place: Place) -> None:
        name, said = table["name"], table.get("player")
        if earlier := self._places.get(fold_name(name)):
            where = ", ".join(filter(None, (earlier.file, earlier.key)))
            self.fault(msg('"{name}" is already in {where}', name=name, where=where), place)
            return
        if len(self.tables) == limits.SHEET_ROWS:
            raise BadInput(msg("an import holds at most {most} fighters", most=limits.SHEET_ROWS))
        asked = {"player": self._kind == "characters"} if self._kind else {}
        if said is not None and said != asked.get("player", said):
            self.note(
                msg("{name} is imported as you asked, not as the file says", name=name), place
            )
        self._places[fold_name(name)] = place
        self.tables.append({"name": name} | table | asked)

    def note(self, what: Msg, place: Place) -> None:
        self.notes.append(explain(BadInput(what, place)))

    def fault(self, cause: Msg, place: Place | None) -> None:
        self.faults.append(BadInput(cause, place))
        if len(self.faults) == _FAULTS_TOLD:
            last = msg("reading stops after {n} faults", n=_FAULTS_TOLD)
            raise Faults([*self.faults, BadInput(last)])
