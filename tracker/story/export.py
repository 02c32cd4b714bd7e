"""A fight as a document to keep or to post."""

from collections.abc import Iterable

from tracker.model.action import Action
from tracker.model.names import unknown
from tracker.model.text import msg
from tracker.model.timeline import Timeline
from tracker.session.views import GM, TABLE
from tracker.story.account import account_of
from tracker.story.as_html import as_html
from tracker.story.as_markdown import as_markdown
from tracker.story.as_text import as_text

FORMATS = {"text": as_text, "md": as_markdown, "html": as_html}
SUFFIXES = {"text": ".txt", "md": ".md", "html": ".html"}


def export(
    actions: Iterable[Action], format: str, *, players: bool = False, lang: str | None = None
) -> str:
    """`players` leaves out NPCs' numbers, hidden foes and the GM's private lines."""
    if format not in FORMATS:
        raise unknown(msg("unknown format"), format, FORMATS)
    return FORMATS[format](account_of(Timeline(actions), TABLE if players else GM, lang))
