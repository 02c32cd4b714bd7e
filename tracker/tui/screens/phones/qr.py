"""A QR code in half blocks, as large as its room allows."""

from functools import lru_cache
from itertools import groupby, zip_longest

import segno
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tracker.i18n import _

# The glyphs are the light modules, so the code is still right on a dark terminal with no colour.
_GLYPHS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
_MARGIN = 4
_INK = "#ffffff on #000000"
_PAPER = "#ffffff on #ffffff"  # some fonts leave gaps between full blocks


class QrCode(Widget):
    link = reactive("")

    def render(self) -> Content:
        code = _drawn(self.link, *self.size)
        return code or Content(_("The code does not fit here: use the link below."))


@lru_cache(maxsize=8)
def _drawn(link: str, width: int, height: int) -> Content | None:
    """None if it does not fit, even with a thin margin."""

    code = segno.make_qr(link, error="l")
    room, side = min(width, 2 * height), len(code.matrix)
    scale = max(1, room // (side + 2 * _MARGIN))
    margin = min(_MARGIN, (room - side) // 2)
    if margin < 1:
        return None
    modules = [tuple(row) for row in code.matrix_iter(scale, border=margin)]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=(0,) * len(modules))
    return Content("\n").join(_row([_GLYPHS[e] for e in zip(*rows, strict=True)]) for rows in pairs)


def _row(glyphs: list[str]) -> Content:
    runs = groupby(glyphs, "█".__eq__)
    return Content.assemble(*(("".join(run), _PAPER if blank else _INK) for blank, run in runs))
