"""The top line of a fight: the exchange, the title, the GM's countdowns, and a status."""

from textual.content import Content
from textual.reactive import reactive, var

from tracker.session.views import View
from tracker.tui.widgets.pane import Pane
from tracker.tui.widgets.text import fit, styled


class Banner(Pane):
    DEFAULT_CSS = "Banner { height: 1; padding: 0 1; }"

    view: var[View | None] = var(None)
    heading = reactive("")
    """It stands in for the view's own."""
    status: reactive[Content] = reactive(Content)

    def watch_view(self, old: View | None, new: View | None) -> None:
        if _shown(old) != _shown(new):
            self.refresh()

    def render(self) -> Content:
        if (view := self.view) is None:
            return Content()
        left = styled(f" {self.heading or view.heading} ", "bold reverse $accent")
        timers = "".join(f"◷ {each.label} ({each.left})  " for each in view.timers)
        room = self.size.width - left.cell_length - self.status.cell_length - 1
        countdowns = styled(timers, "$secondary").truncate(room * 2 // 3, ellipsis=True)
        room -= countdowns.cell_length
        title = styled(f" {view.title}", "bold")
        game = styled(f" · {view.game}" if view.game != view.title else "", "$muted")
        preset = styled(f" · {view.preset}" if view.preset else "", "$muted")
        fuller = (title + game + preset, title + preset)  # the screen itself tells the game
        title = next((each for each in fuller if each.cell_length <= room), title)
        return Content.assemble(left, fit(title, room), " ", countdowns, self.status)


def _shown(view: View | None) -> object:
    return view and (view.heading, view.title, view.game, view.preset, view.timers)
