"""Every private name of Textual that the app uses or patches, with the limit that it works round.

`tests/tui/test_private.py` fails when Textual changes one of them.
"""

import string
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.app import App
from textual.keys import _character_to_key
from textual.widget import Widget
from textual.worker import WorkerFailed


class DiscreetApp(App[None]):
    """An app that raises a bug to its caller, once the terminal has been given back.

    Textual prints a traceback with its local variables, which can hold sealed picks. It has no
    setting against that, and no public way to get at the error.
    """

    def run(self, **options: Any) -> None:
        super().run(**options)
        if self._exception:
            raise self._exception

    def _handle_exception(self, error: Exception) -> None:
        # A failed worker would be printed with its locals too.
        cause = error.error if isinstance(error, WorkerFailed) else error
        super()._handle_exception(cause if isinstance(cause, Exception) else error)

    def _fatal_error(self) -> None:
        self.panic()


class _Chord(NamedTuple):
    """Textual reads `value` as it would that of one of its own `Keys`."""

    value: str


def hear_quick_escapes(other_letters: Iterable[str]) -> None:
    """Report Esc and a quick next key as `alt+` that key, which `keys.as_meant` takes apart.

    A terminal sends the pair just as it sends Alt. Textual then drops the Esc, or reads Esc 6
    as a Mac's `§`, and has no public hook on its table of sequences.
    """
    open_a_sequence = {"[", "O"}
    letters = {*string.ascii_letters, *string.punctuation, " ", *other_letters} - open_a_sequence
    names = {letter: letter for letter in letters} | {"\r": "enter", "\n": "enter"}
    sequences = cast("dict[str, Any]", ANSI_SEQUENCES_KEYS)
    sequences.update({f"\x1b{sent}": (_Chord(f"alt+{name}"),) for sent, name in names.items()})


def keep_thumbs_in_place() -> None:
    """Make a scrollbar that appears show where its widget has scrolled to.

    Textual moves a thumb only while its bar shows, so a scroll made just before is lost on it.
    The watcher goes on `Widget` itself, because Textual's own panes have the same fault.
    """

    def place_thumb(widget: Widget, shown: bool) -> None:
        if shown:
            widget.vertical_scrollbar.position = widget.scroll_y

    Widget.watch_show_vertical_scrollbar = place_thumb  # type: ignore[attr-defined]


def key_for(character: str) -> str:
    """Textual's name for a character, such as `plus` for +. Only the reverse is public."""
    return _character_to_key(character)
