"""The one gate for sealed picks. Views, odds and the autopilot see only what has come through."""

from tracker.model.questions import Pick
from tracker.model.state import State

MASK = Pick("")
"""Stands for a sealed pick, whatever it is."""


def seen_by(state: State, seat: str | None) -> State:
    """The fight as a fighter's seat knows it, or as the table does for None.

    It is built from the fields named here, so a new field is secret until it is added.
    """
    return State(
        system=state.system,
        title=state.title,
        rules=state.rules,
        ended=state.ended,
        exchange=state.exchange,
        fighters=state.fighters,
        pairs=state.pairs,
        order=state.order,
        picks={owner: pick if owner == seat else MASK for owner, pick in state.picks.items()},
        skipped=state.skipped,
        revealed=state.revealed,
        options=state.options,
        last_options=state.last_options,
        repeats=state.repeats,
        scratch=state.scratch,
        pause=state.pause,
    )
