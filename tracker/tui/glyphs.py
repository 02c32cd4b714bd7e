"""Plain signs for a terminal that cannot draw ours.

The app draws with whatever signs it likes. One filter then replaces, in every line that Textual
paints, those that the terminal lacks, each by one of the same width.
"""

import codecs
import os
import sys
import unicodedata
from collections.abc import Mapping
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tracker.model.text import Msg, msg
from tracker.workspace import settings

SETS: Mapping[str, Msg] = {
    "auto": msg("As the terminal seems to need"),
    "full": msg("All of them"),
    "console": msg("Those of an old console"),
    "ascii": msg("ASCII only"),
}
SETTING = "glyphs"

# Each pair is a sign, then what stands in for it. An old console has those of code page 437.
_FOR_A_CONSOLE = """
    ╭┌ ╮┐ ╰└ ╯┘ ━═ ┄- ▸► ▶► ◀◄ ‖║ ◆♦ ◊♦ ●• □· ✓√ ✗x †+ ↵« ⌫← ◷@ −- –- —- ›> ‹< …. “" ”" ’'
    ▁_ ▂_ ▃▄ ▅▄ ▆█ ▇█ ▔▀ ▏│ ▎│ ▊│ ▕│ ‘' ≠# ×x ✔√ ┊│ ‑-
"""
_IN_ASCII = """
    ┌+ ┐+ └+ ┘+ ├+ ┤+ ┬+ ┴+ ┼+ ─- │| ═= ║| ╪# ►> ◄< ▲^ ▼v ←< →> ↑^ ↓v ♦* •* ○o ■# ·. ∙. √v ♥h
    «" »> §$ ¶> ≤< ≥> ±+ ▄= █# ▀" ▌| ▐| ░. ▒: ▓#
"""


class _Table(dict[int, str]):
    """For `str.translate`. It also stands in for any letter that the encoding lacks."""

    def __init__(self, pairs: Mapping[str, str], encoding: str) -> None:
        super().__init__({ord(sign): plain for sign, plain in pairs.items()})
        self._encoding = encoding

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        for each in (letter, unicodedata.normalize("NFKD", letter)[0]):
            if each.encode(self._encoding, "ignore") and cell_len(each) == cell_len(letter):
                break
        else:
            each = "?" * cell_len(letter)
        self[code] = each
        return each


class PlainGlyphs(LineFilter):
    def __init__(self, name: str, encoding: str) -> None:
        super().__init__()
        pairs = _pairs(_FOR_A_CONSOLE)
        if name == "ascii":
            plainer = _pairs(_IN_ASCII)
            pairs = {sign: plainer.get(plain, plain) for sign, plain in pairs.items()} | plainer
        self._table = _Table(pairs, encoding)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._table), style) for text, style, _control in segments]


def glyph_filters() -> list[LineFilter]:
    """For the set that the GM has chosen, or else the one that the terminal seems to need."""
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    name = settings.get(SETTING, "auto")
    if name == "auto" or name not in SETS:
        name = needed(os.environ, sys.platform, encoding)
    return [] if name == "full" else [_filter(name, encoding)]


def needed(environment: Mapping[str, str], platform: str, encoding: str) -> str:
    if codecs.lookup(encoding).name != "utf-8":
        return "ascii"
    # Windows Terminal, and those of editors, name themselves. The old console does not.
    modern = any(map(environment.get, ("WT_SESSION", "TERM_PROGRAM", "ConEmuANSI", "TERM")))
    old = not modern if platform == "win32" else environment.get("TERM") == "linux"
    # Under `textual serve`, a browser draws the screen, whatever terminal started it.
    return "console" if old and "web" not in environment.get("TEXTUAL_DRIVER", "") else "full"


@cache
def _filter(name: str, encoding: str) -> PlainGlyphs:
    return PlainGlyphs(name, encoding)


def _pairs(text: str) -> dict[str, str]:
    return {pair[0]: pair[1] for pair in text.split()}
