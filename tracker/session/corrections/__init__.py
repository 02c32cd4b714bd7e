"""Correcting the past: one die, pick or command is changed, and the rest is played again.

`past` reads back what people did, `replaying` does it again with one change, and a `Draft` holds
the outcome until the GM takes it. Only then is anything saved, as a single action.
"""

from tracker.session.corrections.draft import Draft
from tracker.session.corrections.menu import Correctable, Corrections

__all__ = ["Correctable", "Corrections", "Draft"]
