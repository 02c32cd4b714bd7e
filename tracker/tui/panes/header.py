"""The top line of a fight."""

from tracker.session.views import View
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, clip, spread, width_of


def header(view: View, status: Row, width: int, heading: str = "") -> Row:
    """`status` stands at the right. `heading` stands in for the view's own."""
    banner = Span(f" {heading or view.heading} ", theme.BANNER)
    room = width - width_of((banner, *status)) - 4
    left: Row = (Span(" "), banner, Span(" " + clip(view.title, room), theme.STRONG))
    game = Span(f" · {view.game}", theme.MUTED)
    if view.game != view.title and width_of((*left, game, *status)) + 2 <= width:
        left += (game,)
    return spread(left, (*status, Span(" ")), width)
