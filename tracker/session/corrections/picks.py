"""Judging an old pick in a fight that has turned out differently."""

from typing import Any, Literal

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.picks import seal
from tracker.model.fighter import Fighter
from tracker.model.questions import Pick
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.session.corrections.past import Move

Manner = Literal["ask", "script", "force"]
"""What to do about a new question or an illegal pick: ask the GM; roll, take defaults and refuse;
or roll, take defaults and overrule."""


class NeedsPick(Exception):
    def __init__(self, state: State, fighter: Fighter, why: Msg) -> None:
        self.state, self.fighter, self.why = state, fighter, why


def checked_pick(trial: Fight[Any], fighter_id: str, option: str, *, force: bool) -> Pick:
    """The pick that this word would seal. It raises as `pick` does, if the rules refuse it."""
    trial.forced = force
    seal(trial, trial.fighter(fighter_id), option)
    return trial.state.picks[fighter_id]


def pick_again(fight: Fight[Any], reveal: Move, fighter: Fighter, manner: Manner) -> Pick | None:
    """What to seal for this fighter. With nothing sealed, the game or the autopilot picks."""
    state, game, pick = fight.state, fight.game, (reveal.picks or {}).get(fighter.id)
    was_sealed, piloted = fighter.id in reveal.before.picks, fighter.autopilot and fight.pilot
    if not may_pick(fight, fighter, pick) or (not was_sealed and game.default_pick(state, fighter)):
        return None
    if not (was_sealed or piloted) and manner == "ask":
        pick = None  # the game had picked for this fighter, who now has a choice
    why = why_not(state, game, fighter, pick)
    if why is None or (pick and reveal.was_forced):
        return pick
    if piloted:
        return None
    if manner != "force":
        raise NeedsPick(state, fighter, why)
    options = game.options(state, fighter)
    if pick and any(each.id == pick.option for each in options):
        return replace(pick, forced=True)
    return Pick(next(each.id for each in options if not each.refusal))


def lost_pick(fight: Fight[Any], reveal: Move, fighter: Fighter) -> Pick | None:
    """The pick that a person had made for a fighter who now makes none, if so."""
    pick = (reveal.picks or {}).get(fighter.id) if fighter.id in reveal.before.picks else None
    if pick is None or may_pick(fight, fighter, pick) or (fighter.autopilot and fight.pilot):
        return None
    return pick


def may_pick(fight: Fight[Any], fighter: Fighter, pick: Pick | None) -> bool:
    forced = pick is not None and pick.forced
    return fighter.fighting and (forced or not fight.game.why_no_pick(fight.state, fighter))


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
