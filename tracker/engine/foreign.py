"""What a game makes of another tool's file, for `passe import`."""

from msgspec import Struct

from tracker.model.fighter import Data
from tracker.model.text import Msg


class Foreign(Struct, frozen=True):
    fighters: list[Data]
    """As `[[fighter]]` tables. `player` says whether each is a character or an NPC."""
    notes: list[Msg]
    """All that the file holds and the tables do not."""
