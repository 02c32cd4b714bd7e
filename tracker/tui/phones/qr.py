"""A QR code in half blocks, two modules to a character."""

from functools import lru_cache
from itertools import groupby, zip_longest

from rich.style import Style

from tracker.tui.kit.rows import Row, Span

# The glyphs are the light modules, so the code is still right on a dark terminal with no colour.
_GLYPHS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
_INK = Style(color="#ffffff", bgcolor="#000000")
_PAPER = Style(color="#ffffff", bgcolor="#ffffff")  # some fonts leave gaps between full blocks


@lru_cache(maxsize=8)
def qr_rows(link: str, width: int, height: int) -> list[Row]:
    """No rows if it does not fit, even with a thin margin."""
    import segno

    code = segno.make_qr(link, error="l")
    margin = min(4, (min(width, 2 * height) - len(code.matrix)) // 2)
    if margin < 1:
        return []
    modules = [tuple(row) for row in code.matrix_iter(border=margin)]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=(0,) * len(modules))
    return [_row([_GLYPHS[pair] for pair in zip(*rows, strict=True)]) for rows in pairs]


def _row(glyphs: list[str]) -> Row:
    runs = groupby(glyphs, "█".__eq__)
    return tuple(Span("".join(run), _PAPER if blank else _INK) for blank, run in runs)
