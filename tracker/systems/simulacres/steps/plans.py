"""What a passe d'armes remembers of each fighter until it closes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from tracker.model.state import State

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


class Plan(Struct, frozen=True, omit_defaults=True):
    """It is kept in `state.scratch`, so its fields are save format."""

    aimed: bool = False
    """A shot is aimed. Option 2 needs no such note."""
    pulled: bool = False
    armed: bool = False
    """The attack to use has been chosen."""
    zone: str = ""
    energies: dict[str, int] = {}
    """The points that are newly declared, by use."""
    pays_with: str = "ps"
    in_ep: int = 0
    """Where the rest is paid in PS, the points that are paid in EP."""
    spell: str = ""
    spell_target: str = ""
    rites: list[str] = []
    focus: int = 0
    quick: bool = False
    disturbed: bool = False
    """A blow has hurt this fighter, which ruins a spell."""
    faces: list[int] = []
    """Of the combat test, once it is rolled."""
    margin: int | None = None
    boost: dict[str, int] = {}
    """All the points that counted in that test, by use."""
    blow: dict[str, Any] = {}
    """The damage dealt, until it lands: `target`, `zone`, and the loss in `pv`, `ps` and `ep`.

    A blast has the loss of each zone under that zone's id.
    """


_BLANK = Plan()


def plan_of(state: State, fighter_id: str) -> Plan:
    noted = state.scratch.get(fighter_id)
    return Plan(**noted) if noted else _BLANK


def keep(fight: Combat, fighter_id: str, plan: Plan) -> None:
    fight.jot(fighter_id, to_builtins(plan))


def note(fight: Combat, fighter_id: str, **changes: Any) -> None:
    keep(fight, fighter_id, replace(plan_of(fight.state, fighter_id), **changes))
