"""While a fight is played again, reinforcements are not looked up in the library."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.who import shared_name
from tracker.model import facts
from tracker.model.fighter import Data, Fighter


class FightAgain(Fight[Game]):
    """Reinforcements come as they came, whatever has become of their sheets in the library."""

    newcomers: Sequence[Fighter] = ()

    def emit(self, fact: facts.Fact) -> None:
        if type(fact) is facts.Entered:
            same = (each for each in self.newcomers if each.name == fact.fighter.name)
            fact = facts.Entered(replace(next(same, fact.fighter), id=fact.fighter.id))
        super().emit(fact)


def table_of(newcomers: Sequence[Fighter]) -> Data:
    """What the library gave for these fighters, as far as `add` needs it."""
    first, count = newcomers[0], len(newcomers)
    name = shared_name(first.name) if count > 1 else first.name
    placed = {"name": name, "side": first.side, "count": count, "hidden": first.hidden}
    return {**first.written, **placed, **first.rolled}
