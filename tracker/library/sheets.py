"""A fighter's table in words, for choosing him before a fight."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.encounter import Encounter, start
from tracker.engine.game import Game
from tracker.i18n import explain, render
from tracker.library.tables import checked, losses
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter


class Sheet(Struct, frozen=True):
    lines: tuple[str, ...] = ()
    health: tuple[int, int] = (0, 0)
    """What is left, and what he has when unhurt."""
    losses: str = ""
    """Such as "Life 3/6, Luck 0/1". Empty when he is unhurt and rested."""
    standing: bool = True
    fault: str = ""


def sheet_of(game: Game, table: Data) -> Sheet:
    try:
        fighter = replace(checked(game, table), hidden=False, target="")
    except BadInput as error:
        return Sheet(fault=explain(error))
    state = start(Encounter("", game, (fighter,)), 0).state
    lines = tuple(render(each) for each in game.cards(state)[fighter.id].details)
    standing = state.fighters[fighter.id].status == "active"
    return Sheet(lines, game.health(fighter), losses_of(game, fighter), standing)


def losses_of(game: Game, fighter: Fighter) -> str:
    words = []
    for key, left in losses(fighter).items():
        track = game.tracks[key]
        out_of = "" if track.counts_up else f"/{fighter.full.get(key, 0)}"
        words.append(f"{render(track.label)} {render(left)}{out_of}")
    return ", ".join(words)
