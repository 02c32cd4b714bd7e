"""A fighter's table in words, to choose from before a fight."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.encounter import Encounter, start
from tracker.engine.game import Game
from tracker.i18n import explain, render
from tracker.library.tables import checked, losses
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter


class Summary(Struct, frozen=True):
    lines: tuple[str, ...] = ()
    health: tuple[int, int] = (0, 0)
    """What is left, and the maximum."""
    condition: str = ""
    """Such as "Life 3/6, bleeding". Empty for a fighter who is unhurt and rested."""
    standing: bool = True
    fault: str = ""


def summary_of(game: Game, table: Data) -> Summary:
    try:
        fighter = replace(checked(game, table), hidden=False, target="")
    except BadInput as error:
        return Summary(fault=explain(error))
    state = start(Encounter("", game, (fighter,)), 0).state
    lines = tuple(render(each) for each in game.cards(state)[fighter.id].details)
    standing = state.fighters[fighter.id].status == "active"
    counters = tuple(f"{label} {render(n)}" for label, n in fighter.counters.items())
    maximums = (
        f"{render(game.tracks[key].label)} {full}" for key, full in fighter.full.items() if full
    )
    lines = (" · ".join(maximums), *lines, *counters)
    return Summary(lines, game.health(fighter), condition_of(game, fighter), standing)


def condition_of(game: Game, fighter: Fighter) -> str:
    """The fighter's losses and effects in words."""
    effects = (render(game.effect_name(each.id)) for each in fighter.effects)
    return ", ".join(filter(None, (losses_of(game, fighter), *effects)))


def losses_of(game: Game, fighter: Fighter) -> str:
    words = []
    for key, left in losses(fighter).items():
        track = game.tracks[key]
        out_of = "" if track.counts_up else f"/{fighter.full.get(key, 0)}"
        words.append(f"{render(track.label)} {render(left)}{out_of}")
    return ", ".join(words)
