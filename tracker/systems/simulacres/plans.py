"""What a passe d'armes remembers of each fighter until it closes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import Struct, to_builtins

from tracker.model.state import State

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


class Plan(Struct, frozen=True, omit_defaults=True):
    """It is kept in `state.scratch`, so its fields are save format."""

    aimed: bool = False
    """He aims a shot. Option 2 needs no such note."""
    zone: str = ""
    energies: dict[str, int] = {}
    pays_with: str = "ps"
    faces: list[int] = []
    """Of his combat test, once it is rolled."""
    margin: int | None = None
    blow: dict[str, Any] = {}
    """The damage that he has dealt, until it lands: `target`, `zone`, `pv` and `ps`."""


def plan_of(state: State, fighter_id: str) -> Plan:
    return Plan(**state.scratch.get(fighter_id, {}))


def note(fight: Combat, fighter_id: str, **changes: Any) -> None:
    fight.jot(fighter_id, to_builtins(Plan(**fight.state.scratch.get(fighter_id, {}) | changes)))
