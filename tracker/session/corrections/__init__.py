"""Correcting the past: one die, pick or command is changed, and the rest is played again.

`past` reads back what people did, `replaying` does it again with one change, and a `Draft` holds
the outcome until the GM takes it. Only then is anything saved, as a single action.

The `old_` modules stand in for the dice, the autopilot and the library while the fight is played
again, and `unused` keeps what finds no place in it.
"""

from tracker.session.corrections.draft import Draft
from tracker.session.corrections.menu import Correctable, Corrections

__all__ = ["Correctable", "Corrections", "Draft"]
