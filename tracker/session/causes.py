"""The cause of a question that one of the GM's commands asks, in any game."""

from typing import Any

from tracker.engine.calls import selectors
from tracker.engine.who import ALL_MEMBERS, select
from tracker.model.errors import BadInput
from tracker.model.state import State
from tracker.model.text import Joined, Msg, joined, msg


def command_cause(state: State) -> Msg | None:
    """It names nobody who is hidden, and tells nothing of what will follow from the roll."""
    instruction = state.pause.agenda[0].instruction if state.pause else None
    if instruction is None:
        return None
    if state.pause and state.pause.so_far:
        return state.pause.so_far
    match instruction.command:
        case "test" if foes := _in_sight(state, instruction.options.get("vs", {}).get("who")):
            return msg("The GM calls for a test against {who}.", who=foes)
        case "test":
            return msg("The GM calls for a test.")
        case "damage" if victims := _in_sight(state, instruction.args[0]):
            return msg("The damage goes to {who}.", who=victims)
        case "heal" if patients := _in_sight(state, instruction.args[0]):
            return msg("The healing goes to {who}.", who=patients)
    return msg("The GM asks for this.")


def _in_sight(state: State, who: Any) -> Joined | None:
    try:
        fighters = select(state, selectors(who), ALL_MEMBERS, {}) if who else []
    except BadInput:
        return None
    shown = [each for each in fighters if not each.hidden and each.status != "gone"]
    return joined(shown) if shown else None
