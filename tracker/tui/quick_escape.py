"""Esc and a key hard on its heels are two keys.

A terminal sends the pair just as it sends Alt, and Textual then drops the Esc, or reads Esc 6 as
a Mac's `§`. It has no public hook for this, so the pairs go into its table of sequences, under
the name of the chord, which `keys.typed` takes apart.
"""

import string
from typing import Any, NamedTuple, cast

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from tracker.tui.keys import DIGITS

_OPEN_A_SEQUENCE = "[O"


class _Chord(NamedTuple):
    value: str
    """Textual reads it as it would that of one of its own `Keys`."""


def hear_quick_escapes() -> None:
    letters = {*string.ascii_letters, *string.punctuation, " ", *DIGITS} - {*_OPEN_A_SEQUENCE}
    names = {letter: letter for letter in letters} | {"\r": "enter"}
    sequences = cast("dict[str, Any]", ANSI_SEQUENCES_KEYS)
    sequences.update({f"\x1b{sent}": (_Chord(f"alt+{name}"),) for sent, name in names.items()})
