"""What the panes share: text that answers the mouse, and rows drawn through the Line API."""

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from tracker.tui.widgets.messages import Chosen, FighterClicked, RuleClicked, TrackClicked


def tagged(content: Content, **tags: str | int) -> Content:
    """Text that knows what it is about: a `fighter`, a `track`, a `rule`, a `digit` or a `tip`."""
    given = {name: value for name, value in tags.items() if value != ""}
    return content.stylize(Style.from_meta(given)) if given else content


class Pane(Widget, can_focus=False):
    """A click on tagged text posts the message for its tag, and resting on it shows its tip."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Pane { text-wrap: nowrap; text-overflow: ellipsis; }"

    def on_click(self, event: events.Click) -> None:
        tags = event.style.meta
        if "digit" in tags:
            self.post_message(Chosen(tags["digit"]))
        elif "fighter" in tags and (event.ctrl or event.shift):
            self.post_message(FighterClicked(tags["fighter"], toggle=True))
        elif "track" in tags:
            self.post_message(TrackClicked(tags["fighter"], tags["track"]))
        elif "rule" in tags:
            self.post_message(RuleClicked(tags["rule"]))
        elif "fighter" in tags:
            self.post_message(FighterClicked(tags["fighter"]))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        tip = event.style.meta.get("tip")
        self.tooltip = Content(tip) if tip else None


class LinePane(ScrollView, Pane, can_focus=False):
    """A pane that hands Textual one row at a time, so that it costs the same however long it is."""

    DEFAULT_CSS = "LinePane { overflow: hidden auto; }"

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._component_looks: dict[str, Style] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._component_looks.clear()

    def strip_of(self, row: Content) -> Strip:
        base = self.visual_style
        pieces = row.render(base, end="", parse_style=self._parse_style)
        strip = Strip(Segment(text, style.rich_style) for text, style in pieces)
        return strip.adjust_cell_length(self.size.width, base.rich_style)

    def _parse_style(self, style: str | Style) -> Style:
        if isinstance(style, Style):
            return style
        if not style.startswith("."):
            return Style.parse(style)
        if style not in self._component_looks:  # by way of Rich: `get_visual_style` loses "reverse"
            look = self.get_component_rich_style(style[1:], partial=True)
            self._component_looks[style] = Style.from_rich_style(look)
        return self._component_looks[style]
