"""Whether a save's game can play it, and if not, whose fault that is.

A sheet and the rules are the game's own data, so the test is to let the game use them. When it
fails, the save is only called damaged if something in it can be shown to be wrong.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from traceback import extract_tb

from tracker.engine.agenda import CLOSE
from tracker.engine.game import Game
from tracker.engine.registry import find_game, game_of
from tracker.model.errors import BadInput, Bug, Place
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.state import State
from tracker.model.text import msg
from tracker.model.timeline import Timeline
from tracker.reading.section import Section
from tracker.session.viewer import Viewer
from tracker.session.views import GM
from tracker.store import Damaged


class GameBug(Bug):
    """The game's code failed on a save that has nothing wrong with it."""

    def __init__(self, error: Exception, system: str, path: Path) -> None:
        frame = extract_tb(error.__traceback__)[-1]
        cause = msg(
            'a bug in the game "{id}" keeps this fight from opening ({error}, in {where}). '
            "The save is left as it is, and will open once the game is mended",
            id=clean(system),
            error=clean(f"{type(error).__name__}: {error}")[:200],
            where=f"{Path(frame.filename).name}:{frame.lineno}",
        )
        super().__init__(cause, Place(str(path)))


def check_against_game(timeline: Timeline, path: Path) -> None:
    """Raises Damaged, GameBug, or BadInput for a game that is not installed."""
    state = timeline.state
    try:
        failure = _failure(state)
    except BadInput as error:
        raise BadInput(error.cause, Place(str(path))) from error
    if _is_spoilt(state, failure):
        actions = timeline.actions

        def spoilt_by(last: int) -> bool:
            then = Timeline(actions[: last + 1]).state
            return _is_spoilt(then, _failure(then))

        sound = bisect_left(range(len(actions)), True, key=spoilt_by)
        why = msg("record {n} does not fit the fight", n=sound + 2)
        raise Damaged(why, Place(str(path)), actions[:sound])
    if failure:
        raise GameBug(failure, state.system, path) from failure


def _failure(state: State) -> Exception | None:
    """What the game raises when it draws the fight, if anything."""
    try:
        game = game_of(state)
        Viewer(GM).view(state, game)
        for fighter in state.fighters.values():
            game.health(fighter)
        for pick in state.picks.values():
            game.option_name(pick.option)
    except BadInput:
        raise
    except Exception as error:
        return error
    return None


def _is_spoilt(state: State, failure: Exception | None) -> bool:
    kind = find_game(state.system)
    agenda = state.pause.agenda if state.pause else ()
    steps = {step.id for step in agenda if not step.instruction}
    tracks = {track for fighter in state.fighters.values() for track in fighter.tracks}
    if not (steps <= {CLOSE, *kind.steps} and tracks <= kind.tracks.keys()):
        return True
    if failure is not None:
        with suppress(Exception):  # a game that cannot even read its own data proves nothing
            return any(_oddities(state, kind))
    return False


def _oddities(state: State, kind: type[Game]) -> Iterator[bool]:
    """For each part of the game's data, whether it differs from what the game would write."""
    yield _misshapen(state.rules, kind.read_rules([]))
    game = kind(state.rules)
    for fighter in state.fighters.values():
        sheet, _ = game.read_fighter(Section(deepcopy(fighter.written)))
        lost = (sheet.keys() & fighter.written.keys()) - fighter.sheet.keys()
        yield bool(lost or (sheet and not fighter.sheet)) or _misshapen(fighter.sheet, sheet)
    for fighter_id, pick in state.picks.items():
        yield all(
            each.id != pick.option for each in game.options(state, state.fighters[fighter_id])
        )


def _misshapen(saved: Data, model: Data) -> bool:
    """Whether a table or a list stands where it should not, or a word in place of a number."""
    for key, value in saved.items():
        wanted = model.get(key)
        if isinstance(wanted, dict):
            if not isinstance(value, dict) or _misshapen(value, wanted):
                return True
        elif (isinstance(wanted, list) and not isinstance(value, list)) or (
            isinstance(wanted, int) and _is_no_number(value)
        ):
            return True
    return False


def _is_no_number(value: object) -> bool:
    """Dice such as "1d6" may stand for one."""
    if isinstance(value, str):
        return not any(map(str.isdigit, value))
    return not isinstance(value, int | float)
