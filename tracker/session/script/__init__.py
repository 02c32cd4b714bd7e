"""The script language, which is also that of the app's `:` line."""

from tracker.engine.calls import Call, recall
from tracker.engine.who import find_fighter
from tracker.model.names import quote
from tracker.session.script.parser import find_command, parse, read_instruction
from tracker.session.script.spelling import spelled
from tracker.session.script.words import Words

__all__ = [
    "Call",
    "Words",
    "find_command",
    "find_fighter",
    "parse",
    "quote",
    "read_instruction",
    "recall",
    "spelled",
]
