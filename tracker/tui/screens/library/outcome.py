"""What a flow of the library screen has done."""

from msgspec import Struct
from textual.content import Content

from tracker.library.entries import LibraryEntry


class Outcome(Struct, frozen=True):
    entry: LibraryEntry | None = None
    """Where the cursor goes."""
    notice: str | Content = ""
