"""Correcting the past: one die, pick or command is changed, and the rest is played again.

`past` reads back what people did, and `replaying` does it again with one change. A
`DraftCorrection` holds the outcome until the GM takes it. Only then is it saved, as one action.
"""

from tracker.session.corrections.draft import DraftCorrection
from tracker.session.corrections.menu import Correctable, Corrections

__all__ = ["Correctable", "Corrections", "DraftCorrection"]
