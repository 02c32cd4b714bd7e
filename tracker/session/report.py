"""The `--json` of `passe run` and `passe show`. Keys may be added, and never changed."""

from collections.abc import Sequence

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.state import State
from tracker.model.text import msg
from tracker.model.timeline import Moment, state_at_close


def report(state: State) -> Data:
    return {
        "system": state.system,
        "title": state.title,
        "exchange": state.exchange,
        "over": state.over,
        "ended": state.ended,
        "fighters": [
            {
                "name": fighter.name,
                "side": fighter.side,
                "status": fighter.status,
                "fate": fighter.fate,
                "alias": fighter.alias or None,
                "player": fighter.player,
                "hidden": fighter.hidden,
                "target": target.name if (target := state.target_of(fighter)) else None,
                "tracks": fighter.tracks,
                "effects": [effect.id for effect in fighter.effects],
                "counters": fighter.counters,
            }
            for fighter in state.fighters.values()
        ],
    }


def state_after(moments: Sequence[Moment], exchange: int) -> State:
    """Just after that exchange closed. For 0, the fight as it started."""
    last = moments[-1].state.exchange
    if not 0 <= exchange <= last:
        raise BadInput(
            msg("there is no exchange {n}: choose from 0 to {last}", n=exchange, last=last)
        )
    index = next(n for n, moment in enumerate(moments) if moment.state.exchange == exchange)
    return state_at_close(moments, index)
