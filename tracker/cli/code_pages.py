"""Pipes on Windows. Python takes them for Windows-1252, but the shell uses its console's code page.

In France that is 850, in which `Mélisande` would read `MÚlisande`.
"""

import os
import sys
from contextlib import suppress

_FRENCH_LETTERS = "àâçèéêëîïôùûüÉÀÇœ«»"


def pipe_encoding(*, reading: bool = False) -> str | None:
    """None where Python's own choice is right: another system, no console, or the user's word."""
    if sys.platform != "win32" or os.environ.get("PYTHONIOENCODING") or sys.flags.utf8_mode:
        return None
    page = _console_code_page(reading)
    return f"cp{page}" if page else None


def as_utf8(piped: bytes) -> bytes:
    """What a shell piped in. A file that it passes on keeps its own encoding, and is left alone."""
    if encoding := pipe_encoding(reading=True):
        with suppress(UnicodeDecodeError):
            piped.decode("utf-8")
            return piped
        text = piped.decode(encoding, "replace")
        if b"\0" not in piped and _accents(text) > _accents(piped.decode("cp1252", "replace")):
            return text.encode()
    return piped


def _accents(text: str) -> int:
    return sum(map(text.count, _FRENCH_LETTERS))


def _console_code_page(reading: bool) -> int:
    if sys.platform == "win32":
        from ctypes import windll

        return int(
            windll.kernel32.GetConsoleCP() if reading else windll.kernel32.GetConsoleOutputCP()
        )
    return 0
