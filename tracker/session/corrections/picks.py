"""Judging an old pick in a fight that has turned out differently."""

from tracker.engine.game import Game
from tracker.model.fighter import Fighter
from tracker.model.questions import Pick
from tracker.model.state import State
from tracker.model.text import Msg, msg


def why_not(state: State, game: Game, fighter: Fighter, pick: Pick | None) -> Msg | None:
    """Why this fighter needs another pick, if so."""
    if pick is None:
        return msg("{who} now has a pick to make", who=fighter)
    option = next((each for each in game.options(state, fighter) if each.id == pick.option), None)
    if option and (pick.forced or not option.refusal):
        return None
    why = option.refusal if option and option.refusal else msg("that is not on offer")
    what = game.option_name(pick.option)
    return msg("{who} can no longer pick {what}: {why}", who=fighter, what=what, why=why)
